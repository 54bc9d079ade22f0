"""An evening that goes on: playing again, teams, and slips that can be undone."""

import re

import pytest
from playwright.async_api import expect

from tests.clients.web.line import Line
from tests.clients.web.tab import DESKTOP, in_browser, match_of, solve
from tests.clients.web.test_match import has_table
from tests.support.waiting import eventually

pytestmark = in_browser


async def finish(match):
    await match.next()
    await match.end_round()
    return await match.end()


async def test_everybody_follows_into_the_next_match_and_the_first_link_leads_there(phone, sdk):
    ada, bob = await sdk("Ada"), await sdk("Bob")
    first, _ = await match_of(ada, bob, title="Friday", words=None)
    link = f"m/{first.id}"
    host, guest = [await (await phone(player)).open(link) for player in (ada, bob)]
    wall = await (await phone(**DESKTOP)).open(f"{link}?projector")
    watcher = await (await phone()).open(f"{link}#watch")
    await finish(first)
    await expect(guest.page.locator(".primary")).to_have_text(["Play again"])
    await guest.press("Play again")
    await guest.sees("Waiting for 1 player from the last match.")
    await host.sees("Bob wants to play again.")
    second = (await first.wait_for(lambda view: view.again)).again
    await host.page.reload()
    await host.sees("Final table")
    await host.press("Play again")
    for tab, rest in [(host, ""), (guest, ""), (wall, "?projector"), (watcher, "#watch")]:
        await expect(tab.page).to_have_url(f"{tab.url}/m/{second}{rest}")
    await wall.sees("2 players here", second)
    await has_table(watcher, ("Bob",), ("Ada", "host"))
    await guest.page.go_back()
    await guest.sees("Final table", "Ada wants to play again.")

    await host.press("Cancel match", "Cancel match", "Play again")
    await host.sees("Players: 1")
    newcomer = await (await phone(await sdk("Cy"))).open(link)
    await expect(newcomer.page).to_have_url(host.page.url)
    await has_table(host, ("Ada",), ("Cy",))
    await wall.open(f"{link}?projector")
    await expect(wall.page).to_have_url(f"{host.page.url}?projector")
    await newcomer.press("The last match's table")
    await newcomer.sees("This match was cancelled")
    await newcomer.press("The last match's table")
    await newcomer.sees("Final table")
    await newcomer.press("The latest match")
    await expect(newcomer.page).to_have_url(host.page.url)


async def test_a_link_outlives_its_own_match(phone, sdk):
    (first,) = await match_of(await sdk("Ada"))
    await first.end()
    second = await first.again()
    tab = await phone()
    # The server's answer for an unknown match stands in for this one's expiry.
    await tab.page.route(
        f"**/v1/matches/{first.id}",
        lambda route: route.continue_(url=f"{tab.url}/v1/matches/K7QM2XWP"),
    )
    await tab.open(f"m/{first.id}")
    await tab.sees("Ada invites you")
    await expect(tab.page).to_have_url(f"{tab.url}/m/{second.id}")


async def test_only_whoever_gave_the_words_is_offered_them_again(phone, sdk):
    teacher, bob = await sdk("Ada"), await sdk("Bob")
    rules = {"countdown": 0, "host_plays": False}
    match, *_ = await match_of(teacher, bob, await sdk("Cy"), settings=rules)
    await finish(match)
    host, pupil = [await (await phone(player)).open(f"m/{match.id}") for player in (teacher, bob)]
    await pupil.sees("Only whoever gave the words can start another match.")
    await expect(pupil.control("Play again")).to_have_count(0)
    await host.sees("Review", "Replay")
    await host.press("Play again")
    await pupil.press("Play again")
    await host.sees("1 player here")


async def test_teams_are_set_picked_moved_and_shown_by_name(phone, sdk):
    ada, bob, cy = [await sdk(name) for name in ("Ada", "Bob", "Cy")]
    match, second, third = await match_of(ada, bob, cy, rounds=2)
    host, guest = [await (await phone(player)).open(f"m/{match.id}") for player in (ada, bob)]
    wall = await (await phone(**DESKTOP)).open(f"m/{match.id}?projector")
    await host.press("Settings")
    teams = host.page.get_by_role("combobox", name="Teams")
    await host.choose("Knockout")
    await expect(teams).to_be_hidden()
    await host.choose("Points")
    await teams.select_option("2 teams")
    await host.press("Save")
    await has_table(guest, ("Ada", "Red"), ("Bob", "Blue"), ("Cy", "Red"))
    await guest.press("Join Red")
    await host.press("Edit Ada")
    await host.page.get_by_role("combobox", name="Team").select_option("Blue")
    await host.press("Save")
    await expect(wall.page.locator(".names .team")).to_have_text(["Red", "Red", "Blue"])

    await match.next()
    await guest.sees("Your team: Red")
    await solve("crane", second, third, match)
    await guest.sees("Your team: Red · 1st · 2.5 points")
    await expect(guest.control("Join Blue")).to_have_count(0)
    await expect(wall.page.locator(".team-totals p")).to_have_text(["Red 2.5", "Blue 1"])
    await match.next()
    await solve("planet", second, match, third)
    for tab in (host, wall):
        await tab.sees("Team Red wins the match!")
    rows = guest.page.get_by_role("list", name="Teams").get_by_role("listitem")
    await expect(rows).to_have_text(["1stRedyouBob and Cy+24.5", "2ndBlueAda+23"])
    await guest.press("Share")
    assert (await guest.pasted()).split("\n\n")[1:] == [
        "🥇 🔴 Red: 4.5 points\n🥈 🔵 Blue: 3 points",
        "🥇 Bob (Red): 6 points\n🥈 Ada (Blue): 3 points\n🥈 Cy (Red): 3 points",
    ]


@pytest.mark.parametrize("kind", ["g", "m"])
async def test_a_stand_in_is_named_and_a_kick_is_undone(phone, sdk, start_server, kind):
    url = start_server(away_seconds=1).url
    ada, bob, cy = [await sdk(name, url) for name in ("Ada", "Bob", "Cy")]
    room = await (ada.create_match() if kind == "m" else ada.create(mode="race", seats=4))
    path = f"{kind}/{room.id}"
    host, second, third = [await (await phone(each, url)).open(path) for each in (ada, bob, cy)]
    await room.leave()
    await host.page.goto("about:blank")
    await second.sees("You are the host until the real host is back.")
    await third.sees("Bob is the host until the real host is back.", "host for now")
    await expect(second.control("Remove Cy")).to_be_visible()
    await expect(second.control(re.compile("(Remove|Edit) Ada"))).to_have_count(0)
    await host.open(path)
    await third.sees("Ada is now the host.")

    await host.press("Remove Cy")
    await third.sees("The host has removed you")
    await expect(host.control("Let back in: Cy")).to_be_focused()
    await host.press("Let back in: Cy")
    await expect(host.control("Remove Cy")).to_be_visible()
    await expect(third.control("I'm ready")).to_be_visible()


async def test_the_host_renames_and_hands_over_and_is_asked_before_a_costly_kick(phone, sdk):
    ada, bob = await sdk("Ada"), await sdk("Bob")
    match, *_ = await match_of(ada, bob, await sdk("Cy"))
    host, guest = [await (await phone(player)).open(f"m/{match.id}") for player in (ada, bob)]
    await host.press("Edit Bob")
    await host.fill("Name in this match", "<i>Rob</i>")
    await host.press("Save")
    await has_table(guest, ("Ada",), ("<i>Rob</i>",), ("Cy",))
    await host.press("Edit <i>Rob</i>", "Make host", "Make host")
    await host.sees("<i>Rob</i> is now the host.")
    await guest.sees("You are now the host.")

    await guest.press("Start now", "Table", "Edit players", "Remove Ada")
    await guest.sees("An open board is lost")
    await guest.press("Remove")
    await host.sees("The host has removed you")
    await guest.press("Let back in: Ada")
    await match.wait_for(lambda view: view.you and not view.kicked)


async def test_a_knockout_says_whom_it_waits_for_and_why_it_is_shared(phone, sdk, server):
    ada, bob, cy = [await sdk(name) for name in ("Ada", "Bob", "Cy")]
    words = ["crane", "slate", "trace", "house", "mouse", "plant", "grape", "lemon"]
    match, second, _ = await match_of(ada, bob, cy, scoring="knockout", words=words)
    await match.next()
    await solve("crane", match, second)
    await match.end_round()
    host, fallen = [await (await phone(player)).open(f"m/{match.id}") for player in (ada, cy)]
    await fallen.sees("You did not solve round 1. You are out, in 3rd place.")
    async with Line(server.url) as line:
        tab = await (await phone(bob, line.url)).open(f"m/{match.id}")
        await tab.press("I'm ready", "Not ready")
        await host.sees("Waiting for you and Bob.")
        await second.leave()
        line.refusing = True
        line.cut()
        await tab.sees("You are offline. The knockout waits up to two minutes for you.")
        await host.sees(re.compile(r"Bob is offline\. The knockout waits [12]:\d\d more\."))
        line.refusing = False
        await tab.set_hidden(False)
        await expect(tab.page.locator(".part")).to_have_count(0)
        await match.next()
        await match.end_round()
        await host.sees(re.compile(r"After \d more rounds with nobody out, first place is shared"))
        while match.view.status != "finished":
            await match.next()
            await match.end_round()
        await tab.sees("You and Ada share the knockout!", "Several rounds in a row put nobody out")
        await fallen.sees("You came 3rd", "You did not solve round 1.", "Out: not solved")


@pytest.mark.parametrize("page", ["Review", "Replay"])
async def test_looking_back_at_a_round_does_not_cost_the_next(phone, sdk, page):
    ada, bob = await sdk("Ada"), await sdk("Bob")
    match, his = await match_of(ada, bob)
    await match.next()
    await solve("crane", match, his)
    tab = await (await phone(bob)).open(f"m/{match.id}")
    await his.leave()
    await tab.press(page)
    await expect(tab.page.get_by_role("heading", level=1)).to_have_text(page)
    await eventually(lambda: next(row.online for row in match.view.standings if row.name == "Bob"))
    await match.next()
    await tab.guess("planet")
