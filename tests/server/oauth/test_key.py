"""Start-up, and the `secret` and `grants` commands."""

import os
import sqlite3
from contextlib import closing

import pytest

from memos_mcp.errors import SetupError
from memos_mcp.server.oauth.key import make_key
from tests.server.http.hosting import status
from tests.server.oauth.flow import PUBLIC, App, register
from tests.support.command import run

pytestmark = pytest.mark.releases("0.31")


async def refusal(replica, **settings):
    with pytest.raises(SetupError) as raised:
        async with replica(**settings):
            pass
    return str(raised.value)


async def test_each_wrong_setting_stops_start_up_with_its_remedy(simulated, replica, tmp_path):
    assert "needs --public-url" in await refusal(replica, public_url=None)
    assert "https://" in await refusal(replica, public_url="http://mcp.example")
    assert "memos-mcp secret FILE" in await refusal(replica, secret_file=None)
    assert f"memos-mcp secret {tmp_path / 'none'}" in await refusal(replica, secret_file=tmp_path / "none")
    assert "cannot read" in await refusal(replica, secret_file=tmp_path)
    for content in (b"", b"hush password", b"\xff\xfehush"):
        (tmp_path / "bad").write_bytes(content)
        message = await refusal(replica, secret_file=tmp_path / "bad")
        assert ("holds no key" in message, "hush" in message) == (True, False)


async def test_a_key_inside_the_state_folder_stops_start_up(simulated, replica, key_file, state_dir):
    state_dir.mkdir()
    inside = key_file.rename(state_dir / "key")
    assert "Keep the key outside" in await refusal(replica, secret_file=inside)
    if os.name != "nt":
        key_file.symlink_to(inside)
        assert "Keep the key outside" in await refusal(replica)


async def test_a_key_saved_by_an_editor_is_the_same_key(simulated, app, replica, key_file):
    key_file.write_bytes(b"\xef\xbb\xbf" + key_file.read_bytes().strip() + b" \r\n")
    async with replica() as http:
        assert await App(http, app.registration).sign_in(simulated.token)


async def test_a_wrong_key_stops_start_up_until_every_sign_in_is_ended(
    simulated, replica, state_dir, tmp_path
):
    make_key(other := tmp_path / "other", state_folder=state_dir)
    async with replica() as http:
        assert "is not the key" in await refusal(replica, secret_file=other)
        tokens = await (await App.on(http)).sign_in(simulated.token)
    settings = ["--url", simulated.serve(), "--public-url", PUBLIC, "--state-dir", state_dir, "--port", 0]
    stopped = run("--transport", "http", "--oauth", "--secret-file", other, *settings)
    assert stopped.returncode == 1
    assert "memos-mcp grants --revoke all" in stopped.stderr

    assert "Ended 1 sign-in," in run("grants", "--revoke", "all", "--state-dir", state_dir).stdout
    async with replica(secret_file=other) as http:
        assert await status(http, tokens["access_token"]) == 401
        assert await (await App.on(http)).sign_in(simulated.token)


async def test_a_broken_state_folder_is_no_bad_token(simulated, app, state_dir):
    tokens = await app.sign_in(simulated.token)
    with closing(sqlite3.connect(state_dir / "state.db")) as db:
        db.executescript("DROP TABLE credentials; DROP TABLE attempts")
    assert await status(app.http, tokens["access_token"]) == 503
    for response in (await app.refresh(tokens), await register(app.http)):
        assert (response.status_code, "state.db" in response.text) == (503, False)


def test_oauth_over_stdio_is_refused():
    done = run("--oauth", "--url", "https://memos.example", "--token", "memos_pat_x")
    assert (done.returncode, "--transport http" in done.stderr) == (1, True)


def test_secret_makes_a_private_file_and_never_replaces_one(tmp_path, state_dir):
    file = tmp_path / "keys" / "key"
    made = run("secret", file)
    key = file.read_text("ascii")
    assert (made.returncode, len(key.strip()), key.strip() in made.output) == (0, 44, False)
    assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600

    again = run("secret", file)
    assert (again.returncode, "exists" in again.stderr, file.read_text("ascii")) == (1, True, key)
    inside = run("secret", state_dir / "key", "--state-dir", state_dir)
    assert (inside.returncode, "outside" in inside.stderr, state_dir.exists()) == (1, True, False)


async def test_grants_lists_sign_ins_and_ends_one_on_a_running_server(simulated, http, state_dir):
    app = await App.on(http, client_name='Notes\x1b[2J\n"app"')
    alice = await app.sign_in(simulated.token)
    bob = await app.sign_in(simulated.other_user().token, access="read")
    await app.code(simulated.token)
    env = {"MEMOS_STATE_DIR": str(state_dir)}

    first, second = (line.split(" · ") for line in run("grants", env=env).stdout.splitlines())
    assert first[1:4] == ["alice", "read and write", r'"Notes[2J \"app\"" at app.example']
    assert second[1:3] == ["bob", "read only"]

    assert run("grants", "--revoke", first[0].upper(), env=env).returncode == 0
    assert [await status(http, each["access_token"]) for each in (alice, bob)] == [401, 200]
    again = run("grants", "--revoke", first[0], env=env)
    assert (again.returncode, "No sign-in has the id" in again.stderr) == (1, True)


def test_grants_in_the_wrong_folder_says_so_and_makes_nothing(state_dir):
    done = run("grants", "--state-dir", state_dir)
    assert (done.returncode, "--state-dir" in done.stderr, state_dir.exists()) == (1, True, False)
