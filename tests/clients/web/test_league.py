"""Leagues: making one, joining by its link, the tables, and the ways out."""

import datetime
import re

import pytest
from playwright.async_api import expect

from tests.clients.web.tab import LAN_HOST, in_browser

pytestmark = in_browser

NARROW = {"viewport": {"width": 320, "height": 568}}


def rows(tab):
    return tab.page.get_by_role("list", name="Table").get_by_role("listitem")


async def titled(tab, league):
    """The browser writes the date itself, and may put a comma after the weekday."""
    title = re.compile(league.title.replace(" ", ",? "))
    await expect(tab.page.get_by_role("heading", name=title)).to_be_visible()


async def todays_word(sdk):
    return (await (await (await sdk("Peek")).create(mode="daily")).resign()).answer


async def test_one_link_invites_and_the_result_shows_where_you_stand(phone, sdk, server):
    word, ada = await todays_word(sdk), await sdk("Ada")
    url = server.url.replace("127.0.0.1", LAN_HOST)
    owner = await (await phone(ada, url)).open()
    await owner.press("Start a league")
    await owner.fill("Name of the league", "<b>Family</b>")
    await owner.control("Create league").dblclick()
    await owner.press("Copy link")
    (league,) = await ada.leagues()
    assert await owner.pasted() == f"{url}/l/{league.id}"
    daily = await ada.create(mode="daily")
    await daily.guess("xylyl")
    await daily.guess(word)

    bob = await (await phone()).open(f"l/{league.id}")
    await bob.sees("<b>Family</b>", "In the lead: Ada")
    await bob.give_name("Bob")
    await expect(rows(bob)).to_have_text(["1stAda25", "–Bob you0"])
    await bob.press("Play today's daily")
    await bob.guess(word)
    await bob.sees("1st of 2 today · 6 points", "1st of 2 this week · 6 points")
    await bob.press("<b>Family</b>")
    await bob.sees("Everybody has had their go today")

    await owner.set_hidden(False)
    await expect(rows(owner)).to_have_text(["1stBob16", "2ndAda you25"])
    for tab, period in [("Today", "day"), ("This week", "week"), ("This month", "month")]:
        await owner.choose(tab)
        table = await ada.league(league.id, period)
        await titled(owner, table)
        await owner.press("Copy as text")
        assert (await owner.pasted()).replace("day, ", "day ") == table.text
    assert "xylyl" not in (await owner.page.content()).lower()
    await owner.press("Home")
    await owner.sees("2nd of 2 this week · 5 points")


async def test_a_league_follows_the_daily_of_one_dictionary(phone, sdk):
    ada = await sdk("Ada")
    await ada.create_league("Office")
    tab = await (await phone(ada)).open("#league")
    await tab.fill("Name of the league", "Famille")
    await tab.page.get_by_label("Which daily").select_option("fr")
    await tab.press("Create league")
    await expect(tab.control("Daily: Fr")).to_have_attribute(
        "href", f"{tab.url}/daily?dictionary=fr"
    )
    await tab.press("Play today's daily")
    await expect(tab.typing).to_be_visible()
    await (await ada.create(mode="daily", dictionary="fr")).resign()
    await tab.sees("Famille", "No points today")
    await expect(tab.control("Office")).to_have_count(0)
    await tab.open()
    await tab.sees("Famille", "Daily: Fr", "Office")


async def test_leaving_being_removed_and_the_end_of_a_league(phone, sdk):
    ada, bob, cy = [await sdk(name) for name in ("Ada", "Bob", "Cy")]
    league = await ada.create_league("Office")
    await cy.join_league(league.id)
    guest = await (await phone(bob)).open(f"l/{league.id}")
    await expect(rows(guest)).to_have_count(2)
    await guest.press("Join the league")
    await expect(rows(guest)).to_have_count(3)
    await expect(guest.control("Remove a member")).to_have_count(0)

    owner = await (await phone(ada)).open(f"l/{league.id}")
    await owner.press("Remove a member")
    await owner.page.get_by_role("combobox").select_option(bob.identity.id)
    await owner.press("Remove for good")
    await expect(rows(owner)).to_have_count(2)
    await guest.set_hidden(False)
    await guest.sees("The owner has removed you")
    await expect(guest.control("Join the league")).to_have_count(0)

    await owner.press("Leave the league")
    await owner.sees("longest standing becomes its owner")
    await owner.press("Leave")
    await owner.sees("You have left Office", "Start a league")
    assert (await cy.leave_league(league.id)).owner is None
    await guest.set_hidden(False)
    await guest.sees("No such league")


async def test_a_members_name_points_to_signing_in(phone, sdk):
    ada = await sdk("Ada")
    league = await ada.create_league("Office")
    tab = await (await phone()).open(f"l/{league.id}")
    await tab.give_name("ada")
    await tab.sees("Ada is already in this league")
    await tab.press("Sign in with a code")
    await tab.page.get_by_label("Code").last.fill((await ada.transfer_code()).code)
    await tab.page.keyboard.press("Enter")
    await expect(rows(tab)).to_have_text(["–Ada you0"])

    newcomer = await (await phone()).open(f"l/{league.id}")
    await newcomer.give_name("ADA")
    await newcomer.press("join as ADA 2")
    await expect(rows(newcomer)).to_have_text(["–Ada0", "–ADA 2 you0"])
    player = await (await phone(await sdk("Ada"))).open(f"l/{league.id}")
    await player.press("Join the league", "join as Ada 3")
    await expect(rows(player)).to_have_count(3)


async def test_the_way_in_fits_a_narrow_phone_in_a_wordy_language(phone, sdk):
    league = await (await sdk("Ada")).create_league("Office")
    tab = await (await phone(language="es", **NARROW)).open(f"l/{league.id}")
    await tab.sees("Iniciar sesión")
    assert await tab.page.evaluate("document.documentElement.scrollWidth") == 320


async def test_the_owner_is_shown_and_renames_and_locks(phone, sdk):
    ada = await sdk("Ada")
    league = await ada.create_league("Office")
    owner, guest = [await (await phone(who)).open(f"l/{league.id}") for who in (ada, None)]
    await guest.sees("Owner: Ada")
    await expect(guest.control("Rename")).to_have_count(0)
    await owner.press("Rename the league")
    await owner.fill("Name of the league", "Floor 3")
    await owner.page.keyboard.press("Enter")
    await expect(owner.page.get_by_role("heading", level=1)).to_have_text("Floor 3")
    await expect(owner.page).to_have_title(re.compile("Floor 3"))
    await owner.press("Lock the league")
    await owner.sees("nobody can join")
    await guest.set_hidden(False)
    await guest.sees("Floor 3", "The owner has locked", "Sign in with a code")
    await expect(guest.page.get_by_label("Your name")).to_have_count(0)
    await owner.press("Unlock the league")
    await owner.sees("Invite people")


@pytest.mark.parametrize("host", ["127.0.0.1", LAN_HOST])
async def test_a_copy_is_of_the_table_as_it_is_now(phone, sdk, server, host):
    ada, bob = await sdk("Ada"), await sdk("Bob")
    league = await ada.create_league("Office")
    tab = await (await phone(ada, server.url.replace("127.0.0.1", host))).open(f"l/{league.id}")
    await expect(rows(tab)).to_have_count(1)
    table = await bob.join_league(league.id)
    await tab.press("Copy as text")
    await tab.sees("Copied")
    assert await tab.pasted() == table.text
    await expect(rows(tab)).to_have_count(2)
    await tab.page.route("**/v1/leagues/**", lambda route: route.abort())
    await tab.press("Copy as text")
    await tab.sees("Can't reach the server")


async def test_earlier_periods_keep_their_address_and_survive_an_outage(phone, crowd):
    tab = await (await phone(url=crowd.url)).open(f"l/{crowd.league}#day")
    yesterday = await crowd.last.league(crowd.league, "day", crowd.today - datetime.timedelta(1))
    await tab.sees("This league is full", f"Yesterday was won by {yesterday.standings[0].name}")
    await tab.press("Earlier")
    await titled(tab, yesterday)
    await tab.page.reload()
    await titled(tab, yesterday)
    await tab.sees(f"Won by {yesterday.standings[0].name}")
    await expect(tab.page.get_by_text("Yet to play")).to_have_count(0)

    await tab.page.route("**/v1/leagues/**", lambda route: route.abort())
    await tab.page.get_by_role("radio", name="This month").click()
    await tab.sees("Can't reach the server")
    await titled(tab, yesterday)
    await expect(tab.page.get_by_role("radio", name="This month")).not_to_be_checked()
    await tab.page.unroute_all()
    await tab.choose("Today")
    await tab.sees("Yet to play today")
    await expect(tab.control("Later")).to_be_disabled()


async def test_a_long_table_folds_but_keeps_your_row(phone, crowd):
    tab = await phone(crowd.last, crowd.url, **NARROW)
    last_month = crowd.today.replace(day=1) - datetime.timedelta(1)
    await tab.open(f"l/{crowd.league}#month/{last_month}")
    await expect(rows(tab)).to_have_count(11)
    await expect(rows(tab).last).to_contain_text("Last you")
    await tab.press("Show all 200")
    await expect(rows(tab)).to_have_count(200)
    await rows(tab).first.click()
    best = (await crowd.last.league(crowd.league, "month", last_month)).standings[0]
    await expect(rows(tab).first.locator(".go[role=img]")).to_have_text(
        [str(guesses or "X") for guesses in best.days.values()]
    )


async def test_a_leaderboard_shows_your_own_row_and_earlier_days(phone, crowd):
    tab = await (await phone(crowd.last, crowd.url, **NARROW)).open("#leaderboards")
    board = tab.page.locator("tbody tr")
    await tab.sees("Nobody has finished it yet")
    await tab.press("Earlier day")
    await tab.sees("yesterday", "You are 200th")
    await expect(board).to_have_count(101)
    await expect(board.last).to_contain_text("200Last you")
    await tab.choose("People")
    await tab.sees("Not ranked yet", "A rating is provisional for its first games")
    await expect(board.last).to_contain_text("Last you")
