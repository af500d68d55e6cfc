"""The Dockerfile's own steps, without Docker: its absolute paths move into an empty folder.

This computer's Python stands in for the base image, and whoever runs the tests for the image's user.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from tests.deploy.shipped import (
    DOCKERFILE,
    HEALTH_CHECK,
    IMAGE_COMMAND,
    IMAGE_ENV,
    OPTIONAL_SETTINGS,
    REPLICAS,
    SETTINGS,
    instructions,
)
from tests.support.instances import free_port
from tests.support.loopback import serving
from tests.support.programs import ROOT, succeed
from tests.support.served import Served, http_client, web

pytestmark = [pytest.mark.external, pytest.mark.releases("0.30", "dev")]


class Image:
    def __init__(self, root):
        self.root = root
        self.user, self.group = map(int, instructions("USER")[-1].split(":"))

    def moved(self, text):
        return re.sub(r"(?<![\w/.-])/(?=(opt|usr|var|etc)/)", f"{self.root}/", text)

    def build(self):
        base = self.root / "base"
        base.mkdir(parents=True)
        (base / "python").symlink_to(Path(sys.executable).resolve())
        # The rest of the environment tells pip how to reach its index.
        env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        env["PATH"] = f"{base}:{os.defpath}"
        for instruction, argument in DOCKERFILE:
            match instruction:
                case "WORKDIR":
                    self.folder = Path(self.moved(argument))
                    assert self.folder.is_relative_to(self.root)
                    self.folder.mkdir(parents=True, exist_ok=True)
                case "COPY":
                    self._copy(*argument.split())
                case "RUN":
                    script = self.moved(argument)
                    outside = [
                        w for w in shlex.split(script) if w[0] == "/" and not w.startswith(str(self.root))
                    ]
                    assert not outside, "this step would change the computer that runs the test"
                    own = f"-o {os.getuid()} -g {os.getgid()}"
                    script = script.replace(f"-o {self.user} -g {self.group}", own)
                    succeed("sh", "-c", script, cwd=self.folder, env=env)
                case _:
                    assert instruction in ("FROM", "ENV", "USER", "EXPOSE", "HEALTHCHECK", "CMD")

    def _copy(self, *paths):
        *sources, target = paths
        for source in sources:
            if (ROOT / source).is_dir():
                shutil.copytree(
                    ROOT / source, self.folder / target, ignore=shutil.ignore_patterns("__pycache__")
                )
            else:
                shutil.copy(ROOT / source, self.folder / target)

    def container(self, settings):
        """Arguments for `subprocess`: the image's environment and nothing of ours, but on loopback."""
        env = {name: self.moved(value) for name, value in (IMAGE_ENV | settings).items()}
        env["PATH"] = env["PATH"].replace("$PATH", os.defpath)
        return {"env": env | {"HOME": str(self.root), "MEMOS_MCP_HOST": "127.0.0.1"}, "cwd": self.folder}

    def files_off_the_volumes(self):
        volumes = [self.moved(volume.partition(":")[2]) for volume in REPLICAS["mcp-1"]["volumes"]]
        return {path for path in self.root.rglob("*") if not str(path).startswith(tuple(volumes))}

    def is_healthy(self, settings):
        done = subprocess.run(HEALTH_CHECK, capture_output=True, check=False, **self.container(settings))
        # Docker reserves every other status.
        assert done.returncode in (0, 1)
        return done.returncode == 0

    @contextmanager
    def running(self, settings):
        log, before = self.root.with_name("log"), self.files_off_the_volumes()
        with log.open("wb") as output:
            process = subprocess.Popen(
                IMAGE_COMMAND, stdout=output, stderr=output, **self.container(settings)
            )
        server = Served(process, log)
        try:
            yield server.wait_for(r"Serving MCP at (\S+)")[1]
        finally:
            status = server.stop()
        assert status == 0, server.log
        assert self.files_off_the_volumes() == before, "Compose makes the rest of the image read-only"


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    image = Image(tmp_path_factory.mktemp("image") / "root")
    image.build()
    return image


@pytest.fixture
def settings(memos):
    return SETTINGS | {"MEMOS_URL": memos.serve(), "MEMOS_MCP_PORT": str(free_port())}


async def test_the_command_serves_and_its_locks_are_on_the_state_volume(image, memos, settings):
    memo = memos.add("milk")
    with image.running(settings) as endpoint:
        assert image.is_healthy(settings)
        async with http_client(endpoint, memos.token) as client:
            done = await client.call_tool(
                "edit_memo_content", {"memo": memo, "mode": "append", "text": "eggs"}
            )
    assert "change:" not in done.content[0].text
    assert memos.content(memo).split() == ["milk", "eggs"]
    assert any(Path(image.moved(OPTIONAL_SETTINGS["MEMOS_STATE_DIR"]), "locks").iterdir())
    assert not image.is_healthy(settings)


def test_the_health_check_wants_a_200(image):
    with serving(lambda _: httpx.Response(503)) as url:
        assert not image.is_healthy({"MEMOS_MCP_PORT": url.rpartition(":")[2]})


async def test_the_documented_steps_turn_on_oauth_and_undo(image, memos, settings):
    settings |= OPTIONAL_SETTINGS
    key = image.moved(settings["MEMOS_MCP_SECRET_FILE"])
    succeed("memos-mcp", "secret", key, **image.container(settings))
    memo = memos.add("milk")
    with image.running(settings) as endpoint:
        assert image.is_healthy(settings)
        async with web() as http:
            metadata = await http.get(endpoint.replace("/mcp", "/.well-known/oauth-protected-resource/mcp"))
        assert metadata.json()["resource"] == f"{settings['MEMOS_MCP_PUBLIC_URL']}/mcp"
        async with http_client(endpoint, memos.token) as client:
            deleted = await client.call_tool("delete_memo", {"memo": memo})
            assert memos.get(memo) is None
            change = re.findall(r"change: (\w+)", deleted.content[0].text)[-1]
            await client.call_tool("undo_change", {"change": change})
        assert "No sign-ins" in succeed("memos-mcp", "grants", **image.container(settings)).stdout
    assert memos.content(memo) == "milk"
