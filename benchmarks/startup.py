"""From spawning the command to its answer to tools/list, beside a one-tool server on the bare SDK."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from benchmarks import usage
from benchmarks.clients import Stdio
from benchmarks.instance import Instance, seeded
from benchmarks.report import compared, expect, mb, table, verdict
from benchmarks.routes import Ours
from benchmarks.timing import interleaved
from tests.support.command import COMMAND


def measure(program: Path, size: int, runs: int) -> None:
    our_peaks: list[int] = []
    bare_peaks: list[int] = []
    bare_server = [sys.executable, "-m", "benchmarks.bare_server"]
    with seeded(program, size) as instance:
        times = interleaved(
            lambda: _start(instance, COMMAND, our_peaks),
            lambda: _start(instance, bare_server, bare_peaks),
            runs * 3,
        )
        uses = _network_uses(instance)
    ours, bare = median(our_peaks), median(bare_peaks)
    rows = [
        compared("Start to `tools/list`", *times, 1.15),
        ["Memory by then", str(runs * 3), mb(ours), mb(bare), f"{ours / bare:.2f}×", "none"],
        ["Network calls by then", "1", str(uses), "", "", verdict("0", not uses)],
    ]
    table("Start-up", ["", "Runs", "Ours", "Bare SDK", "Ratio", "Goal"], rows)


def _start(instance: Instance, command: Sequence[str], peaks: list[int]) -> float:
    settings = instance.settings()
    started = time.perf_counter()
    with Stdio(settings, command) as client:
        tools = client.tools()
        seconds = time.perf_counter() - started
        peaks.append(usage.peak_bytes(client.process.pid))
    expect(tools, "the tool list")
    return seconds


def _network_uses(instance: Instance) -> int:
    log = instance.scratch() / "network.log"
    with Stdio(instance.settings(), [sys.executable, "-m", "benchmarks.watched", str(log)]) as client:
        client.tools()
        uses = len(log.read_text("utf-8").split())
        Ours(client).search()
        expect(len(log.read_text("utf-8").split()) > uses, "the watch on the network, which missed a search")
    return uses
