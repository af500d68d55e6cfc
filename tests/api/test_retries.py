"""What is sent again, what is not, and what is then said."""

import httpx
import pytest

from memos_client.errors import NetworkError, QuotaExceeded, RateLimited, ServerError, UnexpectedResponse
from memos_mcp.errors import OutcomeUnknown
from tests.api.support import upload_of
from tests.support.wire import is_write

pytestmark = pytest.mark.releases("0.31")


def throttled(seconds):
    return httpx.Response(
        429, json={"code": 8, "message": "slow down"}, headers={"Retry-After": str(seconds)}
    )


@pytest.mark.parametrize("fault", ["drop_before", "drop_after", "500_before", "html_502"])
async def test_a_read_backs_off_and_succeeds(simulated, api, clock, fault):
    memo = simulated.add("text")
    simulated.inject(fault, times=3)
    assert (await api.get_memo(memo)).content == "text"
    assert clock.slept == [0.25, 0.5, 1.0]


@pytest.mark.parametrize(
    ("fault", "error", "words", "attempts"),
    [
        ("drop_before", NetworkError, "Cannot connect", 4),
        ("timeout_before", NetworkError, "--timeout", 2),
        ("500_before", ServerError, "database is locked", 4),
        ("429", QuotaExceeded, "too large or too many", 1),
        ("html_200", UnexpectedResponse, "a web page", 1),
        (throttled(3600), RateLimited, "3,600 seconds", 1),
        (throttled(60), RateLimited, "60 seconds", 3),
        (throttled("inf"), RateLimited, "limiting", 1),
    ],
)
async def test_a_read_gives_up(simulated, api, fault, error, words, attempts):
    simulated.inject(fault, times=None)
    with pytest.raises(error, match=words):
        await api.get_memo("any")
    assert len(simulated.requests) == attempts


@pytest.mark.parametrize(
    ("fault", "waits"),
    [
        ("drop_before", [0.25]),
        (throttled(7), [7]),
        (httpx.Response(429, html="<p>slow down", headers={"Retry-After": "3"}), [3]),
    ],
)
async def test_a_write_that_certainly_did_not_run_is_sent_again(simulated, api, clock, fault, waits):
    memo = simulated.add("old")
    simulated.inject(fault)
    await api.update_memo(memo, {"content": "new"})
    assert (simulated.content(memo), clock.slept) == ("new", waits)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("drop_after", "broke"),
        ("timeout_before", "did not answer in time"),
        ("500_after", "failed to clean up"),
        ("html_200", "a web page"),
        ("html_502_after", "502"),
        (httpx.Response(200, json={"ok": True}), "JSON"),
        (httpx.Response(503, html="<p>busy", headers={"Retry-After": "1"}), "503"),
    ],
)
async def test_a_write_that_may_have_run_is_sent_once(simulated, api, fault, cause):
    memo = simulated.add("old")
    simulated.inject(fault)
    with pytest.raises(OutcomeUnknown, match=cause):
        await api.update_memo(memo, {"content": "new"})
    assert len(simulated.requests) == 1


@pytest.mark.parametrize(
    ("fault", "error", "words"),
    [
        ("drop_before", NetworkError, "Cannot connect"),
        ("429", QuotaExceeded, "too large"),
        (httpx.Response(413, html="<p>too large"), UnexpectedResponse, "proxy.*too large"),
    ],
)
async def test_a_write_that_was_turned_away_is_not_in_doubt(simulated, api, fault, error, words):
    simulated.inject(fault, times=None)
    with pytest.raises(error, match=words):
        await api.delete_memo("any")


@pytest.mark.sandbox(rate_limits=True)
async def test_memos_own_rate_limit_is_waited_out(simulated, api, clock):
    memo = simulated.add("x")
    clock.set(clock.now())
    for _ in range(121):
        await api.create_share(memo, None)
    assert len(simulated.shares(memo)) == 121
    assert clock.slept


@pytest.mark.releases("0.31", "26.11")
@pytest.mark.parametrize("step", [1, 2, 3, 4])
@pytest.mark.parametrize("fault", ["drop_after", "timeout_before"])
async def test_a_chunked_upload_resumes_at_any_step(simulated, api, fault, step):
    simulated.sandbox.settings.chunk_bytes = 4
    injected = simulated.inject(fault, when=is_write, at=step)
    await api.upload("file", upload_of(b"0123456789"), memo=None)
    assert (simulated.file("file"), len(simulated.files()), injected.fired) == (b"0123456789", 1, 1)


async def test_a_refused_repeat_leaves_the_last_chunk_in_doubt(simulated, api):
    simulated.inject("drop_after", when=is_write, at=2)
    simulated.inject(
        httpx.Response(404, json={"code": 5, "message": "upload not found"}), when=is_write, at=3
    )
    with pytest.raises(OutcomeUnknown):
        await api.upload("file", upload_of(b"data"), memo=None)
    assert simulated.file("file") == b"data"


@pytest.mark.releases("0.30")
async def test_a_streamed_upload_starts_over_when_it_is_sent_again(simulated, api):
    simulated.inject("429_retry_after")
    await api.upload("file", upload_of(b"data"), memo=None)
    assert simulated.file("file") == b"data"
