"""The report on a new document."""

from .changes import Change
from .spec import Json


def report(generation: str, spec: Json, changes: list[Change]) -> str:
    return "\n  ".join(
        [f"Against openapi/{generation}.yaml: {len(changes)} differences.", *map(str, changes)]
    )
