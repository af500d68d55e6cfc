"""Where the specs are, and how to read one."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).resolve().parents[2]
OPENAPI = ROOT / "openapi"

Json = dict[str, Any]


class CodegenError(Exception):
    """Something the maintainer can mend. It is shown without a traceback."""


def held_specs() -> dict[str, bytes]:
    """The document of each generation, by the generation's name."""
    return {path.stem: path.read_bytes() for path in sorted(OPENAPI.glob("v*.yaml"))}


def parse(document: bytes, source: str) -> Json:
    """A YAML or JSON document, which must describe the Memos API."""
    try:
        spec = yaml.load(document, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError as error:
        raise CodegenError(f"{source} is neither YAML nor JSON: {' '.join(str(error).split())}") from error
    match spec:
        case {"openapi": str(version), "paths": dict(), "components": {"schemas": dict()}} if version >= "3":
            if any(body.get("operationId") == "MemoService_ListMemos" for _, _, body in operations(spec)):
                return dict(spec)
            raise CodegenError(f"{source} does not describe Memos: it has no MemoService_ListMemos.")
    raise CodegenError(f"{source} is not an OpenAPI 3 document with paths and schemas.")


def operations(spec: Json) -> Iterator[tuple[str, str, Json]]:
    """The method, path and description of each operation."""
    for path, item in spec["paths"].items():
        for method in ("get", "post", "put", "patch", "delete"):
            if isinstance(item, dict) and isinstance(item.get(method), dict):
                yield method.upper(), path, item[method]
