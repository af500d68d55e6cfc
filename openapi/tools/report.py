"""The report on a new document: first what touches our adapters, then the rest."""

import textwrap
from collections.abc import Iterator

from .changes import Change, Element
from .spec import ROOT, Json
from .usage import usage

_VERBS = ("removed", "changed", "added")
_KINDS = ("operation", "parameter", "field", "schema")


def report(generation: str, spec: Json, changes: list[Change]) -> str:
    """`changes` lead from `spec`, the repaired spec of `generation`, to the new document."""
    counts = ", ".join(f"{sum(change.verb == verb for change in changes)} {verb}" for verb in _VERBS)
    heading = f"Compared with openapi/{generation}.yaml: {counts}."
    if not changes:
        return heading
    return "\n".join([heading, *_sections(changes, usage(ROOT, generation, spec)), ""])


def _sections(changes: list[Change], used: dict[Element, list[str]]) -> Iterator[str]:
    changes = sorted(changes, key=lambda each: (_VERBS.index(each.verb), _KINDS.index(each.element.kind)))
    ours = [change for change in changes if change.element in used]
    yield f"\nUsed by our adapter ({len(ours)}):"
    for change in ours:
        yield f"  {change}"
        tools = ", ".join(used[change.element]) or "none"
        yield textwrap.fill(tools, 110, initial_indent="      tools: ", subsequent_indent=" " * 13)
    yield f"\nNot used by our adapter ({len(changes) - len(ours)}):"
    yield from (f"  {change}" for change in changes if change.element not in used)
