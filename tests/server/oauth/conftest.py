from functools import partial

import pytest

from memos_mcp.server.oauth.key import make_key
from tests.server.http.hosting import host
from tests.server.oauth.flow import PUBLIC, App
from tests.support.instances import free_port
from tests.support.served import served

__all__ = ["host"]


@pytest.fixture
def key_file(tmp_path, state_dir):
    make_key(tmp_path / "key", state_folder=state_dir)
    return tmp_path / "key"


@pytest.fixture
def replica(host, key_file, state_dir):
    """`host`, with OAuth. Each one opened shares the key and the state folder."""
    return partial(host, oauth=True, public_url=PUBLIC, secret_file=key_file, state_dir=state_dir)


@pytest.fixture
async def http(replica):
    async with replica() as http:
        yield http


@pytest.fixture
async def app(http):
    return await App.on(http)


@pytest.fixture
def server(memos, key_file, state_dir):
    """The command, with OAuth, as a process."""
    port = free_port()
    flags = ["--url", memos.serve(), "--secret-file", key_file, "--state-dir", state_dir]
    with served("--oauth", "--public-url", f"http://127.0.0.1:{port}", *flags, port=port) as server:
        yield server
