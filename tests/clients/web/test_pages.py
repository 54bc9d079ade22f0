"""How the page and its files are served."""

import re
from urllib.parse import urljoin

import httpx
import pytest

from tests.clients.web.tab import in_browser
from tests.support.catalogues import CATALOGUES, STATIC
from wordrace_server.api.pages import without_comments

WORDIEST = max(CATALOGUES, key=lambda code: len(str(CATALOGUES[code]).encode()))
ON_DEMAND = {"match", "class", "league"}
SHEETS = [file for file in STATIC.rglob("*.css") if file.stem not in ON_DEMAND]


def addresses(files):
    return {f"/sub/static/{file.relative_to(STATIC).as_posix()}" for file in files}


@pytest.mark.parametrize(
    "path", ["/", "/g/K7QM2XWP", "/g/K7QM2XWP/", "/c/K7QM2XWP?from=a/b", "/m/K7QM2XWP"]
)
def test_the_page_names_its_files_relative_to_any_prefix(server, path):
    page = httpx.get(server.url + path)
    named = {urljoin(f"/sub{path}", url) for url in re.findall('(?:href|src)="(.*?)"', page.text)}
    needed = [*SHEETS, STATIC / "icon.svg", STATIC / "js/main.js", STATIC / "js/text/catalogue.js"]
    needed += [STATIC / "js/lobby/screen.js"] if path.startswith("/m/") else []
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
    assert sent == ["" if re.match(r" *(//|/?\*)", line) else line for line in written]
    # No template spans lines, since one of its lines could be taken for a comment.
    for file in STATIC.rglob("*.js"):
        lines = without_comments(file.read_bytes()).splitlines()
        code = [line for line in lines if not line.lstrip().startswith(b"/")]  # no regex
        assert not [line for line in code if line.count(b"`") % 2], file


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
