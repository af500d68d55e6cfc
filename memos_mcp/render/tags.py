"""Tag lists, and the preview or result of a rename."""

from memos_mcp.render.common import Reply, fitting, hashed, lines, outcome_line, some, tally
from memos_mcp.tasks.batch import Outcome
from memos_mcp.tasks.finding.tag_counts import by_use
from memos_mcp.tasks.notes.tags import Renamed, TagList
from memos_mcp.tasks.session import Session
from memos_mcp.text.quoting import count, quote
from memos_mcp.text.snippets import snippet
from memos_mcp.text.tags import is_under

_LISTED = 15
_EXAMPLES = 3
_COMMENTS = "Comments are left as they are: Memos neither counts nor finds their tags."


def counted(tags: list[tuple[str, int]], limit: int) -> str:
    return some((f"{hashed(tag)} ({number:,})" for tag, number in tags), limit)


def similar(tags: list[str]) -> str | None:
    return (
        f"Tags match exactly, letter case included. You have {some(map(hashed, tags), 5)}." if tags else None
    )


def tag_list(result: TagList, session: Session) -> str:
    subject = f"{f'starting with {quote(result.prefix)} ' if result.prefix else ''}in {result.description}"
    if not result.total:
        return f"No tags {subject}."
    shown = fitting(f"- {hashed(tag)} ({number:,})" for tag, number in result.tags)
    left = len(result.tags) - len(shown)
    return lines(
        f"{count(result.total, 'tag')} {subject}; a memo also counts for its tags' parents:",
        *shown or [f"None are left after the first {result.offset:,}."],
        f"{left:,} more: give a `prefix`, or go on with offset: {result.offset + len(shown)}"
        if left
        else None,
    )


def renamed(result: Renamed, session: Session) -> Reply:
    old, new = result.renaming.old, result.renaming.new
    if not result.memos:
        outside = f" outside {hashed(new)}" if new and is_under(new, old) else ""
        nothing = f"Nothing to do: none of your memos, active or archived, has {hashed(old)}{outside}."
        return Reply(lines(nothing, similar(result.similar_tags), _COMMENTS))
    action = f"{hashed(old)} to {hashed(new)}" if new else hashed(old)
    problems = [outcome for outcome in result.outcomes if not outcome.ok]
    if not result.applied:
        return Reply(_preview(result, f"{'renaming' if new else 'removing'} {action}", problems))
    done = sum(outcome.status == "done" for outcome in result.outcomes)
    total = count(len(result.memos), "memo")
    cut_short = any(outcome.status != "refused" for outcome in problems)
    text = lines(
        f"{'Renamed' if new else 'Removed'} {action} in "
        + (f"{total}." if done == len(result.memos) else f"{done:,} of {total}: {tally(result.outcomes)}."),
        *_listed([outcome for outcome in problems if outcome.status != "not attempted"]),
        "Make the same call again to take up the rest." if cut_short else None,
        _COMMENTS,
    )
    return Reply(text, failed=cut_short or len(problems) == len(result.memos))


def _preview(result: Renamed, action: str, problems: list[Outcome]) -> str:
    renaming = result.renaming
    ready = [memo for memo, outcome in zip(result.memos, result.outcomes, strict=True) if outcome.ok]
    archived = sum(memo.archived for memo in ready)
    child = next((tag for tag in result.tags if tag != renaming.old), None)
    moved = child and renaming.result(child)
    examples = [
        f"- {memo.id} {quote(snippet(memo.content, [f'#{renaming.old}'], 100), 110)}"
        for memo in ready[-_EXAMPLES:]
    ]
    return lines(
        f"Preview: {action} would change {count(len(ready), 'memo')}"
        + (f" ({archived:,} archived)" if archived else "")
        + ". Nothing was written; send apply=true to do it.",
        f"Tags affected: {counted(by_use(result.tags), _LISTED)}" if result.tags else None,
        f"Children follow: {hashed(child)} becomes {hashed(moved)}." if child and moved else None,
        f"{hashed(renaming.new)} is in use already, so the two merge."
        if result.merges and renaming.new
        else None,
        "For example:" if examples else None,
        *examples,
        f"{count(len(problems), 'memo')} would keep the tag:" if problems else None,
        *_listed(problems),
        _COMMENTS,
    )


def _listed(problems: list[Outcome]) -> list[str]:
    # What stopped the run comes first, since it would be the last in line.
    ordered = sorted(problems, key=lambda outcome: outcome.status == "refused")
    hidden = len(problems) - _LISTED
    return [*map(outcome_line, ordered[:_LISTED]), f"{hidden:,} more are not listed." if hidden > 0 else ""]
