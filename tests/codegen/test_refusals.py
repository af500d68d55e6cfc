"""A document that cannot be had or used. These stop before the generator, so they need none."""

import socket

import httpx
import pytest

from openapi.tools import source
from tests.support.loopback import serving

MEMOS_PATHS = b'"paths": {"/m": {"get": {"operationId": "MemoService_ListMemos"}}}'


@pytest.fixture
def upstream(monkeypatch):
    """Stands in for upstream's repository."""

    def handler(request):
        match request.url.path.split("/")[1]:
            case "v0.31.0" | "26.11.3" | "26.10.0-rc.2" | "main" as tag:
                return httpx.Response(200, text=f"document of {tag}")
            case "moved":
                return httpx.Response(302, headers={"Location": "/main/openapi.yaml"})
        return httpx.Response(404, text="no")

    with serving(handler) as url:
        monkeypatch.setenv("CODEGEN_TAG_URL", url + "/{tag}/openapi.yaml")
        yield url


def refusal(checkout, *arguments, **environment):
    before = checkout.tracked()
    done = checkout.python("openapi.tools", *arguments, **environment)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Traceback" not in done.stderr
    assert checkout.tracked() == before
    return done.stderr


@pytest.mark.parametrize(
    ("typed", "tag"),
    [
        ("v0.31.0", "v0.31.0"),
        ("0.31.0", "v0.31.0"),
        ("26.11.3", "26.11.3"),
        (" V26.11.3\n", "26.11.3"),
        ("26.10.0-rc.2", "26.10.0-rc.2"),
        ("main", "main"),
    ],
)
def test_a_tag_is_spelt_as_upstream_does(upstream, typed, tag):
    assert source.read(typed) == f"document of {tag}".encode()


def test_a_url_may_redirect(upstream):
    assert source.read(f"{upstream}/moved") == b"document of main"


def test_a_file_named_like_a_tag_is_a_file(upstream, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "26.11.3").write_bytes(b"local")
    assert source.read("26.11.3") == b"local"


def test_an_unknown_tag(upstream, checkout):
    assert "answered HTTP 404" in refusal(checkout, "--spec", "99.1.0", CODEGEN_TAG_URL=upstream + "/{tag}")


def test_no_network(checkout):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{reserved.getsockname()[1]}/openapi.yaml"
        assert f"cannot fetch {url}" in refusal(checkout, "--spec", url, "--as", "v26_11")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot read"),
        (b"", "not an OpenAPI 3 document"),
        (b"<html>Sign in</html>", "not an OpenAPI 3 document"),
        (b"\x89PNG\x00", "neither YAML nor JSON"),
        (b'{"openapi": "3.0.3", "paths": {}, "components": {"schemas": {}}}', "does not describe Memos"),
        (b'{"openapi": "3.0.3", %s, "components": {"schemas": {}}}' % MEMOS_PATHS, "malformed"),
    ],
    ids=["missing", "empty", "page", "picture", "other API", "malformed"],
)
def test_a_file_that_is_no_spec(checkout, tmp_path, content, message):
    if content is not None:
        (tmp_path / "new.yaml").write_bytes(content)
    assert message in refusal(checkout, "--spec", tmp_path / "new.yaml", "--as", "v26_11")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--as", "v27_01"], "--as needs --spec"),
        (["--spec", "openapi/v0_31.yaml", "--as", "../v1_0"], "not a generation's name"),
        (["--check", "--spec", "openapi/v0_31.yaml"], "not allowed with"),
    ],
)
def test_wrong_options(checkout, arguments, message):
    assert message in refusal(checkout, *arguments)
