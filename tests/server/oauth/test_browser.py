"""The consent page in Chromium. Screenshots are left in the test's `tmp_path`."""

import httpx
import pytest

from tests.server.http.hosting import status
from tests.server.oauth.flow import App
from tests.support.loopback import serving
from tests.support.programs import program
from tests.support.served import web

pytestmark = [pytest.mark.external, pytest.mark.releases("0.30", "dev")]

SCREENS = {"phone": {"width": 360, "height": 740}, "desktop": {"width": 1280, "height": 800}}


@pytest.fixture
async def page():
    from playwright.async_api import async_playwright

    chromium = program("chromium", "Install Chromium.")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        yield await browser.new_page()
        await browser.close()


@pytest.fixture
async def http(server):
    async with web(base_url=server.url) as http:
        yield http


def link(app):
    return str(app.http.build_request("GET", "/authorize", params=app.query()).url)


async def photograph(page, folder, name):
    for screen, size in SCREENS.items():
        await page.set_viewport_size(size)
        await page.screenshot(path=folder / f"{name}-{screen}.png", full_page=True)
        assert await page.evaluate("document.documentElement.scrollWidth") <= size["width"]


async def test_a_person_signs_in_and_lands_back_in_the_app(memos, http, page, tmp_path):
    arrivals, complaints = [], []
    page.on("console", lambda message: complaints.append(message.text))

    def callback(request):
        arrivals.append(request)
        # Hosted apps send the browser on to another origin of theirs.
        return httpx.Response(302, headers={"Location": home})

    with (
        serving(lambda _: httpx.Response(200, html="<h1>Connected</h1>")) as home,
        serving(callback) as client,
    ):
        app = await App.on(http, redirect_uris=[f"{client}/callback"])
        await page.goto(link(app))
        await photograph(page, tmp_path, "consent")

        await page.get_by_label("Read only").check()
        await page.get_by_label("Your Memos access token").fill("memos_pat_wrong")
        await page.get_by_role("button", name="Allow").click()
        assert "did not accept" in await page.get_by_role("alert").inner_text()
        await page.emulate_media(color_scheme="dark")
        await photograph(page, tmp_path, "refused-dark")

        await page.get_by_label("Your Memos access token").fill(memos.token)
        await page.keyboard.press("Enter")
        await page.get_by_role("heading", name="Connected").wait_for()
        [arrival] = arrivals
        tokens = (await app.exchange(arrival.url.params["code"])).json()

        await page.goto(link(app))
        await page.get_by_role("button", name="Cancel").click()
        await page.get_by_role("heading", name="Connected").wait_for()

    assert (arrival.method, arrival.url.params["state"]) == ("GET", "our state")
    assert "referer" not in arrival.headers
    assert (tokens["scope"], await status(http, tokens["access_token"])) == ("memos:read", 200)
    assert arrivals[1].url.params["error"] == "access_denied"
    assert not [text for text in complaints if "Content Security Policy" in text]


async def test_markup_stays_text_and_other_sites_can_neither_frame_nor_post(memos, http, page, tmp_path):
    name = '<img src=x onerror="alert(1)">' + "W" * 30
    app = await App.on(http, client_name=name, redirect_uris=[f"https://{'long' * 15}.app.example/"])
    await page.goto(link(app))
    assert await page.locator("#client").inner_text() == name
    assert await page.locator("img").count() == 0
    await photograph(page, tmp_path, "markup")

    fields = {"request": await page.locator("[name=request]").input_value(), "token": memos.token}
    inputs = "".join(f'<input name="{key}" value="{value}">' for key, value in fields.items())
    form = f'<form method="post" action="{http.base_url.join("/consent")}">{inputs}'
    other = (
        f'<iframe src="{link(app)}"></iframe>{form}<button name="decision" value="allow">Go</button></form>'
    )
    with serving(lambda _: httpx.Response(200, html=other)) as site:
        await page.goto(site)
        assert await page.frames[1].locator("#token").count() == 0
        await page.get_by_role("button", name="Go").click()
        assert "was not sent from" in await page.get_by_role("alert").inner_text()
    await photograph(page, tmp_path, "forged")
