"""A place in a list of memos that stays right while memos are added, changed and deleted.

Memos' own page tokens are offsets, which skip and repeat under writes. Ours name the second that was
reached and the memos already shown from it, since many can share one second.
"""

import hashlib
import re
from collections.abc import Sequence

from attrs import frozen

from memos_mcp.api.models import Memo
from memos_mcp.errors import Refused

# Beyond so many memos of one second, the earlier ones are known by their order alone. If one of those is
# archived while both states are listed, it comes again.
_MARKS = 24
_MARK_LENGTH = 7
_FOREIGN = (
    "That cursor is not from this search. Send it unchanged, with the other arguments as before, "
    "or leave it out to start again."
)


@frozen(kw_only=True)
class Cursor:
    second: int
    # How many memos of that second were shown, and digests of the latest ids among them.
    shown: int
    marks: tuple[str, ...]
    # Whether the last one shown was archived. Within a second, active memos come first.
    archived: bool

    @classmethod
    def after(cls, tied: Sequence[Memo], second: int, previous: "Cursor | None") -> "Cursor":
        """The place after `tied`, the memos of `second` that end a page."""
        shown, marks = (previous.shown, previous.marks) if previous and previous.second == second else (0, ())
        marks += tuple(_digest(memo.id) for memo in tied)
        return cls(second=second, shown=shown + len(tied), marks=marks[-_MARKS:], archived=tied[-1].archived)

    def unseen(self, tied: Sequence[Memo]) -> list[Memo]:
        """Those of this second's memos, given in order, that are still to be shown."""
        marked = [_digest(memo.id) in self.marks for memo in tied]
        start = 0
        if self.shown > len(self.marks):
            # One that was archived since has moved to the back, and so says nothing of the place.
            anchors = (i for i, memo in enumerate(tied) if marked[i] and memo.archived <= self.archived)
            start = next(anchors, 0)
        return [memo for memo, seen in zip(tied[start:], marked[start:], strict=True) if not seen]

    def encode(self, search: str) -> str:
        return seal(f"{self.second}_{self.shown}_{self.archived:d}{''.join(self.marks)}", search)

    @classmethod
    def decode(cls, text: str, search: str) -> "Cursor":
        found = re.fullmatch(r"(-?\d{1,11})_(\d{1,9})_([01])([0-9a-f]{1,400})", unseal(text, search))
        if not found:
            raise Refused(_FOREIGN)
        marks = tuple(re.findall(f".{{{_MARK_LENGTH}}}", found[4]))
        return cls(second=int(found[1]), shown=int(found[2]), marks=marks, archived=found[3] == "1")


def seal(place: str, search: str) -> str:
    """A cursor for `place` in the list that `search` fixes. Its check also catches a slip in copying."""
    return _digest(f"{search} {place}") + place


def unseal(cursor: str, search: str) -> str:
    text = cursor.strip(" \r\n`")
    place = text[_MARK_LENGTH:]
    if text != seal(place, search):
        raise Refused(_FOREIGN)
    return place


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:_MARK_LENGTH]
