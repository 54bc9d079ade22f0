"""Chromium, driven through Playwright's async API: the sync one would leave a loop running."""

import os
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.clients.web.crowd import gather
from tests.clients.web.safari_15 import as_safari_15
from tests.clients.web.tab import LAN_HOST, PATIENCE_MS, PHONE, Tab
from tests.support.disk import folder_in_memory
from tests.support.languages import CASES
from tests.support.programs import need_chromium
from tests.support.servers import Server
from wordrace.rules.languages import spelling_of
from wordrace_client import Client
from wordrace_server.api.page_text import COOKIE

expect.set_options(timeout=PATIENCE_MS)

# Chromium draws its address bar with web pages of its own, which doubles the cost of a context.
# This list replaces Playwright's, so it repeats those of its entries that bear on these tests.
UNWANTED = [
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "PreloadTopChromeWebUI"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "MediaRouter"),
    *("DestroyProfileOnBrowserClose", "OptimizationHints", "NetworkTimeServiceQuerying"),
    *("AimEnabled", "PreconnectToSearch", "LensOverlay"),
]
#: Set it to run any of these tests without what Safari 15.0 lacks.
SAFARI_15 = bool(os.environ.get("SAFARI_15"))
WORD_LISTS = {
    "de": "größe\ngrüße",
    "fr": "caractéristique\ndéveloppeuseçàô",
    "he": "שלום\nחלום",
    "ru": "слово\nслава",
}


@pytest.fixture(scope="session")
def polyglot(tmp_path_factory):
    """The URL of a server that has a public URL, and offers many lists.

    `WORD_LISTS` have no language. Each language of `CASES` has its words in a list named `my-CODE`.
    """
    folder = tmp_path_factory.mktemp("polyglot")
    languages = {f"my-{case.language}": case.language for case in CASES}
    spelt = {
        name: "\n".join(
            f"{case.answer}\n{spelling_of(code).fold(case.typed)}"
            for case in CASES
            if case.language == code
        )
        for name, code in languages.items()
    }
    for name, words in (WORD_LISTS | spelt).items():
        (folder / name).write_text(words, "utf-8")
    server = Server(
        folder,
        dictionary=";".join(f"{name}={folder / name}" for name in WORD_LISTS | spelt),
        language=",".join(
            f"{name}={code}"
            for name, code in (dict.fromkeys(WORD_LISTS, "none") | languages).items()
        ),
        public_url="https://words.example/play/",
    ).start()
    yield server.url
    server.stop()


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def crowd(tmp_path_factory, redis_url):
    """A server with a full league and long leaderboards, which tests only read."""
    redis = {"redis_url": redis_url, "key_prefix": "crowd:"}
    server = Server(tmp_path_factory.mktemp("crowd"), **redis).start()
    try:
        async with Client(server.url, name="Last") as last:
            yield await gather(last, redis)
    finally:
        server.stop()


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    chromium = need_chromium()
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=chromium,
            # With this flag, what its processes share would be written to the disk.
            ignore_default_args=["--disable-dev-shm-usage"] if folder_in_memory() else [],
            args=[
                f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
                "--no-proxy-server",
                f"--disable-features={','.join(UNWANTED)}",
            ],
        )
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="session")
async def sdk(server):
    """Connects a new player through the SDK."""
    async with AsyncExitStack() as clients:

        async def connect(name, url=server.url, **options):
            return await clients.enter_async_context(Client(url, name=name, **options))

        yield connect


@pytest_asyncio.fixture(loop_scope="session")
async def phone(browser, server):
    """Opens a new phone, signed in as the SDK's `player` if one is given.

    `language="de"` is that choice for the page's text. `locale="de"` makes the browser German.
    An uncaught error or a breach of the Content-Security-Policy on any page fails the test.
    """
    contexts, faults = [], []

    async def switch_on(player=None, url=server.url, language=None, safari_15=SAFARI_15, **options):
        if player:
            options["storage_state"] = Tab.storage_of(player, url)
        context = await browser.new_context(**{"locale": "en-US"} | PHONE | options)
        if safari_15:
            await as_safari_15(context)
        if language:
            await context.add_cookies([{"name": COOKIE, "value": language, "url": f"{url}/"}])
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error.stack or error.error))
        context.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        return Tab(await context.new_page(), url, faults)

    yield switch_on
    for context in contexts:
        await context.close()
    assert not faults
