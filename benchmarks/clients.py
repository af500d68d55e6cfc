"""MCP clients that only write and read JSON. The SDK's would add its own time to every figure."""

import http.client
import json
import os
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Self
from urllib.parse import urlsplit

from benchmarks.report import expect
from benchmarks.rest import Json
from tests.support.command import COMMAND

PROTOCOL = "2025-11-25"


def compact(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


class Client(ABC):
    """`bytes` counts what a model writes and reads: each call's name and arguments, and its result's text."""

    def __init__(self) -> None:
        self.bytes = self.calls = 0
        self._ids = count()

    @abstractmethod
    def send(self, message: Json) -> Json:
        """The answer; nothing for a notification."""

    @abstractmethod
    def close(self) -> None: ...

    def request(self, method: str, **params: object) -> Json:
        answer = self.send({"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params})
        expect("result" in answer, f"{method} gave {answer}")
        return dict(answer["result"])

    def call(self, tool: str, /, **arguments: object) -> str:
        result = self.request("tools/call", name=tool, arguments=arguments)
        text = "".join(block["text"] for block in result["content"])
        expect(not result.get("isError"), f"{tool} gave {text[:500]}")
        self.calls += 1
        self.bytes += len(compact({"name": tool, "arguments": arguments})) + len(text.encode())
        return text

    def tools(self) -> list[Json]:
        return list(self.request("tools/list")["tools"])

    def __enter__(self) -> Self:
        who = {"name": "benchmarks", "version": "1"}
        self.request("initialize", protocolVersion=PROTOCOL, capabilities={}, clientInfo=who)
        self.send({"jsonrpc": "2.0", "method": "notifications/initialized"})
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Stdio(Client):
    def __init__(self, settings: Mapping[str, str], command: Sequence[str] = COMMAND) -> None:
        super().__init__()
        self.process = subprocess.Popen(
            command, env={**os.environ, **settings}, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def send(self, message: Json) -> Json:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(compact(message) + b"\n")
        self.process.stdin.flush()
        if "id" not in message:
            return {}
        line = self.process.stdout.readline()
        expect(line, "the server ended without an answer")
        return dict(json.loads(line))

    def close(self) -> None:
        self.process.communicate(timeout=30)


class Connection:
    """One kept HTTP connection, far lighter than httpx, for callers that share the cores with the servers."""

    def __init__(self, url: str, token: str) -> None:
        self.headers = {"Authorization": f"Bearer {token}"}
        self._http = http.client.HTTPConnection(urlsplit(url).netloc, timeout=120)

    def exchange(self, path: str, body: bytes | None = None) -> bytes:
        self._http.request("POST" if body else "GET", path, body, self.headers)
        response = self._http.getresponse()
        data = response.read()
        expect(response.status < 300, f"{path} gave {response.status} {data[:500]!r}")
        if session := response.getheader("Mcp-Session-Id"):
            self.headers["Mcp-Session-Id"] = session
        return data

    def close(self) -> None:
        self._http.close()


class Http(Client):
    def __init__(self, url: str, token: str) -> None:
        super().__init__()
        self._connection = Connection(url, token)
        self._connection.headers |= {
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
            "MCP-Protocol-Version": PROTOCOL,
        }

    def send(self, message: Json) -> Json:
        data = self._connection.exchange("/mcp", compact(message))
        # Plain JSON, or an event stream that ends with the answer.
        return dict(json.loads(data.strip().splitlines()[-1].removeprefix(b"data:"))) if data else {}

    def close(self) -> None:
        self._connection.close()
