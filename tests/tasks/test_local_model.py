"""The default model itself. Needs the `embeddings` extra, and Hugging Face on the first run."""

import anyio
import pytest

from memos_mcp.api.embedders import embedder
from memos_mcp.config import Config
from tests.tasks.test_ranking import ranked

NOTES = {
    "起床后喝一杯温水": "早上补水的习惯",
    "下周讨论项目预算安排": "When do we talk about funding?",
    "The puppy was sick after eating grapes": "狗不能吃什么水果",
    "Front brake pads are worn, the garage wants 240": "car repair cost",
}


@pytest.fixture
async def downloaded():
    """Before `memos` closes the network."""
    with anyio.fail_after(900):
        await embedder("local", Config(url="http://localhost")).load()


@pytest.mark.external
@pytest.mark.releases("0.31")
async def test_paraphrases_are_found_within_and_across_languages(downloaded, connect, simulated):
    ids = simulated.add_many(list(NOTES))
    simulated.add_many(["晚上早点睡觉", "Buy stamps", "周末爬山", "Call the dentist"])
    async with connect(embeddings="local") as agent:
        assert [(await ranked(agent, question))[0] for question in NOTES.values()] == ids
