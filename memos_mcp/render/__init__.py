"""Typed results as compact Markdown."""
