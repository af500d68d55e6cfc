"""What a piece of memos_mcp can reach, found by following names through its source. Nothing is imported."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Mentions:
    """What some code names."""

    paths: set[str] = field(default_factory=set)  # dotted, with imports resolved
    methods: set[str] = field(default_factory=set)  # the attributes that may be methods
    words: set[str] = field(default_factory=set)  # all attributes and keyword arguments

    def add(self, other: "Mentions") -> None:
        self.paths |= other.paths
        self.methods |= other.methods
        self.words |= other.words


class Source:
    """The functions, classes, methods and constants of some modules, each with what it names."""

    def __init__(self, root: Path, files: Iterable[Path]) -> None:
        self.definitions: dict[str, Mentions] = {}
        self._methods: dict[str, list[str]] = defaultdict(list)
        self._fields: dict[str, list[str]] = defaultdict(list)
        for file in files:
            module = ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
            self._read(module, ast.parse(file.read_bytes(), file))

    def reached(self, starts: Iterable[str]) -> set[str]:
        """The definitions that these lead to. A member counts once its class and its name both came up."""
        found: set[str] = set()
        named = Mentions(paths=set(starts))
        while new := (named.paths & self.definitions.keys()) - found:
            found |= new
            for name in new:
                named.add(self.definitions[name])
            for owner in found:
                called = (m for m in self._methods[owner] if m in named.methods or m.startswith("__"))
                members = [*called, *named.words.intersection(self._fields[owner])]
                named.paths.update(f"{owner}.{member}" for member in members)
        return found

    def _read(self, module: str, tree: ast.Module) -> None:
        names = imports(tree)
        for name, node in _named(tree.body):
            path = f"{module}.{name}"
            if not isinstance(node, ast.ClassDef):
                self.definitions[path] = _mentions([node], module, names)
                continue
            self.definitions[path] = _mentions(node.bases, module, names)
            for member, part in _named(node.body):
                self.definitions[f"{path}.{member}"] = _mentions([part], module, names)
                (self._methods if _is_method(part) else self._fields)[path].append(member)


def imports(tree: ast.Module) -> dict[str, str]:
    """The dotted path behind each name that the module imports with `from`, at any depth."""
    return {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }


def dotted(node: ast.AST, module: str, names: dict[str, str]) -> str:
    """`memos_mcp.api.convert.memo` for `convert.memo`."""
    match node:
        case ast.Name(id=name):
            return names.get(name, f"{module}.{name}")
        case ast.Attribute(value=value, attr=attribute):
            return f"{dotted(value, module, names)}.{attribute}"
    return ""


def _mentions(roots: Iterable[ast.AST], module: str, names: dict[str, str]) -> Mentions:
    nodes = [node for root in roots for node in ast.walk(root)]
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    # `stats` in `memory.stats.drop()` is no method, since something is taken from it.
    not_methods = {each.value for each in attributes}
    not_methods |= {
        each for each in attributes if isinstance(each.ctx, ast.Store) or _is_module(each.value, names)
    }
    return Mentions(
        paths={dotted(node, module, names) for node in nodes},
        methods={each.attr for each in attributes if each not in not_methods},
        words={attribute.attr for attribute in attributes}
        | {node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg},
    )


def _is_module(node: ast.expr, names: dict[str, str]) -> bool:
    return isinstance(node, ast.Name) and node.id.islower() and node.id in names


def _named(body: list[ast.stmt]) -> Iterator[tuple[str, ast.stmt]]:
    for node in body:
        match node:
            case ast.ClassDef() | ast.FunctionDef() | ast.AsyncFunctionDef():
                yield node.name, node
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                yield name, node


def _is_method(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and not any(
        ast.unparse(decorator).endswith("property") for decorator in node.decorator_list
    )
