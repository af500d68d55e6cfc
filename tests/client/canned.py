import httpx

from memos_client.client import connect

TOKEN = "memos_pat_s3cr3tT0k3n"


def served_by(handler):
    return connect("https://memos.test", TOKEN, transport=httpx.MockTransport(handler))


def answering(status, **content):
    return served_by(lambda request: httpx.Response(status, **content))
