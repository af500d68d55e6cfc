"""Calls a second over HTTP: one and two replicas of ours, beside Memos' own REST API and /mcp."""

import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from benchmarks import checks
from benchmarks.clients import Connection, Http
from benchmarks.instance import Instance, seeded
from benchmarks.report import expect, table
from benchmarks.rest import HAS_WORD, IN_MONTH, id_of
from benchmarks.routes import BuiltIn, Ours
from tests.support.served import served

_CALLERS = 8
_SECONDS = 2
_ROUNDS = 3

# One connection's ways to read a memo's text by its id, and to get the ids that the search finds.
Calls = tuple[Callable[[str], str], Callable[[], list[str]]]
Caller = Callable[[], AbstractContextManager[Calls]]


def measure(program: Path, size: int) -> None:
    with seeded(program, size) as instance:
        settings = instance.settings()
        del settings["MEMOS_TOKEN"]
        with served(env=settings) as first, served(env=settings) as second:
            one, other = partial(_ours, instance, first.url), partial(_ours, instance, second.url)
            servers: dict[str, list[Caller]] = {
                "Memos' REST API": [partial(_rest, instance)],
                "Memos' built-in `/mcp`": [partial(_built_in, instance)],
                "Ours, one replica": [one],
                "Ours, two replicas": [one, other],
            }
            rounds = [
                {
                    (name, search): _rate(instance, callers, search)
                    for search in (False, True)
                    for name, callers in servers.items()
                }
                for _ in range(_ROUNDS)
            ]
    rows = [
        [name, *(f"{median(rates[name, search] for rates in rounds):,.0f}" for search in (False, True))]
        for name in servers
    ]
    title = f"HTTP calls a second at {size:,} memos, with {_CALLERS} callers"
    table(title, ["Server", "Read a memo", "Search for a word in one month"], rows)


def _rate(instance: Instance, callers: list[Caller], search: bool) -> float:
    note = instance.notes[1]

    def keep_calling(number: int) -> float:
        with callers[number % len(callers)]() as (read, find):
            # Also warms the server up.
            checks.hits(instance.notes, hits := find())
            calls, started = 0, time.perf_counter()
            while time.perf_counter() - started < _SECONDS:
                expect(find() == hits if search else note.content in read(note.id), "a call under load")
                calls += 1
            return calls / (time.perf_counter() - started)

    with ThreadPoolExecutor(_CALLERS) as pool:
        return sum(pool.map(keep_calling, range(_CALLERS)))


@contextmanager
def _ours(instance: Instance, url: str) -> Iterator[Calls]:
    with Http(url, instance.rest.token) as client:
        yield lambda memo: client.call("get_memo", memo=memo), Ours(client).search


@contextmanager
def _built_in(instance: Instance) -> Iterator[Calls]:
    with Http(instance.rest.url, instance.rest.token) as client:
        yield BuiltIn(client).read, BuiltIn(client).search


@contextmanager
def _rest(instance: Instance) -> Iterator[Calls]:
    search = "/api/v1/memos?" + urlencode({"filter": f"{IN_MONTH} && {HAS_WORD}", "pageSize": 20})
    with closing(Connection(instance.rest.url, instance.rest.token)) as http:
        yield (
            lambda memo: json.loads(http.exchange(f"/api/v1/memos/{memo}"))["content"],
            lambda: [id_of(memo) for memo in json.loads(http.exchange(search))["memos"]],
        )
