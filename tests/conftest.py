"""Fixtures for the whole suite. `tests/support/memos.py` documents the object that `memos` gives."""

import os
from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck, settings

from memos_mcp.sandbox import RELEASES
from tests.support.clock import FakeClock
from tests.support.instances import MemosProcess, Real, Simulated
from tests.support.memos import Memos

pytest_plugins = ["tests.support.agent"]

MEMOS_BIN = os.environ.get("MEMOS_BIN")
MEMOS_TEST_URL = os.environ.get("MEMOS_TEST_URL")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_configure(config):
    for marker in (
        "behaviour: uses `memos`, and so runs on a real server when one is given (added automatically)",
        "releases(*names): where to run a test that uses `memos`; `dev` is a real source build",
        "sandbox(**options): arguments for the Sandbox behind `simulated`, such as rate_limits=True",
    ):
        config.addinivalue_line("markers", marker)


def _releases(node):
    marker = node.get_closest_marker("releases")
    return list(marker.args if marker else RELEASES)


def pytest_generate_tests(metafunc):
    if "memos" in metafunc.fixturenames:
        real = (MEMOS_BIN or MEMOS_TEST_URL) and "simulated" not in metafunc.fixturenames
        offered = [name for name in _releases(metafunc.definition) if name != "dev"]
        metafunc.parametrize("release", ["real"] if real else offered)


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    for item in items:
        if "memos" in item.fixturenames and "simulated" not in item.fixturenames:
            item.add_marker("behaviour")


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path_factory):
    """No test sees the developer's Memos, zone, proxy or state folder."""
    for name in list(os.environ):
        product = name.startswith("MEMOS_") and name not in ("MEMOS_BIN", "MEMOS_TEST_URL")
        if product or name == "TZ" or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
    state = str(tmp_path_factory.getbasetemp() / "state" / os.urandom(8).hex())
    for name in ("XDG_STATE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, state)


@pytest.fixture
def clock():
    """A `FakeClock`. The sandbox reads it too; a real server cannot."""
    return FakeClock()


@pytest.fixture(scope="session")
def _real_instance(tmp_path_factory):
    with ExitStack() as stack:
        url = (
            MEMOS_TEST_URL
            or stack.enter_context(MemosProcess(MEMOS_BIN, tmp_path_factory.mktemp("memos"))).url
        )
        yield stack.enter_context(closing(Real(url)))


@pytest.fixture
def memos(request, release, clock):
    """A new ordinary user's account: on each sandbox release, or on the real server if one is given.

    Every exchange is checked against the release's spec, and a violation fails the test.
    """
    if release == "real":
        instance = request.getfixturevalue("_real_instance")
        if request.node.get_closest_marker("releases") and instance.release not in _releases(request.node):
            pytest.skip(f"not meant for Memos {instance.release}")
    else:
        marker = request.node.get_closest_marker("sandbox")
        assert not marker or "simulated" in request.fixturenames, "the `sandbox` marker needs `simulated`"
        instance = Simulated(release, clock=clock.time, **(marker.kwargs if marker else {}))
    with Memos.on(instance) as account:
        yield account


@pytest.fixture
def simulated(memos):
    """`memos`, but always the sandbox, for tests that need its clock or its knobs (`simulated.sandbox`).

    Other fixtures that use `memos` get this same object. The markers `releases` and `sandbox` set it up.
    """
    return memos


@pytest.fixture
def memos_process(tmp_path):
    """A real server of the test's own (a `MemosProcess`), to kill and start again. Needs MEMOS_BIN."""
    if not MEMOS_BIN:
        pytest.skip("needs MEMOS_BIN")
    with MemosProcess(MEMOS_BIN, tmp_path / "memos-data") as process:
        yield process
