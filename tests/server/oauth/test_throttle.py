import pytest
from starlette.requests import Request

from memos_mcp.server.oauth.throttle import CONSENTS, REGISTRATIONS, source
from tests.server.oauth.flow import register, submit

pytestmark = pytest.mark.releases("0.31")


def via_proxy(addresses):
    return {"X-Forwarded-For": addresses}


@pytest.mark.parametrize(
    ("peer", "forwarded", "counted"),
    [
        ("127.0.0.1", [], "127.0.0.1"),
        ("127.0.0.1", ["192.0.2.1, 192.0.2.2"], "192.0.2.2"),
        ("172.18.0.5", ["192.0.2.1", "192.0.2.2"], "192.0.2.2"),
        ("172.18.0.5", ["192.0.2.1, unknown"], "172.18.0.5"),
        ("172.18.0.5", ["2001:db8::1:2:3:4"], "2001:db8::/64"),
        ("::1", ["::ffff:192.0.2.1"], "192.0.2.1"),
        ("11.22.33.44", ["192.0.2.1"], "11.22.33.44"),
    ],
)
def test_only_a_nearby_proxys_own_entry_is_believed(peer, forwarded, counted):
    headers = [(b"x-forwarded-for", line.encode()) for line in forwarded]
    assert source(Request({"type": "http", "client": (peer, 1), "headers": headers})) == counted


async def test_registrations_are_limited_by_address_over_all_replicas(simulated, replica, clock):
    async with replica() as one, replica() as two:
        for n in range(REGISTRATIONS.each):
            forged = via_proxy(f"198.51.100.{n}, 192.0.2.1")
            assert (await register(one if n % 2 else two, headers=forged)).status_code == 201
        refused = await register(one, headers=via_proxy("192.0.2.1"))
        assert (refused.status_code, "60 minutes" in refused.text) == (429, True)
        assert (await register(one, headers=via_proxy("192.0.2.2"))).status_code == 201
        clock.advance(int(refused.headers["Retry-After"]))
        assert (await register(one, headers=via_proxy("192.0.2.1"))).status_code == 201


async def test_changing_addresses_meets_the_overall_limit(simulated, http):
    statuses = [
        (await http.post("/register", headers=via_proxy(f"2001:db8:{n}::1"))).status_code
        for n in range(REGISTRATIONS.overall + 1)
    ]
    assert statuses == [400] * REGISTRATIONS.overall + [429]


async def test_consent_attempts_are_limited_before_memos_is_asked(simulated, app, clock):
    page = await app.page()
    for _ in range(CONSENTS.each):
        assert (await submit(app.http, page, "memos_pat_wrong")).status_code == 400
    simulated.requests.clear()
    refused = await submit(app.http, page, simulated.token)
    assert (refused.status_code, "10 minutes" in refused.text, simulated.requests) == (429, True, [])
    clock.advance(minutes=10)
    assert (await submit(app.http, refused, simulated.token)).status_code == 303
