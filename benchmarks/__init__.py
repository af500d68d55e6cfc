"""Measurements against a real Memos. docs/benchmarks.md has the method and the current figures."""
