"""An instance's address, and paths below it that an id cannot escape from."""

import re
from urllib.parse import quote, urlsplit

from .errors import InvalidId, InvalidInput


def base_url(url: str) -> str:
    """The root of an instance, from its address as people paste it.

    A trailing `/`, `/api` or `/api/v1`, a query and a fragment are dropped; any other sub-path is kept.
    """
    # No message repeats the input: it may be a token given in the wrong place.
    example = "such as https://memos.example.com or http://localhost:5230"
    try:
        parts = urlsplit(url.strip())
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        raise InvalidInput(f"The Memos URL has a malformed host or port. Give one {example}.") from None
    if not usable:
        raise InvalidInput(f"The Memos URL needs http:// or https:// and a host, {example}.")
    if "@" in parts.netloc:
        raise InvalidInput("The Memos URL holds a user name or password. Remove it and give a token instead.")
    if not re.fullmatch(r"[\w.:\[\]-]+", parts.netloc):
        raise InvalidInput(f"The Memos URL's host has a space or a stray sign. Give one {example}.")
    path = re.sub(r"/api(/v1)?$", "", parts.path.rstrip("/"), flags=re.IGNORECASE).rstrip("/")
    return f"{parts.scheme}://{parts.netloc.lower()}{path}"


def route(template: str, *ids: str) -> str:
    """Fill each `{placeholder}` of a path with the next id, given bare (`abc`) or as a name (`memos/abc`)."""
    *leads, tail = re.split(r"\{[^}]*\}", template)
    path = ""
    for lead, value in zip(leads, ids, strict=True):
        path += lead
        path += _bare_id(value, under=path)
    return quote(path + tail, safe="/:")


def _bare_id(value: object, *, under: str) -> str:
    collection = under.split("/")[-2]
    if isinstance(value, str):
        parent, slash, bare = value.strip().rpartition("/")
        # Memos decodes a path before routing it, so quoting would not keep `/` or `:verb` inside the id.
        well_formed = re.fullmatch(r"[\w.@+-]{1,255}", bare) and bare.strip(".")
        if well_formed and (not slash or under.endswith(f"/{parent}/")):
            return bare
    shown = "That" if collection == "shares" else f"{value!r:.80}"  # a share's id is its secret
    raise InvalidId(f"{shown} is not an id in {collection}. Give it as `ID` or `{collection}/ID`.")
