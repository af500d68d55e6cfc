"""The guide for agents. Its opening, up to the first subheading, is the server's instructions."""

from pathlib import Path


def text() -> str:
    return Path(__file__).with_name("guide.md").read_text(encoding="utf-8")


def instructions() -> str:
    return text().partition("\n## ")[0].strip()
