"""Connections: kept alive, secured as the settings say, and sent through the environment's proxy."""

import ssl
from functools import cached_property, lru_cache
from pathlib import Path
from urllib.request import getproxies, proxy_bypass

import httpx

from memos_mcp.api.failures import cause_of, origin
from memos_mcp.errors import SetupError

LIMITS = httpx.Limits(max_connections=100, max_keepalive_connections=32, keepalive_expiry=30)


class Pool(httpx.AsyncBaseTransport):
    """Shared by every client. httpx ignores proxy variables once it is given a transport, so we read them."""

    def __init__(self, *, ca_file: Path | None, client_cert: Path | None = None) -> None:
        self._ca_file = ca_file
        self._client_cert = client_cert
        self._proxy_for = lru_cache(maxsize=64)(_proxy_for)
        self._routes: dict[tuple[str, str | None], httpx.AsyncHTTPTransport] = {}

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        scheme = request.url.scheme
        proxy = self._proxy_for(scheme, request.url.netloc.decode("ascii"))
        if (scheme, proxy) not in self._routes:
            self._routes[scheme, proxy] = self._open(scheme, proxy)
        try:
            return await self._routes[scheme, proxy].handle_async_request(request)
        except ssl.SSLError as error:
            # TLS 1.3 refuses a client certificate after the handshake, where httpx does not expect it.
            raise httpx.ReadError(str(error)) from error
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            if proxy is None or cause_of(error, ssl.SSLError):
                raise
            raise httpx.ProxyError(f"cannot reach {origin(httpx.URL(proxy))}") from error

    async def aclose(self) -> None:
        while self._routes:
            await self._routes.popitem()[1].aclose()

    def _open(self, scheme: str, proxy: str | None) -> httpx.AsyncHTTPTransport:
        # Loading the trusted roots takes 30 ms, which plain http can do without.
        context = self._tls if scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        try:
            via = None
            if proxy is not None:
                via = httpx.Proxy(proxy, ssl_context=self._trust() if proxy.startswith("https:") else None)
            return httpx.AsyncHTTPTransport(verify=context, proxy=via, limits=LIMITS)
        except (ValueError, httpx.InvalidURL):
            # The cause would quote the address, password and all.
            raise SetupError(
                f"The proxy in {scheme.upper()}_PROXY or ALL_PROXY is not an http, https or socks5 address."
            ) from None

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        context = self._trust()
        if self._client_cert is not None:
            try:
                # Without a password, OpenSSL would ask for one on the terminal.
                context.load_cert_chain(self._client_cert, password="")
            except OSError as error:
                raise SetupError(
                    f"Cannot use {self._client_cert} as --client-cert (MEMOS_CLIENT_CERT): it must be a "
                    "readable PEM file that holds the certificate and its unencrypted key."
                ) from error
        return context

    def _trust(self) -> ssl.SSLContext:
        try:
            context = httpx.create_ssl_context()
        except OSError as error:
            raise SetupError("Cannot read the certificates that SSL_CERT_FILE names.") from error
        if self._ca_file is not None:
            try:
                context.load_verify_locations(self._ca_file)
            except OSError as error:
                raise SetupError(
                    f"Cannot use {self._ca_file} as --ca-file (MEMOS_CA_FILE): it must be a readable "
                    "PEM file of certificates."
                ) from error
        return context


def _proxy_for(scheme: str, host: str) -> str | None:
    proxies = getproxies()
    proxy = proxies.get(scheme) or proxies.get("all")
    if not proxy or proxy_bypass(host):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"
