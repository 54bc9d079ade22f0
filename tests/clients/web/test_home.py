"""The home page, and the pages around it: what they show after a night or a failed request."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.async_api import expect

from tests.clients.web.tab import in_browser, match_of, solve
from tests.support.time_travel import Calendar
from wordrace.rules.days import puzzle_number

pytestmark = in_browser

NOON = datetime(datetime.now(UTC).year + 2, 3, 31, 12, tzinfo=UTC)
TODAY = puzzle_number(NOON.date())


@pytest.fixture
def calendar(tmp_path):
    return Calendar(tmp_path / "clock", NOON)


@pytest.fixture
def url(start_server, calendar):
    return start_server(program=calendar.program, daily_zone="UTC").url


async def solve_daily(player, scout):
    word = (await (await scout.create(mode="daily")).resign()).answer
    await (await player.create(mode="daily")).guess(word)


async def test_pages_that_were_left_overnight_wake_to_today(phone, sdk, url, calendar):
    ada, scout = await sdk("Ada", url), await sdk("Scout", url)
    await solve_daily(ada, scout)
    challenge = await ada.create_challenge("crane")
    home = await (await phone(ada, url)).open()
    await home.sees(f"Daily #{TODAY}", "Next one in", "Streak 1")
    await home.fill("Got a code?", "half typed")
    paths = "daily", "#archive", "#stats", "#leaderboards", f"c/{challenge.id}"
    tabs = [home, *[await (await home.another()).open(path) for path in paths]]
    _, link, archive, stats, leaders, results = tabs
    await link.sees("See your result")
    for tab in tabs:
        await tab.set_hidden(True)

    await (await scout.join(challenge.id)).guess("crane")
    await ada.create_league("Family")
    await ada.create(word="slate")
    calendar.go_to(NOON + timedelta(days=2))
    for tab in tabs:
        await tab.set_hidden(False)
    await home.sees(f"Daily #{TODAY + 2}", "One word for everybody", "Family", "Under way")
    await expect(home.page.get_by_text("Streak")).to_have_count(0)
    await expect(home.page.get_by_label("Got a code?")).to_have_value("half typed")
    await link.sees(f"Daily #{TODAY + 2}", "Difficulty")
    await expect(archive.control(f"2: puzzle {TODAY + 2}, not played")).to_be_enabled()
    await expect(stats.page.locator(".totals").first).to_contain_text("Streak0Best streak1")
    await leaders.sees(f"#{TODAY + 2}")
    await expect(results.page.locator(".standings")).to_contain_text("Scout")


async def test_a_page_in_sight_turns_at_midnight_and_after_a_sleep(phone, sdk, url, calendar):
    tab = await phone(await sdk("Ada", url), url)
    await tab.page.clock.install()
    calendar.go_to(NOON + timedelta(hours=12, seconds=-20))
    await tab.open()
    calendar.go_to(NOON + timedelta(hours=12))
    await tab.page.clock.run_for(24_000)
    await tab.sees(f"Daily #{TODAY + 1}")
    calendar.go_to(NOON + timedelta(days=2))
    await tab.page.clock.set_system_time(datetime.now(UTC) + timedelta(hours=9))
    await tab.sees(f"Daily #{TODAY + 2}")


async def test_a_request_that_fails_is_told_and_tried_again(phone, sdk):
    ada = await sdk("Ada")
    await solve_daily(ada, await sdk("Scout"))
    await ada.create_league("Family")
    await ada.create_match(title="Friday")
    await ada.create_challenge("crane")
    await ada.create(word="crane")
    shown = {
        "me/leagues*": "Family",
        "me/matches": "Friday",
        "me/challenges": "Your challenges",
        "games/*": "Under way",
        "me/days": "Next one in",
        "me/stats": "Streak 1",
    }
    tab = await phone(ada)
    for route, text in shown.items():
        await tab.page.route(f"**/v1/{route}", lambda request: request.abort())
        await tab.open()
        await tab.sees("Part of this page is missing", *set(shown.values()) - {text})
        await expect(tab.page.get_by_text(text)).to_have_count(0)
        await tab.page.unroute_all()
        await tab.sees(text)
        await expect(tab.page.get_by_text("Part of this page is missing")).to_have_count(0)

    await tab.page.route("**/v1/me/*", lambda request: request.abort())
    await tab.set_hidden(False)
    await tab.sees("missing or out of date", *shown.values())

    await tab.page.unroute_all()
    await tab.page.clock.install()
    await tab.page.route("**/v1/dictionaries", lambda request: request.abort())
    await tab.open()
    await tab.sees("One moment")
    await tab.page.unroute_all()
    await tab.page.clock.run_for(8000)
    await tab.sees("Ready, Ada?")


@pytest.mark.parametrize(("path", "start"), [("", "Daily #"), ("daily", "Play")])
async def test_hard_mode_is_chosen_where_the_daily_begins(phone, sdk, path, start):
    ada = await sdk("Ada")
    tab = await (await phone(ada)).open(path)
    await tab.choose("Hard")
    await tab.sees("Every letter that you have found")
    await tab.control(start).last.click()
    await expect(tab.typing).to_be_visible()
    assert (await ada.create(mode="daily")).view.settings.difficulty == "hard"
    await tab.page.go_back()
    await tab.sees("Carry on")
    await expect(tab.page.get_by_role("radio")).to_have_count(0)


async def test_an_evening_of_matches_is_one_entry_that_leads_to_each(phone, sdk):
    ada, bob = await sdk("Ada"), await sdk("Bob")
    await ada.create_match(title="Another")
    match, _ = await match_of(ada, bob, title="Friday", words=["crane"])
    ids = []
    for _ in range(3):
        ids.append(match.id)
        guest = await bob.join_match(match.id)
        await match.next()
        await solve("crane", match, guest)
        await match.wait_for(lambda view: view.over)
        match = await match.again()
    tab = await (await phone(ada)).open()
    await tab.sees("3 earlier matches")
    await expect(tab.control("Friday")).to_have_attribute("href", f"{tab.url}/m/{match.id}")
    await tab.sees("Another")
    await tab.page.get_by_text("3 earlier matches").click()
    await expect(tab.control("Friday")).to_have_count(4)
    await tab.control("Friday").last.click()
    await tab.sees("CRANE")
    assert tab.page.url == f"{tab.url}/m/{ids[0]}#result"
