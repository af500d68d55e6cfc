"""`memos-mcp --transport http` as a process, on a free loopback port.

with served(env={"MEMOS_URL": memos.serve()}) as server:    # or served("demo", "--serve")
    async with http_client(server.endpoint, memos.token) as client: ...
assert "secret" not in server.log
"""

import os
import re
import subprocess
import tempfile
import time
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import httpx2
import mcp
from mcp.client.streamable_http import streamable_http_client

from .command import COMMAND


class Served:
    """`url` is the server's root and `endpoint` its `/mcp`. `log` is all that it has printed so far."""

    def __init__(self, process, log_file):
        self.process, self._log_file = process, log_file
        self._last_log = ""

    @property
    def log(self):
        if self._log_file.exists():
            self._last_log = self._log_file.read_text("utf-8")
        return self._last_log

    def wait_for(self, pattern, seconds=90):
        """The first match of `pattern` in the log, once there is one."""
        deadline = time.monotonic() + seconds
        while True:
            running = self.process.poll() is None and time.monotonic() < deadline
            if found := re.search(pattern, self.log):
                return found
            assert running, f"{pattern!r} never came:\n{self.log}"
            time.sleep(0.02)

    def stop(self):
        """Send SIGTERM, and return the exit status."""
        self.process.terminate()
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()


@contextmanager
def served(*arguments, env=None, port=0):
    """Give a `port` (`instances.free_port()`) if `--public-url` must name it. No traceback may be logged."""
    command = [*COMMAND, *map(str, arguments), "--transport", "http", "--port", str(port)]
    with tempfile.TemporaryDirectory() as folder:
        log_file = Path(folder) / "log"
        with log_file.open("wb") as output:
            process = subprocess.Popen(
                command, env=os.environ | (env or {}), stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        server = Served(process, log_file)
        try:
            server.port = int(server.wait_for(r"Serving MCP at http://\S+:(\d+)/mcp")[1])
            server.url = f"http://127.0.0.1:{server.port}"
            server.endpoint = f"{server.url}/mcp"
            yield server
        finally:
            server.stop()
        assert "Traceback" not in server.log, server.log


def web(**options):
    """A plain HTTP client that respx does not intercept."""
    return httpx2.AsyncClient(**{"trust_env": False, "verify": False, "timeout": 60} | options)


@asynccontextmanager
async def http_client(endpoint, token=None, *, era="auto", headers=None, auth=None):
    """A connected MCP client."""
    headers = ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
    async with (
        web(headers=headers, auth=auth) as http,
        mcp.Client(streamable_http_client(endpoint, http_client=http), mode=era) as client,
    ):
        yield client
