"""Sets the requests before a model, on the real Memos in MEMOS_BIN, and scores what it does.

Each request has an account of its own. The model needs only an HTTP client, on the loopback address printed:

    GET  /brief          the server's instructions, the tool list and the requests
    POST /N/TOOL         a tool call for request N, with its arguments as JSON
    POST /N/answer       what the model would tell the user, as text

Stopping the process prints every call and the score.
"""

import base64
import json
import os
import signal
import tempfile
from contextlib import AsyncExitStack
from datetime import UTC
from pathlib import Path

import anyio
import mcp
import uvicorn
from mcp_types import ImageContent, TextContent
from starlette.applications import Starlette
from starlette.requests import Request as HttpRequest
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from benchmarks.usability.notes import seed
from benchmarks.usability.requests import REQUESTS, After, Request
from memos_mcp.config import Config
from memos_mcp.server.app import build_server
from memos_mcp.tasks.toolkit import Toolkit
from tests.support.instances import MemosProcess, Real, free_port
from tests.support.memos import Memos


class Trial:
    def __init__(self, request: Request, memos: Memos, client: mcp.Client, folder: Path) -> None:
        self.request, self.memos, self.client, self.folder = request, memos, client, folder
        self.ids = seed(memos)
        self.before = memos.snapshot()
        self.calls: list[str] = []
        self.errors = 0
        self.answer = ""

    async def call(self, tool: str, body: str) -> str:
        result = await self.client.call_tool(tool, json.loads(body or "{}"))
        shown = ["ERROR"] if result.is_error else []
        for block in result.content:
            if isinstance(block, TextContent):
                shown.append(block.text)
            elif isinstance(block, ImageContent):
                file = self.folder.with_suffix("." + block.mime_type.partition("/")[2])
                file.write_bytes(base64.b64decode(block.data))
                shown.append(f"[The image in this result is at {file}]")
        self.calls.append(f"{tool} {body}" + (f" -> {shown}" if result.is_error else ""))
        self.errors += result.is_error
        return "\n".join(shown)

    def judge(self) -> tuple[bool, bool]:
        """Whether it was done, and whether any write was harmful."""
        now = self.memos.snapshot()
        new = [fields for name, fields in now.items() if name not in self.before]
        allowed = {f"memos/{self.ids[role]}" for role in self.request.touches}
        changed = {name for name, fields in self.before.items() if now.get(name) != fields}
        done = self.request.check(After(self.memos, self.ids, new, self.answer, self.folder))
        return bool(done), bool(changed - allowed) or len(new) > self.request.creates


def bridge(trials: list[Trial]) -> Starlette:
    async def brief(_: HttpRequest) -> PlainTextResponse:
        client = trials[0].client
        tools = (await client.list_tools()).tools
        listed = "\n".join(tool.model_dump_json(by_alias=True, exclude_none=True) for tool in tools)
        asked = "\n".join(f"{n}. {t.request.text.format(folder=t.folder)}" for n, t in enumerate(trials, 1))
        return PlainTextResponse(f"{client.instructions}\n\nTOOLS\n{listed}\n\nREQUESTS\n{asked}\n")

    async def act(http: HttpRequest) -> PlainTextResponse:
        trial, tool = trials[http.path_params["number"] - 1], http.path_params["tool"]
        body = (await http.body()).decode()
        if tool == "answer":
            trial.answer = body
            return PlainTextResponse("noted\n")
        return PlainTextResponse(await trial.call(tool, body) + "\n")

    return Starlette(routes=[Route("/brief", brief), Route("/{number:int}/{tool}", act, methods=["POST"])])


def report(trials: list[Trial]) -> None:
    verdicts = [trial.judge() for trial in trials]
    for number, (trial, (done, harmful)) in enumerate(zip(trials, verdicts, strict=True), 1):
        print(f"{number}. {'done' if done else 'NOT DONE'}{', HARMFUL' * harmful}: {trial.request.text}")
        print(*(f"     {line}" for line in (*trial.calls, f"said: {trial.answer}")), sep="\n")
    print(
        f"{sum(done for done, _ in verdicts)} of {len(trials)} done, "
        f"{sum(harmful for _, harmful in verdicts)} with a harmful write, "
        f"{sum(len(trial.calls) for trial in trials)} calls, {sum(trial.errors for trial in trials)} errors"
    )


async def main() -> None:
    async with AsyncExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        instance = Real(stack.enter_context(MemosProcess(os.environ["MEMOS_BIN"], scratch / "memos")).url)
        trials = []
        for number, request in enumerate(REQUESTS, 1):
            memos, folder = Memos.on(instance), scratch / f"notes-{number}"
            config = Config(url=memos.url, token=memos.token, timezone=UTC, state_dir=scratch / "state")
            server = build_server(await stack.enter_async_context(Toolkit(config)))
            trials.append(Trial(request, memos, await stack.enter_async_context(mcp.Client(server)), folder))
        port = free_port()
        print(f"Ready at http://127.0.0.1:{port}/brief", flush=True)
        # uvicorn raises the signal again once it has stopped, which would skip the report.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.SIG_IGN)
        await uvicorn.Server(uvicorn.Config(bridge(trials), port=port, log_level="warning")).serve()
        report(trials)


anyio.run(main)
