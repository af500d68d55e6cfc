"""Memos 26.11.2 and later, where a comment is a memo with a parent and limits are a user's quotas."""

import json
from collections.abc import AsyncIterator

from attrs import evolve

from memos_client.urls import route
from memos_client.v26_11 import Client, apaginate, ascan_memos, models
from memos_client.v26_11.api.attachment import (
    delete_attachment,
    get_attachment,
    list_attachments,
    upload_attachment,
)
from memos_client.v26_11.api.auth import get_current_user
from memos_client.v26_11.api.instance import get_instance_setting
from memos_client.v26_11.api.memo import (
    create_memo,
    create_memo_share,
    delete_memo,
    delete_memo_share,
    get_memo,
    list_memo_shares,
    list_memos,
    update_memo,
)
from memos_client.v26_11.api.space import list_spaces
from memos_client.v26_11.api.user import get_user_setting, get_user_stats, get_user_usage, list_memo_views
from memos_mcp.api import convert
from memos_mcp.api.adapter import Adapter
from memos_mcp.api.models import Attachment, Limits, Memo, Page, Stats
from memos_mcp.errors import Unsupported

NO_COMMENTS = "parent == null"


class Wire:
    """This generation's side of what `Reads` and `Adapter` share."""

    Attachment = models.Attachment
    ListMemosState = models.ListMemosState
    Location = models.Location
    Memo = models.Memo
    MemoRelation = models.MemoRelation
    MemoRelationType = models.MemoRelationType
    MemoShare = models.MemoShare
    MemoState = models.MemoState
    MemoVisibility = models.MemoVisibility
    UploadAttachmentRequest = models.UploadAttachmentRequest
    UploadAttachmentSpec = models.UploadAttachmentSpec
    MemoRef = models.MemoRelationMemoRef

    delete_attachment = staticmethod(delete_attachment.asyncio)
    get_attachment = staticmethod(get_attachment.asyncio)
    list_attachments = staticmethod(list_attachments.asyncio)
    upload_attachment = staticmethod(upload_attachment.asyncio)
    get_current_user = staticmethod(get_current_user.asyncio)
    get_instance_setting = staticmethod(get_instance_setting.asyncio)
    create_memo = staticmethod(create_memo.asyncio)
    create_memo_share = staticmethod(create_memo_share.asyncio)
    delete_memo = staticmethod(delete_memo.asyncio)
    delete_memo_share = staticmethod(delete_memo_share.asyncio)
    get_memo = staticmethod(get_memo.asyncio)
    list_memo_shares = staticmethod(list_memo_shares.asyncio)
    list_memos = staticmethod(list_memos.asyncio)
    update_memo = staticmethod(update_memo.asyncio)
    get_user_setting = staticmethod(get_user_setting.asyncio)
    list_memo_views = staticmethod(list_memo_views.asyncio)
    ascan_memos = staticmethod(ascan_memos)

    @staticmethod
    def list_spaces(*, client: Client) -> AsyncIterator[models.Space]:
        return apaginate(list_spaces, client=client)


class Api(Adapter[Wire]):
    wire = Wire()

    def _without_comments(self, filter: str) -> str:
        return _narrowed(filter, NO_COMMENTS)

    async def _limits(self) -> Limits:
        limits = (await get_user_usage.asyncio(self.account.username, client=self._client)).limits
        if not limits:
            return Limits(content=None, upload=None)
        return Limits(
            content=int(limits.memo_content_bytes or 0) or None, upload=int(limits.upload_bytes or 0) or None
        )

    async def _stats(self) -> Stats:
        reply = await get_user_stats.asyncio(self.account.username, client=self._client, filter_=NO_COMMENTS)
        return convert.stats(reply, reply.tag_counts)

    async def _comments(self, memo: str, *, archived: bool) -> list[Memo]:
        states = [models.ListMemosState.NORMAL] + [models.ListMemosState.ARCHIVED] * archived
        under = _equals("parent", f"memos/{memo}")
        return [
            convert.memo(each)
            for state in states
            async for each in ascan_memos(client=self._client, filter_=under, state=state)
        ]

    async def _create_comment(self, parent: str, comment: str, body: models.Memo) -> Memo:
        body = evolve(body, parent=f"memos/{parent}")
        return convert.memo(await create_memo.asyncio(client=self._client, body=body, memo_id=comment))

    def _export_path(self) -> str:
        if not self.account.admin:
            raise Unsupported(
                f"Memos {self.release.version} gives its ZIP to admins only. Export as Markdown instead."
            )
        return route("/file/users/{user}/export", self.account.username)

    async def list_attachments(self, filter: str, *, size: int, token: str | None = None) -> Page[Attachment]:
        mine = _narrowed(filter, _equals("creator", f"users/{self.account.username}"))
        return await super().list_attachments(mine, size=size, token=token)


def _equals(field: str, name: str) -> str:
    return f"{field} == {json.dumps(name, ensure_ascii=False)}"


def _narrowed(filter: str, clause: str) -> str:
    if not filter.strip():
        return clause
    # A comment in the filter runs to the end of its line, and would swallow the clause.
    return f"({filter}\n) && {clause}" if "//" in filter else f"({filter}) && {clause}"
