"""Writing and reading memos by raw REST. A real server that fails one of these proves the sandbox wrong."""

import pytest

from tests.support.memos import id_of

PAST = "2020-01-02T03:04:05Z"


def refusal(response):
    return response.status_code, response.json().get("code")


def reference(memo, kind="REFERENCE"):
    return {"relatedMemo": {"name": f"memos/{memo}"}, "type": kind}


def test_create_ignores_pinned_state_and_an_unknown_visibility(memos):
    memos.set_preference("PUBLIC")
    memo = memos.json(
        "POST", "/memos", {"content": "", "pinned": True, "state": "ARCHIVED", "visibility": "public"}
    )
    assert (memo["pinned"], memo["state"], memo["visibility"]) == (False, "NORMAL", "PRIVATE")
    assert len(id_of(memo)) == 22


def test_backdating_cuts_fractions_and_leaves_the_update_time_at_now(memos):
    memo = memos.json("POST", "/memos", {"content": "x", "create_time": "2020-01-02T05:04:05.9+02:00"})
    assert memo["createTime"] == PAST
    assert memo["updateTime"] > "2025"


def test_an_id_is_unique_across_users(memos):
    memos.other_user().add("theirs", id="taken")
    assert refusal(memos.request("POST", "/memos", {"content": "x"}, memoId="taken")) == (409, 6)


@pytest.mark.parametrize("bad", ["-a", "a-", "a_b", "a" * 37])
def test_a_malformed_id_is_refused(memos, bad):
    assert refusal(memos.request("POST", "/memos", {"content": "x"}, memoId=bad)) == (400, 3)


def test_the_content_limit_counts_bytes(memos):
    memo = memos.add("é" * 4096)
    too_long = {"content": "é" * 4096 + "!"}
    expected = (429, 8) if memos.has("quotas") else (400, 3)
    assert refusal(memos.request("POST", "/memos", too_long)) == expected
    assert refusal(memos.request("PATCH", f"/memos/{memo}", too_long, updateMask="content")) == expected
    assert memos.content(memo) == "é" * 4096


def test_the_update_time_moves_only_on_request(memos):
    memo = memos.add("a", created=PAST)
    assert memos.json("PATCH", f"/memos/{memo}", {"content": "b"}, updateMask="content")["updateTime"] == PAST
    assert memos.json("PATCH", f"/memos/{memo}", {}, updateMask="relations")["updateTime"] == PAST
    assert memos.json("PATCH", f"/memos/{memo}", {}, updateMask="update_time")["updateTime"] > PAST


@pytest.mark.parametrize("key", ["attachments", "relations"])
def test_the_set_calls_move_the_update_time(memos, key):
    memo = memos.add("a", created=PAST)
    memos.json("PATCH", f"/memos/{memo}/{key}", {key: []})
    assert memos.get(memo)["updateTime"] > PAST


def test_a_masked_field_that_the_body_lacks_is_cleared(memos):
    memo = memos.add("text", pinned=True, archived=True, location="Paris")
    file = memos.attach(memo, "a.txt", b"a")
    after = memos.json("PATCH", f"/memos/{memo}", {}, updateMask="content,pinned,state,location,attachments")
    assert (after["content"], after["pinned"], after["state"]) == ("", False, "NORMAL")
    assert "location" not in after
    assert memos.file(file) is None


@pytest.mark.parametrize(
    ("path", "key", "lax_result"),
    [
        ("updateTime", "updateTime", PAST),
        ("visibility", "visibility", "PRIVATE"),
        ("create_time", "createTime", "1970-01-01T00:00:00Z"),
    ],
)
def test_a_bad_mask_is_refused_only_from_0_31(memos, path, key, lax_result):
    memo = memos.add("a", created=PAST, visibility="PROTECTED")
    response = memos.request("PATCH", f"/memos/{memo}", {"content": "b"}, updateMask=path)
    if memos.has("strict_masks") or (path, memos.release) == ("create_time", "dev"):
        assert refusal(response) == (400, 3)
    else:
        assert response.json()[key] == lax_result


def test_a_failed_create_leaves_the_memo_behind_on_0_30(memos):
    body = {"content": "x", "attachments": [{"name": "attachments/missing"}]}
    assert memos.request("POST", "/memos", body, memoId="half").status_code == 404
    assert (memos.get("half") is None) == memos.has("atomic_create")


def test_a_bad_token_counts_as_none(memos):
    public, private = memos.add("a", visibility="PUBLIC"), memos.add("b")
    listed = memos.request("GET", "/memos", token="memos_pat_wrong")
    if listed.status_code != 401:  # an instance given by URL may be private
        assert [id_of(memo) for memo in listed.json()["memos"]] == [public]
    assert memos.request("GET", f"/memos/{private}", token="memos_pat_wrong").status_code == 401
    me = memos.request("GET", "/auth/me", token="memos_pat_wrong")
    assert refusal(me) == (401, 16)
    assert me.headers["Content-Type"].startswith("text/plain")


def test_what_another_user_may_do(memos):
    other = memos.other_user()
    private, shown = memos.add("a"), memos.add("b", visibility="PROTECTED")
    archived = memos.add("c", visibility="PUBLIC", archived=True)
    assert [other.request("GET", f"/memos/{m}").status_code for m in (private, shown, archived)] == [
        403,
        200,
        404,
    ]
    assert [id_of(memo) for memo in other.json("GET", "/memos")["memos"]] == [shown]
    assert other.json("GET", "/memos", state="ARCHIVED")["memos"] == []
    assert other.request("PATCH", f"/memos/{shown}", {"pinned": True}, updateMask="pinned").status_code == 403
    assert other.request("DELETE", f"/memos/{shown}").status_code == 403


def test_an_admin_changes_any_memo_but_lists_no_private_one(memos):
    memo, admin = memos.add("private"), memos.admin()
    assert admin.json("GET", "/memos")["memos"] == []
    assert admin.request("GET", f"/memos/{memo}").status_code == (200 if memos.has("spaces") else 403)
    admin.patch(memo, content="edited")
    assert memos.content(memo) == "edited"


def test_relations_show_both_ways_and_hide_unreadable_ends(memos):
    other = memos.other_user()
    source, target, secret = (
        memos.add("a", visibility="PROTECTED"),
        memos.add("b", visibility="PROTECTED"),
        memos.add("c"),
    )
    memos.link(source, target, secret, source, target)
    assert memos.links(source) == sorted([target, secret])
    assert other.links(source) == [target]
    assert [id_of(each["memo"]) for each in memos.get(target)["relations"]] == [source]
    memos.delete(target)
    assert memos.links(source) == [secret]


def test_a_missing_target_erases_the_references_on_0_30(memos):
    source, target = memos.add("a"), memos.add("b")
    memos.link(source, target)
    response = memos.request("PATCH", f"/memos/{source}/relations", {"relations": [reference("missing")]})
    if memos.release == "0.30":
        assert (refusal(response), memos.links(source)) == ((500, None), [])
    else:
        assert response.is_client_error
        assert memos.links(source) == [target]


def test_comments_are_listed_and_counted_only_from_26_11(memos):
    memo = memos.add("parent")
    comment = memos.comment(memo, "reply #tag")
    stats = memos.json("GET", f"/users/{memos.user}:getStats")
    listed = [id_of(each) for each in memos.json("GET", "/memos")["memos"]]
    if memos.has("comment_routes"):
        assert (listed, stats["tagCount"]) == ([memo], {})
        assert [each["type"] for each in memos.get(memo)["relations"]] == ["COMMENT"]
    else:
        assert (listed, stats["tagCounts"]) == ([comment, memo], {"tag": 1})
        assert memos.get(memo)["commentCount"] == 1
    assert [each["parent"] for each in memos.comments(memo)] == [f"memos/{memo}"]


def test_0_30_lists_archived_comments(memos):
    memo = memos.add("parent")
    memos.patch(memos.comment(memo, "reply"), archived=True)
    assert len(memos.comments(memo)) == (memos.release == "0.30")


def test_parent_on_a_plain_create_is_ignored_before_26_11(memos):
    created = memos.json("POST", "/memos", {"content": "b", "parent": f"memos/{memos.add('a')}"})
    assert ("parent" in memos.get(created)) != memos.has("comment_routes")


def test_a_comment_has_its_own_visibility_from_0_31(memos):
    comment = memos.comment(memos.add("a", visibility="PUBLIC"), "b", visibility=None)
    assert memos.get(comment)["visibility"] == ("PRIVATE" if memos.has("comment_visibility") else "PUBLIC")


@pytest.mark.parametrize(
    ("content", "comment_id", "status"), [("again", "c1", 409), ("x" * 8193, "c2", 400)], ids=["id", "size"]
)
def test_0_30_hides_why_a_comment_is_refused(memos, content, comment_id, status):
    memos.need("comment_routes")
    memo = memos.add("a")
    memos.comment(memo, "first", id="c1")
    response = memos.request("POST", f"/memos/{memo}/comments", {"content": content}, commentId=comment_id)
    assert response.status_code == (status if memos.has("comment_visibility") else 500)


def test_what_deleting_a_memo_does_to_its_thread(memos):
    memo = memos.add("a")
    comment = memos.comment(memo, "comment")
    memos.comment(comment, "reply")
    memos.delete(memo)
    survivors = {"0.30": ["reply"], "dev": ["reply"], "0.31": ["comment"], "26.11": []}[memos.release]
    assert [each["content"] for each in memos.all()] == survivors


def test_a_share_opens_a_private_memo_until_it_is_archived_or_revoked(memos):
    memo = memos.add("secret")
    token = memos.share(memo)

    def status():
        return memos.request("GET", f"/shares/{token}/memo", token="").status_code

    assert status() == 200
    memos.patch(memo, archived=True)
    assert status() == 404
    assert memos.request("POST", f"/memos/{memo}/shares", {}).status_code == (
        200 if memos.release == "0.30" else 400
    )
    memos.patch(memo, archived=False)
    memos.json("DELETE", f"/memos/{memo}/shares/{token}")
    assert status() == 404
    assert refusal(memos.request("POST", f"/memos/{memo}/shares", {"expireTime": PAST})) == (400, 3)


def test_a_reaction_is_unique_per_user_and_type(memos):
    memo = memos.add("a")
    first = memos.react(memo, "👍")
    again = memos.request("POST", f"/memos/{memo}/reactions", {"reaction": first})
    assert again.status_code == 500 or memos.has("spaces")  # later releases have not been seen
    memos.react(memo, "🎉")
    assert [each["reactionType"] for each in memos.get(memo)["reactions"]] == ["👍", "🎉"]
    assert [memos.request("DELETE", f"/{first['name']}").status_code for _ in range(2)] == [200, 403]


def test_a_space_is_placement_and_visibility_is_audience(memos):
    member, outsider = memos.other_user(), memos.other_user()
    space = memos.add_space("Team", members=[member])
    shared, private = memos.add("a", space=space, visibility="SPACE"), memos.add("b", space=space)
    public = member.add("c", space=space, visibility="PUBLIC")
    assert [member.request("GET", f"/memos/{memo}").status_code for memo in (shared, private)] == [200, 403]
    assert outsider.request("GET", f"/memos/{shared}").status_code == 403
    assert "space" not in outsider.get(public)
    assert outsider.request("GET", "/memos", filter=f'space == "spaces/{space}"').status_code == 404
    assert refusal(memos.request("POST", f"/memos/{shared}/shares", {})) == (400, 9)
    assert memos.request("PATCH", f"/memos/{shared}", {}, updateMask="space").status_code == 400
    memos.json("DELETE", f"/spaces/{space}")
    assert member.get(public) is None


@pytest.mark.releases("0.30", "dev")
def test_0_30_silently_drops_a_space(memos):
    memo = memos.json("POST", "/memos", {"content": "a", "space": "spaces/team", "visibility": "SPACE"})
    assert (memo["visibility"], "space" in memo) == ("PRIVATE", False)
    assert memos.request("GET", "/spaces").status_code == 404


def test_saving_another_preference_blanks_the_default_visibility_on_0_30(memos):
    def visibility():
        return memos.json("GET", f"/users/{memos.user}/settings/GENERAL")["generalSetting"]["memoVisibility"]

    assert visibility() == "PRIVATE"
    memos.set_preference(locale="fr")
    assert visibility() == ("" if memos.release == "0.30" else "PRIVATE")
    memos.set_preference("PROTECTED")
    assert visibility() == "PROTECTED"


def test_views_are_shortcuts_on_0_30(memos):
    memos.add_view("Pinned", "pinned")
    path, key = ("views", "memoViews") if memos.has("views") else ("shortcuts", "shortcuts")
    assert [view["filter"] for view in memos.json("GET", f"/users/{memos.user}/{path}")[key]] == ["pinned"]
    assert (
        memos.request("POST", f"/users/{memos.user}/{path}", {"title": "t", "filter": "?"}).status_code == 400
    )
