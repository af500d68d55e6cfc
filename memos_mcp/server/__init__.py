"""The MCP front end: the tool catalog, argument binding, prompts, resources and transports."""
