"""Checks, and the tables that are printed."""

import time
from collections.abc import Callable, Iterable, Sequence
from statistics import median
from typing import TypeVar

T = TypeVar("T")


def expect(holds: object, job: str) -> None:
    """A figure for a job that was not done is worth nothing, so the run ends."""
    if not holds:
        raise SystemExit(f"Not done right: {job}")


def timed(work: Callable[..., T], *arguments: object) -> tuple[float, T]:
    started = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - started, result


def verdict(goal: str, met: bool) -> str:
    return f"{goal}: {'met' if met else '**missed**'}"


def compared(job: str, ours: Sequence[float], floor: Sequence[float], goal: float | None) -> list[str]:
    """The ratio is the median over pairs of neighbouring runs, so that a drift in speed cancels out."""
    ratios = [mine / bare for mine, bare in zip(ours, floor, strict=True)]
    ratio = round(median(ratios), 2)
    marked = verdict(f"{goal:g}×", ratio <= goal) if goal else "none"
    return [job, str(len(ours)), ms(median(ours)), ms(median(floor)), f"{ratio:.2f}×", marked]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def kb(size: float) -> str:
    return f"{size / 1000:,.{1 if size < 100_000 else 0}f} KB"


def mb(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = (f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
    print(f"## {title}\n", *lines, "", sep="\n", flush=True)
