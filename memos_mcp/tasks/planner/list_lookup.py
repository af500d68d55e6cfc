"""Finding the list that a caller named."""

import difflib
import re
from contextlib import suppress

from attrs import frozen

from memos_client.errors import NotFound, PermissionDenied
from memos_mcp.api.models import Memo
from memos_mcp.errors import Refused
from memos_mcp.tasks.session import Session
from memos_mcp.text import cel
from memos_mcp.text.list_edits import in_group
from memos_mcp.text.markdown import TooComplex
from memos_mcp.text.quoting import quote
from memos_mcp.text.refs import memo_id
from memos_mcp.text.task_sheet import LIST_TAG, Sheet, bare_name, is_list_tag, list_name, read_sheet
from memos_mcp.text.task_summary import place
from memos_mcp.text.terms import fold

INBOX = "Inbox"
# Newer releases match tags by letter case, and someone may have typed #TODO.
TAGGED = cel.any_of(cel.has_tag(LIST_TAG), cel.contains(f"#{LIST_TAG}"))
ANY_LIST = cel.any_of("has_task_list", TAGGED)
# Held from looking for a list until it is created, so that two calls make one.
CREATION_LOCK = "task lists"

_GENERATED_ID_LENGTH = 22
_CANDIDATES = 10


@frozen
class Listed:
    memo: Memo
    sheet: Sheet

    @property
    def tagged(self) -> bool:
        return _tagged(self.memo)


def readable(session: Session, memo: Memo) -> Listed | None:
    """None for a memo whose Markdown is past our limits, which the result then names."""
    try:
        return Listed(memo, read_sheet(memo.content, session.dialect))
    except TooComplex as error:
        session.writes.ledger.notices.append(f"The tasks of {memo.id} were skipped. {error}")
        return None


def is_inbox(name: str) -> bool:
    return fold(name) == fold(INBOX)


class Lists:
    """The caller's own active lists, for the length of one call."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._scans: dict[str, list[Memo]] = {}
        self._found: dict[str, Memo] = {}

    async def find(self, ref: str) -> Memo:
        """By id or link, by name, or by `group/name`."""
        if ref not in self._found:
            self._found[ref] = await self._by_id(ref) or await self._by_name(ref)
        return self._found[ref]

    async def inbox(self) -> Memo | None:
        """Should there be several, the oldest is the one: no default may be ambiguous."""
        named = await self.named(INBOX)
        return next((one.memo for one in named if not one.sheet.opens_with_task), None)

    async def named(self, name: str, *, thorough: bool = False) -> list[Listed]:
        """Oldest first. Unless `thorough`, only among memos that spell a word of the name as it is given."""
        wanted = fold(name)
        word = max(re.findall(r"[^\W_]+", name.rpartition("/")[2][:80]), key=len, default="")
        found = []
        for memo in await self._scan(
            cel.all_of(ANY_LIST, cel.contains(word) if word and not thorough else "")
        ):
            rough = fold(bare_name(list_name(memo.content)))
            # A first task's fields are part of the rough name, so either may hold the other.
            if (wanted in rough or rough.partition(" ")[0] in wanted) and (one := self._read(memo)):
                names = {fold(one.sheet.name), fold(bare_name(one.sheet.name))}
                group = fold(one.sheet.group or "")
                # The group's tag has hyphens where its name was given with spaces.
                paths = {f"{g}{slash}" for g in (group, group.replace("-", " ")) for slash in ("/", " / ")}
                if any(wanted == path + n for n in names for path in ("", *paths)):
                    found.append(one)
        return [one for one in found if not one.sheet.opens_with_task] or found

    async def in_group(self, group: str) -> list[Listed]:
        """Archived lists too, or restoring one would bring the group back."""
        memos = [*await self._scan(TAGGED), *await self._scan(TAGGED, archived=True)]
        return [one for one in map(self._read, memos) if one and in_group(one.sheet, group)]

    async def groups(self) -> list[str]:
        listed = map(self._read, await self._scan(TAGGED))
        return sorted({one.sheet.group for one in listed if one and one.sheet.group})

    async def _by_id(self, ref: str) -> Memo | None:
        api = self._session.api
        if re.search(r"(?i)://|^\s*memos/", ref):
            return await api.get_memo(memo_id(ref))
        with suppress(Refused, NotFound, PermissionDenied):
            memo = await api.get_memo(memo_id(ref))
            # Anyone can give a memo an id that reads like the name of someone else's list.
            if memo.creator == api.account.username or len(memo.id) >= _GENERATED_ID_LENGTH:
                return memo
        return None

    async def _by_name(self, name: str) -> Memo:
        # A name may be given as it was to write_task_lists, Markdown and all.
        found = await self.named(name) or await self.named(list_name(f"# {name}") or name, thorough=True)
        if len(found) == 1:
            return found[0].memo
        if found:
            raise Refused(f"Several lists are called {quote(name)}. Give an id: {_listed(found)}.")
        # Those tagged as lists come first, then the newest.
        memos = sorted(await self._scan(ANY_LIST), key=_tagged)[::-1]
        by_name = {fold(list_name(memo.content)): memo for memo in reversed(memos)}
        close = [by_name[near] for near in difflib.get_close_matches(fold(name[:80]), by_name, n=3)]
        shown = {memo.id: memo for memo in (*close, *memos[:_CANDIDATES])}.values()
        known = _listed([one for one in map(self._read, shown) if one])
        raise Refused(
            f"No list has the name or id {quote(name)}; an archived one needs its id. "
            "Create it with write_task_lists" + (f", or use one of yours, such as {known}." if known else ".")
        )

    async def _scan(self, clause: str, *, archived: bool = False) -> list[Memo]:
        api, key = self._session.api, f"{archived} {clause}"
        if key not in self._scans:
            mine = cel.all_of(cel.created_by(api.account.username), clause)
            memos = api.scan_memos(mine, archived=archived)
            self._scans[key] = [memo async for memo in memos if memo.has_tasks or _tagged(memo)]
        return self._scans[key]

    def _read(self, memo: Memo) -> Listed | None:
        return readable(self._session, memo)


def _tagged(memo: Memo) -> bool:
    return any(map(is_list_tag, memo.tags))


def _listed(lists: list[Listed]) -> str:
    return ", ".join(f"{one.memo.id} {place(one.sheet, 40)}" for one in lists[:_CANDIDATES])
