"""Reverting a change from the journal."""
