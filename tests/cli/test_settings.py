from zoneinfo import ZoneInfo

import pytest

from memos_mcp.cli.settings import ALL, Settings
from memos_mcp.errors import SetupError


@pytest.fixture
def load(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def load(flags=None, **variables):
        for name, text in {"URL": "https://memos.example", **variables}.items():
            monkeypatch.setenv(f"MEMOS_{name}", text)
        return Settings(ALL, flags or {}).config()

    return load


@pytest.mark.parametrize(
    ("variable", "text", "field", "expected"),
    [
        ("URL", " https://memos.example/notes/api/v1/ ", "url", "https://memos.example/notes"),
        ("TOKEN", " bearer  memos_pat_x\r\n", "token", "memos_pat_x"),
        ("TOKEN", '"memos_pat_x" ', "token", "memos_pat_x"),
        ("READ_ONLY", "YES", "read_only", True),
        ("READ_ONLY", "", "read_only", False),
        ("NO_UNDO", "0", "no_undo", False),
        ("TOOLSETS", "Notes, wiki,", "toolsets", {"notes", "wiki"}),
        ("DEFAULT_VISIBILITY", "PUBLIC", "default_visibility", "public"),
        ("TIMEZONE", "asia/shanghai", "timezone", ZoneInfo("Asia/Shanghai")),
        ("TIMEOUT_MS", " ", "timeout_ms", 30_000),
        ("HEADERS", "A-Id: 1, A-Key: x,y\nB=z", "headers", (("A-Id", "1"), ("A-Key", "x,y"), ("B", "z"))),
        ("HEADERS", "A-Id=1,A-Key=x,y==", "headers", (("A-Id", "1"), ("A-Key", "x,y=="))),
        ("HEADERS", "Cookie: a=1, b=2", "headers", (("Cookie", "a=1, b=2"),)),
    ],
)
def test_values_are_read_as_people_type_them(load, variable, text, field, expected):
    assert getattr(load(**{variable: text}), field) == expected


@pytest.mark.parametrize(
    ("variable", "text", "cause"),
    [
        ("URL", "memos.example", "https://"),
        ("URL", "https://me:hunter2@memos.example", "password"),
        ("TOKEN", "hunter2 hunter2", "one word"),
        ("READ_ONLY", "ture", "true"),
        ("TIMEOUT_MS", "30s", "whole number"),
        ("TIMEZONE", "Europe/Berln", "Europe/Berlin"),
        ("FILE_ROOTS", ",", "at least one"),
        ("FILE_ROOTS", "missing", "not a folder"),
        ("CA_FILE", "missing.pem", "No file"),
        ("TOKEN_FILE", "memos_pat_hunter2", "no file"),
        ("HEADERS", "hunter2", "Name: value"),
        ("HEADERS", "Authorization: Basic hunter2", "another header"),
        ("HEADERS", "Content-Length: 3", "Leave it out"),
    ],
)
def test_a_bad_value_names_its_variable_and_repeats_no_secret(load, variable, text, cause):
    with pytest.raises(SetupError, match=f"^MEMOS_{variable}: .*{cause}") as raised:
        load(**{variable: text})
    assert "hunter2" not in str(raised.value)


def test_a_token_file_may_be_saved_by_windows_and_its_flag_beats_the_token_variable(load, tmp_path):
    (tmp_path / "token.txt").write_bytes(b"\xef\xbb\xbfmemos_pat_file\r\n")
    assert load({"token_file": "token.txt"}, TOKEN="memos_pat_variable").token == "memos_pat_file"
    with pytest.raises(SetupError, match="Both"):
        load(TOKEN_FILE="token.txt")


@pytest.mark.parametrize(("saved", "cause"), [("x".encode("utf-16"), "UTF-8"), (b"\r\n", "empty")])
def test_a_token_file_that_cannot_be_read_says_why(load, tmp_path, saved, cause):
    (tmp_path / "token.txt").write_bytes(saved)
    with pytest.raises(SetupError, match=cause):
        load(TOKEN_FILE="token.txt")
