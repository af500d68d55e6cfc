"""How long jobs take through the command, over the same work in bare REST calls."""

from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmarks import checks
from benchmarks.clients import Stdio
from benchmarks.instance import Instance, seeded
from benchmarks.report import compared, expect, ms, table, timed, verdict
from benchmarks.rest import HAS_WORD, IN_MONTH, id_of
from benchmarks.routes import Ours, listed_todos

# One run of a job: the seconds that it took, without those of its check.
Run = Callable[[], float]


def measure(program: Path, size: int, runs: int) -> None:
    with seeded(program, size) as instance, Stdio(instance.settings()) as client:
        ours = Ours(client)
        # Jobs of a few milliseconds need more runs for a steady median.
        rows = [
            _search("Search for a word (20 hits)", instance, ours, runs * 5, in_month=False),
            _search("Search for a word in one month", instance, ours, runs * 5, in_month=True),
            *_todos(instance, ours, runs),
            *_exports(instance, ours, runs),
            # Last, since it changes a memo.
            _append(instance, ours, runs * 5),
        ]
    table(f"Time at {size:,} memos", ["Job", "Runs", "Ours", "Bare REST", "Ratio", "Goal"], rows)


def interleaved(ours: Run, floor: Run, runs: int) -> tuple[list[float], list[float]]:
    """After one run of each to warm up, they take turns at going first."""
    times: dict[Run, list[float]] = {ours: [], floor: []}
    for number in range(runs + 1):
        for run in (ours, floor) if number % 2 else (floor, ours):
            times[run].append(run())
    return times[ours][1:], times[floor][1:]


def _search(name: str, instance: Instance, ours: Ours, runs: int, *, in_month: bool) -> list[str]:
    def mine() -> float:
        seconds, found = timed(ours.search, in_month)
        checks.hits(instance.notes, found, in_month)
        return seconds

    def bare() -> float:
        seconds, found = timed(instance.rest.search, f"{IN_MONTH} && {HAS_WORD}" if in_month else HAS_WORD)
        checks.hits(instance.notes, [id_of(memo) for memo in found], in_month)
        return seconds

    return compared(name, *interleaved(mine, bare, runs), 1.2)


def _append(instance: Instance, ours: Ours, runs: int) -> list[str]:
    rest, memo = instance.rest, instance.notes[-1]

    def checked(seconds: float) -> float:
        expect(rest.content(memo.id) == f"{memo.content}\n\nOne more line.", "the append")
        rest.write(memo.id, memo.content)
        return seconds

    def mine() -> float:
        seconds, reply = timed(ours.append, memo.id, "One more line.")
        expect("change: " in reply, "the append's journal entry")
        return checked(seconds)

    def bare() -> float:
        return checked(timed(rest.append, memo.id, "One more line.")[0])

    return compared("Append to a 6 KB memo, with its journal entry", *interleaved(mine, bare, runs), 1.3)


def _todos(instance: Instance, ours: Ours, runs: int) -> list[list[str]]:
    def first_page(route: Ours = ours) -> float:
        seconds, page = timed(route.first_todos)
        checks.first_todos(instance.notes, page, listed_todos(page))
        return seconds

    def in_new_process(*, after_search: bool) -> float:
        with Stdio(instance.settings()) as client:
            client.tools()
            if after_search:
                Ours(client).search()
            return first_page(Ours(client))

    def every_page() -> float:
        seconds, found = timed(ours.todos)
        checks.todos(instance.notes, found)
        return seconds

    def bare() -> float:
        seconds, memos = timed(lambda: list(instance.rest.scan("has_incomplete_tasks")))
        checks.todos(instance.notes, checks.open_boxes(memos))
        return seconds

    cases: dict[str, Run] = {
        "Todo list, repeated": first_page,
        "Todo list, the first of a process": lambda: in_new_process(after_search=True),
        "Todo list, as the very first call of a process": lambda: in_new_process(after_search=False),
        f"Todo list, repeated, paging through all {len(checks.open_todos(instance.notes)):,}": every_page,
    }
    return [compared(name, *interleaved(run, bare, runs), 2) for name, run in cases.items()]


def _exports(instance: Instance, ours: Ours, runs: int) -> list[list[str]]:
    repeats = []

    def mine() -> float:
        folder = instance.scratch()
        seconds, _ = timed(ours.export, folder)
        again, reply = timed(ours.export, folder)
        repeats.append(again)
        expect(f"{len(instance.notes):,} unchanged" in reply, "the repeated export")
        checks.exported(instance.notes, folder)
        return seconds

    def bare() -> float:
        folder = instance.scratch()
        seconds, _ = timed(instance.rest.export, folder)
        checks.exported(instance.notes, folder)
        return seconds

    firsts, floors = interleaved(mine, bare, runs)
    *repeated, _ = compared("Repeated export", repeats[1:], floors, None)
    goal = verdict(f"under the first's {ms(median(firsts))}", median(repeats[1:]) < median(firsts))
    return [compared("Full export", firsts, floors, 2), [*repeated, goal]]
