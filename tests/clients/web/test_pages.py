"""How the page and its files are served."""

import re
from urllib.parse import urljoin

import httpx
import pytest
from playwright.async_api import async_playwright

from tests.clients.web.proxy import nginx
from tests.clients.web.tab import LAN_HOST, in_browser
from tests.support.catalogues import CATALOGUES, STATIC
from tests.support.programs import need
from wordrace_server.api.pages import without_comments

WORDIEST = max(CATALOGUES, key=lambda code: len(str(CATALOGUES[code]).encode()))


def addresses(files):
    return {f"/sub/static/{file.relative_to(STATIC).as_posix()}" for file in files}


@pytest.mark.parametrize(
    "path", ["/", "/g/K7QM2XWP", "/g/K7QM2XWP/", "/c/K7QM2XWP?from=a/b", "/m/K7QM2XWP"]
)
def test_the_page_names_its_files_relative_to_any_prefix(server, path):
    page = httpx.get(server.url + path)
    named = {urljoin(f"/sub{path}", url) for url in re.findall('(?:href|src)="(.*?)"', page.text)}
    needed = [
        STATIC / "css/main.css",
        STATIC / "icon.svg",
        STATIC / "js/main.js",
        STATIC / "js/text/catalogue.js",
    ]
    needed += [STATIC / "js/lobby/invited.js"] if path.startswith("/m/") else []
    assert addresses(needed) <= named <= addresses(STATIC.rglob("*.*"))
    policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


@pytest.mark.parametrize("path", ["/", "/static/js/main.js"])
def test_files_are_compressed_and_revalidated(server, path):
    url = server.url + path
    packed, plain = httpx.get(url), httpx.get(url, headers={"Accept-Encoding": "identity"})
    assert packed.headers["Content-Encoding"] == "gzip"
    assert "Content-Encoding" not in plain.headers
    assert packed.content == plain.content
    assert packed.headers["Cache-Control"] == "no-cache"
    assert packed.headers["X-Content-Type-Options"] == "nosniff"
    assert httpx.get(url, headers={"If-None-Match": packed.headers["ETag"]}).status_code == 304
    assert httpx.get(url, headers={"If-None-Match": '"older"'}).status_code == 200


def test_a_script_is_sent_line_for_line_without_its_comments(server):
    written = (STATIC / "js/main.js").read_text("utf-8").splitlines()
    sent = httpx.get(f"{server.url}/static/js/main.js").text.splitlines()
    assert sent == ["" if re.match(r" *(//|/?\*)", line) else line.lstrip() for line in written]
    # No template spans lines, since one of its lines could be taken for a comment.
    for file in STATIC.rglob("*.js"):
        lines = without_comments(file.read_bytes()).splitlines()
        code = [line for line in lines if not line.lstrip().startswith(b"/")]  # no regex
        assert not [line for line in code if line.count(b"`") % 2], file


def test_the_sheets_that_every_page_has_come_as_one(server):
    sent = httpx.get(f"{server.url}/static/css/main.css").text
    assert "@import" not in sent
    sheets = {
        file.stem: httpx.get(f"{server.url}/static/css/{file.name}").text
        for file in STATIC.glob("css/*")
    }
    assert {name for name, text in sheets.items() if text not in sent} == {
        "match",
        "class",
        "league",
        "lists",
        "homework",
    }


def test_only_shipped_files_are_served(server):
    for name in ("js/missing.js", "js", "index.html", "text/en.json", "%2e%2e/__init__.py"):
        assert httpx.get(f"{server.url}/static/{name}").status_code == 404


@in_browser
@pytest.mark.parametrize("place", ["home", "race", "match"])
async def test_the_first_load_is_under_100_kb_and_from_one_host(phone, sdk, server, place):
    ada = await sdk("Ada")
    game, match = await ada.create(mode="race"), await ada.create_match()
    path = {"home": "", "race": f"g/{game.id}", "match": f"m/{match.id}"}[place]
    tab = await (await phone(language=WORDIEST)).open(path)
    await tab.page.locator("input[name=name]").wait_for()
    loads = await tab.page.evaluate(
        "performance.getEntries().filter(e => 'transferSize' in e).map(e => e.toJSON())"
    )
    assert all(load["name"].startswith(server.url) for load in loads)
    named = await tab.page.locator("link[href], script").evaluate_all(
        "tags => tags.map(tag => tag.href ?? tag.src)"
    )
    modules = {load["name"] for load in loads if load["name"].endswith(".js")}
    assert modules == {url for url in named if url.endswith(".js")}
    for_later = "class|replay|league/page|" + ("play" if place == "match" else "match")
    assert not [load["name"] for load in loads if re.search(f"/({for_later})[/.]", load["name"])]
    total = sum(load["encodedBodySize"] for load in loads)
    # Chromium counts 300 bytes of headers for each.
    with_headers = sum(load["transferSize"] for load in loads)
    print(f"{WORDIEST}: {total} bytes in {len(loads)} requests, {with_headers} with headers")
    assert with_headers < 100_000


@pytest.mark.parametrize("path", ["/nothing", "/m", "/m/K7QM2XWP/a/b/c/d/", "/favicon.ico"])
def test_an_unknown_address_gets_a_page_in_the_visitors_language(server, path):
    page = httpx.get(server.url + path, headers={"Accept-Language": "de"})
    assert (page.status_code, page.headers["Content-Type"]) == (404, "text/html; charset=utf-8")
    assert f"<h1>{CATALOGUES['de']['page.missing']}</h1>" in page.text
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")
    named = {urljoin(f"/sub{path}", url) for url in re.findall('(?:href|src)="(.*?)"', page.text)}
    assert named - addresses(STATIC.rglob("*.*")) == {"/sub/"}


def test_a_program_still_gets_a_problem_at_an_unknown_address(server):
    for method, path in [("GET", "/v1/nothing"), ("GET", "/wrong/v1/info"), ("POST", "/nothing")]:
        assert httpx.request(method, server.url + path).json()["reason"] == "no_such_route"


@in_browser
async def test_the_page_installs_at_the_root_and_under_a_prefix(server, tmp_path):
    """Only the whole browser installs anything, and never from a private window."""
    with nginx(server.url, tmp_path) as proxied:
        # Loopback is a secure origin, whoever signed its certificate.
        prefixed = proxied.replace(LAN_HOST, "127.0.0.1")
        async with async_playwright() as playwright:
            context = await playwright.chromium.launch_persistent_context(
                tmp_path / "profile",
                executable_path=need("chromium", "chromium-browser", "google-chrome", "chrome"),
                args=["--no-proxy-server", "--ignore-certificate-errors"],
            )
            page = await context.new_page()
            devtools = await context.new_cdp_session(page)
            for root, path in [(server.url, ""), (prefixed, "m/K7QM2XWP")]:
                await page.goto(f"{root}/{path}")
                found = await devtools.send("Page.getAppManifest")
                where = [found["manifest"][key] for key in ("id", "scope", "startUrl")]
                assert (found["errors"], where) == ([], [f"{root}/"] * 3)
                verdict = await devtools.send("Page.getInstallabilityErrors")
                assert verdict == {"installabilityErrors": []}
            await page.goto(f"{prefixed}/nothing")
            assert (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
            await context.close()
