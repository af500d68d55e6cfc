"""The many ways to name a memo, a file or a task, reduced to bare ids that are safe in a URL path."""

import re
import unicodedata
from urllib.parse import unquote

from memos_mcp.errors import Refused
from memos_mcp.text.quoting import quote

_ID = r"[A-Za-z0-9](?:[A-Za-z0-9-]{0,34}[A-Za-z0-9])?"
_TASK_HASH = r"(?i)[0-9a-f]{4,8}"
# Memos links to a comment as `/memos/<parent>#<comment>`. Other fragments are lower-case heading slugs.
_COMMENT_ID = r"(?=.*[A-Z])[A-Za-z0-9]{22}|[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}"
_WRAPPING = " \t\r\n\ufeff\u200b`<>\"'“”‘’"

_MEMO_FORMS = "Give its id (abc), memos/abc or its web link, as search_memos shows them."
_ATTACHMENT_FORMS = "Give its id (abc), attachments/abc or its file link, as list_attachments shows them."


def memo_id(ref: str) -> str:
    """The memo or comment that `ref` names. A task id is refused: deleting one must not delete its memo."""
    memo, task = task_ref(ref)
    if task:
        raise Refused(f"{memo}#{task} is one task, not a memo. For the whole memo, send {memo}.")
    return memo


def task_ref(ref: str) -> tuple[str, str | None]:
    """The memo that `ref` names, and the task's short hash if it has one."""
    path, fragment = _split(ref)
    if re.search(r"(?i)(?:^|/)shares/[^/]+$", path):
        # The link is a credential, so it is not repeated.
        raise Refused(f"That is a share link, which does not hold the memo's id. {_MEMO_FORMS}")
    found = re.fullmatch(rf"(?:(?:.*/)?(?i:memos|m)/)?({_ID})", path)
    if not found:
        kind = "an attachment, not a memo" if _attachment_in(path) else "not a memo's id or link"
        raise Refused(f"{quote(path or ref)} is {kind}. {_MEMO_FORMS}")
    memo = found[1]
    if re.fullmatch(_TASK_HASH, fragment):
        return memo, fragment.lower()
    if re.fullmatch(_COMMENT_ID, fragment):
        return fragment, None
    if fragment and not re.match(r"(?i)https?://|[^/]*[.:][^/]*/|/", path):
        raise Refused(
            f"{quote(f'{memo}#{fragment}')} is not a task id, which has 4 to 8 hex digits after the #. "
            f"Take one from list_todos, or send {memo} for the whole memo."
        )
    return memo, None


def attachment_id(ref: str) -> str:
    path, _ = _split(ref)
    if found := (path if re.fullmatch(_ID, path) else _attachment_in(path)):
        return found
    if re.search(r"(?i)(?:^|/)memos/(?:shares/)?[^/]+$", path):
        raise Refused("That names a memo, not an attachment. list_attachments shows a memo's files.")
    raise Refused(f"{quote(path or ref)} is not an attachment's id or link. {_ATTACHMENT_FORMS}")


def _attachment_in(path: str) -> str | None:
    found = re.search(rf"(?:^|/)(?i:attachments)/({_ID})(?:/[^/]*)?$", path)
    return found[1] if found else None


def _split(ref: str) -> tuple[str, str]:
    """The path and the fragment, without the query or whatever a chat wrapped around them."""
    text = unicodedata.normalize("NFKC", ref).strip(_WRAPPING)
    if link := re.fullmatch(r"!?\[[^\]]*\]\((.*)\)", text):
        text = link[1].strip(_WRAPPING)
    address, _, fragment = text.partition("#")
    path = address.partition("?")[0].strip().rstrip("/")
    # Clients that fill in a URI template send `memos://memos/memos%2Fabc`.
    return unquote(path) if path.lower().startswith("memos:") else path, fragment.strip()
