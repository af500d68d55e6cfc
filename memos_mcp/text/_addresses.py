"""Bare web and e-mail addresses, as each release finds them. A `#` inside one is no tag."""

import re

from memos_mcp.text._paragraphs import Span

_MAILBOX = r"[a-zA-Z0-9.!#$%&'*+/=?^_`{|}~-]"
_HOST_PART = r"[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?"
EMAIL_0_30 = rf"{_MAILBOX}{{1,255}}+@{_HOST_PART}(?:\.{_HOST_PART})*"
START_0_31 = r"https?://|www\."
START_0_30 = (
    rf"{START_0_31}|ftp://|\b[a-zA-Z0-9](?={_MAILBOX}{{0,254}}+@)|(?<=_)[a-zA-Z0-9](?={_MAILBOX}{{0,254}}+@)"
)

_HOST_0_30 = r"[\w@:%.+~#=-]{1,256}\.[a-z]+"
_PATH_0_30 = r"""\w@:%+.~#!?&/=();,'">^{}\[\]`-"""
_URL_0_30 = re.compile(
    rf"(?:https?|ftp)://{_HOST_0_30}(?::\d+)?(?:[/#?][${_PATH_0_30}]*)?|www\.{_HOST_0_30}(?:[/#?][{_PATH_0_30}]*)?",
    re.ASCII,
)
_EMAIL_0_30 = re.compile(EMAIL_0_30)

_START_0_31 = re.compile(START_0_31)
_HOST_0_31 = re.compile(rf"(?:{START_0_31})([\w.-]{{1,255}})")
_DOMAIN_0_31 = re.compile(r"(?:[\w-]++\.)*?(?:[^\W_]|-)++\.(?:[^\W_]|-)")
_REST_0_31 = re.compile(r"(?:[^<\s]|[\x1c-\x1f\x85])*+")
_EMAIL_0_31 = re.compile(r"(?<![\w.+-])[\w.+-]++@(?>(?:[\w-]++\.)+[\w-]*[^\W_])(?![_-])", re.ASCII)
_ENTITY_AT_END = re.compile(r"&[a-zA-Z0-9]++;\Z")


def end_0_30(text: str, start: int) -> int | None:
    if url := _URL_0_30.match(text, start):
        return start + _trimmed_length(url[0])
    email = _EMAIL_0_30.match(text, start)
    if email and "." in email[0].partition("@")[2] and not text.startswith(("-", "_"), email.end()):
        return email.end()
    return None


def end_0_31(text: str, start: int) -> int | None:
    host = _HOST_0_31.match(text, start)
    rest = host and _DOMAIN_0_31.match(host[1]) and _REST_0_31.match(text, start)
    return start + _trimmed_length(rest[0]) if rest else None


def has_sound_host(text: str, start: int) -> bool:
    """Whether the last two parts of the host name are free of underscores."""
    host = _HOST_0_31.match(text, start)
    return bool(host and "_" not in "".join(host[1].split(".")[-2:]))


def without_addresses(text: str, source: str, *, at_top: bool) -> str:
    """Mask the addresses that 0.31 finds on a second look at `text`, which is `source` partly masked."""
    urls, position = [], 0
    while found := _START_0_31.search(text, position):
        start, position = found.span()
        stands_free = start == 0 or source[start - 1] in " \t\n\v\f\r*_~("
        follows_bom = at_top and start == 1 and source[0] == "\ufeff"
        if (stands_free or follows_bom) and has_sound_host(text, start) and (end := end_0_31(text, start)):
            urls.append((start, end))
            position = end
    text = masked(text, urls)
    return masked(text, [email.span() for email in _EMAIL_0_31.finditer(text)]) if "@" in text else text


def masked(text: str, spans: list[Span]) -> str:
    """The text with the spans overwritten by `<`, which ends both a tag and an address."""
    if not spans:
        return text
    signs = list(text)
    for start, end in spans:
        signs[start:end] = "<" * (end - start)
    return "".join(signs)


def _trimmed_length(url: str) -> int:
    """The length of an address without the punctuation that belongs to the sentence around it."""
    if url.endswith(")"):
        url = url[: len(url) - max(0, url.count(")") - url.count("("))]
    elif entity := _ENTITY_AT_END.search(url):
        url = url[: entity.start()]
    return len(url.rstrip("?!.,:*_~"))
