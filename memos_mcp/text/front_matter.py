"""YAML front matter that no text can break out of."""

import re
import sys
from collections.abc import Mapping
from datetime import datetime

Value = str | bool | float | datetime | list[str]


def front_matter(fields: Mapping[str, Value | None]) -> str:
    """Each field on one line, but for those that are None. The keys are ours, and are not quoted."""
    lines = [f"{key}: {_written(value)}\n" for key, value in fields.items() if value is not None]
    return f"---\n{''.join(lines)}---\n"


def leading_id(text: str) -> str | None:
    """The `id` that opens a note's front matter, also after an editor has saved it in its own style."""
    found = re.match(r"""---\nid: ["']?([A-Za-z0-9-]+)["']?\n""", text)
    return found[1] if found else None


def _written(value: Value) -> str:
    if isinstance(value, str):
        # PyYAML takes longer over a memo than the rest of an export does, so it gets the hard cases only.
        if value.isprintable() and '"' not in value and "\\" not in value:
            return f'"{value}"'
        import yaml

        return yaml.safe_dump(value, default_style='"', allow_unicode=True, width=sys.maxsize).rstrip("\n")
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    return f"{value:.7f}"
