"""The Memos that a test talks to: the sandbox or a real server, behind one small interface."""

import ipaddress
import socket
import subprocess
import time
import uuid
from functools import cache
from pathlib import Path

import httpx
import httpx2

from memos_mcp.sandbox import Sandbox

PASSWORD = "only-for-tests"
# What came with a source build between 0.30 and 0.31, and what came with 0.31.
SINCE_DEV = {"new_markdown", "views", "location_filter", "atomic_create", "checked_images"}
SINCE_0_31 = {"spaces", "chunked_upload", "zip_export", "comment_visibility", "strict_masks", "stats_filter"}
FEATURES = {
    "0.30": {"comment_routes"},
    "dev": {"comment_routes", *SINCE_DEV},
    "0.31": {"comment_routes", *SINCE_DEV, *SINCE_0_31},
    "26.11": {"quotas", *SINCE_DEV, *SINCE_0_31},
}


def is_loopback(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Simulated:
    real = False

    def __init__(self, release, **options):
        self.sandbox = Sandbox(release, **options)
        self.url = self.sandbox.url
        self._names = iter(["alice", "bob", "carol", "dave", "erin"])

    @property
    def release(self):
        return self.sandbox.release

    def send(self, request, *, metered=True):
        return self.sandbox(request, metered=metered)

    def add_user(self, *, admin=False):
        name = next(self._names, None) or f"user-{uuid.uuid4().hex[:8]}"
        return name, self.sandbox.add_user(name, admin)


class Real:
    """A running, fresh instance. It is reached with httpx2, which respx does not intercept."""

    real = True
    sandbox = None

    def __init__(self, url):
        if not is_loopback(httpx.URL(url).host):
            raise ValueError(f"The tests write and delete, so they run on loopback only, not on {url}")
        self.url = url.rstrip("/")
        self._client = httpx2.Client(trust_env=False, timeout=60, verify=self.url.startswith("https"))
        self._api = f"{self.url}/api"
        if self._client.get(f"{self._api}/instance/profile").status_code == 404:
            self._api += "/v1"
        profile = self._call("GET", "/instance/profile")
        version = profile["version"]
        self.release = "26.11" if self._api.endswith("/api") else version[:4] if version[0] == "0" else "dev"
        # An instance that these tests set up on an earlier run will do; anyone's own will not.
        if profile["needsSetup"]:
            self._client.post(f"{self._api}/users", json={"username": "test-admin", "password": PASSWORD})
        try:
            self._admin_token = self._token("test-admin")
        except RuntimeError:
            raise ValueError(f"{url} is in use: the tests need a fresh instance, with no users") from None

    def _call(self, method, path, token=None, body=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # Memos notes a token's last use in the background, and a transaction that meets that write fails.
        for _ in range(50):
            reply = self._client.request(method, self._api + path, headers=headers, json=body)
            if "database is locked" not in reply.text:
                break
            time.sleep(0.02)
        if reply.status_code != 200:
            raise RuntimeError(f"{method} {path}: {reply.status_code} {reply.text}")
        return reply.json()

    def _token(self, name):
        credentials = {"passwordCredentials": {"username": name, "password": PASSWORD}}
        session = self._call("POST", "/auth/signin", body=credentials)["accessToken"]
        return self._call("POST", f"/users/{name}/personalAccessTokens", session, {"description": "test"})[
            "token"
        ]

    def add_user(self, *, admin=False):
        name = f"user-{uuid.uuid4().hex[:8]}"
        user = {"username": name, "password": PASSWORD, "role": "ADMIN" if admin else "USER"}
        self._call("POST", "/users", self._admin_token, user)
        return name, self._token(name)

    def remove_user(self, name):
        """Memos deletes the user's memos and files too, which frees their ids for the next test."""
        self._call("DELETE", f"/users/{name}", self._admin_token)

    def send(self, request, *, metered=True):
        headers = [(key, value) for key, value in request.headers.raw if key.lower() != b"transfer-encoding"]
        try:
            reply = self._client.request(
                request.method, str(request.url), headers=headers, content=request.content
            )
        except httpx2.TransportError as error:
            raise getattr(httpx, type(error).__name__)(str(error), request=request) from error
        skipped = (b"content-encoding", b"content-length", b"transfer-encoding")
        headers = [(key, value) for key, value in reply.headers.raw if key.lower() not in skipped]
        return httpx.Response(reply.status_code, headers=headers, content=reply.content)

    def close(self):
        self._client.close()


@cache
def _has_rate_limits(program):
    return b"--rate-limit" in subprocess.run([program, "--help"], capture_output=True, check=False).stdout


class MemosProcess:
    """A real Memos program on loopback, which can be killed and started again on the same data and port.

    with MemosProcess(program, folder) as server:
        memos = Memos.on(Real(server.url))
        server.kill()
        server.start()
    """

    def __init__(self, program, folder):
        self.program, self.folder, self.port = str(program), Path(folder), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        # An instance URL makes it public, the mode in which a bad token is easiest to miss.
        command = [self.program, "--addr", "127.0.0.1", "--port", str(self.port), "--data", str(self.folder)]
        command += ["--instance-url", self.url] + ["--rate-limit=false"] * _has_rate_limits(self.program)
        log = self.folder / "server.log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(command, stdout=output, stderr=output)
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                httpx2.get(f"{self.url}/healthz", trust_env=False, verify=False).raise_for_status()
                return self
            except httpx2.HTTPError:
                time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"{self.program} did not start:\n{log.read_text('utf-8')[-2000:]}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
