"""Rate limits, which pass with time, and size limits and quotas, which do not."""

import math
from collections import defaultdict, deque

from .store import Json, Store
from .wire import Call, Code, Refusal

# Requests allowed, and the window in seconds.
BUDGETS = {
    "authenticated": (600, 60),
    "anonymous": (300, 60),
    "write_user": (120, 60),
    "upload_user": (120, 60),
    "archive_user": (10, 3600),
}


def _error_info(store: Store, reason: str, **metadata: object) -> Json:
    return {
        "@type": "type.googleapis.com/google.rpc.ErrorInfo",
        "reason": reason,
        "domain": "memos.api" if store.v26 else "memos.api.v1",
        "metadata": {key: str(value) for key, value in metadata.items()},
    }


class RateLimiter:
    def __init__(self) -> None:
        self._spent: defaultdict[tuple[str, object], deque[float]] = defaultdict(deque)

    def spend(self, call: Call, scope: str) -> None:
        limit, window = BUDGETS[scope]
        now, spent = call.store.clock(), self._spent[scope, call.caller]
        while spent and spent[0] <= now - window:
            spent.popleft()
        if len(spent) < limit:
            spent.append(now)
            return
        wait = max(1, math.ceil(spent[0] + window - now))
        facts = {"scope": scope, "retry_after_seconds": wait, "limit": limit, "window_seconds": window}
        details = [
            _error_info(call.store, "RATE_LIMITED", **facts, remaining=0),
            {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{wait}s"},
        ]
        headers = {
            "Retry-After": str(wait),
            "RateLimit": f'"{scope}";r=0;t={wait}',
            "RateLimit-Policy": f'"{scope}";q={limit};w={window}',
        }
        raise Refusal(Code.EXHAUSTED, "too many requests", details, headers)


def _quota(store: Store, metric: str, limit: int, usage: int) -> None:
    if usage > limit:
        detail = _error_info(store, "QUOTA_EXCEEDED", metric=metric, limit=limit, usage=usage)
        raise Refusal(Code.EXHAUSTED, f"{metric.lower().replace('_', ' ')} limit exceeded", [detail])


def check_content(store: Store, content: str) -> None:
    size, limit = len(content.encode()), store.settings.content_bytes
    if store.v26:
        _quota(store, "MEMO_CONTENT_BYTES", limit, size)
    elif size > limit:
        raise Refusal(Code.INVALID, f"content too long (max {limit} characters)")


def check_memo_count(call: Call) -> None:
    if call.store.v26 and (limit := call.store.settings.memo_quota):
        _quota(call.store, "MEMO_COUNT", limit, call.store.memo_count(call.user) + 1)


def check_upload(call: Call, size: int) -> None:
    store = call.store
    if store.v26:
        _quota(store, "UPLOAD_BYTES", store.upload_limit, size)
        if limit := store.settings.storage_quota:
            _quota(store, "STORAGE_BYTES", limit, store.stored_bytes(call.user) + size)
    elif size > store.upload_limit:
        raise Refusal(Code.INVALID if store.v0_30 else Code.EXHAUSTED, "file size exceeds the limit")
