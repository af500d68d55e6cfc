"""What users want done, as plain async functions that know nothing of MCP, HTTP or the shell."""
