"""The notation is a stored format: these tables pin what is read and what is written."""

from datetime import date, time, timedelta

import pytest

from memos_mcp.text import task_fields as fields
from memos_mcp.text.task_line import Deadline, Slot, read_line, read_times

D8, D9 = date(2026, 10, 8), date(2026, 10, 9)
T14, T16, T18 = time(14), time(16), time(18)


@pytest.mark.parametrize(
    "text",
    [
        "Send report 📅 2026-10-09",
        "Send report 📅2026-10-09",
        "Send report 📆 2026-10-09",
        "Send report 🗓\ufe0f 2026-10-09",
        "Send  report\t📅\u00a02026-10-09  ",
        "Send report\u3000📅\u3000２０２６－１０－０９",
        "Send report 📅 2026/10/9",
        "Send report 📅 2026年10月9日",
        "📅 2026-10-09 Send report",
        "Send 📅 2026-10-09 report",
        "Send report 📅 2026-10-09 ^a1-b",
        "Send report [due:: 2026-10-09]",
        "Send report (Due::2026-10-09)",
        "Send report (@2026-10-09)",
        "Send report @{2026-10-09}",
        "Send report (@2026-10-08 09:00) 📅 2026-10-09",
        "Send report ［due：： 2026-10-09］",
        "Send report ⏰ 2026-10-08 09:00 📅 2026-10-09",
        "Send report 🆔 a1 ⛔ b2,c3 🏁 delete ➕ 2026-10-01 🛫 2026-10-05 📅 2026-10-09",
    ],
)
def test_a_deadline_however_it_was_typed(text):
    line = read_line(text)
    assert (line.title, line.due, line.slot) == ("Send report", Deadline(D9), None)


@pytest.mark.parametrize(
    "text",
    [
        "Call ⏰ 2026-10-09 18:00 📅 2026-10-09",
        "Call 📅 2026-10-09 ⏰ 2026-10-09 6pm",
        "Call 📅 2026-10-09 18:00",
        "Call (@2026-10-09 18:00)",
        "Call @{2026-10-09} @@{18:00}",
        "Call (@2026-10-09 18:00) 📅 2026-10-09",
        "Call [due:: 2026-10-09T18:00:00]",
    ],
)
def test_a_deadline_with_a_time(text):
    assert (read_line(text).title, read_line(text).due) == ("Call", Deadline(D9, T18))


@pytest.mark.parametrize(
    "text",
    [
        "14:00 - 16:00 Slides ⏫ 🔁 every week ⏳ 2026-10-08 📅 2026-10-09",
        "14:00-16:00 Slides 📅 2026-10-09 ⌛ 2026-10-08 🔁 every  week ⏫",
        "14.00 - 16.00 Slides ⏫\ufe0f 🔁 every week ⏳ 2026-10-08 📅 2026-10-09",
        "2-4pm Slides ⏫ 🔁 every week ⏳ 2026-10-08 📅 2026-10-09",
        "2:00 - 4:00PM Slides ⏫ 🔁 every week ⏳ 2026-10-08 📅 2026-10-09",
        "⏫ Slides 🔁 every week ⏳ 2026-10-08 14:00–16:00 📅 2026-10-09",
        "１４：００～１６：００ Slides [priority:: High] [repeat:: every week] "
        "[scheduled:: 2026-10-08] [due:: 2026-10-09]",
    ],
)
def test_every_field_in_any_order(text):
    line = read_line(text)
    assert (line.title, line.priority, line.repeat) == ("Slides", "high", "every week")
    assert (line.slot, line.due) == (Slot(D8, T14, T16), Deadline(D9))


@pytest.mark.parametrize(
    "text",
    [
        "Explain `📅 2026-10-09` to Sam",
        "Explain ``[due:: 2026-10-09] ` `` to Sam",
        "Buy a 📅 for 2027",
        "Prices 🔺 again",
        "No ⛔ parking here",
        "Play 🔁 twice",
        "3:16 study notes",
        "12.50 refund",
        "25:00 - 26:00 is no time",
        "x^2",
    ],
)
def test_signs_that_are_only_words(text):
    line = read_line(text)
    assert (line.title, line.fields, line.slot) == (text, (), None)


def test_tags_among_the_fields_belong_to_the_title():
    line = read_line("Report ⏫ #work 📅 2026-10-09 #q4")
    assert (line.title, line.priority, line.due) == ("Report #work #q4", "high", Deadline(D9))


@pytest.mark.parametrize(
    "text", ["a 📅 2026-02-30", "a [due:: friday]", "a [due:: 2026-10-09T18:00Z]", "a 📅 2026-10-09 25:00"]
)
def test_a_value_that_is_no_date_is_not_guessed(text):
    line = read_line(text)
    assert (line.due, [field.name for field in line.unreadable]) == (None, ["due"])


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("11:00 - 1:00pm", (time(11), time(13))),
        ("12am", (time(0),)),
        ("12:30 pm", (time(12, 30),)),
        ("22:00 - 24:00", (time(22), time(0))),
        ("14:61", ()),
    ],
)
def test_times(text, times):
    assert read_times(text) == times


@pytest.mark.parametrize(
    ("change", "value", "before", "after"),
    [
        (fields.set_due, Deadline(D9), "a", "a 📅 2026-10-09"),
        (fields.set_due, Deadline(D9), "a ^id", "a 📅 2026-10-09 ^id"),
        (fields.set_due, Deadline(D9), "a  📆2026-01-01  #x ⏫", "a  📆2026-10-09  #x ⏫"),
        (fields.set_due, Deadline(D9), "a 📅 2026/10/9", "a 📅 2026/10/9"),
        (fields.set_due, Deadline(D9), "a 📅 2026-02-30 📅 2026-03-01", "a 📅 2026-10-09"),
        (fields.set_due, Deadline(D9), "a (due:: 2026-01-01 )", "a (due:: 2026-10-09 )"),
        (fields.set_due, Deadline(D9), "a [priority:: low]", "a [priority:: low] [due:: 2026-10-09]"),
        (fields.set_due, Deadline(D9), "a ⏰ 2026-10-09 18:00 📅 2026-10-09", "a 📅 2026-10-09"),
        (fields.set_due, Deadline(D9, T18), "a", "a ⏰ 2026-10-09 18:00 📅 2026-10-09"),
        (fields.set_due, Deadline(D9, T18), "a ⏫ 📅 2026-01-01", "a ⏰ 2026-10-09 18:00 📅 2026-10-09 ⏫"),
        (fields.set_due, Deadline(D9, T18), "a 📅 2026-01-01 09:00", "a 📅 2026-10-09 18:00"),
        (fields.set_due, Deadline(D9, T18), "a [due:: 2026-01-01]", "a [due:: 2026-10-09T18:00]"),
        (
            fields.set_due,
            Deadline(D9, T18),
            "a ⏰ 2026-01-01 09:00 📅 2026-01-01",
            "a ⏰ 2026-10-09 18:00 📅 2026-10-09",
        ),
        (fields.set_due, None, "a ⏰ 2026-10-09 18:00 📅 2026-10-09 #x", "a #x"),
        (fields.set_due, None, "a ⏰ 2026-10-01 09:00 📅 2026-10-09", "a ⏰ 2026-10-01 09:00"),
        (
            fields.set_slot,
            Slot(D8, T14, T16),
            "a 📅 2026-10-09",
            "14:00 - 16:00 a ⏳ 2026-10-08 📅 2026-10-09",
        ),
        (fields.set_slot, Slot(D9, T14, T16), "2pm-4pm a ⌛ 2026-10-08", "2pm-4pm a ⌛ 2026-10-09"),
        (fields.set_slot, Slot(D9, T18), "a ⏳ 2026-10-08 14:00", "a ⏳ 2026-10-09 18:00"),
        (fields.set_slot, Slot(D9), "14:00 - 16:00 a ⏳ 2026-10-08", "a ⏳ 2026-10-09"),
        (fields.set_slot, None, "14:00 - 16:00 a ⏳ 2026-10-08 ⏫", "a ⏫"),
        (fields.set_priority, "low", "a ⏫ 📅 2026-10-09", "a 🔽 📅 2026-10-09"),
        (fields.set_priority, "low", "a 📅 2026-10-09 b", "a 📅 2026-10-09 b 🔽"),
        (fields.set_priority, "low", "a [due:: 2026-10-09]", "a [priority:: low] [due:: 2026-10-09]"),
        (fields.set_repeat, "every day", "a ⏫ ⏳ 2026-10-08", "a ⏫ 🔁 every day ⏳ 2026-10-08"),
        (fields.set_completion, D8, "a 📅 2026-10-09 ^id", "a 📅 2026-10-09 ✅ 2026-10-08 ^id"),
        (fields.set_completion, D8, "a (due:: 2026-10-09)", "a (due:: 2026-10-09) [completion:: 2026-10-08]"),
        (fields.set_title, "b", "14:00 a  ⏳ 2026-10-08 #x ^id", "14:00 b  ⏳ 2026-10-08 #x ^id"),
        (fields.set_title, "b #x", "a 📅 2026-10-09 #x", "b 📅 2026-10-09 #x"),
        (fields.set_title, "b", "🔁 every day 买菜", "b 🔁 every day"),
        (fields.set_title, "c", "a 📅 2026-10-09 b", "c 📅 2026-10-09"),
    ],
)
def test_a_change_keeps_the_rest_of_the_line_and_its_notation(change, value, before, after):
    assert change(before, value) == after


def test_the_next_occurrence_moves_every_date_and_drops_what_was_this_ones():
    text = "a 🆔 x1 ➕ 2026-01-01 🛫 2026-10-05 ⏰ 2026-10-09 18:00 📅 2026年10月9日 ✅ 2026-10-08 ^id"
    assert fields.next_occurrence(text, timedelta(7), D8) == (
        "a ➕ 2026-10-08 🛫 2026-10-12 ⏰ 2026-10-16 18:00 📅 2026-10-16"
    )


@pytest.mark.parametrize(
    "piece",
    [
        "`",
        "``a",
        "[due::",
        "[ ",
        "📅 ",
        "📅" + " " * 50,
        "🔁 every ,",
        "⛔ a,",
        "⏫ a",
        " ^",
        "1:00 ",
        "⏫ #a",
    ],
)
def test_a_hostile_line_is_read_to_its_end(piece):
    """Anything quadratic would hang at this length."""
    line = read_line(f"{piece * (200_000 // len(piece))} ` 📅 2026-10-09")
    assert line.due == Deadline(D9) or "`" in piece
    assert line.key is not None


@pytest.mark.parametrize(
    ("text", "due", "expected"),
    [
        ("Call (@2026-10-08)", Deadline(D9, T18), "Call (@2026-10-09 18:00)"),
        ("Call (@2026-10-08 14:00)", Deadline(D9), "Call (@2026-10-09)"),
        ("Call (@2026-10-08 14:00)", None, "Call"),
        ("Call @{2026-10-08}", Deadline(D9, T18), "Call @{2026-10-09} @@{18:00}"),
        ("Call @{2026-10-08} @@{14:00}", Deadline(D9), "Call @{2026-10-09}"),
        (
            "Call (@2026-10-08 14:00) 📅 2026-10-08",
            Deadline(D9, T18),
            "Call (@2026-10-09 18:00) 📅 2026-10-09",
        ),
        (
            "Call ⏰ 2026-10-08 14:00",
            Deadline(D9, T18),
            "Call ⏰ 2026-10-08 14:00 ⏰ 2026-10-09 18:00 📅 2026-10-09",
        ),
    ],
)
def test_a_reminder_keeps_its_notation_and_its_place(text, due, expected):
    assert fields.set_due(text, due) == expected
    assert read_line(expected).due == due


def test_fields_go_behind_a_reminder_and_a_repeat_moves_it():
    assert fields.set_priority("Call (@2026-10-08)", "high") == "Call (@2026-10-08) ⏫"
    moved = fields.next_occurrence("Call @{2026-10-08} @@{14:00} 🔁 every day", timedelta(days=1), D8)
    assert moved == "Call @{2026-10-09} @@{14:00} 🔁 every day"
