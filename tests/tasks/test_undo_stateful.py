"""Random writes, then every one of them undone: the notes are as they were."""

import itertools
from functools import partial

from anyio.from_thread import start_blocking_portal
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from tests.support.agent import value
from tests.support.memos import id_of
from tests.support.scenes import furnish

picks = st.integers(0, 50)
tags = st.sampled_from(["old", "old/child", "new", "todo/house", "工作"])
texts = st.sampled_from(["plain", "- [ ] sweep", "```\n#code", "中文 #工作", "a\r\nb", "# Title\n\n#old"])


def test_random_writes_can_all_be_undone(connect, memos):
    undone = []

    class Notes(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.before = memos.snapshot()
            # Each change, and the notes as they were before it.
            self.changes = []

        def write(self, tool, **arguments):
            earlier = memos.snapshot()
            text = portal.call(partial(agent.result, tool, **arguments)).content[0].text
            if change := value("change", text):
                self.changes.append((change, earlier))

        def memo(self, pick):
            # By age and text, since new ids differ from run to run.
            known = memos.snapshot()
            names = [name for name in known if name.startswith("memos/")]
            names.sort(key=lambda name: (known[name]["content"], known[name]["createTime"]))
            return id_of(names[pick % len(names)]) if names else "nosuchmemo"

        @rule(text=texts, pinned=st.booleans(), pick=picks)
        def create(self, text, pinned, pick):
            self.write("create_memo", content=text, pinned=pinned, link_to=[self.memo(pick)])

        @rule(pick=picks, text=texts, mode=st.sampled_from(["append", "prepend"]))
        def edit(self, pick, text, mode):
            self.write("edit_memo_content", memo=self.memo(pick), mode=mode, text=text)

        @rule(some=st.lists(picks, min_size=1, max_size=3), tag=tags, pinned=st.booleans())
        def organize(self, some, tag, pinned):
            self.write(
                "organize_memos", memos=[self.memo(pick) for pick in some], add_tags=tag, pinned=pinned
            )

        @rule(pick=picks, text=texts)
        def comment(self, pick, text):
            self.write("add_comment", memo=self.memo(pick), content=text)

        @rule(source=picks, to=picks, mode=st.sampled_from(["add", "remove", "set"]))
        def link(self, source, to, mode):
            self.write("link_memos", memo=self.memo(source), targets=[self.memo(to)], mode=mode)

        @rule(old=tags, new=tags)
        def rename(self, old, new):
            self.write("rename_tag", old=old, new=new, apply=True)

        @rule(pick=picks, text=texts)
        def upload(self, pick, text):
            self.write("upload_attachment", memo=self.memo(pick), text=text, filename="f.txt")

        @rule(pick=picks)
        def tick(self, pick):
            self.write("set_task_status", memo=self.memo(pick), tasks=["1"])

        @rule(place=st.sampled_from(["Home", "Work", ""]))
        def add_task(self, place):
            self.write("create_tasks", tasks=[{"title": f"task {next(numbers)}", "list": place}])

        @rule(pick=picks)
        def delete(self, pick):
            self.write("delete_memo", memo=self.memo(pick))

        def teardown(self):
            for change, earlier in reversed(self.changes):
                undone.append(portal.call(partial(agent.call, "undo_change", change=change)))
                assert memos.snapshot() == earlier, undone[-1]
            assert memos.snapshot() == self.before

    numbers = itertools.count()
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(connect()) as agent:
        portal.call(furnish, agent, memos)
        run_state_machine_as_test(Notes, settings=settings(max_examples=12, stateful_step_count=12))
    assert len(undone) > 40
