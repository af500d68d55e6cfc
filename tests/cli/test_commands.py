import json
import re
import shlex
import socket
import tomllib

import pytest

from tests.support.agent import ERAS, value
from tests.support.command import account_env, run, stdio_client

pytestmark = pytest.mark.releases("0.30", "dev")


@pytest.fixture
def env(memos, state_dir):
    return account_env(memos, state_dir)


def test_help_imports_neither_mcp_nor_httpx():
    done = run("--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "doctor" in done.stdout
    assert "typer" in imported
    assert not imported & {"mcp", "mcp_types", "httpx"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "MEMOS_URL"),
        (["--url", "http://127.0.0.1:1"], "MEMOS_TOKEN"),
        (["--url", "http://127.0.0.1:1", "--token", "t", "--disable-tools", "delete_memos"], "delete_memos"),
        (["--url", "http://127.0.0.1:1", "--token", "t", "--toolsets", "note"], "notes, files"),
    ],
)
def test_start_up_stops_on_a_bad_setting(arguments, cause):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr


@pytest.mark.parametrize("era", ERAS)
async def test_it_serves_on_stdio(memos, env, era):
    memo = memos.add("早上好")
    async with stdio_client(env=env, era=era) as client:
        result = await client.call_tool("get_memo", {"memo": memo})
    assert "早上好" in result.content[0].text


def test_call_takes_flags_on_either_side_and_they_beat_variables(memos, env):
    wrong = env | {"MEMOS_TOKEN": "memos_pat_wrong", "MEMOS_DEFAULT_VISIBILITY": "public"}
    pairs = ["content=a=b 中文", "tags=x", "tags=y", "pinned=true"]
    done = run(
        "--token", memos.token, "call", "create_memo", *pairs, "--default-visibility", "protected", env=wrong
    )
    assert done.returncode == 0, done.output
    (memo,) = memos.all()
    assert (memo["content"], memo["visibility"], memo["pinned"]) == ("a=b 中文\n\n#x #y", "PROTECTED", True)

    failed = run("call", "get_memo", "memo=nosuchmemo", env=env)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "nosuchmemo" in failed.stderr


def test_history_shows_diffs_undo_reverts_the_latest_and_clear_erases(memos, env):
    memo = memos.add("teh cat")
    edit = run(
        "call", "edit_memo_content", f"memo={memo}", "mode=replace", "old_text=teh", "text=the", env=env
    )
    history = run("history", env=env).stdout
    assert history.startswith(value("change", edit.stdout))
    assert "-teh cat\n    +the cat" in history

    assert "-the cat\n    +teh cat" in run("undo", env=env).stdout
    assert memos.content(memo) == "teh cat"

    assert "Erased 2 changes" in run("history", "--clear", env=env).stdout
    nothing = run("undo", env=env)
    assert (nothing.returncode, "nothing to undo" in nothing.stderr) == (1, True)
    offline = run("history", "--clear", "--all", "--state-dir", env["MEMOS_STATE_DIR"])
    assert "Erased 0 changes" in offline.stdout


def test_export_is_quiet_under_cron_and_fails_loudly(memos, env, tmp_path):
    memos.add_many(["# One #a", "# Two"])
    done = run("export", tmp_path / "vault", "tags=a", env=env)
    assert (done.returncode, done.stderr) == (0, "")
    assert len(list((tmp_path / "vault").rglob("*.md"))) == 1
    assert run("export", tmp_path / "vault", "--token", "memos_pat_wrong", env=env).returncode == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["export", ""], "Name the folder"),
        (["export", "one", "path=another"], "Name the folder"),
        (["undo", ""], "is empty"),
        (["history", "--clear", ""], "no change id"),
        (["memos_pat_hunter2"], "MEMOS_TOKEN"),
    ],
)
def test_an_empty_or_stray_argument_stops_the_command(env, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    done = run(*arguments, env=env)
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert cause in done.stderr
    assert "hunter2" not in done.output


def test_doctor_passes_a_good_set_up(memos, env):
    done = run("doctor", env=env)
    assert done.returncode == 0, done.output
    assert f"signed in as {memos.user}" in done.stdout
    assert memos.writes == []


@pytest.mark.parametrize("mistake", ["port", "scheme", "token", "zone", "state"])
def test_doctor_finds_each_mistake(env, mistake, tmp_path):
    (tmp_path / "file").touch()
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        variable, wrong, finding = {
            "port": ("MEMOS_URL", f"http://127.0.0.1:{unused.getsockname()[1]}", "URL and version: .*port"),
            "scheme": ("MEMOS_URL", env["MEMOS_URL"].replace("http", "https"), "URL and version: .*http://"),
            "token": ("MEMOS_TOKEN", "memos_pat_wrong", "Token: "),
            "zone": ("TZ", "Europe/Berln", "Time zone: .*Europe/Berlin"),
            "state": ("MEMOS_STATE_DIR", str(tmp_path / "file"), "State folder: .*--state-dir"),
        }[mistake]
        done = run("doctor", env=env | {variable: wrong})
    assert done.returncode == 1
    (failure,) = re.findall("FAIL +(.*)", done.stdout)
    assert re.match(finding, failure)
    assert "memos_pat_" not in done.output.replace("memos_pat_…", "")


@pytest.mark.parametrize(
    ("client", "read"),
    [
        ("Claude Code", lambda text: dict(word.split("=", 1) for word in shlex.split(text) if "=" in word)),
        ("claude-desktop", lambda text: json.loads(text)["mcpServers"]["memos"]["env"]),
        ("codex", lambda text: tomllib.loads(text)["mcp_servers"]["memos"]["env"]),
        ("cursor", lambda text: json.loads(text)["mcpServers"]["memos"]["env"]),
        ("vs-code", lambda text: json.loads(text)["servers"]["memos"]["env"]),
    ],
)
def test_config_prints_an_entry_that_parses_and_holds_no_secret(client, read):
    env = {"MEMOS_URL": "https://memos.example/", "MEMOS_TOKEN": "memos_pat_hunter2"}
    done = run("config", client, "--read-only", "--header", "X-Key: hunter2", env=env)
    assert read(done.stdout) == {
        "MEMOS_URL": "https://memos.example",
        "MEMOS_TOKEN": "YOUR_TOKEN",
        "MEMOS_HEADERS": "X-Key: YOUR_VALUE",
        "MEMOS_READ_ONLY": "true",
    }


def test_the_demo_runs_with_no_set_up_and_says_that_it_is_simulated():
    done = run("demo", env={"MEMOS_URL": "not even a URL", "MEMOS_READ_ONLY": "1"})
    assert done.returncode == 0, done.output
    for seen in ("simulated", "Soil ordered.", "14:00", "slate over tin", "done: bread"):
        assert seen in done.stdout


async def test_the_demo_serves_its_notes_to_a_client():
    async with stdio_client("demo", "--serve") as client:
        result = await client.call_tool("search_memos", {"query": "预算"})
    assert "yusuan" in result.content[0].text
