import json
import pickle
import socket
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx
import pytest

from memos_client import errors, v0_31, v26_11
from memos_client.client import connect
from memos_client.v0_31.api.memo import delete_memo, get_memo, list_memos
from memos_client.v0_31.api.user import export_memos

from .canned import TOKEN, answering, served_by


def failure(client):
    with pytest.raises(errors.MemosError) as caught:
        get_memo.sync("a", client=client)
    return caught.value


def info(reason, **metadata):
    return [{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": reason, "metadata": metadata}]


@pytest.mark.parametrize(
    ("status", "code", "kind"),
    [
        (400, 3, errors.InvalidArgument),
        (400, 9, errors.FailedPrecondition),
        (400, 11, errors.OutOfRange),
        (401, 16, errors.Unauthenticated),
        (403, 7, errors.PermissionDenied),
        (404, 5, errors.NotFound),
        (409, 6, errors.AlreadyExists),
        (409, 10, errors.Aborted),
        (429, 8, errors.QuotaExceeded),
        (501, 12, errors.Unimplemented),
        (410, 12, errors.Unimplemented),
        (500, 13, errors.ServerError),
        (503, 14, errors.ServerError),
        (401, None, errors.Unauthenticated),
        (403, None, errors.PermissionDenied),
        (404, None, errors.NotFound),
        (429, None, errors.QuotaExceeded),
        (500, None, errors.ServerError),
    ],
)
def test_an_error_from_memos_gets_its_class_whatever_its_content_type(status, code, kind):
    error = failure(answering(status, text=json.dumps({"message": "why"} | ({"code": code} if code else {}))))
    assert type(error) is kind
    assert isinstance(error, errors.ApiError)
    assert (str(error), error.code, error.status, error.retry_after) == ("why", code, status, None)


@pytest.mark.parametrize(
    ("headers", "details", "delay"),
    [
        ({"Retry-After": "12"}, [], 12),
        ({"Retry-After": "0"}, [], 0),
        ({"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}, [], 0),
        ({}, info("RATE_LIMITED", retry_after_seconds="3"), 3),
        ({"Retry-After": "soon"}, [], None),
        ({"Retry-After": "inf"}, [], None),
        ({}, info("RATE_LIMITED"), None),
    ],
)
def test_throttling_carries_its_delay(headers, details, delay):
    error = failure(answering(429, headers=headers, json={"code": 8, "message": "slow", "details": details}))
    assert (type(error), error.retry_after) == (errors.RateLimited, delay)


def test_a_retry_date_becomes_seconds():
    date = format_datetime(datetime.now(UTC) + timedelta(days=1), usegmt=True)
    error = failure(answering(429, headers={"Retry-After": date}, json={"code": 8, "message": "slow"}))
    assert error.retry_after == pytest.approx(86_400, abs=600)


def test_a_quota_carries_its_details_also_between_processes():
    details = info("QUOTA_EXCEEDED", limit="8192")
    error = pickle.loads(
        pickle.dumps(failure(answering(429, json={"code": 8, "message": "x", "details": details})))
    )
    assert (type(error), error.reason, error.metadata) == (
        errors.QuotaExceeded,
        "QUOTA_EXCEEDED",
        {"limit": "8192"},
    )


@pytest.mark.parametrize(
    ("status", "content"),
    [
        (200, {"html": "<html>PAGE TEXT</html>"}),
        (502, {"html": "<html>PAGE TEXT</html>"}),
        (401, {"html": "<html>PAGE TEXT</html>"}),
        (404, {"text": "PAGE TEXT"}),
        (520, {"content": b"\xff\xfe\x00"}),
        (502, {"json": {"message": "PAGE TEXT"}}),
        (403, {"json": {"code": [], "message": None}}),
        (302, {"headers": {"Location": "https://sso.test/login?next=PAGE TEXT"}}),
        (304, {}),
        (200, {"text": "PAGE TEXT"}),
        (200, {"content": b""}),
        (200, {"text": "[" * 100_000}),
        (200, {"json": ["PAGE TEXT"]}),
        (200, {"json": {}}),
        (200, {"json": {"status": "PAGE TEXT"}}),
        (200, {"json": {"name": "memos/a", "content": 5}}),
        (200, {"json": {"name": "memos/a", "tags": "PAGE TEXT"}}),
        (200, {"json": {"name": "memos/a", "attachments": ["PAGE TEXT"]}}),
        (200, {"json": {"name": "memos/a", "createTime": "PAGE TEXT"}}),
        (200, {"json": {"name": "memos/a", "state": 1}}),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_foreign_answer_is_named_but_not_quoted(status, content):
    error = failure(answering(status, **content))
    assert (type(error), error.status) == (errors.UnexpectedResponse, status)
    assert "https://memos.test" in str(error)
    assert "PAGE" not in str(error)


def test_foreign_success_is_no_empty_list_deletion_or_export():
    with pytest.raises(errors.UnexpectedResponse):
        list_memos.sync(client=answering(200, json={"status": "ok"}))
    with pytest.raises(errors.UnexpectedResponse):
        delete_memo.sync("a", client=answering(200, text="OK"))
    with pytest.raises(errors.UnexpectedResponse):
        export_memos.sync("a", client=answering(200, html="<html>"))


def test_a_redirect_is_reported_and_not_followed():
    error = failure(answering(301, headers={"Location": "https://new.test/api/v1/memos/a"}))
    assert "redirect to https://new.test," in str(error)


@pytest.mark.parametrize(
    ("cause", "sent"),
    [
        (httpx.ConnectError, False),
        (httpx.ConnectTimeout, False),
        (httpx.PoolTimeout, False),
        (httpx.ProxyError, False),
        (httpx.ReadTimeout, True),
        (httpx.WriteError, True),
        (httpx.RemoteProtocolError, True),
    ],
)
async def test_a_network_error_says_whether_the_request_may_have_arrived(cause, sent):
    def handler(request):
        raise cause("")

    with pytest.raises(errors.NetworkError, match=cause.__name__) as caught:
        await get_memo.asyncio("a", client=served_by(handler))
    for error in (caught.value, failure(served_by(handler))):
        assert (error.sent, type(error.__cause__)) == (sent, cause)


def test_a_closed_port_is_a_request_never_sent():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with connect(f"http://127.0.0.1:{reserved.getsockname()[1]}", TOKEN, timeout=2) as client:
            assert failure(client).sent is False


async def test_a_download_that_breaks_off_is_a_network_error():
    async def body():
        yield b"half"
        raise httpx.ReadError("reset")

    with pytest.raises(errors.NetworkError, match="broke off"):
        async with answering(200, content=body()).astream("GET", "/file/attachments/a/f") as response:
            await response.aread()


def test_a_refused_head_request_needs_no_body():
    with pytest.raises(errors.PermissionDenied):
        answering(403).request("HEAD", "/file/users/a/export")


def test_an_echoed_token_is_blanked():
    error = failure(answering(401, json={"code": 16, "message": f"bad token {TOKEN}"}))
    assert str(error) == "bad token [token]"


def test_both_generations_have_the_same_classes():
    from memos_client.v0_31.errors import NotFound as old
    from memos_client.v26_11.errors import NotFound as new

    assert old is new is errors.NotFound
    assert v0_31.Client is v26_11.Client


def test_what_a_server_really_sends(memos, generation, client, operation):
    with pytest.raises(errors.NotFound):
        operation("memo.get_memo").sync("nosuchmemo", client=client)
    with pytest.raises(errors.NotFound):
        client.request("GET", "/file/attachments/nosuchfile/name")
    with pytest.raises(errors.InvalidArgument):
        operation("memo.list_memos").sync(client=client, filter_="no such field")
    with generation.connect(memos.url, "wrong") as stranger, pytest.raises(errors.Unauthenticated):
        operation("auth.get_current_user").sync(client=stranger)
