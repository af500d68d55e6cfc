"""`MemosApi` as far as the generations agree: `Reads`, and here the writes."""

import gc
from abc import abstractmethod
from base64 import b64encode
from collections.abc import Awaitable
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

from attrs import evolve

from memos_client.types import UNSET
from memos_mcp.api import convert, transports
from memos_mcp.api.models import Attachment, Memo, NewMemo, Patch, Share, Upload
from memos_mcp.api.reads import Reads, W
from memos_mcp.api.uploads import PIECE_BYTES, insist, pieces
from memos_mcp.errors import OutcomeUnknown, Refused
from memos_mcp.text.quoting import quote

T = TypeVar("T")

# Where a key of `Patch` is not its own path in the update mask.
_MASK_PATHS = {"archived": "state", "links": "relations"}


class Adapter(Reads[W]):
    rechecking = staticmethod(transports.rechecking)

    @abstractmethod
    async def _create_comment(self, parent: str, comment: str, body: Any) -> Memo:
        """`body` is the generation's own `Memo`."""

    async def _write(self, request: Awaitable[T], about: str | None = None) -> T:
        self._memory.stats.drop(self.account.username)
        try:
            return await self._connection.write(request, about)
        finally:
            self._memory.stats.drop(self.account.username)

    async def create_memo(self, memo: NewMemo) -> Memo:
        self._check_placement(memo.visibility, memo.space)
        wire, place = self.wire, memo.location
        body = wire.Memo(
            content=memo.content,
            visibility=wire.MemoVisibility(memo.visibility.upper()),
            space=f"spaces/{memo.space}" if memo.space else UNSET,
            attachments=[wire.Attachment(name=f"attachments/{each}") for each in memo.attachments] or UNSET,
            create_time=memo.create_time or UNSET,
            update_time=memo.update_time or UNSET,
        )
        if place:
            body.location = wire.Location(
                placeholder=place.placeholder, latitude=place.latitude, longitude=place.longitude
            )
        if memo.parent:
            comment = await self._write(
                self._create_comment(memo.parent, memo.id, body), f"memo {memo.parent}"
            )
            return evolve(comment, parent=memo.parent)
        request = self.wire.create_memo(client=self._client, body=body, memo_id=memo.id)
        return convert.memo(await self._write(request, f"memo {memo.id}"))

    async def update_memo(self, memo: str, patch: Patch) -> Memo:
        if not patch:
            # Without a mask, Memos would make one up from the body.
            return await self.get_memo(memo)
        self._check_placement(patch.get("visibility"), patch.get("space"))
        wire = self.wire
        body = wire.Memo(
            content=patch.get("content", UNSET),
            pinned=patch.get("pinned", UNSET),
            space=f"spaces/{space}" if (space := patch.get("space")) else UNSET,
            create_time=patch.get("create_time", UNSET),
            update_time=patch.get("update_time") or UNSET,
        )
        if "visibility" in patch:
            body.visibility = wire.MemoVisibility(patch["visibility"].upper())
        if "archived" in patch:
            body.state = wire.MemoState.ARCHIVED if patch["archived"] else wire.MemoState.NORMAL
        if "links" in patch:
            body.relations = [
                wire.MemoRelation(
                    related_memo=wire.MemoRef(name=f"memos/{target}"),
                    type_=wire.MemoRelationType.REFERENCE,
                )
                for target in patch["links"]
            ]
        mask = ",".join(_MASK_PATHS.get(key, key) for key in patch)
        request = self.wire.update_memo(memo, client=self._client, body=body, update_mask=mask)
        about = f"memo {memo}" + (" or one that it is to link to" if patch.get("links") else "")
        return convert.memo(await self._write(request, about))

    def _check_placement(self, visibility: str | None, space: str | None) -> None:
        """Memos would drop a Space that it cannot keep, and make an unknown visibility private."""
        self._need(self.release.spaces or not (space or visibility == "space"), "Spaces")
        if visibility is not None and visibility not in ("private", "protected", "public", "space"):
            raise Refused(
                f"We cannot write the visibility {quote(visibility)}. Choose private, protected or public."
            )

    async def delete_memo(self, memo: str) -> None:
        await self._write(self.wire.delete_memo(memo, client=self._client), f"memo {memo}")

    async def create_share(self, memo: str, expire_time: datetime | None) -> Share:
        body = self.wire.MemoShare(expire_time=expire_time or UNSET)
        request = self.wire.create_memo_share(memo, client=self._client, body=body)
        return convert.share(await self._write(request, f"memo {memo}"))

    async def delete_share(self, memo: str, token: str) -> None:
        request = self.wire.delete_memo_share(memo, token, client=self._client)
        await self._write(request, f"share link of memo {memo}")

    async def upload(self, attachment: str, upload: Upload, *, memo: str | None) -> Attachment:
        wire, clock = self.wire, self._connection.clock
        send = partial(self.wire.upload_attachment, client=self._client)
        about = f"memo {memo}" if memo else None
        file = wire.Attachment(
            filename=upload.filename, type_=upload.type, memo=f"memos/{memo}" if memo else UNSET
        )
        # The first step carries no bytes: its answer says how many Memos takes at once, or that it will not.
        step = wire.UploadAttachmentRequest(
            spec=wire.UploadAttachmentSpec(
                attachment=file, attachment_id=attachment, total_size=str(upload.size)
            ),
            write_offset="0",
        )
        started = reply = await insist(lambda: self._write(send(body=step), about), clock)
        for offset, piece in pieces(upload, min(started.max_chunk_size or PIECE_BYTES, PIECE_BYTES)):
            step = wire.UploadAttachmentRequest(
                upload_id=started.upload_id,
                write_offset=str(offset),
                data=b64encode(piece).decode(),
                finish_write=offset + len(piece) == upload.size,
            )
            reply = await insist(lambda: self._write(send(body=step), about), clock)  # noqa: B023 (awaited at once)
            # httpx leaves each request in a reference cycle, so the sent pieces would pile up.
            gc.collect(1)
        if not reply.attachment:
            raise OutcomeUnknown("Memos took the whole file, but did not confirm that it is stored.")
        return convert.attachment(reply.attachment, memo=memo)

    async def delete_attachment(self, attachment: str) -> None:
        request = self.wire.delete_attachment(attachment, client=self._client)
        await self._write(request, f"attachment {attachment}")
