"""Search by meaning, against an endpoint whose model knows a few topics."""

import asyncio
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import anyio
import httpx
import pytest

from tests.tasks.test_ranking import hits, ranked

URL = "https://models.example/v1"
TOPICS = [("dog", "puppy", "狗"), ("car", "vehicle"), ("bread", "loaf")]


class Model:
    def __init__(self):
        self.texts, self.requests = [], []
        # An async function that runs before each batch of notes, and may answer in the model's place.
        self.on_notes = None
        self.padding = []

    async def __call__(self, request):
        self.requests.append(request)
        texts = json.loads(request.content)["input"]
        if self.on_notes and texts != ["puppy"] and (answer := await self.on_notes()):
            return answer
        self.texts += texts
        vectors = [
            [sum(word in text for word in topic) for topic in TOPICS] + [0.1, *self.padding] for text in texts
        ]
        data = [{"index": index, "embedding": vector} for index, vector in enumerate(vectors)]
        return httpx.Response(200, json={"data": data[::-1]})


@pytest.fixture
def model(memos):
    model = Model()
    model.route = memos.router.post(f"{URL}/embeddings").mock(side_effect=model.__call__)
    return model


@pytest.fixture
def start(connect, model):
    return lambda **settings: connect(**{"embeddings": "topics", "embeddings_url": URL} | settings)


async def search(agent):
    return await agent.call("search_memos", query="puppy", sort="relevance")


async def until(condition):
    with anyio.fail_after(30):
        while not condition():
            await anyio.sleep(0.02)


def stored(state_dir):
    with closing(sqlite3.connect(state_dir / "state.db")) as db:
        return db.execute("SELECT count(*) FROM vectors").fetchone()[0]


async def test_meaning_is_merged_with_words(start, memos, model):
    dog, _, code = memos.add_many(["遛狗", "wash the car", "bread invoice KX4471"])
    async with start(embeddings_key="sk-secret", headers=(("X-Proxy", "p"),)) as agent:
        await agent.client.list_tools()
        assert not model.requests
        text = await search(agent)
        assert hits(text) == [dog] and "Ranked by meaning over 3 of 3 memos" in text
        assert set(await ranked(agent, "puppy KX4471")) == {dog, code}
    assert {request.headers["Authorization"] for request in model.requests} == {"Bearer sk-secret"}
    assert "X-Proxy" not in model.requests[0].headers


async def test_the_end_of_a_long_page_is_found(start, memos):
    page, _ = memos.add_many([f"# T\n\n{'A car. ' * 300}\n\nThe dog.\n\n#wiki/a", "# U\n\nA loaf\n\n#wiki/a"])
    async with start() as agent:
        assert hits(await agent.call("list_wiki_pages", query="puppy")) == [page]


async def test_edits_and_deletions_show_at_once(start, memos):
    first, second, third, _ = memos.add_many(["dog", "car", "loaf", "bread"])
    async with start() as agent:
        assert await ranked(agent, "puppy") == [first]
        memos.delete(first)
        memos.patch(second, content="a dog", updated="2020-01-01")
        await agent.call("edit_memo_content", memo=third, mode="replace", old_text="loaf", text="狗")
        assert set(await ranked(agent, "puppy")) == {second, third}


async def test_filters_and_visibility_hold(start, memos):
    other = memos.other_user()
    kept, _, _, _ = memos.add_many(["dog #a", "dog barks #a", "dog #b", "car #a"])
    memos.add("dog #a", archived=True)
    other.add("dog secret #a")
    shared = other.add("dog shared #a", visibility="public")
    async with start() as agent:
        assert await ranked(agent, "puppy -barks", tags="a") == [kept]
        assert set(await ranked(agent, "puppy -barks", tags="a", scope="all")) == {kept, shared}
        other.patch(shared, visibility="private")
        assert await ranked(agent, "puppy -barks", filter='"a" in tags', scope="all") == [kept]


async def test_vectors_are_kept_by_text_model_and_user(start, memos, model, state_dir):
    other = memos.other_user()
    for account in (memos, other):
        account.add("my secret dog")

    async def sent(**settings):
        model.texts.clear()
        async with start(**settings) as agent:
            assert len(await ranked(agent, "puppy")) == 1
        return "my secret dog" in model.texts

    assert await sent()
    assert not await sent()
    assert await sent(embeddings="another")
    assert await sent(token=other.token)
    model.padding = [0]
    assert await sent()
    assert b"secret" not in (state_dir / "state.db").read_bytes()


@pytest.mark.releases("0.31")
async def test_each_short_process_gets_further_with_pages_first(start, simulated, model, clock):
    page = simulated.add("# Old\n\ndog\n\n#wiki/a", created="2020-01-01")
    simulated.add_many([f"car {n}" for n in range(39)], created="2024-01-01")

    async def slowly():
        clock.advance(11)
        if len(model.texts) > 16:
            await anyio.sleep_forever()

    model.on_notes = slowly
    for covered in (16, 32, 40):
        model.texts.clear()
        async with start() as agent:
            text = await search(agent)
        assert f"over {covered} of 40 memos" in text and hits(text) == [page]
        assert ("Still to be indexed" in text) == (covered < 40)
    assert not [task for task in asyncio.all_tasks() if "Background" in repr(task)]


async def test_the_background_indexes_the_rest_and_forgets_what_is_gone(
    start, memos, model, clock, state_dir
):
    gone, _ = memos.add_many(["dog #a", "car"])
    memos.add("loaf", archived=True)
    async with start() as agent:
        await ranked(agent, "puppy", tags="a")
        await until(lambda: stored(state_dir) == 3)
    memos.delete(gone)
    async with start() as agent:
        await search(agent)
        await until(lambda: stored(state_dir) == 2)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (httpx.Response(401, text="bad key sk-secret"), "MEMOS_EMBEDDINGS_KEY"),
        (httpx.Response(500), "HTTP 500"),
        (httpx.Response(200, html="<html>"), "a vector for each"),
        (httpx.Response(200, json={"data": []}), "a vector for each"),
        (httpx.Response(200, text='{"data": [{"embedding": [NaN]}]}'), "a vector for each"),
        (httpx.ReadTimeout(""), "did not answer"),
    ],
)
@pytest.mark.releases("0.31")
async def test_a_failing_endpoint_leaves_words(start, simulated, model, answer, cause):
    word, meant = simulated.add_many(["puppy", "dog"])
    model.route.side_effect = [answer]
    async with start(embeddings_key="sk-secret") as agent:
        text = await search(agent)
        assert hits(text) == [word] and "Ranked by words" in text
        assert "Search by meaning did not run" in text and cause in text and "sk-secret" not in text
        model.route.side_effect = model.__call__
        assert await ranked(agent, "puppy") == [word, meant]


async def test_a_failure_on_new_notes_keeps_the_known_ones(start, memos, model):
    async def failing():
        return httpx.Response(500)

    known = memos.add("dog")
    async with start() as agent:
        await search(agent)
        memos.add("car")
        model.on_notes = failing
        text = await search(agent)
    assert hits(text) == [known] and "over 1 of 2 memos" in text and "HTTP 500" in text


@pytest.mark.parametrize("url", ["https://models.example", f"{URL}/", f"{URL}/embeddings"])
@pytest.mark.releases("0.31")
async def test_spellings_of_the_endpoint(start, simulated, url):
    memo = simulated.add("dog")
    async with start(embeddings_url=url) as agent:
        assert await ranked(agent, "puppy") == [memo]


async def test_it_is_off_over_http_without_a_state_folder(start, memos, model):
    memo = memos.add("puppy")
    async with start(transport="http", state_dir=None) as agent:
        text = await search(agent)
    assert hits(text) == [memo] and "--state-dir" in text and not model.requests


@pytest.mark.releases("0.31")
async def test_a_local_model_that_does_not_load_leaves_words(connect, simulated, tmp_path):
    memo = simulated.add("puppy")
    async with connect(embeddings=str(tmp_path)) as agent:
        text = await search(agent)
    assert hits(text) == [memo] and "Search by meaning did not run" in text


def test_nothing_heavy_loads_at_start():
    code = (
        "import sys; from memos_mcp.config import Config;"
        "from memos_mcp.server.app import Toolkit, build_server;"
        "build_server(Toolkit(Config(url='http://localhost', embeddings='local')));"
        "print(*{'memos_mcp.api.embedders', 'numpy', 'snowballstemmer'} & set(sys.modules), end='')"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout == b""
