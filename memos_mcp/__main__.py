from memos_mcp.cli import main

main()
