"""How the page and its files are served."""

import re
from urllib.parse import urljoin

import httpx
import pytest
from playwright.async_api import async_playwright

from tests.clients.web.proxy import nginx
from tests.clients.web.tab import LAN_HOST, in_browser
from tests.support.catalogues import CATALOGUES
from tests.support.programs import need

FOR_GOOD = "public, max-age=31536000, immutable"
WORDIEST = max(CATALOGUES, key=lambda code: len(str(CATALOGUES[code]).encode()))


def files_of(page, path):
    """The addresses that a page names, as a browser reads them under the prefix /sub."""
    return {urljoin(f"/sub{path}", url) for url in re.findall('(?:href|src)="(.*?)"', page.text)}


def served(server, address):
    return httpx.get(server.url + address.removeprefix("/sub")).is_success


@pytest.mark.parametrize(
    "path", ["/", "/g/K7QM2XWP", "/g/K7QM2XWP/", "/c/K7QM2XWP?from=a/b", "/m/K7QM2XWP"]
)
def test_the_page_names_its_files_relative_to_any_prefix(server, path):
    page = httpx.get(server.url + path)
    named = files_of(page, path)
    assert {name.rpartition(".")[2] for name in named} == {"css", "js", "png", "svg", "webmanifest"}
    assert all(name.startswith("/sub/static/") and served(server, name) for name in named)
    policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("host", "sources"),
    [
        ("school.example:8000", "'self' ws://school.example:8000 wss://school.example:8000"),
        ("a;b", "'self'"),
    ],
)
def test_the_policy_names_the_pages_own_socket_for_safari_15(server, host, sources):
    policy = httpx.get(server.url, headers={"Host": host}).headers["Content-Security-Policy"]
    assert f"; connect-src {sources};" in policy


@pytest.mark.parametrize(
    ("path", "kept"),
    [
        ("/", "private, max-age=3600"),
        ("/static/icon.svg", "no-cache"),
        ("/static/page.{}.css", FOR_GOOD),
        ("/static/page.fr.{}.js", FOR_GOOD),
    ],
)
def test_files_are_compressed_and_kept_for_good_only_under_a_hash(server, path, kept):
    url = server.url + path.format(httpx.head(server.url).headers["Wordrace-Build"])
    packed, plain = httpx.get(url), httpx.get(url, headers={"Accept-Encoding": "identity"})
    assert packed.headers["Content-Encoding"] == "gzip"
    assert "Content-Encoding" not in plain.headers
    assert packed.content == plain.content
    assert packed.headers["Cache-Control"] == kept
    assert packed.headers["X-Content-Type-Options"] == "nosniff"
    assert httpx.get(url, headers={"If-None-Match": packed.headers["ETag"]}).status_code == 304
    assert httpx.get(url, headers={"If-None-Match": '"older"'}).status_code == 200


def test_only_shipped_files_are_served_and_no_cache_keeps_a_refusal(server):
    for name in (
        *("page.en.0123456789ab.js", "built", "built/page.js", "index.html", "text/en.json"),
        "%2e%2e/__init__.py",
    ):
        answer = httpx.get(f"{server.url}/static/{name}")
        assert (answer.status_code, answer.headers["Cache-Control"]) == (404, "no-store")


@in_browser
@pytest.mark.parametrize("place", ["home", "race", "match"])
async def test_the_first_load_is_under_120_kb_and_from_one_host(phone, sdk, server, place):
    ada = await sdk("Ada")
    game, match = await ada.create(mode="race"), await ada.create_match()
    path = {"home": "", "race": f"g/{game.id}", "match": f"m/{match.id}"}[place]
    tab = await (await phone(language=WORDIEST)).open(path)
    await tab.page.locator("input[name=name]").wait_for()
    loads = await tab.page.evaluate(
        "performance.getEntries().filter(e => 'transferSize' in e).map(e => e.toJSON())"
    )
    assert all(load["name"].startswith(server.url) for load in loads)
    assert len([load for load in loads if load["name"].endswith((".js", ".css"))]) == 2
    total = sum(load["encodedBodySize"] for load in loads)
    # Chromium counts 300 bytes of headers for each.
    with_headers = sum(load["transferSize"] for load in loads)
    print(f"{WORDIEST}: {total} bytes in {len(loads)} requests, {with_headers} with headers")
    assert with_headers < 120_000


@pytest.mark.parametrize("path", ["/nothing", "/m", "/m/K7QM2XWP/a/b/c/d/", "/favicon.ico"])
def test_an_unknown_address_gets_a_page_in_the_visitors_language(server, path):
    page = httpx.get(server.url + path, headers={"Accept-Language": "de"})
    assert (page.status_code, page.headers["Content-Type"]) == (404, "text/html; charset=utf-8")
    assert f"<h1>{CATALOGUES['de']['page.missing']}</h1>" in page.text
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert all(name.startswith("/sub/") and served(server, name) for name in files_of(page, path))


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
