"""/docs, used in a browser."""

import json

import pytest
from playwright.async_api import expect

from tests.clients.web.proxy import nginx
from tests.clients.web.tab import DESKTOP, in_browser

pytestmark = in_browser


async def send(page, operation, body=None):
    """Send an operation from its form, and return the answer that the page shows."""
    form = page.locator(f"#operations-{operation}")
    await form.locator(".opblock-summary-control").click()
    await form.get_by_role("button", name="Try it out").click()
    if body:
        await form.locator("textarea").fill(json.dumps(body))
    await form.get_by_role("button", name="Execute").click()
    answer = form.locator(".live-responses-table .highlight-code pre")
    await expect(answer).to_be_visible()
    return json.loads(await answer.inner_text())


@pytest.mark.parametrize("path", [pytest.param("/docs", marks=pytest.mark.long), "/docs/"])
async def test_requests_are_sent_under_a_prefix_and_none_leaves_the_server(
    phone, polyglot, tmp_path, path
):
    # This server's public URL is another host, which the page must not send to.
    with nginx(polyglot, tmp_path) as url:
        page = (await phone(url=url, ignore_https_errors=True, **DESKTOP)).page
        requests = []
        page.context.on("request", lambda request: requests.append(request.url))
        await page.goto(url + path)
        ada = await send(page, "Players-create_player", {"name": "Ada"})

        await page.get_by_role("button", name="Authorize", exact=True).click()
        await page.locator(".modal-ux input").fill(ada["token"])
        await page.get_by_role("button", name="Apply credentials").click()
        await page.get_by_role("button", name="Close").click()
        me = await send(page, "Players-read_me")
    assert me == {"id": ada["id"], "name": "Ada", "bot": False}
    assert f"{url}/v1/me" in requests
    assert [each for each in requests if not each.removeprefix("blob:").startswith(url)] == []
