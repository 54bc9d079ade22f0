"""The shipped nginx configuration, under /games/wordrace/."""

import httpx
import pytest
from playwright.async_api import async_playwright, expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.deploy.playing import METRICS_PATHS, fetch, finish, guess_and_see, racing
from tests.support.ports import listening
from tests.support.programs import REPOSITORY, need, need_chromium
from tests.support.servers import Server, _Process

pytestmark = pytest.mark.xdist_group("nginx")

SITE = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port};
        location ~ \\.(js|css)$ {{ return 410; }}
        include wordrace.conf;
    }}
}}
"""


class Nginx(_Process):
    def start(self, upstream):
        shipped = (REPOSITORY / "server/deploy/nginx.conf").read_text()
        (self.folder / "wordrace.conf").write_text(shipped.replace(":8000", f":{upstream.port}"))
        (self.folder / "nginx.conf").write_text(SITE.format(port=self.port))
        program = need("nginx", "/usr/sbin/nginx")
        self._launch([program, "-e", "stderr", "-p", self.folder, "-c", "nginx.conf"])
        return self.wait_until_ready()

    def ready(self):
        return listening(self.port)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    nginx = Nginx(tmp_path_factory.mktemp("nginx"))
    url = f"http://127.0.0.1:{nginx.port}/games/wordrace"
    server = Server(nginx.folder / "server", public_url=url, trusted_proxies="127.0.0.1")
    try:
        nginx.start(server.start())
        yield url
    finally:
        nginx.stop()
        server.stop()


async def test_a_race_and_its_link(url):
    async with racing(url) as (hers, his, (ada, _)):
        assert (await ada.invitation(hers.id)).url == f"{url}/g/{hers.id}"
        await guess_and_see(his, hers, "slate")
        assert await finish(hers, his) == [["crane"], ["slate", "crane"]]


async def test_a_browser_watches_a_race_and_reads_the_api_docs(url):
    chromium = need_chromium()
    async with async_playwright() as playwright, racing(url) as (hers, _, _):
        browser = await playwright.chromium.launch(
            executable_path=chromium, args=["--no-proxy-server"]
        )
        page = await browser.new_page()
        responses, faults = [], []
        page.on("response", lambda response: responses.append(response))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))

        await page.goto(f"{url}/g/{hers.id}")
        await page.get_by_role("link", name="Watch").click()
        await expect(page.locator("body")).to_contain_text("Bob", timeout=30_000)
        greeting = await page.evaluate(
            """url => new Promise((resolve, reject) => {
                const socket = new WebSocket(url);
                socket.onopen = () => socket.send('{"type": "hello"}');
                socket.onmessage = (event) => resolve(JSON.parse(event.data).type);
                socket.onerror = reject;
            })""",
            f"ws{url[4:]}/v1/ws",
        )
        assert greeting == "welcome"

        for path in ("/docs", "/docs/"):
            await page.goto(url + path)
            await expect(page.locator("#operations-Games-guess")).to_be_visible(timeout=30_000)
        await browser.close()
    ours = [response for response in responses if "favicon" not in response.url]
    assert [r.url for r in ours if r.status >= 400 or not r.url.startswith(url)] == []
    assert not [fault for fault in faults if "Policy" in fault]


def test_the_openapi_document_points_at_the_sub_path(url):
    assert fetch(url, "/docs/openapi.json").json()["servers"] == [{"url": url}]


def test_the_address_without_its_final_slash_leads_to_the_page(url):
    assert httpx.get(url, trust_env=False).headers["location"] == f"{url}/"


def test_a_socket_from_another_site_is_refused(url):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws{url[4:]}/v1/ws", origin="https://elsewhere.example", proxy=None)


def test_the_page_and_the_socket_take_many_cookies(url):
    cookies = {"Cookie": "a=" + "x" * 31_000}
    assert httpx.get(f"{url}/", headers=cookies, trust_env=False).status_code == 200
    with connect(f"ws{url[4:]}/v1/ws", additional_headers=cookies, proxy=None) as socket:
        socket.send('{"type": "hello"}')
        assert '"welcome"' in socket.recv(30)
    refused = httpx.get(f"{url}/", headers={"Cookie": "a=" + "x" * 40_000}, trust_env=False)
    assert "Cookie Too Large" in refused.text


def test_metrics_are_hidden_however_the_path_is_spelt(url):
    statuses = {path: fetch(url, path).status_code for path in METRICS_PATHS}
    assert statuses == dict.fromkeys(METRICS_PATHS, 404)
