"""Choosing and ranking memos."""
