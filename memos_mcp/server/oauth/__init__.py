"""Our own OAuth authorization server, since Memos has none for API clients."""
