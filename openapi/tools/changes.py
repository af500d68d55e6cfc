"""The differences between two repaired specs, as a client would feel them."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from .spec import Json, operations


class Element(NamedTuple):
    """An operation, a schema, or a member of either."""

    kind: Literal["operation", "parameter", "schema", "field"]
    owner: str
    member: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.owner}" + (f".{self.member}" if self.member else "")

    @property
    def parent(self) -> "Element":
        return Element("operation" if self.kind in ("operation", "parameter") else "schema", self.owner)


class Shape(NamedTuple):
    text: str
    values: tuple[str, ...] = ()


class Change(NamedTuple):
    verb: Literal["removed", "changed", "added"]
    element: Element
    detail: str

    def __str__(self) -> str:
        return f"{self.verb} {self.element}" + (f": {self.detail}" if self.detail else "")


def compare(old: Json, new: Json) -> list[Change]:
    """What was removed, changed or added. The members of something that came or went whole are not listed."""
    before, after = outline(old), outline(new)
    changes = []
    for element in sorted(before.keys() | after.keys()):
        if element.member and not (element.parent in before and element.parent in after):
            continue
        if element not in after:
            changes.append(Change("removed", element, before[element].text))
        elif element not in before:
            changes.append(Change("added", element, after[element].text))
        elif detail := "; ".join(_differences(before[element], after[element])):
            changes.append(Change("changed", element, detail))
    return changes


def distance(old: Json, new: Json) -> int:
    return len(outline(old).items() ^ outline(new).items())


def outline(spec: Json) -> dict[Element, Shape]:
    """All in a spec that reaches the wire: no wording, no order, no `allOf` around a lone reference."""
    found = {}
    for method, path, operation in operations(spec):
        name = operation["operationId"]
        body, answer = _content(operation.get("requestBody", {})), _content(operation["responses"]["200"])
        text = f"{method} {path}" + (f" <- {body}" if body else "") + (f" -> {answer}" if answer else "")
        found[Element("operation", name)] = Shape(text)
        for parameter in operation.get("parameters", []):
            if parameter["in"] != "path":
                found[Element("parameter", name, parameter["name"])] = _shape(parameter["schema"])
    for name, schema in spec["components"]["schemas"].items():
        found[Element("schema", name)] = Shape("", _shape(schema).values)
        for key, field in schema.get("properties", {}).items():
            found[Element("field", name, key)] = _shape(field)
    return found


def _differences(old: Shape, new: Shape) -> Iterator[str]:
    if old.text != new.text:
        yield f"was {old.text}, now {new.text}"
    if lost := [value for value in old.values if value not in new.values]:
        yield f"values removed: {', '.join(lost)}"
    if gained := [value for value in new.values if value not in old.values]:
        yield f"values added: {', '.join(gained)}"


def _content(message: Json) -> str:
    return " or ".join(_shape(media.get("schema", {})).text for media in message.get("content", {}).values())


def _shape(schema: Json) -> Shape:
    match schema:
        case {"allOf": [only]}:
            text, values = _shape(only)
        case {"$ref": reference}:
            text, values = reference.rpartition("/")[2], ()
        case {"items": item}:
            text, values = _shape(item)
            text = f"list of {text}"
        case {"additionalProperties": dict(item)}:
            text, values = _shape(item)
            text = f"map of {text}"
        case _:
            text = schema.get("format") or schema.get("type", "any")
            values = tuple(sorted(map(str, schema.get("enum", ()))))
    return Shape(
        text + "".join(f" ({flag})" for flag in ("readOnly", "writeOnly") if schema.get(flag)), values
    )
