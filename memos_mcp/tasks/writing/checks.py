"""The rules that every write obeys, whichever tool asks for it."""

from collections.abc import Iterable

from memos_mcp.api.models import Memo, Patch
from memos_mcp.api.protocol import MemosApi
from memos_mcp.errors import Refused, Unsupported
from memos_mcp.tasks.lookup import need_spaces
from memos_mcp.tasks.writing.ledger import Ledger
from memos_mcp.text.markdown import Dialect, TooComplex
from memos_mcp.text.quoting import count, quote
from memos_mcp.text.tags import is_under, tags_of

PROFILE_TAG = "wiki/profile"
_PROFILE_RULE = "Only the user writes pages in profile/, in Memos itself."


def in_profile(tags: Iterable[str]) -> bool:
    return any(is_under(tag.casefold(), PROFILE_TAG) for tag in tags)


def need_text(content: str) -> None:
    if not content.replace("\ufeff", "").strip():
        raise Refused("`content` holds only white space. Give the text.")


class Checks:
    def __init__(self, api: MemosApi, ledger: Ledger, dialect: Dialect) -> None:
        self._api = api
        self._ledger = ledger
        self._dialect = dialect
        self._limit: int | None = None

    def memo(self, memo: Memo) -> None:
        """Refuse a memo that no tool may change."""
        if in_profile(memo.tags):
            raise Refused(f"{memo.id} is a profile page. {_PROFILE_RULE}")

    async def content(self, content: str) -> list[str]:
        """Refuse text that cannot or may not be stored. Returns the tags we read in it."""
        # Kept for `written`: a request that failed after the write would make it look undone.
        self._limit = (await self._api.limits()).content
        size, limit = len(content.encode()), self._limit
        if limit and size > limit:
            raise Refused(
                f"The memo would be {size:,} bytes, {count(size - limit, 'byte')} over Memos' limit of "
                f"{limit:,}. Nothing is ever cut: shorten it, or put the new text in another memo."
            )
        try:
            # By the newer rules too, or an upgrade of Memos could turn what we wrote into a profile page.
            readings = {dialect: tags_of(content, dialect) for dialect in {self._dialect, Dialect.V0_31}}
        except TooComplex:
            # Undo must be able to put back whatever Memos once held.
            if not self._ledger.change.undoes:
                raise
            return []
        if any(map(in_profile, readings.values())):
            raise Refused(f"The tag #{PROFILE_TAG} would make this a profile page. {_PROFILE_RULE}")
        return readings[self._dialect]

    def placement(self, memo: Memo, patch: Patch) -> None:
        if "visibility" in patch and memo.parent:
            self.comment_visibility()
        if patch.keys() & {"visibility", "space"}:
            self.audience(patch.get("visibility", memo.visibility), patch.get("space", memo.space))

    def audience(self, visibility: str, space: str | None) -> None:
        if visibility == "space":
            need_spaces(self._api)
            if not space:
                raise Refused('Visibility "space" needs a Space. Give `space`, or another `visibility`.')

    def comment_visibility(self) -> None:
        """Call when a comment is to differ from its memo in who reads it."""
        release = self._api.release
        if not release.comment_visibility:
            raise Unsupported(
                f"On this Memos ({release.version}) a comment always has the visibility of its memo. "
                "Leave `visibility` out, or write a memo of its own."
            )

    def written(self, memo: Memo, tags: list[str]) -> None:
        """Note what the caller would not expect of text that was just stored."""
        notices = self._ledger.notices
        size, limit = len(memo.content.encode()), self._limit
        if limit and (limit - size) * 10 < limit:
            notices.append(f"{memo.id} is nearly full: {count(limit - size, 'byte')} free of {limit:,}.")
        if "\0" in memo.content:
            notices.append(f"{memo.id} holds a NUL character. Memos' search may not see the text after it.")
        if unread := [tag for tag in tags if tag not in memo.tags]:
            notices.append(f"Memos did not read {quote(', '.join(unread))} in {memo.id} as a tag.")
