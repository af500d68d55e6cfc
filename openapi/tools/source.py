"""Reads the document that `--spec` names: a file, a URL or a tag of upstream's repository."""

import os
import re
from pathlib import Path

import httpx

from .spec import CodegenError

TAG_URL = "https://raw.githubusercontent.com/usememos/memos/{tag}/proto/gen/openapi.yaml"
_TAG = re.compile(r"v?(?P<version>\d+(\.\d+)+(-[\w.]+)?)|main|[0-9a-f]{40}", re.IGNORECASE)


def read(source: str) -> bytes:
    source = source.strip()
    if source.lower().startswith(("http://", "https://")):
        return _download(source)
    if (tag := _TAG.fullmatch(source)) and not Path(source).is_file():
        if version := tag["version"]:
            # Upstream's tags lost their `v` with the calendar versions.
            source = f"v{version}" if version.startswith("0.") else version
        return _download(os.environ.get("CODEGEN_TAG_URL", TAG_URL).replace("{tag}", source))
    try:
        return Path(source).expanduser().read_bytes()
    except OSError as error:
        raise CodegenError(
            f"cannot read {source}: {error.strerror}. Give a file, a URL, or a tag such as 26.11.3."
        ) from error


def _download(url: str) -> bytes:
    advice = "Download the document yourself and pass the file."
    try:
        response = httpx.get(url, follow_redirects=True, timeout=30)
    except (httpx.RequestError, httpx.InvalidURL) as error:
        raise CodegenError(f"cannot fetch {url}: {str(error) or type(error).__name__}. {advice}") from error
    if not response.is_success:
        raise CodegenError(f"{url} answered HTTP {response.status_code}: is the tag or URL right? {advice}")
    return response.content
