"""The command's own CPU time and peak memory: at two sizes, and while it moves a large file."""

import random
import re
from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmarks import checks, usage
from benchmarks.clients import Stdio
from benchmarks.instance import Instance, seeded
from benchmarks.report import expect, mb, ms, table, verdict
from benchmarks.routes import Ours, listed_todos

_MEMORY_GOAL = 130e6
_FILE_BYTES = 25_000_000
_FILE_STEPS = ("Upload a 25 MB file", "Download it", "Delete it, into the journal", "Undo the delete")

Job = Callable[[Instance, Ours], None]


def _search(instance: Instance, ours: Ours) -> None:
    checks.hits(instance.notes, ours.search())


def _todos(instance: Instance, ours: Ours) -> None:
    page = ours.first_todos()
    checks.first_todos(instance.notes, page, listed_todos(page))


def _tags(instance: Instance, ours: Ours) -> None:
    checks.tags(instance.notes, ours.tags())


def _export(instance: Instance, ours: Ours, times: int = 1) -> None:
    folder = instance.scratch()
    for _ in range(times):
        ours.export(folder)
    checks.exported(instance.notes, folder)


def _append(instance: Instance, ours: Ours) -> None:
    memo = instance.notes[-1]
    ours.append(memo.id, "One more line.")
    expect(instance.rest.content(memo.id) == f"{memo.content}\n\nOne more line.", "the append")
    instance.rest.write(memo.id, memo.content)


_JOBS: dict[str, Job] = {
    "Search": _search,
    "Append": _append,
    "Todo list, the first of a process": _todos,
    "Count tags": _tags,
    "Full export": _export,
}


def measure(program: Path, small: int, large: int) -> None:
    with seeded(program, small) as few, seeded(program, large) as many:
        rows = [_growth(name, job, few, many) for name, job in _JOBS.items()]
        header = ["Job", f"CPU at {small:,}", f"CPU at {large:,}", "Growth"]
        header += [f"Peak at {small:,}", f"Peak at {large:,}", "Growth", "Goal"]
        table(f"Our CPU time and memory from {small:,} to {large:,} memos", header, rows)
        with Stdio(many.settings()) as client:
            alone = _move_file(many, client)
        with Stdio(many.settings()) as client:
            for job in _JOBS.values():
                job(many, Ours(client))
            _export(many, Ours(client), times=2)
            after_jobs = usage.peak_bytes(client.process.pid)
            after_all = _move_file(many, client)[-1]
    peaks = dict(zip(_FILE_STEPS, alone, strict=True))
    peaks["In a new process, the five jobs above and two more exports"] = after_jobs
    peaks["Then the four steps with the file"] = after_all
    rows = [[step, mb(peak), verdict(mb(_MEMORY_GOAL), peak <= _MEMORY_GOAL)] for step, peak in peaks.items()]
    table(f"Peak memory at {large:,} memos", ["Step", "Peak so far", "Goal"], rows)


def _growth(name: str, job: Job, few: Instance, many: Instance) -> list[str]:
    runs = [(*_used(job, few), *_used(job, many)) for _ in range(3)]
    cpu, peak, more_cpu, higher_peak = (median(column) for column in zip(*runs, strict=True))
    factor = len(many.notes) / len(few.notes)
    return [
        name,
        *(ms(cpu), ms(more_cpu), f"{more_cpu / cpu:.1f}×"),
        *(mb(peak), mb(higher_peak), f"{higher_peak / peak:.2f}×"),
        verdict(f"{factor:g}×", max(more_cpu / cpu, higher_peak / peak) <= factor),
    ]


def _used(job: Job, instance: Instance) -> tuple[float, int]:
    """In a new process that has already loaded what it needs, since that fixed cost would hide growth."""
    with Stdio(instance.settings()) as client:
        _search(instance, Ours(client))
        _append(instance, Ours(client))
        before = usage.cpu_seconds(client.process.pid)
        job(instance, Ours(client))
        return usage.cpu_seconds(client.process.pid) - before, usage.peak_bytes(client.process.pid)


def _move_file(instance: Instance, client: Stdio) -> list[int]:
    """The peak after each of _FILE_STEPS."""
    peaks = []

    def step(tool: str, **arguments: str) -> str:
        reply = client.call(tool, **arguments)
        peaks.append(usage.peak_bytes(client.process.pid))
        return reply

    source, copy = instance.scratch() / "large.bin", instance.scratch() / "copy.bin"
    source.write_bytes(data := random.Random(0).randbytes(_FILE_BYTES))
    file = step("upload_attachment", file_path=str(source)).split()[1]
    step("download_attachment", attachment=file, path=str(copy))
    expect(copy.read_bytes() == data, "moving the file")
    (change,) = re.findall(r"change: (\S+)", step("delete_attachment", attachment=file))
    link = f"/file/attachments/{file}/{source.name}"
    expect(instance.rest.http.get(link).status_code == 404, "deleting the file")
    step("undo_change", change=change)
    expect(instance.rest.http.get(link).content == data, "bringing the file back")
    return peaks
