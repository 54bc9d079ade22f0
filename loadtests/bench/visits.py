"""How long a match's link takes to open on a slow phone."""

import shutil
from contextlib import ExitStack

import httpx
from playwright.async_api import Browser, Page, async_playwright

from loadtests.bench.figures import Figures, Target
from loadtests.bench.plan import Plan
from loadtests.bench.versions import Version, side_by_side, versions
from loadtests.processes import Failure
from loadtests.servers import Servers

_FIRST, _SECOND = "first visit, s", "second visit, s"
_LINE = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
_FIELD, _LOBBY = "input[name=name]", ".lobby"
#: Timed by the page's own clock, from the start of the navigation to the frame that shows each.
_WATCH = f"""
self.shown = Object.fromEntries({[_FIELD, _LOBBY]}.map(selector => [selector, new Promise(done => {{
    new MutationObserver((_, observer) => {{
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        requestAnimationFrame(() => done(performance.now() / 1000));
    }}).observe(document, {{childList: true, subtree: true}});
}})]));
"""
_TRANSFERS = "performance.getEntries().map(entry => entry.transferSize).filter(Boolean)"


async def page(plan: Plan, stack: ExitStack, figures: Figures) -> None:
    """A match's link in Chromium at 150 ms and 1.6 Mbit/s, until it asks for a name."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        raise Failure("This needs Chromium on PATH")
    urls = {}
    for version in versions(plan):
        servers = stack.enter_context(Servers(version.program))
        servers.start_redis(plan.fsync)
        servers.start_nodes(count=1)
        stack.callback(servers.check)
        urls[version] = servers.urls[0]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=chromium, args=["--no-proxy-server"]
        )

        async def measure(version: Version) -> dict[str, float]:
            return await _visits(browser, urls[version])

        for version in urls:  # a browser's first tab and a server's first page are slower
            await measure(version)
        targets = {_FIRST: Target(0.5, 0.35), _SECOND: Target(0.25, 0.1)}
        await side_by_side(plan, figures, measure, targets)


async def _visits(browser: Browser, url: str) -> dict[str, float]:
    """A new phone opens a link twice, gives a name, and is then sent the link of another match."""
    link, next_link = await _new_link(url), await _new_link(url)
    async with await browser.new_context(
        viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True, locale="en-GB"
    ) as phone:
        await phone.add_init_script(_WATCH)
        tab = await phone.new_page()
        devtools = await phone.new_cdp_session(tab)
        await devtools.send("Network.enable")
        await devtools.send("Network.emulateNetworkConditions", _LINE)
        values = {_FIRST: await _open(tab, link, _FIELD)}
        sizes = await tab.evaluate(_TRANSFERS)
        values |= {"first visit, requests": len(sizes), "first visit, KB": sum(sizes) / 1000}
        values[_SECOND] = await _open(tab, link, _FIELD)
        await tab.fill(_FIELD, "Bob")
        await tab.keyboard.press("Enter")
        await tab.wait_for_selector(_LOBBY)
        values["with a name, to the lobby, s"] = await _open(tab, next_link, _LOBBY)
    return values


async def _open(tab: Page, link: str, selector: str) -> float:
    # Going to the address that a tab already shows would count as a reload.
    await tab.goto("about:blank")
    await tab.goto(link, wait_until="commit")
    return float(await tab.evaluate("selector => shown[selector]", selector))


async def _new_link(url: str) -> str:
    async with httpx.AsyncClient(base_url=f"{url}/v1", trust_env=False, timeout=60) as http:
        host = (await http.post("players", json={"name": "Ada"})).raise_for_status().json()
        http.headers["Authorization"] = f"Bearer {host['token']}"
        match = (await http.post("matches", json={})).raise_for_status().json()
    return f"{url}/m/{match['id']}"
