import json
import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support.programs import ROOT, program, succeed
from tests.support.served import served

PINS = Path(__file__).with_name("package.json")
INSTALLED = ROOT / "build" / "conformance"


@pytest.fixture(scope="session")
def node_bin():
    """The folder with the suite's and the Inspector's commands, which are installed on first use."""
    oldest = json.loads(PINS.read_text("utf-8"))["engines"]["node"].removeprefix(">=")
    remedy = f"Install Node {oldest} or later, with npm, and put it first on PATH."
    version = succeed(program("node", remedy), "--version").stdout.strip("v\n")
    if [*map(int, version.split(".")[:2])] < [*map(int, oldest.split("."))]:
        pytest.fail(f"Node {version} is too old. {remedy}", pytrace=False)
    INSTALLED.mkdir(parents=True, exist_ok=True)
    with FileLock(INSTALLED / "lock"):
        shutil.copy(PINS, INSTALLED)
        succeed(program("npm", remedy), "install", "--ignore-scripts", "--no-audit", cwd=INSTALLED)
    return INSTALLED / "node_modules" / ".bin"


@pytest.fixture(scope="session")
def demo_endpoint():
    """The demo lends its token on loopback, which the suite needs: it cannot send a header."""
    # This starts before the fixture that clears the developer's settings. An empty one is unset.
    unset = {name: "" for name in os.environ if name.startswith("MEMOS_")}
    with served("demo", "--serve", env=unset) as server:
        yield server.endpoint
