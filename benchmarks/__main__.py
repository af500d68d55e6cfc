"""MEMOS_BIN=/path/to/memos python -m benchmarks [PART...]"""

import argparse
import os
import platform
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from benchmarks import context, footprint, startup, throughput, timing
from benchmarks.instance import CACHE

_PARTS: dict[str, Callable[[Path, argparse.Namespace], None]] = {
    "context": lambda program, options: context.measure(program, options.small),
    "time": lambda program, options: timing.measure(program, options.large, options.runs),
    "start": lambda program, options: startup.measure(program, options.small, options.runs),
    "footprint": lambda program, options: footprint.measure(program, options.small, options.large),
    "http": lambda program, options: throughput.measure(program, options.small),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Measures the command against the Memos program that MEMOS_BIN names. "
        "A job done wrong ends the run with status 1; a missed goal is only marked.",
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(_PARTS)} (default: all)")
    parser.add_argument("--small", type=int, default=1000, help="memos for context, start and http (1000)")
    parser.add_argument("--large", type=int, default=10_000, help="memos for time and footprint (10000)")
    parser.add_argument("--runs", type=int, default=7, help="timed runs of a long job (7)")
    options = parser.parse_args()
    program = Path(os.environ.get("MEMOS_BIN", "")).resolve()
    if unknown := set(options.parts).difference(_PARTS):
        parser.error(f"no part is called {', '.join(sorted(unknown))}; valid: {', '.join(_PARTS)}")
    if min(options.small, options.large) < 600 or options.runs < 1:
        parser.error("give at least one run, and at least 600 memos, so that a month holds the search's hits")
    if not program.is_file():
        parser.error("set MEMOS_BIN to a Memos program")
    if sys.platform != "linux" and {"start", "footprint"}.intersection(options.parts or _PARTS):
        parser.error("start and footprint need Linux; name the other parts: context time http")

    # The developer's own settings must not reach the processes that are measured.
    for name in list(os.environ):
        if name.startswith("MEMOS_") or name.upper().endswith("_PROXY"):
            del os.environ[name]
    # Bytecode is cached, as it is for an installed package.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = str(CACHE / "bytecode")

    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(
        f"{program.name}; Python {platform.python_version()}; mcp {version('mcp')}; {machine}\n", flush=True
    )
    for part in options.parts or _PARTS:
        _PARTS[part](program, options)


if __name__ == "__main__":
    main()
