import io

from memos_mcp.api.models import Upload


def upload_of(data, *, size=None, name="data.bin"):
    size = len(data) if size is None else size
    return Upload(filename=name, type="application/octet-stream", size=size, open=lambda: io.BytesIO(data))


async def collect(items):
    return [item async for item in items]


async def drain(download):
    async with download as chunks:
        return b"".join(await collect(chunks))


def path_ends(ending):
    return lambda request: request.url.path.endswith(ending)
