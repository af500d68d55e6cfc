"""A tool's signature as a flat JSON schema, and a client's arguments as that signature's values.

The SDK's own binding does not serve: its schemas use `anyOf` and `$ref`, which several clients refuse; it
ignores unknown arguments; and it parses text that looks like JSON.
"""

import difflib
import inspect
import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs
from attrs import frozen

from memos_mcp.errors import Refused
from memos_mcp.tasks.params import Local, Range
from memos_mcp.text.quoting import quote

# Characters in one argument: room for a 24 MB file as base64.
TEXT_LIMIT = 32 * 2**20
LIST_LIMIT = 200

_JSON_TYPES = {str: "string", int: "integer", bool: "boolean"}
_BOOLEANS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


@frozen(kw_only=True)
class Argument:
    name: str
    # `str`, `int`, `bool`, a tuple of choices, or the shape of an object.
    kind: "type | tuple[str, ...] | Shape"
    is_list: bool
    default: object
    description: str | None
    bounds: Range | None

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty

    def schema(self) -> dict[str, Any]:
        if isinstance(self.kind, Shape):
            schema = self.kind.schema()
        elif isinstance(self.kind, tuple):
            schema = {"type": "string", "enum": list(self.kind)}
        else:
            schema = {"type": _JSON_TYPES[self.kind]}
        if self.is_list:
            schema = {"type": "array", "items": schema}
        if self.description:
            schema["description"] = self.description
        if self.default and not self.required:
            schema["default"] = self.default
        return schema

    def read(self, value: object) -> object:
        if not self.is_list:
            return self._read_one(value)
        items = _as_list(value)
        low, high = (self.bounds.low, self.bounds.high) if self.bounds else (0, LIST_LIMIT)
        if not low <= len(items) <= high:
            raise Refused(f"`{self.name}` takes {low} to {high} items a call, not {len(items):,}.")
        return [self._read_one(item) for item in items]

    def _read_one(self, value: object) -> object:
        if isinstance(self.kind, Shape):
            return self.kind.read_item(value)
        if self.kind is str:
            return self._text(value)
        word = str(value).strip().casefold()
        if self.kind is bool:
            if word not in _BOOLEANS:
                raise self._wrong("true or false", value)
            return _BOOLEANS[word]
        if isinstance(self.kind, tuple):
            choice = re.sub("[ -]", "_", word)
            if choice not in self.kind:
                raise self._wrong(f"one of {', '.join(self.kind)}", value)
            return choice
        return self._number(word, value)

    def _text(self, value: object) -> str:
        # Other values have lost their spelling on the way: 1.10 arrives as 1.1.
        if type(value) not in (str, int):
            raise self._wrong("text, sent as a JSON string", value)
        text = str(value)
        if len(text) > TEXT_LIMIT:
            raise Refused(f"`{self.name}` has {len(text):,} characters; the limit is {TEXT_LIMIT:,}.")
        if not text.isascii() and re.search("[\ud800-\udfff]", text):
            raise Refused(f"`{self.name}` is not valid Unicode: it holds half of a surrogate pair.")
        return text

    def _number(self, word: str, value: object) -> int:
        whole = re.fullmatch(r"([+-]?\d{1,18})(\.0+)?", word)
        if not whole:
            raise self._wrong("a whole number", value)
        number = int(whole[1])
        if self.bounds and not self.bounds.low <= number <= self.bounds.high:
            raise self._wrong(f"from {self.bounds.low:,} to {self.bounds.high:,}", value)
        return number

    def _wrong(self, wanted: str, value: object) -> Refused:
        return Refused(f"`{self.name}` must be {wanted}, not {_shown(value)}.")


@frozen
class Shape:
    """The keyword arguments of a function or an attrs class."""

    build: Callable[..., object]
    own: tuple[Argument, ...]
    groups: Mapping[str, "Shape"]

    @property
    def arguments(self) -> list[Argument]:
        return [*(argument for group in self.groups.values() for argument in group.arguments), *self.own]

    def schema(self) -> dict[str, Any]:
        schema: dict[str, Any] = {
            "type": "object",
            "properties": {a.name: a.schema() for a in self.arguments},
        }
        if required := [argument.name for argument in self.arguments if argument.required]:
            schema["required"] = required
        return schema

    def read(self, given: Mapping[str, object]) -> dict[str, object]:
        names = [argument.name for argument in self.arguments]
        for name in given:
            if name not in names:
                close = difflib.get_close_matches(name[:80], names, n=1)
                hint = f" Did you mean `{close[0]}`?" if close else ""
                raise Refused(f"Unknown argument {_shown(name)}.{hint} Valid: {', '.join(names) or 'none'}.")
        return self._values(given)

    def read_item(self, value: object) -> object:
        """One object of a batch, or the reason why it cannot be read."""
        value = _decoded(value, "{")
        required = [argument.name for argument in self.arguments if argument.required]
        if isinstance(value, str) and len(required) == 1 and not value.lstrip().startswith(("{", "[{")):
            value = {required[0]: value}
        if not isinstance(value, dict):
            return Refused(f"An item must be an object with {', '.join(required)}, not {_shown(value)}.")
        try:
            return self.build(**self.read(value))
        except Refused as error:
            return error

    def _values(self, given: Mapping[str, object]) -> dict[str, object]:
        values = {name: group.build(**group._values(given)) for name, group in self.groups.items()}
        for argument in self.own:
            if _is_given(given.get(argument.name)):
                values[argument.name] = argument.read(given[argument.name])
            elif argument.required:
                raise Refused(f"`{argument.name}` is needed.")
        return values


def shape_of(target: Callable[..., object], *, local_files: bool) -> Shape:
    own, groups = [], {}
    for name, parameter in inspect.signature(target, eval_str=True).parameters.items():
        if name == "session":
            continue
        kind, notes = _unwrap(parameter.annotation)
        if attrs.has(kind):
            groups[name] = shape_of(kind, local_files=local_files)
            continue
        if Local in notes and not local_files:
            continue
        is_list = get_origin(kind) is list
        if is_list:
            kind, _ = _unwrap(get_args(kind)[0])
        if get_origin(kind) is Literal:
            kind = get_args(kind)
        elif attrs.has(kind):
            kind = shape_of(kind, local_files=local_files)
        own.append(
            Argument(
                name=name,
                kind=kind,
                is_list=is_list,
                default=None if parameter.default is attrs.NOTHING else parameter.default,
                description=next((note for note in reversed(notes) if isinstance(note, str)), None),
                bounds=next((note for note in reversed(notes) if isinstance(note, Range)), None),
            )
        )
    return Shape(target, tuple(own), groups)


def _unwrap(annotation: Any) -> tuple[Any, list[object]]:
    """The type inside `Annotated` and `| None`, and the notes met on the way."""
    if get_origin(annotation) is Annotated:
        inner, *outer_notes = get_args(annotation)
        kind, notes = _unwrap(inner)
        return kind, notes + outer_notes
    if get_origin(annotation) in (Union, UnionType):
        (inner,) = (member for member in get_args(annotation) if member not in (NoneType, Refused))
        return _unwrap(inner)
    return annotation, []


def _is_given(value: object) -> bool:
    """Some clients fill every unused argument with "" or null, or a list of them."""
    if isinstance(value, list) and value:
        return any(item not in ("", None) for item in value)
    return value not in ("", None)


def _decoded(value: object, opening: str) -> object:
    if isinstance(value, str) and value.lstrip().startswith(opening) and len(value) <= TEXT_LIMIT:
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _as_list(value: object) -> list[object]:
    value = _decoded(value, "[")
    return [item for item in value if item not in ("", None)] if isinstance(value, list) else [value]


def _shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return quote(str(value)[:41].encode(errors="replace").decode(), 40)
