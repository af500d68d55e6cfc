"""MCP's conformance suite, less the scenarios that need its own test tools or sessions."""

import json
import subprocess

import pytest

pytestmark = pytest.mark.external

ON_BOTH = ("tools-list", "resources-list", "prompts-list", "completion-complete", "dns-rebinding-protection")
SCENARIOS = {
    "2025-11-25": (*ON_BOTH, "server-initialize", "ping"),
    "2026-07-28": (
        *ON_BOTH,
        "server-sse-multiple-streams",
        "caching",
        "http-header-validation",
        "sep-2164-resource-not-found",
        "server-stateless",
    ),
}
# Every check that does not succeed. A change either way fails the test.
EXCEPTIONS = {
    "server-stateless": {
        # These call a tool named test_missing_capability, which only the suite's own server has.
        "sep-2575-server-rejects-undeclared-capability": "FAILURE",
        "sep-2575-missing-capability-http-400": "FAILURE",
        # Our lists never change while we run, so we offer no subscriptions.
        "sep-2575-server-sends-subscription-ack": "SKIPPED",
        "sep-2575-server-tags-subscription-id": "SKIPPED",
        "sep-2575-server-honors-notification-filter": "SKIPPED",
        "sep-2575-server-sends-prompts-list-changed-on-subscription": "SKIPPED",
        "sep-2575-server-sends-tools-list-changed-on-subscription": "SKIPPED",
    },
}


@pytest.mark.parametrize(
    ("revision", "scenario"), [(revision, name) for revision, names in SCENARIOS.items() for name in names]
)
def test_scenario(node_bin, demo_endpoint, tmp_path, revision, scenario):
    options = ["--url", demo_endpoint, "--spec-version", revision, "--scenario", scenario, "-o", tmp_path]
    done = subprocess.run(
        [node_bin / "conformance", "server", *options],
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
    )
    # The exit status will not do: it is 0 for a scenario that was skipped.
    checks = [check for file in tmp_path.rglob("checks.json") for check in json.loads(file.read_bytes())]
    output = done.stdout + done.stderr
    assert any(check["status"] == "SUCCESS" for check in checks), output
    others = {check["id"]: check["status"] for check in checks if check["status"] not in ("SUCCESS", "INFO")}
    assert others == EXCEPTIONS.get(scenario, {}), output
