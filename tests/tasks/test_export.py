import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import anyio
import httpx
import pathvalidate
import pytest

from tests.support.files import image, is_download, notes_in, state_of

posix = pytest.mark.skipif(os.name != "posix", reason="needs links")
# These are about the folder, which is the same whatever the release.
one_release = pytest.mark.releases("0.30", "dev")
MANIFEST = ".memos-export/manifest.json"


@pytest.fixture
def vault(tmp_path):
    return tmp_path / "vault"


@pytest.fixture
def export(agent, vault):
    async def export(*, fails=False, **arguments):
        return await (agent.error if fails else agent.call)("export_memos", path=str(vault), **arguments)

    return export


def edit_manifest(vault, change):
    stored = json.loads((vault / MANIFEST).read_bytes())
    change(stored)
    (vault / MANIFEST).write_text(json.dumps(stored))


async def test_a_backdated_memo_keeps_its_dates_text_and_picture(connect, memos, vault):
    content = '# Trip: "Rome"\r\n\r\n---\r\nSaw it  #travel/italy '
    times = {"created": "2015-03-15T17:32:28Z", "updated": "2016-01-01T00:00:00Z"}
    memo = memos.add(content, id="abcdefghijk", pinned=True, location="Rome: centre", **times)
    memos.attach(memo, "my (best) 照片 #1.png", image())
    async with connect(timezone=ZoneInfo("Asia/Shanghai")) as agent:
        text = await agent.call("export_memos", path=str(vault))
    note = notes_in(vault)[memo]
    assert note.path == vault / "2015/2015-03-16 Trip Rome abcdefgh.md"
    assert note.fields == {
        "id": memo,
        "title": 'Trip: "Rome"',
        "created": datetime(2015, 3, 15, 17, 32, 28, tzinfo=UTC),
        "updated": datetime(2016, 1, 1, tzinfo=UTC),
        "tags": ["travel/italy"],
        "visibility": "private",
        "pinned": True,
        "archived": False,
        "author": memos.user,
        "location": "Rome: centre",
        "latitude": 48.85,
        "longitude": 2.35,
        "url": f"{memos.url}/memos/{memo}",
    }
    assert note.body.startswith(content)
    assert note.path.stat().st_mtime == note.fields["updated"].timestamp()
    assert [path.read_bytes() for path in note.targets] == [image()]
    assert "1 memo: 1 new" in text and "1 attachment: 1 new" in text


async def test_links_lead_to_notes_and_files(export, memos, vault):
    memo = memos.add("first", created="2020-01-01")
    later, left_out = memos.add("Later (one)", created="2021-01-01"), memos.add("gone", archived=True)
    file = memos.attach(memo, "a.png", image())
    kept = f"`[code](/memos/{later})` [other](https://else.example/memos/{later})"
    memos.patch(
        memo,
        content=f"![pic](/file/attachments/{file}/a.png) [a]({memos.url}/memos/{later})"
        f" [b](/memos/{left_out}) [c][ref] {kept}\n\n[ref]: /memos/{later}",
    )
    memos.link(later, memo)
    await export()
    notes = notes_in(vault)
    assert notes[memo].targets == [vault / f"attachments/{file}/a.png", notes[later].path, notes[later].path]
    assert f"[b]({memos.url}/memos/{left_out})" in notes[memo].body and kept in notes[memo].body
    assert notes[later].targets == [notes[memo].path]


async def test_comments_come_with_replies_and_files(export, memos, vault):
    memo = memos.add("```\nleft open", visibility="public")
    first = memos.other_user().comment(memo, "one\ntwo", created="2026-01-01")
    memos.comment(memo, "last", created="2026-01-02")
    memos.attach(memos.comment(first, "a reply"), "proof.txt", "proof")
    assert "3 comments" in await export()
    (note,) = notes_in(vault).values()
    assert note.body.startswith("```\nleft open\n```\n")
    assert note.body.index("one\ntwo") < note.body.index("a reply") < note.body.index("last")
    assert [path.read_text() for path in note.targets] == ["proof"]


async def test_a_second_export_writes_and_downloads_nothing(export, memos, vault):
    plain, rich = memos.add("plain"), memos.add("rich")
    memos.attach(rich, "a.txt", "a"), memos.comment(rich, "hi"), memos.link(rich, plain)
    await export()
    before = state_of(vault)
    memos.requests.clear()
    assert "2 memos: 2 unchanged" in await export()
    assert "1 memo: 1 unchanged" in await export(query="rich", attachments=False)
    assert not any(map(is_download, memos.requests))
    await export(overwrite=True)
    assert state_of(vault) == before
    assert notes_in(vault)[plain].body == "plain"


async def test_changes_are_followed_and_nothing_is_deleted(export, memos, vault):
    retitled, deleted, lost = memos.add_many(["Old title", "deleted", "lost"], created="2020-01-01")
    await export()
    paths = {memo: note.path for memo, note in notes_in(vault).items()}
    memos.patch(retitled, content="New title", updated="2020-01-01")
    memos.delete(deleted)
    paths[lost].unlink()
    await export(query="nothing")
    assert "1 new, 1 updated" in await export()
    assert {memo: note.path for memo, note in notes_in(vault).items()} == paths
    assert notes_in(vault)[retitled].body == "New title"


async def test_filters_and_other_people(export, memos, vault):
    assert "Nothing to export" in await export()
    assert not vault.exists()
    work, _, old = memos.add("a #work"), memos.add("b"), memos.add("c #work", archived=True)
    theirs = memos.other_user().add("d #work", visibility="public")
    assert "state=all" in await export(tags="work")
    assert notes_in(vault).keys() == {work}
    await export(tags="work", state="all", scope="all")
    assert notes_in(vault).keys() == {work, old, theirs}


async def test_a_space_goes_by_its_title(export, memos, vault):
    memo = memos.add("a", space=memos.add_space("Family: 2026"))
    await export()
    assert notes_in(vault)[memo].fields["space"] == "Family: 2026"


@one_release
async def test_only_overwrite_replaces_an_edited_file(export, memos, vault):
    memo = memos.add("ours")
    file = memos.attach(memo, "a.txt", "ours")
    await export()
    edited = [notes_in(vault)[memo].path, vault / f"attachments/{file}/a.txt"]
    for path in edited:
        path.write_bytes(path.read_bytes().replace(b"ours", b"mine"))
    before = state_of(vault)
    for _ in range(2):
        text = await export()
        assert all(path.name in text for path in edited) and "overwrite=true" in text
        assert state_of(vault) == before
        memos.patch(memo, content="newer")
    await export(overwrite=True)
    assert notes_in(vault)[memo].body.startswith("newer") and edited[1].read_text() == "ours"


@one_release
async def test_a_file_that_was_there_before_is_kept(export, memos, vault):
    memos.add("Plan", id="plan-1", created="2020-01-01")
    theirs = vault / "2020/2020-01-01 Plan plan-1.md"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("mine")
    assert "1 kept" in await export()
    assert theirs.read_text() == "mine"
    await export(overwrite=True)
    assert notes_in(vault)["plan-1"].path == theirs


@one_release
async def test_a_copied_folder_is_still_ours(export, memos, vault):
    memo = memos.add("one")
    memos.attach(memo, "a.txt", "a")
    await export()
    for path in state_of(vault):
        path.touch()
    memos.patch(memo, content="two")
    text = await export()
    assert "1 memo: 1 updated" in text and "1 attachment: 1 unchanged" in text


@one_release
@pytest.mark.parametrize(
    "damage",
    [None, b"", b"{", b"[]", b'{"format": "1"}', b"\xff\x00", b"[" * 2000],
    ids=lambda damage: repr(damage)[:20],
)
async def test_a_lost_or_damaged_manifest_doubles_and_loses_nothing(export, memos, vault, damage):
    same, changed = memos.add_many(["same", "changed"])
    memos.attach(same, "a.txt", "a")
    await export()
    (vault / MANIFEST).unlink() if damage is None else (vault / MANIFEST).write_bytes(damage)
    memos.patch(changed, content="another title")
    text = await export()
    assert "1 unchanged, 1 kept" in text and ("rebuilt" in text) == (damage is not None)
    memos.patch(same, content="later")
    assert "1 updated, 1 kept" in await export()
    assert notes_in(vault)[changed].body == "changed"


@one_release
async def test_a_newer_or_foreign_manifest_is_left_alone(export, connect, memos, vault):
    memos.add("a")
    await export()
    before = state_of(vault)
    async with connect(token=memos.other_user().token) as other:
        assert "another account" in await other.error("export_memos", path=str(vault), overwrite=True)
    assert state_of(vault) == before
    edit_manifest(vault, lambda stored: stored.update(url="https://old.example"))
    assert "moved" in await export(fails=True)
    await export(overwrite=True)
    await export()
    edit_manifest(vault, lambda stored: stored.update(format=2))
    before = state_of(vault)
    assert "newer" in await export(fails=True, overwrite=True)
    assert state_of(vault) == before


@pytest.mark.sandbox(url="https://memos.example")
async def test_a_folder_of_format_1_still_opens(export, simulated, vault):
    shutil.copytree(Path(__file__).parent / "samples/export_format_1", vault)
    edit_manifest(vault, lambda stored: stored.update(username=simulated.user))
    simulated.attach(simulated.add("Renamed", id="sample-memo"), "list.txt", "milk", id="sample-file")
    text = await export()
    assert "1 memo: 1 updated" in text and "1 attachment: 1 unchanged" in text
    assert notes_in(vault)["sample-memo"].path.name == "2026-01-02 Shopping sample-m.md"
    assert not any(map(is_download, simulated.requests))


@one_release
async def test_paths_in_a_tampered_manifest_are_ignored(export, memos, vault, tmp_path):
    memo = memos.add("a")
    file = memos.attach(memo, "a.txt", "a")
    await export()
    victims = [tmp_path / "victim.md", vault / "victim.md"]
    for victim in victims:
        victim.write_text("mine")
    for path in (
        "../victim.md",
        str(victims[0]),
        "2026/../victim.md",
        "attachments/../victim.md",
        "\ud800",
        7,
    ):

        def tamper(stored, path=path):
            stored["memos"][memo]["path"] = stored["attachments"][file]["path"] = path

        edit_manifest(vault, tamper)
        assert "1 memo: 1 unchanged" in await export(overwrite=True)
    assert [victim.read_text() for victim in victims] == ["mine", "mine"]


@posix
@one_release
async def test_links_and_secrets_in_the_folder_are_never_written_through(connect, memos, vault, tmp_path):
    memos.add("a", id="linked", created="2020-01-01")
    memos.add("b", created="2021-01-01")
    memos.add("c", created="2022-01-01")
    memos.attach(fine := memos.add("d", created="2023-01-01"), "token", "theirs", id="file-1")
    outside, token = tmp_path / "outside", vault / "attachments/file-1/token"
    for folder in (outside, vault / "2020", token.parent):
        folder.mkdir(parents=True)
    token.write_text("secret")
    (vault / "2020/2020-01-01 a linked.md").symlink_to(token)
    (vault / "2021").symlink_to(outside)
    async with connect(token_file=token, state_dir=vault / "2022") as agent:
        text = await agent.error("export_memos", path=str(vault), overwrite=True)
        assert "4 items could not" in text and "1 memo: 1 new" in text
        (vault / MANIFEST).unlink()
        (vault / MANIFEST).symlink_to(token)
        assert "not an ordinary file" in await agent.error("export_memos", path=str(vault), overwrite=True)
    assert token.read_text() == "secret" and not list(outside.iterdir())
    assert [fine in path.read_text() for path in vault.glob("202[123]/*.md")] == [True]


async def test_hostile_memos_stay_inside_and_intact(export, memos, vault, tmp_path):
    other = memos.other_user()
    texts = [
        "../../../evil",
        "..\\..\\evil: CON",
        '"\n---\nid: forged\n---\n\u2028\x1b',
        "😀" * 2000,
        "",
        ">" * 4000 + " [a](/memos/b) ```",
        "[" * 4000 + "](/memos/",
    ]
    ids = other.add_many(texts, visibility="public")
    ids += [other.add("Same", id=id, visibility="public", created="2020-01-01") for id in ("twin", "TWIN")]
    ids += [
        other.add("far", visibility="public", created=time) for time in ("1850-01-01", "9999-12-31T23:59:59")
    ]
    for name in ("CON", "nul.txt", "a:b*.md", "预" * 65 + ".txt"):
        other.attach(ids[5], name, "x")
    await export(scope="all")
    notes = notes_in(vault)
    assert notes.keys() == set(ids) and len(notes[ids[5]].targets) == 4
    assert all(notes[id].body.startswith(text) for id, text in zip(ids, texts, strict=False))
    assert list(tmp_path.iterdir()) == [vault]
    paths = [path.relative_to(vault).as_posix() for path in state_of(vault)]
    assert len({path.casefold() for path in paths}) == len(paths)
    for path in paths:
        pathvalidate.validate_filepath(path, platform="windows")


@one_release
async def test_two_exports_at_once_write_each_file_once(export, memos, vault):
    ids = memos.add_many(["a", "b"])
    memos.attach(ids[0], "a.txt", "a")
    results = []

    async def run():
        results.append(await export())

    async with anyio.create_task_group() as group:
        group.start_soon(run)
        group.start_soon(run)
    assert sorted("2 new" in text for text in results) == [False, True]
    assert notes_in(vault).keys() == set(ids)


async def test_a_missing_file_spoils_no_other_and_an_outage_stops_the_run(export, memos, vault):
    memo, _ = memos.add_many(["files", "plain"])
    memos.attach(memo, "a.txt", "a"), memos.attach(memo, "b.txt", "b")
    memos.inject("drop_before", when=is_download, times=None)
    assert "stopped after 1 file" in await export(fails=True)
    memos.heal()
    memos.inject(httpx.Response(404, json={"message": "not found"}), when=is_download)
    assert "1 item could not be exported" in await export(fails=True)
    assert len(notes_in(vault)[memo].targets) == 1
    await export()
    assert len(notes_in(vault)[memo].targets) == 2


async def test_a_file_kept_elsewhere_is_fetched_without_the_token(export, simulated, vault):
    memo = simulated.add("a")
    simulated.sandbox.add_external_file(memo, "a.txt", "text/plain", "https://bucket.example/a")
    route = simulated.router.get("https://bucket.example/a").respond(content=b"far")
    await export()
    assert "1 attachment: 1 unchanged" in await export()
    assert [path.read_text() for path in notes_in(vault)[memo].targets] == ["far"]
    assert ["authorization" in call.request.headers for call in route.calls] == [False]


async def test_progress_rises_to_the_total(agent, memos, vault):
    ids = memos.add_many(f"memo {n}" for n in range(105))
    memos.comment(ids[0], "a"), memos.comment(ids[1], "b")
    reports = []

    async def report(done, total, message):
        reports.append((done, total))

    await agent.client.call_tool("export_memos", {"path": str(vault)}, progress_callback=report)
    assert reports == [(1, None), (101, None), (104, 105), (105, 105)]


@one_release
async def test_a_cancelled_export_is_finished_by_the_next(export, memos, vault):
    plain, rich = memos.add_many(["plain", "rich"])
    memos.attach(rich, "a.txt", "a")
    with anyio.CancelScope() as scope:

        async def cancel(request):
            scope.cancel()
            await anyio.sleep_forever()

        memos.before(cancel, when=is_download)
        await export()
    memos.patch(plain, content="changed")
    assert "1 new, 1 updated" in await export()
    assert [path.name for path in (vault / ".memos-export").iterdir()] == ["manifest.json"]


@one_release
async def test_a_killed_export_still_knows_its_own_files(connect, memos, vault, state_dir):
    memos_before = memos.add_many(["one", "two"])
    url = memos.serve(relay=True)
    async with connect(url=url) as agent:
        await agent.call("export_memos", path=str(vault), query="one")
        memos.patch(memos_before[0], content="one, edited")
        memos.attach(memos.add("rich"), "a.txt", "a")
        memos.before(lambda request: process.kill(), when=is_download)
        command = [sys.executable, "-c", "from memos_mcp.cli import main; main()", "call", "export_memos"]
        settings = {"URL": url, "TOKEN": memos.token, "STATE_DIR": str(state_dir), "TIMEZONE": "UTC"}
        environment = os.environ | {f"MEMOS_{name}": value for name, value in settings.items()}
        with subprocess.Popen([*command, f"path={vault}"], env=environment) as process:
            assert process.wait(60) != 0
        assert {note.body for note in notes_in(vault).values()} == {"one, edited", "two"}
        for memo in memos_before:
            memos.patch(memo, content="edited after the kill")
        await agent.call("export_memos", path=str(vault), query="rich")
        assert "2 updated, 1 unchanged" in await agent.call("export_memos", path=str(vault))
    assert [path.name for path in (vault / ".memos-export").iterdir()] == ["manifest.json"]


async def test_a_zip_is_saved_where_memos_makes_one(connect, memos, tmp_path):
    admin = memos.admin()
    memo = admin.add("kept")
    async with connect(token=admin.token) as agent:
        if not admin.has("zip_export"):
            assert "format=markdown" in await agent.error("export_memos", path=str(tmp_path), format="zip")
            return
        assert "1 memo" in await agent.call("export_memos", path=str(tmp_path), format="zip")
        (saved,) = tmp_path.iterdir()
        assert zipfile.Path(saved, f"memos/{memo}.md").read_bytes() == b"kept"
        assert "overwrite=true" in await agent.error("export_memos", path=str(saved))
        assert "no filters" in await agent.error("export_memos", path=str(saved), tags="a", overwrite=True)


@pytest.mark.releases("0.31")
async def test_a_broken_zip_never_replaces_a_good_one(agent, simulated, tmp_path):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("manifest.json", "contents")
    target = tmp_path / "backup.zip"
    target.write_bytes(b"good")
    for broken in (buffer.getvalue()[:-9], buffer.getvalue().replace(b"contents", b"CONTENTS")):
        simulated.inject(httpx.Response(200, content=broken), when=lambda r: "export" in r.url.path)
        assert "Try again" in await agent.error("export_memos", path=str(target), overwrite=True)
        assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"good"]
