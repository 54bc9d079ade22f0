"""Pages that are open during an upgrade, and pages whose files do not come."""

import shutil
import sys

import httpx
import pytest
from playwright.async_api import expect

from tests.clients.web.proxy import in_turn
from tests.clients.web.tab import in_browser, match_of
from tests.support.catalogues import STATIC
from tests.support.servers import Server

pytestmark = in_browser


@pytest.fixture
def next_version(tmp_path):
    """A `wordrace` command whose browser client is another build."""
    static = shutil.copytree(STATIC, tmp_path / "client/static")
    with (static / "built/page.js").open("a") as script:
        script.write("// the next version\n")
    source = f"import wordrace_web; wordrace_web.__file__ = {str(static)!r}"
    return sys.executable, "-c", f"{source}; from wordrace_cli.main import main; main()"


def build_of(server):
    return httpx.head(server.url).headers["Wordrace-Build"]


async def has_build(tab, build):
    await expect(tab.page.locator("html")).to_have_attribute("data-build", build)


async def test_each_page_moves_on_when_that_costs_nothing(phone, sdk, tmp_path, next_version):
    server = Server(tmp_path / "server").start()
    try:
        old, ada = build_of(server), await sdk("Ada", server.url)
        game = await ada.create(word="crane")
        [match] = await match_of(ada)
        playing = await (await phone(ada, server.url)).open(f"g/{game.id}")
        waiting = await (await phone(ada, server.url)).open(f"m/{match.id}")
        writing = await (await phone(ada, server.url)).open("#league")
        returning = await (await phone(ada, server.url)).open("#stats")
        await returning.page.goto("about:blank")
        await playing.guess("slate")
        await playing.type("cra")
        await writing.fill("name", "Family")

        server.stop()
        server.program = next_version
        new = build_of(server.start())
        assert new != old
        await has_build(waiting, new)
        await waiting.sees("Invite friends")

        await playing.type("ne\n")
        await playing.has_rows("slate", "crane")
        await has_build(playing, new)
        await expect(playing.page.locator(".verdict")).to_be_visible()

        cached = await returning.page.goto(f"{server.url}/#stats", wait_until="commit")
        assert cached.headers["wordrace-build"] == old
        await has_build(returning, new)

        await has_build(writing, old)
        await writing.press("Create league")
        await has_build(writing, new)
        await writing.sees("Family")
    finally:
        server.stop()


async def test_a_page_loads_through_nodes_of_two_versions(phone, redis_url, tmp_path, next_version):
    shared = {"redis_url": redis_url, "key_prefix": "two-versions:"}
    nodes = [Server(tmp_path / "old", **shared), Server(tmp_path / "new", **shared)]
    nodes[1].program = next_version
    try:
        with in_turn([node.start() for node in nodes], tmp_path) as url:
            statuses = []
            # The order of a page's requests is not fixed, so a phone may be lucky with its nodes.
            for _ in range(10):
                tab = await phone(url=url)
                tab.page.on("response", lambda response: statuses.append(response.status))
                await tab.page.goto(url, wait_until="commit")
                await expect(tab.page.get_by_label("Your name")).to_have_css("min-height", "48px")
                if 404 in statuses:
                    break
            assert 404 in statuses
    finally:
        for node in nodes:
            node.stop()


@pytest.mark.parametrize(
    ("file", "status", "times"), [("js", 404, 5), ("css", 404, 5), ("js", 502, 3), ("js", None, 3)]
)
async def test_a_page_whose_file_does_not_come_loads_again(phone, sdk, server, file, status, times):
    [match] = await match_of(await sdk("Ada"))
    tab = await phone()
    await tab.page.route(
        f"**/static/page.*.{file}",
        lambda route: route.fulfill(status=status) if status else route.abort(),
        times=times,
    )
    await tab.page.goto(f"{server.url}/m/{match.id}", wait_until="commit")
    await expect(tab.page.get_by_label("Your name")).to_have_css("min-height", "48px")
    await tab.sees("Ada")
