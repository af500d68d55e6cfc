"""Tasks, lists and groups."""
