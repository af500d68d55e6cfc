"""Memos and files as the journal stores them. These keys are part of the state database's format."""

import hashlib
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, cast

from attrs import asdict

from memos_mcp.api.models import Attachment, Location, Memo, Patch, Share

Record = Mapping[str, Any]

_MEMO_KEYS = (
    "id", "creator", "content", "visibility", "pinned", "archived", "create_time", "update_time",
    "space", "parent", "links", "backlinks",
)  # fmt: skip
_FILE_KEYS = ("id", "filename", "type", "size", "create_time", "memo")


def fields_of(memo: Memo, names: Iterable[str]) -> Patch:
    return cast(Patch, {name: getattr(memo, name) for name in names})


def differences(memo: Memo, patch: Patch) -> Patch:
    """The part of `patch` that the memo does not hold yet."""
    return cast(Patch, {name: value for name, value in patch.items() if not holds(memo, name, value)})


def holds(memo: Memo, name: str, value: Any) -> bool:
    if name == "links":
        return set(memo.links) == set(value)
    if name == "attachments":
        # Not their links: those to outside storage are signed anew from time to time.
        return [file.id for file in memo.attachments] == [file.id for file in value]
    return bool(getattr(memo, name) == value)


def memo_record(memo: Memo) -> Record:
    return {
        **fields_of(memo, _MEMO_KEYS),
        "location": asdict(memo.location) if memo.location else None,
        "attachments": [file_record(file) for file in memo.attachments],
    }


def file_record(file: Attachment) -> Record:
    return {name: getattr(file, name) for name in _FILE_KEYS}


def share_digest(share: Share) -> str:
    """Recognises a share without keeping its token, which would open the memo to anyone."""
    return hashlib.sha256(share.token.encode()).hexdigest()


def read_patch(record: Record) -> Patch:
    return cast(Patch, _decoded(record))


def read_memo(record: Record) -> Memo:
    values = _decoded(record)
    values["location"] = Location(**record["location"]) if record["location"] else None
    values["attachments"] = tuple(map(read_file, record["attachments"]))
    return Memo(**values)


def read_file(record: Record) -> Attachment:
    return Attachment(**_decoded(record))


def _decoded(record: Record) -> dict[str, Any]:
    def decode(name: str, value: Any) -> Any:
        if name.endswith("_time") and value:
            return datetime.fromisoformat(value)
        return tuple(value) if isinstance(value, list) else value

    return {name: decode(name, value) for name, value in record.items()}
