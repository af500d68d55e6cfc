"""The one wheel, installed as users install it: in a fresh environment, away from the checkout."""

import os
import shutil
import sys
import zipfile

import pytest

from tests.support.programs import ROOT, program, succeed

pytestmark = pytest.mark.external

IMPORT_EVERYTHING = """
import importlib, pkgutil, sys

def load(name):
    package = importlib.import_module(name)
    assert package.__file__.startswith(sys.prefix), package.__file__
    for module in pkgutil.walk_packages(package.__path__, name + "."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)

load("memos_client")
assert "memos_client.v0_31.api.memo.list_memos" in sys.modules
assert not {"mcp", "mcp_types", "memos_mcp"} & sys.modules.keys()
load("memos_mcp")
"""


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """What a clone would hold if the work tree were committed now."""
    git, folder = program("git", "Install it."), tmp_path_factory.mktemp("repository")
    listed = succeed(git, "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).stdout
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    # A git hook that runs the tests names the real repository in GIT_DIR and its kin.
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Snapshot"]):
        succeed(git, *identity, *step, cwd=folder, env=env)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    succeed(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=repository)
    [built] = folder.iterdir()
    return built


def test_the_wheel_holds_both_packages_whole_and_nothing_else(wheel, repository):
    assert wheel.name.startswith("memos_toolkit-") and wheel.name.endswith("-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    parents = {"memos_mcp": repository, "memos_client": repository / "generated"}
    assert shipped == {
        path.relative_to(parent).as_posix()
        for package, parent in parents.items()
        for path in (parent / package).rglob("*")
        if path.is_file()
    }
    assert shipped >= {
        "memos_client/py.typed",
        "memos_mcp/server/guide.md",
        "memos_mcp/server/oauth/templates/consent.html",
    }


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_works_when_installed(source, wheel, repository, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    succeed(sys.executable, "-m", "venv", "venv")
    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    requirement = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    succeed(programs / "python", "-m", "pip", "install", "--no-compile", requirement)

    tour = succeed(programs / "memos-mcp", "demo").stdout
    assert "Soil ordered." in tour and "All of that was on a simulated Memos" in tour
    succeed(programs / "python", "-c", IMPORT_EVERYTHING)
