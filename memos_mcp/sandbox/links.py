"""What a memo is tied to: its files, the images that show them, and its references."""

from urllib.parse import urlsplit

from . import access
from .markdown import read
from .store import File, Json, Memo
from .wire import Call, Code, Refusal, bare_id

FILE_ROUTE = "/file/attachments/"


class BrokenOff(Refusal):
    """0.30 fails part-way through a write, with a 500 that carries no code."""

    def __init__(self, message: str) -> None:
        super().__init__(Code.INTERNAL, message)


def wanted_files(call: Call, memo: Memo, items: list[Json]) -> list[File]:
    files = [access.any_file(call, bare_id(item.get("name", ""), "attachments")) for item in items]
    for file in files:
        if file.memo is not memo:
            access.require_owner(call, file.creator)
            if file.memo and not call.store.v0_30:
                raise Refusal(Code.PRECONDITION, "attachment is already bound to another memo")
    return list(dict.fromkeys(files))


def set_files(call: Call, memo: Memo, files: list[File]) -> None:
    """Files that the list leaves out are deleted for good."""
    for file in [file for file in memo.files if file not in files]:
        call.store.delete_file(file)
    for position, file in enumerate(files):
        file.move_to(memo)
        file.updated = call.store.now() + len(files) - 1 - position


def shown_files(call: Call, content: str) -> set[str]:
    """The ids of the files that the text shows as images."""
    if call.store.v0_30 or FILE_ROUTE not in content:
        return set()
    reading, ids = read(content, False), set()
    if FILE_ROUTE in reading.html:
        raise Refusal(Code.INVALID, "attachment images must use Markdown image syntax")
    for source in reading.images:
        url = urlsplit(source)
        if not url.path.startswith(FILE_ROUTE):
            continue
        if url.netloc and call.store.settings.public and url.netloc != urlsplit(call.store.url).netloc:
            continue
        segments = url.path.removeprefix(FILE_ROUTE).split("/")
        unplaceable = url.netloc and not call.store.settings.public
        if unplaceable or set(source) & set("?#%") or len(segments) > 2 or not all(segments):
            raise Refusal(Code.INVALID, "invalid attachment image URL")
        ids.add(segments[0])
    return ids


def check_images(call: Call, content: str, files: list[File]) -> None:
    images = {file.id for file in files if file.type.startswith("image/")}
    if missing := shown_files(call, content) - images:
        raise Refusal(Code.PRECONDITION, f"attachment {min(missing)} is not an image attached to the memo")


def wanted_references(call: Call, items: list[Json]) -> list[Memo]:
    targets = []
    for item in items:
        if item.get("type") != "REFERENCE":
            raise Refusal(Code.INVALID, "only REFERENCE relations can be set")
        targets.append(access.readable_memo(call, _target_id(item)))
    return targets


def set_references_as_0_30(call: Call, memo: Memo, items: list[Json]) -> None:
    """The old references go first, and a missing target stops the rest."""
    memo.refer_to([])
    for item in items:
        if item.get("type") != "COMMENT":
            if not (target := call.store.memos.get(_target_id(item))):
                raise BrokenOff("Internal Server Error")
            memo.refer_to([*memo.references, target])


def _target_id(item: Json) -> str:
    return bare_id(item.get("relatedMemo", {}).get("name", ""), "memos")
