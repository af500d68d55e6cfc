"""Which parts of a spec the adapters use, and for which tools, read from the source of memos_mcp.

Names are matched, not types, so this errs towards naming too much. mypy has the last word.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from .changes import Element, outline
from .reach import Mentions, Source, dotted, imports
from .spec import Json

API = "memos_mcp.api"
CONNECTING = "(connecting)"


def usage(root: Path, generation: str, spec: Json) -> dict[Element, list[str]]:
    """Each element that the generation's adapter uses, with the tools that depend on it."""
    package = root / "memos_mcp"
    if not (package / "api" / f"{generation}.py").is_file():
        return {}
    files = [*package.glob("tasks/**/*.py"), *package.glob("api/**/*.py")]
    source = Source(root, [f for f in files if f.stem == generation or not re.fullmatch(r"v[\d_]+", f.stem)])
    elements = _Elements(source, generation, spec)

    used: dict[Element, list[str]] = {element: [] for element in elements.used_by(set(source.definitions))}
    # Tasks know the adapter only by its protocol, so no name in them leads to it.
    starts = {tool: [task, f"{API}.{generation}.Api"] for tool, task in sorted(_tools(package).items())}
    starts[CONNECTING] = [f"{API}.gateway.Gateway", f"{API}.gateway.Gateway.connect"]
    for label, start in starts.items():
        for element in elements.used_by(source.reached(start)):
            used[element].append(label)
    return used


def _tools(package: Path) -> dict[str, str]:
    """The task behind each row of the catalog, by the tool's name."""
    tree = ast.parse((package / "server" / "catalog.py").read_bytes())
    tasks = []
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name(id="Tool"), args=[task, *_]):
                tasks.append(dotted(task, "", imports(tree)))
    return {task.rpartition(".")[2]: task for task in tasks}


class _Elements:
    def __init__(self, source: Source, generation: str, spec: Json) -> None:
        self._source = source
        self._shapes = outline(spec)
        self._members = defaultdict(list)
        for element in self._shapes:
            if element.member:
                self._members[element.parent].append(element)
        self._operation = re.compile(rf"memos_client\.{generation}\.api\.\w+\.(\w+)")

    def used_by(self, definitions: set[str]) -> set[Element]:
        named = Mentions()
        for name in definitions:
            if name.startswith(f"{API}."):
                named.add(self._source.definitions[name])
        words = {_key(word) for word in named.words}
        called = {_key(found[1]) for found in map(self._operation.fullmatch, named.paths) if found}
        if any(path.startswith("memos_client.") and path.endswith("scan_memos") for path in named.paths):
            called.add("listmemos")
        # The client's paging sends and reads these on the adapter's behalf.
        words |= {"pagesize", "pagetoken", "nextpagetoken", "orderby"}

        used: set[Element] = set()
        pending = [e for e in self._shapes if e.kind == "operation" and _key(e.owner) in called]
        while pending:
            if (element := pending.pop()) not in used:
                used.add(element)
                pending += self._schemas_in(element)
                is_page = element.kind == "schema" and element.owner.startswith("List")
                pending += (each for each in self._members[element] if is_page or _key(each.member) in words)
        return used

    def _schemas_in(self, element: Element) -> Iterator[Element]:
        for word in self._shapes[element].text.split():
            if (schema := Element("schema", word)) in self._shapes:
                yield schema


def _key(name: str) -> str:
    """The same for `pageSize` and `page_size`, and for `filter` and `filter_`."""
    return name.replace("_", "").lower()
