"""What only the sandbox can be made to do: limits, modes, sub-paths and upgrades."""

import httpx
import pytest

from memos_mcp.sandbox import Sandbox


def client_of(sandbox):
    headers = {"Authorization": f"Bearer {sandbox.add_user('alice')}"}
    return httpx.Client(
        transport=httpx.MockTransport(sandbox), base_url="https://memos.example", headers=headers
    )


def test_creating_is_throttled_until_the_window_has_passed(clock):
    client = client_of(Sandbox("0.31", clock=clock.time, rate_limits=True))
    assert {client.post("/api/v1/memos", json={}).status_code for _ in range(120)} == {200}
    refused = client.post("/api/v1/memos", json={})
    assert (refused.status_code, refused.json()["details"][0]["metadata"]["scope"]) == (429, "write_user")
    assert len(client.get("/api/v1/memos?pageSize=1000").json()["memos"]) == 120
    clock.advance(int(refused.headers["Retry-After"]))
    assert client.post("/api/v1/memos", json={}).status_code == 200


@pytest.mark.parametrize(("release", "allowed"), [("0.30", 610), ("0.31", 600)])
def test_all_requests_share_one_budget_from_0_31(release, allowed):
    client = client_of(Sandbox(release, clock=lambda: 0, rate_limits=True))
    assert sum(client.get("/api/v1/auth/me").is_success for _ in range(610)) == allowed


@pytest.mark.releases("26.11")
def test_a_quota_is_a_429_that_waiting_does_not_mend(simulated):
    simulated.sandbox.settings.memo_quota = 1
    simulated.add("first")
    refused = simulated.request("POST", "/memos", {"content": "second"})
    assert (refused.status_code, refused.json()["details"][0]["reason"]) == (429, "QUOTA_EXCEEDED")
    assert "Retry-After" not in refused.headers
    usage = simulated.json("GET", f"/users/{simulated.user}/usage")
    assert (usage["memoCount"], usage["limits"]["memoCount"]) == ("1", "1")


def test_a_file_over_the_limit(simulated):
    simulated.sandbox.settings.upload_bytes = 1
    refused = simulated.request("POST", "/attachments", {"filename": "a", "content": "aGk="})
    assert refused.status_code == (400 if simulated.release == "0.30" else 429)


@pytest.mark.releases("0.31")
def test_an_idle_upload_is_lost(simulated, clock):
    spec = {"attachment": {"filename": "a.txt"}, "totalSize": "4"}
    upload = simulated.json("POST", "/attachments:upload", {"spec": spec})["uploadId"]
    clock.advance(minutes=30)
    assert simulated.request("POST", "/attachments:upload", {"uploadId": upload}).status_code == 404


@pytest.mark.sandbox(public=False)
def test_a_private_instance_shows_strangers_only_its_profile(simulated):
    assert simulated.request("GET", "/memos", token="").status_code == 401
    assert simulated.request("GET", "/instance/profile", token="").status_code == 200


def test_outside_its_sub_path_there_is_only_the_web_app():
    client = client_of(Sandbox("0.31", url="https://memos.example/notes", version="dev"))
    assert client.get("/notes/api/v1/instance/profile").json()["version"] == "dev"
    assert client.get("/api/v1/instance/profile").headers["Content-Type"].startswith("text/html")


def test_an_upgrade_moves_the_api_and_keeps_tokens_and_stored_tags():
    sandbox = Sandbox("0.30")
    client = client_of(sandbox)
    client.post("/api/v1/memos?memoId=old", json={"content": "#a/b"})
    assert client.get("/api/instance/profile").status_code == 404
    sandbox.upgrade("26.11")
    assert client.get("/api/v1/memos/old").status_code == 410
    assert client.get("/api/memos/old").json()["tags"] == ["a/b"]
    assert client.patch("/api/memos/old?updateMask=content", json={"content": "#a/b"}).json()["tags"] == [
        "a",
        "a/b",
    ]


def test_a_route_that_is_not_simulated_is_501():
    assert client_of(Sandbox()).get("/api/v1/identity-providers").status_code == 501
