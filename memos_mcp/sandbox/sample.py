"""The notes of the demo, dated back from today."""

from datetime import datetime, timedelta

from .app import Sandbox

USER = "demo"


def fill(sandbox: Sandbox, now: datetime) -> str:
    """Add the sample account and its notes. Returns its token."""
    token = sandbox.add_user(USER, token=USER)

    def day(offset: int) -> str:
        return (now + timedelta(days=offset)).date().isoformat()

    notes = {
        "about-me": (
            90,
            "# About me\n\nI work best before noon. Keep Fridays free of calls.\n\n#wiki/profile",
        ),
        "roof": (45, "# Roof\nAliases: slates\n\nWe chose slate over tin: it lasts longer.\n\n#wiki/house"),
        "budget-draft": (40, "First look at the garden budget: about 600 for beds and soil. #garden"),
        "bread": (21, "# Rye bread\n\n500 g rye, 350 g water, 10 g salt. Rest it overnight.\n\n#recipes"),
        "yusuan": (9, "下周讨论项目预算安排，先把数字整理好。 #work"),
        "tomatoes": (6, "The tomatoes by the south wall ripened two weeks early. #gardening/vegetables"),
        "budget-agreed": (3, "Budget agreed at 540. The second bed waits until spring.\n\n#gardening #money"),
        "shopping": (2, "# Shopping\n\n- [ ] oat milk\n- [x] stamps\n- [ ] twine\n\n#todo/home"),
        "launch": (
            1,
            f"# Launch\n\n- [ ] Send the report 📅 {day(-1)}\n- [ ] Book the room 📅 {day(0)}\n"
            f"- [ ] Water the office plants 🔁 every week 📅 {day(2)}\n\n#todo/work",
        ),
    }
    for name, (age, content) in notes.items():
        sandbox.add_memo(USER, content, memo_id=name, created=now - timedelta(days=age))
    return token
