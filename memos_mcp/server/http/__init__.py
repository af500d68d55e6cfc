"""MCP over Streamable HTTP, for many people at once. Nothing here is imported for stdio."""
