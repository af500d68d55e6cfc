"""Reading, making and changing memos and their tags."""
