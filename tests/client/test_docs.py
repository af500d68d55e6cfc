"""The examples of docs/client.md, read as one script."""

import re
import subprocess
import sys
from pathlib import Path

from memos_client import errors

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "client.md").read_text(encoding="utf-8")
SCRIPT = "\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))


def test_the_examples_print_what_their_comments_say(memos, generation, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("MEMOS_URL", memos.url)
    monkeypatch.setenv("MEMOS_TOKEN", memos.token)
    monkeypatch.chdir(tmp_path)
    exec(SCRIPT.replace("memos_client.v0_31", generation.__name__), {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", SCRIPT)


def test_the_examples_pass_mypy_and_mistakes_do_not(tmp_path):
    mistakes = [
        "paginate(list_memos, client=client, pagesize=3)",
        "paginate(get_memo, 'a', client=client)",
        "next(paginate(list_memos, client=client)).filename",
        "from memos_client.v0_31.models import Memmo",
    ]
    # Strict mypy reports an ignore that was not needed, so each of these lines must be an error.
    script = SCRIPT + "".join(f"{line}  # type: ignore\n" for line in mistakes)
    for name in ("v0_31", "v26_11"):
        (tmp_path / f"on_{name}.py").write_text(script.replace("v0_31", name), encoding="utf-8")
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        "--cache-dir=.mypy_cache/docs",
        *tmp_path.glob("*.py"),
    ]
    checked = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_the_table_of_errors_is_whole():
    rows = dict(re.findall(r"^\| `([A-Z]\w+)` \| `?(\w*)`? ?\|", PAGE, re.MULTILINE))
    kinds = [kind for kind in vars(errors).values() if isinstance(kind, type) and issubclass(kind, Exception)]
    assert rows == {kind.__name__: kind.__bases__[0].__name__.removeprefix("Exception") for kind in kinds}
