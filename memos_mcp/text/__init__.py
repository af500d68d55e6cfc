"""Pure functions over text: Markdown, tags, times, references and filters."""
