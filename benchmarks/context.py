"""What six jobs and the tool list cost a model in bytes and calls, beside Memos' built-in /mcp."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from attrs import frozen

from benchmarks import checks
from benchmarks.clients import Client, Http, Stdio, compact
from benchmarks.corpus import HITS, MENDED, TAG, TYPO
from benchmarks.instance import Instance, seeded
from benchmarks.report import kb, table, verdict
from benchmarks.routes import BuiltIn, Ours

_ADDED = "Sam called back: the meeting moves to Thursday."
_NEW_TAG = "job"
_TOOL_LIST_GOAL = 24_000


@frozen
class Job:
    name: str
    # The least bytes that any of five servers took at 1,000 memos: see docs/benchmarks.md.
    recorded: int
    # Our goals: the cheapest other's bytes divided by this, and so many calls.
    divisor: int | None
    calls: int | None


_JOBS = (
    Job(f"Find a word in one month ({HITS} hits)", 13_400, 4, 1),
    Job("Append to a 6 KB memo", 18_500, 4, 1),
    Job("Fix a typo in it", 18_500, 4, 1),
    Job("List {todos:,} open todos", 103_000, 4, None),
    Job("Count tags", 657_000, None, 1),
    Job("Rename a tag in {tagged:,} memos, with our preview", 442_000, None, 2),
)
_ALL = Job("All six", sum(job.recorded for job in _JOBS), 30, None)


@frozen
class Cost:
    bytes: int
    calls: int

    def __str__(self) -> str:
        return f"{kb(self.bytes)}, {self.calls:,} call{'s' * (self.calls != 1)}"


def measure(program: Path, size: int) -> None:
    with seeded(program, size) as instance, Stdio(instance.settings()) as client:
        ours, our_tools = _costs(Ours(client), instance), client.tools()
    with seeded(program, size) as instance, Http(instance.rest.url, instance.rest.token) as client:
        theirs, their_tools = _costs(BuiltIn(client), instance), client.tools()
    todos, tagged = len(checks.open_todos(instance.notes)), sum(TAG in note.tags for note in instance.notes)
    rows = []
    for job, mine, other in zip((*_JOBS, _ALL), ours, theirs, strict=True):
        cheapest = min(other.bytes, job.recorded) if size == 1000 else other.bytes
        goals = []
        if job.divisor:
            goals.append(verdict(f"1/{job.divisor}", mine.bytes * job.divisor <= cheapest))
        if job.calls:
            goals.append(verdict(f"{job.calls} call{'s' * (job.calls > 1)}", mine.calls <= job.calls))
        name, share = job.name.format(todos=todos, tagged=tagged), f"1/{cheapest / mine.bytes:,.1f}"
        rows.append([name, str(mine), str(other), kb(cheapest), share, "; ".join(goals)])
    listed, their_listed = len(compact(our_tools)), len(compact(their_tools))
    rows.append(
        [
            "Tool list",
            f"{kb(listed)}, {len(our_tools)} tools",
            f"{kb(their_listed)}, {len(their_tools)} tools",
            "",
            "",
            verdict(kb(_TOOL_LIST_GOAL), listed <= _TOOL_LIST_GOAL),
        ]
    )
    header = ["Job", "Ours", "Built-in `/mcp`", "Cheapest other", "Our share", "Goal"]
    table(f"Context at {size:,} memos", header, rows)


def _costs(route: Ours | BuiltIn, instance: Instance) -> list[Cost]:
    """Of each job in turn, then of all."""
    client: Client = route.client
    costs = []

    @contextmanager
    def counted() -> Iterator[None]:
        size, calls = client.bytes, client.calls
        yield
        costs.append(Cost(client.bytes - size, client.calls - calls))

    notes, long = instance.notes, instance.notes[-1].id
    wanted = {note.id: note.content for note in notes}
    with counted():
        checks.hits(notes, route.search())
    with counted():
        route.append(long, _ADDED)
        wanted[long] += f"\n\n{_ADDED}"
        checks.stored(instance.rest, wanted, "the append")
    with counted():
        route.replace(long, TYPO, MENDED)
        wanted[long] = wanted[long].replace(TYPO, MENDED)
        checks.stored(instance.rest, wanted, "the typo")
    with counted():
        checks.todos(notes, route.todos())
    with counted():
        checks.tags(notes, route.tags())
    with counted():
        route.rename(_NEW_TAG)
        wanted = {memo: text.replace(f"#{TAG}", f"#{_NEW_TAG}") for memo, text in wanted.items()}
        checks.stored(instance.rest, wanted, "the rename")
    return [*costs, Cost(client.bytes, client.calls)]
