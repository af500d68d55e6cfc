"""A simulated Memos, behind both the demo and the tests."""

from .app import RELEASES, Sandbox

__all__ = ["RELEASES", "Sandbox"]
