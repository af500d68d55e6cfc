"""`MemosApi` means the same on every release."""

import io
import random
import zipfile
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from attrs import evolve

from memos_client.errors import (
    AlreadyExists,
    InvalidArgument,
    MemosError,
    NotFound,
    PermissionDenied,
    QuotaExceeded,
)
from memos_mcp.api.models import Limits, Location, NewMemo, Space
from memos_mcp.errors import OutcomeUnknown, Refused, Unsupported
from tests.api.support import drain, upload_of

THEN = datetime(2015, 3, 15, 17, 32, 28, tzinfo=UTC)


def mine(memos):
    return f'creator == "users/{memos.user}"'


def ids(items):
    return [each.id for each in items]


async def test_the_release_says_what_the_server_can_do(api, memos):
    release = api.release
    assert release.spaces == release.zip_export == memos.has("spaces")
    assert release.old_markdown != memos.has("new_markdown")
    assert release.location_filter == memos.has("location_filter")
    assert release.comment_visibility == memos.has("comment_visibility")
    assert (api.account.username, api.account.admin) == (memos.user, False)


async def test_the_release_says_which_comments_go_with_a_memo(api, memos):
    memo = memos.add("top")
    comment = memos.comment(memo, "comment")
    reply = memos.comment(comment, "reply")
    await api.delete_memo(memo)
    survivors = {"none": (True, True), "direct": (False, True), "thread": (False, False)}
    assert (bool(memos.get(comment)), bool(memos.get(reply))) == survivors[api.release.deletes_comments]


async def test_a_created_memo_reads_back_whole(api, memos):
    file = memos.attach(None, "a.txt", "text")
    place = Location(placeholder="Paris", latitude=48.85, longitude=2.35)
    new = NewMemo(
        id="whole",
        content="#plan\r\n\r\n- [ ] 预算",
        visibility="protected",
        location=place,
        attachments=(file,),
        create_time=THEN,
        update_time=THEN + timedelta(days=1),
    )
    created = await api.create_memo(new)
    memo = await api.get_memo("whole")
    assert created == memo
    assert (memo.content, memo.visibility, memo.location) == (new.content, "protected", place)
    assert (memo.create_time, memo.update_time) == (new.create_time, new.update_time)
    assert (memo.creator, memo.tags, memo.has_open_tasks) == (memos.user, ("plan",), True)
    assert [(each.id, each.size, each.memo) for each in memo.attachments] == [(file, 4, "whole")]


async def test_a_create_with_a_missing_file_leaves_no_memo(api, memos):
    with pytest.raises(NotFound):
        await api.create_memo(NewMemo(id="half", content="x", visibility="private", attachments=("gone",)))
    assert memos.get("half") is None


async def test_a_repeated_id_doubles_nothing(api, memos):
    memo = NewMemo(id="once", content="x", visibility="private")
    comment = NewMemo(id="once-below", content="y", visibility="private", parent="once")
    await api.create_memo(memo)
    assert (await api.create_memo(comment)).parent == "once"
    await api.upload("once-file", upload_of(b"z"), memo="once")
    with pytest.raises(AlreadyExists, match="already holds"):
        await api.create_memo(memo)
    with pytest.raises((AlreadyExists, OutcomeUnknown)):
        await api.create_memo(comment)
    with pytest.raises((AlreadyExists, OutcomeUnknown)):
        await api.upload("once-file", upload_of(b"z"), memo="once")
    assert [len(memos.all()), len(memos.comments("once")), len(memos.files())] == [1, 1, 1]


@pytest.mark.parametrize(
    "patch",
    [
        {"content": ""},
        {"visibility": "public"},
        {"pinned": False},
        {"archived": True},
        {"links": ()},
        {"create_time": THEN - timedelta(days=9)},
        {"update_time": THEN + timedelta(days=9)},
        {},
    ],
    ids=lambda patch: "".join(patch) or "nothing",
)
async def test_a_patch_changes_its_own_field_alone(api, memos, patch):
    memo = memos.add("text", created=THEN, pinned=True, location="Paris", visibility="protected")
    memos.attach(memo, "a.txt", "text")
    memos.link(memo, memos.add("target"))
    expected = evolve(await api.get_memo(memo), **patch)
    assert await api.update_memo(memo, patch) == expected
    assert await api.get_memo(memo) == expected


async def test_an_update_time_of_none_is_now(api, memos):
    memo = memos.add("text", created=THEN)
    assert (await api.update_memo(memo, {"content": "new", "update_time": None})).update_time.year > 2015


async def test_links_backlinks_and_comments_are_told_apart(api, memos):
    memo, source, target, other = memos.add_many(["memo", "source", "target", "other"])
    memos.link(source, memo)
    memos.link(memo, other)
    first = memos.comment(memo, "first", created=THEN)
    second = memos.comment(memo, "second", created=THEN)
    memos.comment(first, "reply")
    await api.update_memo(memo, {"links": (target,)})
    listed = {each.id: each for each in (await api.list_memos(mine(memos), size=10)).items}
    assert set(listed) == {memo, source, target, other}
    for seen in (await api.get_memo(memo), listed[memo]):
        assert (seen.links, seen.backlinks, seen.comment_count) == ((target,), (source,), 2)
    comments = await api.list_comments(memo)
    assert [(each.id, each.parent, each.comment_count) for each in comments] == [
        (first, memo, 1),
        (second, memo, 0),
    ]
    assert (await api.get_memo(second)).parent == memo


async def test_a_missing_link_target_is_not_blamed_on_the_memo(api, memos):
    memo = memos.add("x")
    with pytest.raises(MemosError) as caught:
        await api.update_memo(memo, {"links": ("nosuch",)})
    assert f"{memo} was not found" not in str(caught.value)


async def test_archived_comments_are_listed_on_request_where_a_delete_takes_them(api, memos):
    memo = memos.add("memo")
    comment = memos.comment(memo, "old")
    memos.patch(comment, archived=True)
    assert await api.list_comments(memo) == []
    listed = ids(await api.list_comments(memo, archived=True))
    await api.delete_memo(memo)
    assert listed == [comment] or memos.get(comment)


async def test_no_filter_brings_comments_into_a_listing(api, memos):
    memo = memos.add("needle")
    memos.comment(memo, "needle")
    either = 'content.contains("needle") || content.contains("http://x")'
    assert ids((await api.list_memos(either, size=1)).items) == [memo]
    assert [each.id async for each in api.scan_memos(either)] == [memo]
    with suppress(InvalidArgument):
        assert ids((await api.list_memos(f"{either}) || (pinned", size=9)).items) == [memo]


async def test_pages_by_size_order_and_state(api, memos):
    days = [{"content": "x", "created": THEN + timedelta(days=day)} for day in range(5)]
    made = memos.add_many(days)
    gone = memos.add("gone", archived=True)
    some = await api.list_memos(mine(memos), size=2)
    every = await api.list_memos(mine(memos), order="oldest", size=5)
    assert (ids(some.items), some.more) == ([made[4], made[3]], True)
    assert (ids(every.items), every.more) == (made, False)
    assert ids((await api.list_memos("", archived=True, size=9)).items) == [gone]
    memos.patch(made[1], content="edited")
    assert ids((await api.list_memos(mine(memos), order="updated", size=1)).items) == [made[1]]
    assert [each.id async for each in api.scan_memos(mine(memos))] == made
    assert [each.id async for each in api.scan_memos(mine(memos), oldest_first=False)] == made[::-1]


@pytest.mark.releases("0.31")
async def test_listings_and_scans_cross_the_largest_page_even_if_it_fails_once(simulated, api):
    made = simulated.add_many({"content": "x", "created": THEN + timedelta(minutes=n)} for n in range(1010))
    page = await api.list_memos("", order="oldest", size=1005)
    assert (ids(page.items), page.more) == (made[:1005], True)
    fault = simulated.inject("drop_after", when=lambda request: "created_ts" in str(request.url))
    assert [each.id async for each in api.scan_memos("")] == made
    assert fault.fired


async def test_stats_count_own_active_memos_without_comments(api, memos):
    memo = memos.add("#a\n\n- [ ] open", pinned=True, created=THEN)
    memos.add("#a #b\n\n- [x] done", created=THEN)
    memos.add("#archived", archived=True)
    memos.comment(memo, "#comment")
    memos.other_user().add("#foreign", visibility="public")
    stats = await api.stats()
    assert (stats.memos, stats.pinned, stats.with_open_tasks) == (2, 1, 1)
    assert (stats.tags, stats.create_times) == ({"a": 2, "b": 1}, (THEN, THEN))


async def test_settings_and_views(api, memos):
    assert await api.preferred_visibility() == "private"
    memos.set_preference(theme="paper")
    assert await api.preferred_visibility() == "private"
    memos.set_preference("protected")
    assert await api.preferred_visibility() == "protected"
    assert await api.week_start() == 6
    view = memos.add_view("Pinned", "pinned")
    assert [(each.id, each.title, each.filter) for each in await api.list_views()] == [
        (view, "Pinned", "pinned")
    ]


async def test_limits_are_those_this_account_may_read(gateway, api, memos):
    quota = 32 * 2**20 if memos.has("quotas") else None
    assert await api.limits() == Limits(content=8192, upload=quota)
    admin = await gateway.connect(memos.admin().token)
    assert await admin.limits() == Limits(content=8192, upload=quota or 30 * 2**20)


@pytest.mark.parametrize(("offset", "weekday"), [(-1, 5), (1, 0)])
async def test_the_week_starts_as_the_instance_says(simulated, api, offset, weekday):
    simulated.sandbox.settings.week_start = offset
    assert await api.week_start() == weekday


async def test_a_memo_moves_into_and_out_of_a_space(api, memos):
    space = memos.add_space("Team")
    assert await api.list_spaces() == [Space(id=space, title="Team")]
    made = await api.create_memo(NewMemo(id="placed", content="x", visibility="space", space=space))
    assert (made.space, made.visibility) == (space, "space")
    assert (await api.update_memo("placed", {"space": None, "visibility": "private"})).space is None
    with pytest.raises(NotFound, match="Space was not found"):
        await api.update_memo("placed", {"space": "nowhere"})


@pytest.mark.releases("0.30", "dev")
async def test_what_a_release_lacks_is_an_error_and_sends_nothing(api, memos):
    memo = memos.add("x")
    for attempt in (
        api.list_spaces(),
        api.create_memo(NewMemo(id="a", content="x", visibility="private", space="team")),
        api.create_memo(NewMemo(id="a", content="x", visibility="space")),
        api.update_memo(memo, {"space": "team"}),
        api.update_memo(memo, {"visibility": "space"}),
        drain(api.download_export()),
    ):
        with pytest.raises(Unsupported, match=r"has no (Spaces|ZIP export): that needs 0\.31"):
            await attempt
    assert memos.requests == []


async def test_shares(api, memos):
    memo, end = memos.add("x"), datetime(2099, 1, 1, tzinfo=UTC)
    lasting, ending = await api.create_share(memo, None), await api.create_share(memo, end)
    assert (lasting.expire_time, ending.expire_time) == (None, end)
    await api.delete_share(memo, lasting.token)
    assert await api.list_shares(memo) == [ending]


async def test_errors_name_what_was_asked_for(api, memos):
    with pytest.raises(NotFound, match=r"^The memo nosuch was not found"):
        await api.get_memo("nosuch")
    with pytest.raises(NotFound, match=r"^The attachment nosuch was not found"):
        await api.delete_attachment("nosuch")
    assert len(memos.requests) == 2
    theirs = memos.other_user().add("secret")
    with pytest.raises(PermissionDenied, match=f"memo {theirs}"):
        await api.get_memo(theirs)
    with pytest.raises(InvalidArgument, match="filter"):
        await api.list_memos("nosuch == 1", size=1)


@pytest.mark.releases("26.11")
async def test_a_quota_is_named_and_not_retried(simulated, api, clock):
    simulated.sandbox.settings.memo_quota = 1
    with pytest.raises(QuotaExceeded, match="8,192 bytes in a memo"):
        await api.create_memo(NewMemo(id="a", content="预" * 2731, visibility="private"))
    simulated.add("first")
    with pytest.raises(QuotaExceeded, match="quota of 1 memos"):
        await api.create_memo(NewMemo(id="a", content="x", visibility="private"))
    assert len(simulated.writes) == 2


@pytest.mark.parametrize("size", [0, 1, 3 * 2**17, 1_000_001])
async def test_a_file_goes_up_and_comes_back_and_its_memo_keeps_the_others(api, memos, size):
    data, memo = random.Random(size).randbytes(size), memos.add("x")
    old = memos.attach(memo, "old.txt", "old")
    stored = await api.upload("new-file", upload_of(data, name='预算 "1".bin'), memo=memo)
    assert (stored.id, stored.filename, stored.size, stored.memo) == ("new-file", '预算 "1".bin', size, memo)
    assert await api.get_attachment("new-file") == stored
    assert await drain(api.download(stored)) == data
    assert set(ids((await api.get_memo(memo)).attachments)) == {old, "new-file"}


@pytest.mark.parametrize("declared", [499_999, 500_001])
async def test_a_file_that_changes_under_an_upload_is_not_stored(api, memos, declared):
    with pytest.raises(Refused, match="changed while it was being sent"):
        await api.upload("file", upload_of(b"x" * 500_000, size=declared), memo=None)
    assert memos.files() == []


async def test_attachments_are_ones_own_and_the_last_page_says_so(api, memos):
    other = memos.other_user()
    other.attach(other.add("x", visibility="public"), "theirs.txt", "x")
    made = {memos.attach(None, f"{number}.txt", "x") for number in range(4)}
    either = 'filename.contains("txt") || filename.contains("theirs")'
    first = await api.list_attachments(either, size=2)
    second = await api.list_attachments(either, size=2, token=first.next_token)
    assert (set(ids(first.items + second.items)), second.next_token) == (made, None)


async def test_the_zip_export(gateway, memos):
    admin = memos.admin()
    admin.need("zip_export")
    memo = admin.add("kept")
    data = await drain((await gateway.connect(admin.token)).download_export())
    assert zipfile.ZipFile(io.BytesIO(data)).read(f"memos/{memo}.md") == b"kept"


@pytest.mark.releases("26.11")
async def test_the_zip_export_is_for_admins(api):
    with pytest.raises(Unsupported, match="admins only"):
        await drain(api.download_export())
