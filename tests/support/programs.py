"""Other people's programs, for the tests marked `external`."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def program(name, remedy):
    """Its path. A missing one fails the test, because a skip would look like a pass."""
    return shutil.which(name) or pytest.fail(f"{name} is not on PATH. {remedy}", pytrace=False)


def succeed(*command, **options):
    """Run a command that must exit with 0, and return the finished process."""
    done = subprocess.run(
        [str(word) for word in command],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=900,
        check=False,
        **options,
    )
    assert done.returncode == 0, f"{done.args} exited with {done.returncode}:\n{done.stdout}{done.stderr}"
    return done
