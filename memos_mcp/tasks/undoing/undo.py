"""Undoing a change."""

import sys
from functools import partial
from itertools import takewhile
from typing import Annotated

from attrs import frozen

from memos_client.errors import NotFound
from memos_mcp.errors import Refused
from memos_mcp.state.journal import KEEP_DAYS, Change, Journal
from memos_mcp.tasks.batch import Attempts, Outcome
from memos_mcp.tasks.session import Session
from memos_mcp.tasks.undoing.reversals import plan
from memos_mcp.text.quoting import quote


@frozen
class Undone:
    change: Change
    outcomes: list[Outcome]


def journal_of(session: Session) -> Journal:
    if not session.journal:
        cause = "--no-undo is set" if session.config.no_undo else "over HTTP it needs --state-dir"
        raise Refused(f"Undo is off on this server: {cause}.")
    return session.journal


async def find_change(journal: Journal, ref: str) -> Change:
    if change := await journal.find(ref.casefold().strip(" `").removeprefix("change:").strip(" `")):
        return change
    recent = ", ".join(f"{change.id} ({change.tool})" for change in await journal.recent(5))
    raise Refused(
        f"This account has no change {quote(ref, 20)} in the last {KEEP_DAYS} days. "
        f"The latest: {recent or 'none'}."
    )


async def _partly_redone(journal: Journal, change: Change) -> bool:
    """Undoing an undo takes the mark off `change` only when it runs to its end."""
    later = await journal.recent(sys.maxsize)
    undos = {each.id for each in later if each.undoes == change.id}
    return any(each.undoes in undos for each in takewhile(lambda each: each.id != change.undone_by, later))


async def undo_change(
    session: Session, *, change: Annotated[str, "From a write's result, or get_overview"]
) -> Undone:
    """Revert all that one earlier call wrote, a delete included."""
    journal, ledger = journal_of(session), session.writes.ledger
    found = await find_change(journal, change)
    if found.undone_by and not await _partly_redone(journal, found):
        return Undone(found, [Outcome(found.id, "unchanged", f"change {found.undone_by} has undone it")])
    reversals = plan(await journal.steps(found))
    ledger.undoing(found)
    if found.tied:
        for reversal in reversals:
            try:
                await reversal.check(session)
            except (Refused, NotFound) as error:
                raise Refused(
                    f"This change moved text between memos, so it is undone whole or not at all. "
                    f"{reversal.subject}: {error}"
                ) from error

    attempts, outcomes = Attempts(), list[Outcome]()
    for reversal in reversals:
        outcomes.append(await attempts.outcome(reversal.subject, partial(reversal.run, session)))
        attempts.stopped |= found.tied and not outcomes[-1].ok
        await session.progress(len(outcomes), len(reversals))
    if ledger.written and all(outcome.ok for outcome in outcomes):
        await journal.mark_undone(found, by=ledger.change.id)
    return Undone(found, outcomes)
