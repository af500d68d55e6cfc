from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from memos_mcp.text import list_edits
from memos_mcp.text.markdown import Dialect
from memos_mcp.text.task_edits import DASH, Clip, Draft, Misread
from memos_mcp.text.task_fields import set_due
from memos_mcp.text.task_line import Deadline
from memos_mcp.text.task_sheet import Sheet
from memos_mcp.text.task_status import reopen, tick

TODAY = date(2026, 10, 6)


def draft_of(content):
    return Draft.of(Sheet(content, Dialect.V0_31))


def hashes(content):
    return [task.hash for task in draft_of(content).sheet.tasks]


def test_ids_are_pinned():
    """Agents keep ids between conversations, so how they are made may never change."""
    content = "- [ ] Milk\n- [ ] Slides\n  - [ ] a\n- [ ] Slides\n  - [ ] a"
    assert hashes(content) == ["037890", "84a6f6", "ebf750", "a3c2b1", "145e22"]


@pytest.mark.parametrize(
    "line",
    [
        "* [X] SLIDES ✅ 2026-10-06",
        "7. [ ] 14:00 - 16:00 Slides ⏫ 🔁 every week ⏳ 2026-10-08 📅 2026-10-09",
        "> - [ ] Ｓｌｉｄｅｓ [due:: 2026-10-09] ^id",
        "- [ ] 9:30 Slides\n  with a description",
    ],
)
def test_an_id_survives_all_but_a_new_title(line):
    assert hashes(f"- [ ] other\n\ntext\n\n{line}")[1] == "84a6f6"


def test_titles_whose_hashes_collide_get_different_ids():
    titles = [f"task {number}" for number in range(12_000)]
    assert len(set(hashes("\n".join(f"- [ ] {title}" for title in titles)))) == len(titles)


@pytest.mark.parametrize(
    ("content", "description"),
    [
        ("- [ ] a\n  one\n\n    two\n  - [ ] b\n    of b", "one\n\n  two"),
        ("- [ ] a\r\n\tone\r\n", "  one"),
        ("> - [ ] a\n>   one\n>\n>   > two", "one\n\n> two"),
        ("1. [ ] a\n  one", "one"),
        ("- [ ] a\nNot indented\n#todo", ""),
        ("- [ ] a\n  - [ ] b\n\n  after", "after"),
    ],
)
def test_the_description_is_the_indented_text(content, description):
    sheet = draft_of(content).sheet
    assert sheet.description(sheet.tasks[0]) == description


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# L\n\n#todo", "# L\n\n- [ ] new\n\n#todo"),
        ("#todo", "- [ ] new\n\n#todo"),
        ("", "- [ ] new"),
        ("* [x] a\r\n  d\r\n\r\nProse\r\n", "* [x] a\r\n  d\r\n* [ ] new\r\n\r\nProse\r\n"),
        ("9) [ ] a", "9) [ ] a\n10) [ ] new"),
        ("- [ ] a\n#todo/home", "- [ ] a\n- [ ] new\n#todo/home"),
        ("> - [ ] quoted", "> - [ ] quoted\n\n- [ ] new"),
        ("L\r\n> - [ ] quoted", "L\r\n> - [ ] quoted\r\n\r\n- [ ] new"),
        ("```\ncode", "```\ncode\n```\n\n- [ ] new"),
    ],
)
def test_where_a_new_task_goes(before, after):
    draft = draft_of(before).add(Clip.new("new"), -1)
    assert (draft.sheet.content, draft.task(-1).title) == (after, "new")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- [ ] a\n  d\n  - [ ] b\n- [ ] c", "- [ ] c"),
        ("Title\r\n- [ ] a", "Title"),
        ("- [ ] a\nMind the bags\n#todo", "Mind the bags\n#todo"),
        ("Shopping\n1. [ ] a\n2. [ ] b", "Shopping\n\n2. [ ] b"),
        ("> - [ ] a\n> - [ ] b\n", "> - [ ] b\n"),
    ],
)
def test_removing_takes_only_the_tasks_own_lines(before, after):
    draft = draft_of(before)
    assert draft.remove(draft.task(1)).sheet.content == after


@pytest.mark.parametrize(
    ("before", "description", "after"),
    [
        ("- [ ] a", "x\r\n\r\ny", "- [ ] a\n  x\n\n  y"),
        ("- [ ] a\n  old", "x", "- [ ] a\n  x"),
        ("1. [ ] a\n   - [ ] b\n\n   old", "x", "1. [ ] a\n   x\n   - [ ] b"),
        ("- [ ] a\n- [ ] b", "x\n---", "- [ ] a\n\n  x\n  ---\n- [ ] b"),
        ("- [ ] a\n- [ ] b", "# H\n```\n- [ ] c", "- [ ] a\n  # H\n  ```\n  - [ ] c\n- [ ] b"),
    ],
)
def test_describing(before, description, after):
    draft = draft_of(before)
    assert draft.describe(draft.task(1), description).sheet.content == after


@pytest.mark.parametrize("description", ["- [ ] sneaks in", "x\n> 1. [x] quoted", "```\nopen", "<!-- open"])
def test_a_description_that_would_add_or_hide_a_task_is_refused(description):
    draft = draft_of("- [ ] a\n  - [ ] b")
    with pytest.raises(Misread):
        draft.describe(draft.task(1), description)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- [ ] a", "- [ ] a\n  - [ ] new"),
        ("10. [ ] a\n    d\n", "10. [ ] a\n    d\n    - [ ] new\n"),
        ("- [ ] a\n\t1. [x] b\n\t   of b\n- [ ] c", "- [ ] a\n\t1. [x] b\n\t   of b\n\t2. [ ] new\n- [ ] c"),
    ],
)
def test_a_checklist_grows_in_its_own_style(before, after):
    draft = draft_of(before)
    assert draft.extend_checklist(draft.task(1), ["new"]).sheet.content == after


def test_a_clip_is_indented_for_its_new_place():
    sheet = draft_of("> 10. [ ] a\r\n>     d\r\n>\r\n>     - [x] b\r\n").sheet
    assert Clip.of(sheet, sheet.tasks[0]).at(DASH) == ["- [ ] a", "  d", "", "  - [x] b"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# Old #todo/a\n- [ ] x", "# New #todo/a\n- [ ] x"),
        ("**Old**\r\n- [ ] x", "**New**\r\n- [ ] x"),
        ("- [ ] x", "# New\n\n- [ ] x"),
        ("#todo\n- [ ] x", "# New\n\n#todo\n- [ ] x"),
        (
            "Met Sam at the market, and we talked for an hour.\n- [ ] x",
            "# New\n\nMet Sam at the market, and we talked for an hour.\n- [ ] x",
        ),
    ],
)
def test_renaming_overwrites_a_name_but_no_prose_and_no_task(before, after):
    assert list_edits.rename(draft_of(before), "New").sheet.content == after


@pytest.mark.parametrize(
    ("before", "group", "after"),
    [
        ("- [ ] x", "b", "- [ ] x\n\n#todo/b"),
        ("L\n\n#todo #x", "b", "L\n\n#todo/b #x"),
        ("L `#todo/a` #todo/a #todo/c", "b", "L `#todo/a` #todo/b #todo/c"),
        ("L #todo/a\n#todo/c", None, "L #todo\n#todo"),
    ],
)
def test_grouping(before, group, after):
    assert list_edits.set_group(draft_of(before), group).sheet.content == after


_TITLES = st.sampled_from(
    ["a", "b  c", "买菜 #生活", "a 📆2026-01-31", "d [due:: 2026-10-09] ^id", "9:00-9:30 e ⌛ 2026-10-08", ""]
)
_TASKS = st.builds(
    "{}{} [{}] {}{}".format,
    st.sampled_from(["", "", "", "  ", "\t", "    ", "> "]),
    st.sampled_from(["-", "*", "1.", "12)"]),
    st.sampled_from(" xX"),
    _TITLES,
    st.sampled_from(["", "", "  "]),
)
_OTHER = st.sampled_from(["", "", "Prose", "  more", "# Head", "---", "```", "- plain", "#todo/home", "> q"])
_MEMOS = st.builds(
    lambda lines, newline, ended: newline.join(lines) + newline * ended,
    st.lists(_TASKS | _OTHER, max_size=9),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
)


def seeded(test):
    return seed(20261009)(settings(max_examples=150, deadline=None, database=None)(given(_MEMOS)(test)))


@seeded
def test_ticking_and_reopening_change_no_other_byte(content):
    draft = draft_of(content)
    for task in (task for task in draft.sheet.tasks if not task.done):
        ticked = tick(draft, task, TODAY, successor=-1)
        stamp = " [completion:: 2026-10-06]" if "::" in task.box.text else " ✅ 2026-10-06"
        mark = task.box.mark
        assert ticked.sheet.content.replace(stamp, "") == f"{content[:mark]}x{content[mark + 1 :]}"
        assert (stamp in ticked.sheet.content) == ("2026" in task.box.text)
        assert hashes(ticked.sheet.content) == hashes(content)
        assert reopen(ticked, ticked.task(task.number)).sheet.content == content


@seeded
def test_rescheduling_changes_no_other_line_and_no_id(content):
    draft, due = draft_of(content), Deadline(date(2027, 1, 1))
    for task in draft.sheet.tasks:
        after = draft.rewrite([(task, task.done, set_due(task.box.text, due))])
        assert after.sheet.content.startswith(content[: task.box.text_start])
        assert after.sheet.content.endswith(content[task.box.text_end :])
        assert after.task(task.number).line.due == due
        assert hashes(after.sheet.content) == hashes(content)


@seeded
def test_adding_keeps_every_line_and_task(content):
    after = draft_of(content).add(Clip.new("new", "said", ["step"]), -1)
    remaining = iter(after.sheet.content.splitlines())
    assert all(line in remaining for line in content.splitlines())
    assert after.sheet.description(after.task(-1)) == "said"
    assert set(hashes(content)) < set(hashes(after.sheet.content))


@seeded
def test_a_move_loses_no_word(content):
    draft = draft_of(content)

    def words(text):
        return sorted(word for word in text.split() if word not in (">", "-", "*", "1.", "12)"))

    for task in draft.sheet.tasks:
        with suppress(Misread):
            target = draft_of("").add(Clip.of(draft.sheet, task), -1).sheet.content
            assert words(f"{draft.remove(task).sheet.content} {target}") == words(content)
