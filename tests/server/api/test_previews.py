"""What a chat shows of a link."""

from html.parser import HTMLParser

import httpx

from tests.support.catalogues import CATALOGUES, ENGLISH, STATIC
from wordrace_client import Client

TITLE = '"><script>{catalogue} {root} {page.race} <!-- preview --> &lt;'[:60]


def preview(url, **headers):
    """Its Open Graph tags, and the whole page."""
    tags = {}

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            given = dict(attributes)
            if given.get("property", "").startswith("og:"):
                tags[given["property"].removeprefix("og:")] = given["content"]

    page = httpx.get(url, headers=headers)
    assert page.status_code == 200
    Reader().feed(page.text)
    return tags, page.text


async def test_a_link_says_what_it_is_and_never_a_word_or_a_name(server):
    async with Client(server.url, name="Zebedee") as host:
        match = await host.create_match(title=TITLE, words=["quirk"], settings={"countdown": 0})
        await match.add_bot("random")
        await match.next()
        round = (await match.wait_for(lambda view: view.game)).game
        race, solo = await host.create(mode="race", word="quirk"), await host.create(word="quirk")
        await solo.guess("quirk")
        homework = await host.create_challenge(
            words=[{"word": "crane", "clue": "quirk"}, "quirk"], title="Week 3"
        )
        expected = {
            f"c/{homework.id}": ("Week 3", "page.homework"),
            f"m/{match.id}": (TITLE, "page.match"),
            f"g/{round}": (TITLE, "page.match"),
            f"m/{(await host.create_match()).id.lower()}": ("Match", "page.match"),
            f"l/{(await host.create_league('Tom & Jerry')).id}": ("Tom & Jerry", "page.league"),
            f"c/{(await host.create_challenge('quirk')).id}": ("Challenge", "page.challenge"),
            f"g/{race.id}": ("Race", "page.race"),
            f"g/{solo.id}": ("A game of Wordrace", "page.description"),
            "daily?number=7": ("Daily #7", "dailyLink.invitation"),
            "daily?number=<b>&dictionary=fr": ("The daily word", "dailyLink.invitation"),
            "m/K7QM2XWP": ("Wordrace", "page.description"),
            "": ("Wordrace", "page.description"),
        }
    for path, (title, key) in expected.items():
        tags, page = preview(f"{server.url}/{path}")
        assert (tags["title"], tags["description"]) == (title, ENGLISH[key]), path
        assert not [
            secret for secret in ("quirk", "zebedee", "<script>{") if secret in page.lower()
        ]
    async with httpx.AsyncClient() as chat:
        assert (await chat.get(tags["image"])).content == (STATIC / "preview.png").read_bytes()
    tags, _ = preview(f"{server.url}/g/{race.id}", **{"Accept-Language": "de"})
    assert tags["description"] == CATALOGUES["de"]["page.race"]


async def test_a_first_link_previews_the_match_that_it_leads_to(server):
    async with Client(server.url, name="Ada") as ada:
        first = await ada.create_match(title="Friday")
        await first.end()
        await (await first.again()).change(title="Saturday")
    assert preview(f"{server.url}/m/{first.id}")[0]["title"] == "Saturday"


async def test_a_preview_is_under_the_limit_on_guessing_codes(start_server):
    server = start_server(limit_wrong_codes=2, rate_limits="on", public_url="https://a.example/w/")
    async with Client(server.url, name="Ada") as ada:
        league = await ada.create_league("Family")
    right, wrong = f"{server.url}/l/{league.id}", f"{server.url}/l/K7QM2XWP"
    tags, _ = preview(right)
    assert (tags["title"], tags["image"]) == ("Family", "https://a.example/w/static/preview.png")
    # The limit's window may turn once meanwhile.
    assert any(preview(wrong) == preview(right) for _ in range(4))


async def test_the_page_comes_while_redis_is_away(start_server, start_redis):
    redis = start_redis()
    server = start_server(redis_url=redis.url)
    redis.kill()
    assert preview(f"{server.url}/m/K7QM2XWP")[0]["title"] == "Wordrace"
