"""The measurement of ranked search."""
