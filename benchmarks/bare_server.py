"""The floor for start-up: one tool on the SDK, as its manual writes it."""

from mcp.server.mcpserver import MCPServer

server = MCPServer("bare", log_level="WARNING")


@server.tool()
def echo(text: str) -> str:
    return text


if __name__ == "__main__":
    server.run()
