"""The sandbox itself: one handler that authenticates, throttles and routes."""

import json
import secrets
import threading
import time
from collections.abc import Callable
from datetime import datetime
from urllib.parse import unquote

import httpx

from . import accounts, attachments, downloads, listing, memos, sharing, spaces
from .limits import RateLimiter
from .links import BrokenOff
from .store import MIB, File, Json, Settings, Store, User, random_id
from .wire import Call, Code, Refusal, Route, camel_keys

# Each release, and the version that it reports.
RELEASES = {"0.30": "0.30.0", "0.31": "0.31.0", "26.11": "26.11.3"}
API_ROUTES = [
    route
    for module in (memos, listing, accounts, attachments, sharing, spaces, downloads)
    for route in module.route.found
]
# Real collections that no notes client needs. They answer 501, where a route that Memos lacks is 404.
UNSIMULATED = ("/ai:", "/auth/", "/identity-providers", "/instance/stats", "/users:", "/sse")
WEB_APP = "<!doctype html><html><head><title>Memos</title></head><body><div id='root'></div></body></html>"


class Sandbox:
    """A stateful stand-in for one Memos instance, traps included: `httpx.MockTransport(Sandbox())`.

    `url` is where it lives. Any host reaches it, but a sub-path in `url` must lead each request's path.
    `version` replaces the version it reports and nothing else. `settings` can be changed at any time.
    """

    def __init__(
        self,
        release: str = "0.31",
        *,
        clock: Callable[[], float] = time.time,
        rate_limits: bool = False,
        url: str = "https://memos.example",
        version: str | None = None,
        public: bool = True,
    ) -> None:
        self.url = url.rstrip("/")
        self.rate_limits = rate_limits
        self.settings = Settings(public=public)
        self._store = Store(release, version or RELEASES[release], self.url, clock, self.settings)
        self._base = httpx.URL(self.url).path.rstrip("/")
        self._limiter = RateLimiter()
        self._lock = threading.RLock()

    @property
    def release(self) -> str:
        return self._store.release

    def upgrade(self, release: str, *, version: str | None = None) -> None:
        """Restart as another release on the same data. Tokens survive; open uploads do not."""
        with self._lock:
            self._store.version = version or RELEASES[release]
            self._store.release = release
            self._store.uploads.clear()

    def add_user(self, name: str, admin: bool = False, *, token: str | None = None) -> str:
        """Returns a personal access token. For a name that exists, that is one more token."""
        with self._lock:
            store, token = self._store, token or "memos_pat_" + secrets.token_hex(16)
            store.tokens[token] = store.users.setdefault(
                name, User(next(store.rows), name, admin, store.now())
            )
            return token

    def revoke(self, token: str) -> None:
        with self._lock:
            del self._store.tokens[token]

    def add_memo(
        self, username: str, content: str, *, memo_id: str | None = None, created: datetime | None = None
    ) -> str:
        """Store a private memo without a request, which is much quicker in bulk. Returns its id."""
        with self._lock:
            memo = self._store.draft_memo(self._store.users[username], content, memo_id or random_id())
            if created:
                memo.created = memo.updated = int(created.timestamp())
            self._store.memos[memo.id] = memo
            return memo.id

    def add_external_file(self, memo_id: str, filename: str, media_type: str, link: str) -> str:
        """Attach a file that lives elsewhere, as with S3 storage; no request can. Returns its id."""
        with self._lock:
            store, now = self._store, self._store.now()
            memo = store.memos[memo_id]
            file = File(next(store.rows), random_id(), memo.creator, filename, media_type, b"", now, now)
            file.external_link = link
            file.move_to(memo)
            store.files[file.id] = file
            return file.id

    def __call__(self, request: httpx.Request, *, metered: bool = True) -> httpx.Response:
        """Answer one request. One that is not `metered` spends nothing of the rate limits."""
        request.read()
        path = request.url.raw_path.partition(b"?")[0].decode()
        path = path.removeprefix(self._base) if path.startswith(self._base + "/") else ""
        with self._lock:
            prefix = "/api" if self._store.v26 else "/api/v1"
            if self._store.v26 and path.startswith("/api/v1/"):
                return httpx.Response(410, json={"code": 12, "message": "the API has moved to /api"})
            if path.startswith(prefix + "/"):
                return self._serve(request, API_ROUTES, path.removeprefix(prefix), metered)
            if path.startswith("/file/"):
                return self._serve(request, downloads.file_route.found, path.removeprefix("/file"), metered)
        if path.startswith("/api/"):
            return httpx.Response(404, json={"message": "Not Found"})
        if path == "/healthz":
            return httpx.Response(200, text="Service ready.")
        return httpx.Response(200, html=WEB_APP)

    def _serve(self, request: httpx.Request, routes: list[Route], path: str, metered: bool) -> httpx.Response:
        store, gateway = self._store, routes is API_ROUTES
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        # A wrong token is not an error: it counts as no token.
        caller = store.tokens.get(token) if scheme.lower() == "bearer" else None
        try:
            route, arguments = self._find(routes, request.method, path)
            if not caller and (
                route.access == "user" or (route.access == "public" and not self.settings.public)
            ):
                return httpx.Response(401, text='{"code": 16, "message": "authentication required"}\n')
            query = camel_keys(request.url.params.multi_items())
            call = Call(store, request, caller, query, _body(request, path))
            if metered and self.rate_limits and not store.v0_30:
                if gateway:
                    self._limiter.spend(call, "authenticated" if caller else "anonymous")
                if route.budget and "uploadId" not in call.body:
                    self._limiter.spend(call, route.budget)
            reply = route.handler(call, *arguments)
        except Refusal as refusal:
            return refusal.response(bare=not gateway or isinstance(refusal, BrokenOff))
        return reply if isinstance(reply, httpx.Response) else httpx.Response(200, json=reply)

    def _find(self, routes: list[Route], method: str, path: str) -> tuple[Route, list[str]]:
        known = path.startswith(UNSIMULATED)
        for route in routes:
            if (not route.releases or self.release in route.releases) and (
                found := route.pattern.fullmatch(path)
            ):
                if route.method == method:
                    return route, [unquote(argument) for argument in found.groups()]
                known = True
        raise (
            Refusal(Code.UNIMPLEMENTED, "Not Implemented") if known else Refusal(Code.NOT_FOUND, "Not Found")
        )


def _body(request: httpx.Request, path: str) -> Json:
    if len(request.content) > {"/attachments": 256, "/attachments:upload": 4}.get(path, 16) * MIB:
        raise Refusal(Code.INVALID, "request body too large")
    try:
        body = json.loads(request.content or b"{}", object_pairs_hook=camel_keys)
        str(body.get("content")).encode()  # JSON can spell half a surrogate pair, which is not text
    except (ValueError, AttributeError):
        raise Refusal(Code.INVALID, "the body is not a JSON object in UTF-8") from None
    return dict(body)
