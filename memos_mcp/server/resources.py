"""MCP resources: the guide, and memos by id."""

from collections.abc import Iterator
from contextlib import contextmanager

import mcp_types as types
from mcp.shared.exceptions import MCPError

from memos_client.errors import NotFound
from memos_mcp.errors import Refused
from memos_mcp.server import guide
from memos_mcp.server.runner import explain
from memos_mcp.tasks.toolkit import Caller, Toolkit
from memos_mcp.text.cel import created_by
from memos_mcp.text.markdown import title
from memos_mcp.text.quoting import quote
from memos_mcp.text.refs import memo_id

LISTED = 50
_GUIDE = "memos://guide"
_MEMO = "memos://memos/"
_MARKDOWN = "text/markdown"


def templates() -> types.ListResourceTemplatesResult:
    memo = types.ResourceTemplate(
        uri_template=_MEMO + "{id}", name="memo", description="A memo's exact text", mime_type=_MARKDOWN
    )
    return types.ListResourceTemplatesResult(resource_templates=[memo])


async def listing(toolkit: Toolkit, caller: Caller) -> types.ListResourcesResult:
    with _as_protocol_error(caller, "memos://memos"):
        api = await toolkit.connect(caller)
        page = await api.list_memos(created_by(api.account.username), order="updated", size=LISTED)
    how_to = types.Resource(
        uri=_GUIDE, name="guide", description="How to keep notes, tasks and wiki pages", mime_type=_MARKDOWN
    )
    memos = [
        types.Resource(uri=_MEMO + memo.id, name=memo.id, title=title(memo.content)[:80], mime_type=_MARKDOWN)
        for memo in page.items
    ]
    return types.ListResourcesResult(resources=[how_to, *memos])


async def read(toolkit: Toolkit, caller: Caller, uri: str) -> types.ReadResourceResult:
    with _as_protocol_error(caller, uri):
        if uri == _GUIDE:
            text = guide.text()
        elif uri.startswith(_MEMO):
            text = (await (await toolkit.connect(caller)).get_memo(memo_id(uri))).content
        else:
            raise Refused(f"No resource is at {quote(uri)}. There are {_GUIDE} and {_MEMO}<id>.")
    return types.ReadResourceResult(
        contents=[types.TextResourceContents(uri=uri, text=text, mime_type=_MARKDOWN)]
    )


@contextmanager
def _as_protocol_error(caller: Caller, uri: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        code = types.INVALID_PARAMS if isinstance(error, Refused | NotFound) else types.INTERNAL_ERROR
        raise MCPError(code=code, message=explain(error, caller), data={"uri": uri}) from None
