"""TLS and proxies, on real sockets on loopback."""

import socket
import socketserver
import ssl
import threading
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from itertools import takewhile

import httpx
import pytest
import trustme

from memos_client.errors import MemosError, NetworkError
from memos_mcp.errors import Refused, SetupError
from memos_mcp.sandbox import Sandbox
from tests.api.support import collect
from tests.support.instances import free_port
from tests.support.loopback import serving


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture
def ca_file(authority, tmp_path):
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    return tmp_path / "ca.pem"


@pytest.fixture
def client_cert(authority, tmp_path):
    authority.issue_cert("alice@memos.test").private_key_and_cert_chain_pem.write_to_path(tmp_path / "me.pem")
    return tmp_path / "me.pem"


@pytest.fixture
def serve(authority):
    """Starts a sandbox and gives its URL. With `tls`, the name on its certificate."""
    with ExitStack() as stack:

        def start(*, tls=None, mutual=False, **certificate):
            context = None
            if tls:
                context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
                authority.issue_cert(tls, **certificate).configure_cert(context)
            if mutual:
                authority.configure_trust(context)
                context.verify_mode = ssl.CERT_REQUIRED
            sandbox = Sandbox("0.31")
            return stack.enter_context(serving(sandbox, origin=sandbox.url, tls=context))

        yield start


def _pipe(source, sink):
    with suppress(OSError):
        while data := source.recv(2**16):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


class _Tunnel(socketserver.StreamRequestHandler):
    """An HTTP proxy that reaches loopback only. It notes each connection's first request."""

    def handle(self):
        head = b"".join(takewhile(bytes.strip, self.rfile))
        self.server.heads.append(head.decode())
        method, target, _ = head.decode().split(maxsplit=2)
        port = httpx.URL(target if "://" in target else f"//{target}").port
        with socket.create_connection(("127.0.0.1", port)) as upstream:
            if method == "CONNECT":
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                upstream.sendall(head.replace(f"http://127.0.0.1:{port}".encode(), b"", 1) + b"\r\n")
            threading.Thread(target=_pipe, args=(upstream, self.connection), daemon=True).start()
            _pipe(self.connection, upstream)


@pytest.fixture
def tunnel():
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Tunnel) as server:
        server.daemon_threads, server.heads = True, []
        server.url = f"http://127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


async def test_a_private_authority_is_trusted_when_given_and_asked_for_when_not(
    gateway_to, serve, ca_file, clock
):
    url = serve(tls="127.0.0.1")
    assert (await gateway_to(url, ca_file=ca_file).detect()).spaces
    with pytest.raises(NetworkError, match=r"not trusted.*--ca-file"):
        await gateway_to(url).detect()
    assert clock.slept == []


@pytest.mark.parametrize(
    ("certificate", "words"),
    [
        ({"tls": "other.test"}, "for another name"),
        ({"tls": "127.0.0.1", "not_after": datetime(2020, 1, 1, tzinfo=UTC)}, "out of date"),
    ],
)
async def test_a_certificate_that_no_authority_can_mend(gateway_to, serve, ca_file, certificate, words):
    with pytest.raises(NetworkError, match=words):
        await gateway_to(serve(**certificate), ca_file=ca_file).detect()


async def test_the_client_certificate_is_for_memos_alone(gateway_to, serve, ca_file, client_cert):
    url = serve(tls="127.0.0.1", mutual=True)
    gateway = gateway_to(url, ca_file=ca_file, client_cert=client_cert)
    assert (await gateway.detect()).spaces
    with pytest.raises(NetworkError, match="--client-cert"):
        await gateway_to(url, ca_file=ca_file).detect()
    with pytest.raises(Refused):
        async with gateway.fetch(f"{url}/healthz"):
            pass
    async with gateway.fetch(serve(tls="127.0.0.1") + "/healthz") as file:
        assert await collect(file.chunks)


@pytest.mark.parametrize("setting", ["ca_file", "client_cert"])
@pytest.mark.parametrize("content", [None, "not a certificate"])
async def test_an_unusable_certificate_file_is_named(gateway_to, serve, tmp_path, setting, content):
    path = tmp_path / "bad.pem"
    if content:
        path.write_text(content, "ascii")
    with pytest.raises(SetupError, match=f"bad.pem as --{setting.replace('_', '-')}"):
        await gateway_to(serve(tls="127.0.0.1"), **{setting: path}).detect()
    # Plain http builds no TLS context at all.
    assert (await gateway_to(serve(), **{setting: path}).detect()).spaces


async def test_the_wrong_scheme(gateway_to, serve):
    with pytest.raises(NetworkError, match=r"does not speak TLS.* with http://"):
        await gateway_to(serve().replace("http:", "https:")).detect()
    with pytest.raises(MemosError, match=r"speaks TLS.* with https://"):
        await gateway_to(serve(tls="127.0.0.1").replace("https:", "http:")).detect()


async def test_the_wrong_port(gateway_to):
    port = free_port()
    with pytest.raises(NetworkError, match=f"Cannot connect to http://127.0.0.1:{port}.*port in --url"):
        await gateway_to(f"http://127.0.0.1:{port}").detect()


async def test_a_server_that_never_answers(gateway_to):
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(NetworkError, match="in time"):
        await gateway_to(f"http://127.0.0.1:{silent.getsockname()[1]}", timeout_ms=50).detect()


async def test_a_name_that_does_not_resolve(gateway_to, clock):
    def fail(request):
        raise httpx.ConnectError("no such host") from socket.gaierror(socket.EAI_NONAME, "no such host")

    with pytest.raises(NetworkError, match=r"memso\.test was not found \(DNS\).*--url"):
        await gateway_to("https://memso.test", transport=httpx.MockTransport(fail)).detect()
    assert clock.slept == []


@pytest.mark.parametrize("variable", ["HTTPS_PROXY", "https_proxy", "ALL_PROXY"])
async def test_https_is_tunnelled(gateway_to, serve, ca_file, tunnel, monkeypatch, variable):
    monkeypatch.setenv(variable, tunnel.url)
    url = serve(tls="127.0.0.1")
    assert (await gateway_to(url, ca_file=ca_file, headers=(("X-Key", "secret"),)).detect()).spaces
    with pytest.raises(NetworkError, match="--ca-file"):
        await gateway_to(url).detect()
    assert len(tunnel.heads) == 2
    assert "secret" not in tunnel.heads[0]


async def test_http_goes_through_its_proxy(gateway_to, tunnel, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", tunnel.url.removeprefix("http://"))
    with serving(lambda request: httpx.Response(200, json={"version": "26.11.2"})) as url:
        await gateway_to(url).detect()
    assert tunnel.heads[0].startswith(f"GET {url}/api/instance/profile ")


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_a_dead_proxy_is_named_and_can_be_bypassed(gateway_to, serve, monkeypatch, scheme):
    url, port = serve(), free_port()
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:hunter2@127.0.0.1:{port}")
    with pytest.raises(NetworkError, match=f"{port}.*NO_PROXY") as caught:
        await gateway_to(url).detect()
    assert "hunter2" not in str(caught.value)
    monkeypatch.setenv("NO_PROXY", "example.test, 127.0.0.1")
    assert (await gateway_to(url).detect()).spaces


async def test_a_proxy_address_that_cannot_be_used(gateway_to, serve, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", "gopher://me:hunter2@127.0.0.1:1")
    with pytest.raises(SetupError, match="HTTP_PROXY") as caught:
        await gateway_to(serve()).detect()
    assert "hunter2" not in str(caught.value)
