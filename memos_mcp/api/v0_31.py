"""Memos 0.31, and by the release's abilities 0.30 and the source builds between them."""

from collections.abc import AsyncIterator
from contextlib import suppress

from attrs import evolve

from memos_client.errors import NotFound, PermissionDenied
from memos_client.responses import json_object, parse
from memos_client.types import UNSET
from memos_client.urls import route
from memos_client.v0_31 import Client, apaginate, ascan_memos, models
from memos_client.v0_31.api.attachment import (
    create_attachment,
    delete_attachment,
    get_attachment,
    list_attachments,
    upload_attachment,
)
from memos_client.v0_31.api.auth import get_current_user
from memos_client.v0_31.api.instance import get_instance_setting
from memos_client.v0_31.api.memo import (
    create_memo,
    create_memo_comment,
    create_memo_share,
    delete_memo,
    delete_memo_share,
    get_memo,
    list_memo_comments,
    list_memo_shares,
    list_memos,
    update_memo,
)
from memos_client.v0_31.api.space import list_spaces
from memos_client.v0_31.api.user import export_memos, get_user_setting, get_user_stats, list_memo_views
from memos_mcp.api import convert
from memos_mcp.api.adapter import Adapter
from memos_mcp.api.models import Attachment, Limits, Memo, NewMemo, Page, Stats, Upload, View
from memos_mcp.api.reads import MAX_PAGE, collect
from memos_mcp.api.uploads import JsonBody

# What Memos applies when its setting is zero.
DEFAULT_CONTENT_BYTES = 8192
DEFAULT_UPLOAD_MIB = 30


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
    MemoRef = models.MemoRelationMemo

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
        return filter

    async def _limits(self) -> Limits:
        setting = get_instance_setting.asyncio
        related = (await setting("MEMO_RELATED", client=self._client)).memo_related_setting
        upload = None
        if self.account.admin:
            storage = (await setting("STORAGE", client=self._client)).storage_setting
            upload = (int((storage and storage.upload_size_limit_mb) or 0) or DEFAULT_UPLOAD_MIB) * 2**20
        return Limits(
            content=(related and related.content_length_limit) or DEFAULT_CONTENT_BYTES, upload=upload
        )

    async def _stats(self) -> Stats:
        reply = await get_user_stats.asyncio(self.account.username, client=self._client)
        return convert.stats(reply, reply.tag_count)

    async def _comments(self, memo: str, *, archived: bool) -> list[Memo]:
        found = await collect(apaginate(list_memo_comments, memo, client=self._client, page_size=MAX_PAGE))
        if archived and self.release.deletes_comments != "none":
            # Source builds leave archived comments out of the list, and yet delete them with their memo.
            listed = {each.name for each in found}
            for name in convert.comment_names(await get_memo.asyncio(memo, client=self._client)):
                if name not in listed:
                    # Another user's archived comment reads as missing.
                    with suppress(NotFound, PermissionDenied):
                        found.append(await get_memo.asyncio(name, client=self._client))
        return [evolve(convert.memo(each), parent=memo) for each in found]

    async def _create_comment(self, parent: str, comment: str, body: models.Memo) -> Memo:
        reply = await create_memo_comment.asyncio(parent, client=self._client, body=body, comment_id=comment)
        return convert.memo(reply)

    def _export_path(self) -> str:
        # The generated operation would hold the whole archive in memory.
        return route(export_memos.PATH, self.account.username)

    async def list_attachments(self, filter: str, *, size: int, token: str | None = None) -> Page[Attachment]:
        page = await super().list_attachments(filter, size=size, token=token)
        # A full page always has a token here, even the last.
        if (
            page.next_token
            and not (await super().list_attachments(filter, size=1, token=page.next_token)).items
        ):
            return Page(page.items, more=False)
        return page

    # Before 0.31

    async def list_views(self) -> list[View]:
        # Shortcuts were renamed to views along with the new Markdown rules.
        if not self.release.old_markdown:
            return await super().list_views()
        return await self._read(self._shortcuts())

    async def _shortcuts(self) -> list[View]:
        response = await self._client.arequest(
            "GET", route("/api/v1/users/{user}/shortcuts", self.account.username)
        )
        found = json_object(response).get("shortcuts") or ()
        return [convert.view(models.MemoView.from_dict(each)) for each in found]

    async def create_memo(self, memo: NewMemo) -> Memo:
        if self.release.old_markdown:
            # 0.30 refuses a missing file only after it has stored the memo.
            for attachment in memo.attachments:
                await self.get_attachment(attachment)
        return await super().create_memo(memo)

    async def upload(self, attachment: str, upload: Upload, *, memo: str | None) -> Attachment:
        # Chunked uploads came with Spaces.
        if self.release.spaces:
            return await super().upload(attachment, upload, memo=memo)
        return await self._write(
            self._upload_whole(attachment, upload, memo), f"memo {memo}" if memo else None
        )

    async def _upload_whole(self, attachment: str, upload: Upload, memo: str | None) -> Attachment:
        file = models.Attachment(
            filename=upload.filename, type_=upload.type, memo=f"memos/{memo}" if memo else UNSET
        )
        body = JsonBody(file.to_dict(), upload)
        response = await self._client.arequest(
            "POST",
            create_attachment.PATH,
            params={"attachmentId": attachment},
            headers={"Content-Type": "application/json", "Content-Length": str(body.size)},
            content=body,
        )
        return convert.attachment(parse(response, models.Attachment), memo=memo)
