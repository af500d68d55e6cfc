"""The task layer, MCP server and command line. Every module here is internal."""
