"""The command, with each use of the network noted in the file that is its only argument."""

import sys
from pathlib import Path

_EVENTS = ("socket.connect", "socket.getaddrinfo", "socket.gethost", "socket.getnameinfo", "socket.send")


def main() -> None:
    with Path(sys.argv.pop()).open("w", encoding="utf-8", buffering=1) as log:
        sys.addaudithook(lambda event, _: event.startswith(_EVENTS) and print(event, file=log))
        from memos_mcp import cli

        cli.main()


if __name__ == "__main__":
    main()
