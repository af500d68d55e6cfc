"""Puts an httpx handler behind a real socket, for subprocesses and for TLS."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


class _Relay(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def _body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = bytearray()
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return bytes(body)

    def _relay(self):
        url = self.server.origin.copy_with(raw_path=self.path.encode())
        headers = [(key, value) for key, value in self.headers.items() if key.lower() != "transfer-encoding"]
        try:
            response = self.server.handler(
                httpx.Request(self.command, url, headers=headers, content=self._body())
            )
        except httpx.TransportError:
            self.close_connection = True
            return
        self.send_response_only(response.status_code)
        response.headers["Content-Length"] = str(len(response.read()))
        for key, value in response.headers.multi_items():
            self.send_header(key, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(response.content)

    do_GET = do_HEAD = do_POST = do_PATCH = do_PUT = do_DELETE = _relay

    def handle(self):
        try:
            super().handle()
        except OSError:
            return  # the client was killed, or refused the certificate


@contextmanager
def serving(handler, *, origin=None, tls=None):
    """Yields `http(s)://127.0.0.1:PORT`. Requests reach `handler` as if they had been sent to `origin`.

    `tls` is a server-side `ssl.SSLContext`. A handler that raises an httpx error drops the connection.
    """
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Relay)
    server.socket.listen(128)
    url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
    server.handler, server.origin = handler, httpx.URL(origin or url)
    if tls:
        server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield url
    finally:
        server.shutdown()
        server.server_close()
