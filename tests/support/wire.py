"""The wire between the product and Memos: it records, checks and, when told to, fails."""

import inspect
import itertools
import threading
from collections.abc import Callable

import anyio.lowlevel
import httpx
import respx
from attrs import define

from .instances import is_loopback
from .spec import spec_of


def _raises(kind, message):
    def fail(request):
        raise kind(message, request=request)

    return fail


def _status(status, code, message, **headers):
    body = {"code": code, "message": message, "details": []}
    return lambda request: httpx.Response(status, json=body, headers=headers)


def _page(status, title):
    return lambda request: httpx.Response(status, html=f"<!doctype html><html><h1>{title}</h1></html>")


# Each kind: whether Memos carries the request out first, and what the product then gets.
FAULTS = {
    "drop_before": (False, _raises(httpx.ConnectError, "All connection attempts failed")),
    "drop_after": (
        True,
        _raises(httpx.RemoteProtocolError, "Server disconnected without sending a response."),
    ),
    "timeout_before": (False, _raises(httpx.ReadTimeout, "")),
    "timeout_after": (True, _raises(httpx.ReadTimeout, "")),
    "500_before": (False, _status(500, 13, "database is locked")),
    "500_after": (True, _status(500, 13, "failed to clean up")),
    "429_retry_after": (False, _status(429, 8, "too many requests", **{"Retry-After": "2"})),
    "429": (False, _status(429, 8, "resource exhausted")),
    "html_200": (False, _page(200, "Sign in")),
    "html_502": (False, _page(502, "502 Bad Gateway")),
    "html_502_after": (True, _page(502, "502 Bad Gateway")),
}


def is_write(request):
    return request.method not in ("GET", "HEAD")


@define
class Trigger:
    """A fault or a hook, and the requests that set it off. `fired` counts how often they did."""

    action: object
    when: Callable
    at: int
    times: int | None
    seen: int = 0
    fired: int = 0

    def __attrs_post_init__(self):
        assert self.at >= 1, "`at` counts from 1"

    def due(self, request):
        if self.fired == self.times or not self.when(request):
            return False
        self.seen += 1
        self.fired += self.seen >= self.at
        return self.seen >= self.at

    def cancel(self):
        self.times = self.fired


class Wire(respx.MockRouter):
    """A respx router that hands the instance's requests to it, and lets other loopback ports through."""

    def __init__(self, instance):
        super().__init__(assert_all_called=False)
        self.instance = instance
        self.requests, self.violations, self.faults, self.hooks = [], [], [], []
        self._home = httpx.URL(instance.url)
        self._lock = threading.Lock()
        self.route().mock(side_effect=lambda request: request if is_loopback(request.url.host) else None)

    def exchange(self, request, *, by_product):
        response = self.instance.send(request, metered=by_product)
        spec, base = spec_of(self.instance.release), self._home.path.rstrip("/")
        self.violations += spec.problems(request, response, base=base, check_request=by_product)
        return response

    def _is_ours(self, request):
        return (request.url.scheme, request.url.netloc) == (self._home.scheme, self._home.netloc)

    def _arrive(self, request):
        with self._lock:
            self.requests.append(request)
            hooks = [hook.action for hook in self.hooks if hook.due(request)]
            faults = [fault.action for fault in self.faults if fault.due(request)]
        return hooks, next(itertools.chain(faults, [(True, None)]))

    def _answer(self, request, reaches_memos, reply):
        response = self.exchange(request, by_product=True) if reaches_memos else None
        return reply(request) if reply else response

    def carry(self, request):
        """Take one of the product's requests to Memos, through the hooks and faults."""
        hooks, fault = self._arrive(request)
        for hook in hooks:
            hook(request)
        return self._answer(request, *fault)

    def handler(self, request):
        return self.carry(request) if self._is_ours(request) else super().handler(request)

    async def async_handler(self, request):
        if not self._is_ours(request):
            return await super().async_handler(request)
        # Other tasks run on the way out and on the way back, so that races do happen.
        await anyio.lowlevel.checkpoint()
        hooks, fault = self._arrive(request)
        for hook in hooks:
            if inspect.isawaitable(pending := hook(request)):
                await pending
        response = self._answer(request, *fault)
        await anyio.lowlevel.checkpoint()
        return response
