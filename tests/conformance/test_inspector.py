"""The MCP Inspector's command line, over both transports and both protocol eras."""

import json
import os
import shutil
import sysconfig

import pytest

from memos_mcp.config import Config
from memos_mcp.server.catalog import offered
from tests.support.programs import succeed

pytestmark = [
    pytest.mark.external,
    pytest.mark.parametrize("transport", ["stdio", "http"]),
    pytest.mark.parametrize("era", ["legacy", "modern"]),
]


@pytest.fixture
def inspect(node_bin, demo_endpoint, tmp_path, transport, era):
    command = shutil.which("memos-mcp", path=sysconfig.get_path("scripts"))
    target = [demo_endpoint] if transport == "http" else [command, "demo", "--serve", "--"]

    def run(*arguments):
        """The result, and the Inspector's remarks."""
        options = ["--protocol-era", era, "--format", "json", "--connect-timeout", "90000", *arguments]
        # The Inspector keeps files in the home folder.
        env = os.environ | {"HOME": str(tmp_path)}
        done = succeed(node_bin / "mcp-inspector", "--cli", *target, *options, env=env)
        remarks = [line for line in done.stderr.splitlines() if "This Memos is simulated" not in line]
        return json.loads(done.stdout)["result"], remarks

    return run


def test_strict_mode_finds_nothing_in_any_tool(inspect, transport, tmp_path):
    result, remarks = inspect("--method", "tools/list", "--strict")
    demo = Config(url="", transport=transport, state_dir=tmp_path)
    assert [tool["name"] for tool in result["tools"]] == list(offered(demo))
    # Only errors change the exit status; warnings are printed.
    assert remarks == []


def test_a_call_finds_a_sample_note(inspect):
    result, _ = inspect("--method", "tools/call", "--tool-name", "search_memos", "--tool-arg", "query=budget")
    assert not result.get("isError")
    assert "budget-agreed" in result["content"][0]["text"]
