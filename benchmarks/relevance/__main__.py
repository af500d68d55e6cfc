"""How often search_memos puts the right note in its first five hits, on a real Memos.

MEMOS_BIN=/path/to/memos python -m benchmarks.relevance [MODEL]

notes.tsv holds an id and a text, with \\n for a line break. questions.tsv holds the languages of question
and note, the right note's id, and the question; held-out.tsv holds more, for checking a choice made on those.
All are model-written.
"""

import os
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import anyio
import mcp

from memos_mcp.config import Config
from memos_mcp.server.app import build_server
from memos_mcp.tasks.toolkit import Toolkit
from tests.support.agent import Agent
from tests.support.instances import MemosProcess, Real
from tests.support.memos import Memos


def rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()]


async def wait_for_index(agent: Agent, total: int) -> None:
    started = time.perf_counter()
    while f"meaning over {total} of" not in (
        text := await agent.call("search_memos", query="a", sort="relevance")
    ):
        if "Still to be indexed" not in text and "still loading" not in text:
            raise SystemExit(text.splitlines()[1])
        await anyio.sleep(2)
    print(f"Loading the model and indexing took {time.perf_counter() - started:.0f} s.", file=sys.stderr)


async def measure(config: Config, sort: str, questions: list[list[str]], total: int) -> list[str]:
    """The questions that were answered."""
    found = []
    async with Toolkit(config) as toolkit, mcp.Client(build_server(toolkit)) as client:
        agent = Agent(client, toolkit)
        if config.embeddings:
            await wait_for_index(agent, total)
        for _, note, question in questions:
            text = await agent.call("search_memos", query=question, sort=sort, limit=5)
            if note in re.findall(r"(?m)^- (\w+) ", text):
                found.append(question)
            elif config.embeddings:
                print(f"Missed {note}: {question}", file=sys.stderr)
    return found


def table(name: str, questions: list[list[str]], answered: dict[str, list[str]]) -> str:
    asked = Counter(languages for languages, _, _ in questions)
    lines = [[name, *(f"{kind} ({n})" for kind, n in asked.items()), f"All ({len(questions)})"]]
    lines.append(["---"] * len(lines[0]))
    for search, right in answered.items():
        found = Counter(languages for languages, _, question in questions if question in right)
        share = f"{found.total()} ({found.total() / len(questions):.0%})"
        lines.append([search, *(str(found[kind]) for kind in asked), share])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def main(program: str, model: str) -> None:
    notes = rows("notes.tsv")
    sets = {name: rows(name) for name in ("questions.tsv", "held-out.tsv")}
    questions = [question for each in sets.values() for question in each]
    answered = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        MemosProcess(program, Path(folder, "memos")) as server,
        closing(Real(server.url)) as instance,
    ):
        memos = Memos.on(instance)
        for note, text in notes:
            memos.add(text.replace("\\n", "\n"), id=note)
        for name, sort, embeddings in (
            ("Plain", "newest", None),
            ("BM25", "relevance", None),
            ("BM25 and embeddings", "relevance", model),
        ):
            config = Config(url=memos.url, token=memos.token, state_dir=Path(folder), embeddings=embeddings)
            answered[name] = anyio.run(measure, config, sort, questions, len(notes))
    for name, each in sets.items():
        print(table(name, each, answered))


if __name__ == "__main__":
    if "MEMOS_BIN" not in os.environ:
        raise SystemExit("Set MEMOS_BIN to a Memos program.")
    main(os.environ["MEMOS_BIN"], sys.argv[1] if sys.argv[1:] else "local")
