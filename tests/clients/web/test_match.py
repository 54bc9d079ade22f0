"""A match in the browser: for its host, its players, and those who can only watch."""

import csv
import re

import pytest
from playwright.async_api import expect

from tests.clients.web.line import Line
from tests.clients.web.tab import DESKTOP, in_browser, match_of, solve

pytestmark = in_browser


async def has_table(tab, *rows):
    """Each row's texts in order: its place, name, tags, state, gain and total."""
    shown = tab.page.get_by_role("list", name=re.compile("Table|Players", re.I))
    shown = shown.get_by_role("listitem")
    await expect(shown).to_have_text([re.compile(".*".join(map(re.escape, r))) for r in rows])


async def test_an_evening_from_the_home_page_to_the_downloads(phone, sdk):
    ada = await sdk("Ada")
    host = await (await phone(ada)).open()
    await host.press("Race friends")
    await expect(host.page.get_by_alt_text("QR code")).to_be_visible()
    id = await host.page.locator(".code").inner_text()
    await expect(host.page.get_by_label("Invitation link")).to_have_value(f"{host.url}/m/{id}")
    match = await ada.watch_match(id)
    await match.change(words=["crane", "planet", "slate"], settings={"countdown": 0})
    await host.sees("3 rounds")
    await host.press("Settings")
    await host.fill("Title", "<b>Friday</b>")
    await host.fill("Rounds", "2")
    await host.press("Save")

    bob = await (await phone()).open(f"m/{id}")
    await bob.sees("Ada invites you to <b>Friday</b>", "2 rounds")
    await bob.give_name("Bob")
    await bob.press("I'm ready")
    await bob.sees("Waiting for Ada.")
    await host.press("I'm ready")
    await host.guess("slate", "crane")
    await bob.guess("crane")
    await bob.sees("Ada wins the round!", "Waiting for you and Ada.")
    await expect(bob.page.get_by_label("The word is crane")).to_be_visible()
    await expect(bob.page.get_by_role("list", name="Boards")).to_contain_text("SLATE")
    await has_table(bob, ("1st", "Ada", "+2", "2"), ("2nd", "Bob", "+1", "1"))

    await host.press("Settings")
    await expect(host.page.get_by_role("radiogroup", name="Scoring")).to_have_count(0)
    await host.fill("Clock", "90")
    await host.press("Save")
    await bob.sees("1:30 on the clock")
    await host.press("Next round")
    await bob.sees("Round 2 of 2")
    await bob.guess("planet")
    await host.guess("planet")
    await bob.sees("You and Ada share the match!")
    await has_table(bob, ("1st", "Ada", "3"), ("1st", "Bob", "3"))
    await bob.press("Share")
    assert await bob.pasted() == (
        "Wordrace · ＜b＞Friday＜/b＞ · 2 rounds\n\n🥇 Ada: 3 points\n🥇 Bob: 3 points"
    )
    saved = {}
    for format in ("CSV", "Markdown"):
        async with bob.page.expect_download() as download:
            await bob.press(f"Download {format}")
        saved[format] = (await (await download.value).path()).read_text("utf-8-sig")
    rows = csv.DictReader(saved["CSV"].splitlines())
    assert [(row["word"], row["name"], row["points"]) for row in rows] == [
        ("crane", "Ada", "2"),
        ("crane", "Bob", "1"),
        ("planet", "Bob", "2"),
        ("planet", "Ada", "1"),
    ]
    assert "| Bob |" in saved["Markdown"]
    await bob.press("Replay")
    await bob.sees("Checked: PLANET matches")
    await bob.press("Back to the game")
    await bob.press("All rounds")
    await bob.page.get_by_role("listitem").filter(has_text="Round 1").get_by_text("Replay").click()
    await bob.sees("Checked: CRANE matches")


async def test_the_home_page_a_code_and_a_rounds_link_all_lead_to_the_match(phone, sdk):
    ada, bob = await sdk("Ada"), await sdk("Bob")
    match, _ = await match_of(ada, bob, title="Friday")
    round = (await match.next()).game
    solo, address = await ada.create(word="crane"), re.compile(f"/m/{match.id}$")
    tab = await (await phone(bob)).open()
    await tab.press("Round 1 of 3 is on · with Ada")
    await expect(tab.page).to_have_url(address)
    await tab.open(f"g/{round}")
    await expect(tab.page).to_have_url(address)
    await expect(tab.typing).to_be_visible()
    for code, wanted in [
        (f"{match.id[:4]} {match.id[4:]}".lower(), address),
        (f"Come and play: {tab.url}/m/{match.id}", address),
        (round, address),
        (solo.id, re.compile(f"/g/{solo.id}$")),
    ]:
        await tab.press("Home")
        await tab.fill("Got a code?", code)
        await tab.press("Join")
        await expect(tab.page).to_have_url(wanted)
    await tab.open()
    await tab.fill("Got a code?", "K7QM2XWP")
    await tab.press("Join")
    await tab.sees("There is no such code")
    await expect(tab.page.get_by_label("Got a code?")).to_have_value("K7QM2XWP")


async def test_the_hosts_controls(phone, sdk):
    ada = await sdk("Ada")
    match, *_ = await match_of(ada, await sdk("Bob"), await sdk("Cy"), await sdk("Dee"))
    host = await (await phone(ada, **DESKTOP)).open(f"m/{match.id}")
    # The second click comes once Cy's button has moved to where Bob's was.
    await host.control("Remove Bob").click()
    await host.sees("Players: 3")
    await host.page.mouse.down(click_count=2)
    await host.page.mouse.up(click_count=2)
    await host.press("Add a bot", "Random")
    await host.press("Settings")
    await host.choose("Wins")
    await host.page.get_by_label("The next round begins").select_option("After 60 seconds")
    await host.page.get_by_text("More options").click()
    await host.fill("Seats", "3")
    await host.press("Save")
    await host.sees("The match has 4 players")
    await host.fill("Seats", "5")
    await host.press("Save", "Lock")
    await host.sees("Best of 3", "60 s between rounds", "Locked")
    await has_table(host, ("Ada",), ("Cy",), ("Dee",), ("bot",))

    await host.press("Start now", "Table", "End round", "End round")
    await host.sees(re.compile(r"Round 2 begins in \d+ s"))
    await expect(host.control("Remove Cy")).to_have_count(0)
    await host.press("Edit players", "Remove Cy", "Pause rounds")
    await host.sees("Removed", "Waiting for you and Dee.")
    await host.press("End match", "End match")
    await host.sees("Final table")


async def test_those_who_cannot_play_are_told_why_and_keep_watching(phone, sdk):
    ada, cy = await sdk("Ada"), await sdk("Cy")
    match, bob = await match_of(ada, await sdk("Bob"))
    await match.next()
    late = await (await phone(cy)).open(f"m/{match.id}")
    await late.sees("This round began without you. You play the next one.")
    await match.change(locked=True)
    outside = await (await phone(await sdk("Dee"))).open(f"m/{match.id}")
    await outside.sees("The host has locked this match")
    await solve("crane", match, bob)
    for tab in (late, outside):
        await tab.sees("Ada wins the round!")

    await match.next()
    await late.guess("stream")
    await match.kick(cy.identity.id)
    await late.sees("The host has removed you")
    await match.change(locked=False)
    await outside.sees("You play the next one")
    await solve("planet", bob, match)
    await late.page.reload()
    await late.sees("The host has removed you", "Bob wins the round!")
    await expect(late.control("Take a seat")).to_have_count(0)


async def test_without_a_pause_the_last_word_and_points_stay_in_sight(phone, sdk):
    ada = await sdk("Ada")
    match, bob = await match_of(
        ada, await sdk("Bob"), advance=0, words=["crane", "ёж", "slate"], language="none"
    )
    tab = await (await phone(ada)).open(f"m/{match.id}")
    await tab.press("Start now")
    await tab.guess("crane")
    await solve("crane", bob)
    await tab.sees("Round 2 of 3", "Last word: CRANE (+2)", "You're 1st, 2 points")
    await tab.press("Table")
    await has_table(tab, ("Ada", "+2"), ("Bob", "+1"))
    await expect(tab.page.get_by_role("list", name="Boards")).to_contain_text("CRANE")
    await tab.press("Close")
    await tab.tap("Ё", "Ж", "Enter")
    await tab.has_rows("ёж")


async def test_a_knockout_shows_who_is_in_danger_and_who_is_out(phone, sdk):
    ada, *others = [await sdk(name) for name in ("Ada", "Bob", "Cy", "Dee")]
    match, bob, cy, dee = await match_of(ada, *others, scoring="knockout")
    await match.next()
    tab = await (await phone(others[-1])).open(f"m/{match.id}")
    watcher = await (await phone()).open(f"m/{match.id}")
    await tab.sees("4 of 4 still in", "The best 3 stay in")
    await solve("crane", match, bob)
    await tab.sees("You are in danger", "In danger: you and Cy")
    await watcher.sees("This knockout has begun", "In danger: Cy and Dee")
    await expect(watcher.page.locator(".racer", has_text="In danger")).to_have_count(2)
    for page in (tab.page, watcher.page):
        await expect(page.locator("#app")).not_to_contain_text(re.compile("has won|wins!"))
    await solve("crane", cy, dee)
    await tab.sees(
        "among the last. You are out, in 4th place. You can keep watching.", "3 of 4 still in"
    )
    await watcher.sees("Out: Dee")
    await expect(watcher.page.locator("#app")).not_to_contain_text("wins the")
    await match.next()
    await tab.sees("Round 2", "You are out")
    await solve("planet", bob)
    await match.end_round()
    await tab.sees("Bob wins the knockout!", "You came 4th")


async def test_a_solver_is_not_told_to_wait_for_somebody_who_is_away(phone, sdk, start_server):
    url = start_server(away_seconds=1).url
    ada, bob, cy = [await sdk(name, url) for name in ("Ada", "Bob", "Cy")]
    match, *_ = await match_of(ada, bob, cy)
    tab = await (await phone(ada, url)).open(f"m/{match.id}")
    await match.next()
    await tab.guess("crane")
    await tab.sees("Waiting for Bob and Cy to finish")
    await cy.close()
    await tab.sees("Waiting for Bob to finish")


async def test_a_reload_a_lost_line_and_a_host_who_has_gone(phone, sdk, start_server):
    url = start_server(away_seconds=1).url
    ada, bob, cy = [await sdk(name, url) for name in ("Ada", "Bob", "Cy")]
    match = await ada.create_match(words=["crane", "planet", "slate"], settings={"countdown": 0})
    async with Line(url) as line:
        tab = await (await phone(bob, line.url)).open(f"m/{match.id}")
        await tab.sees("Players: 2")
        rival = await cy.join_match(match.id)
        await match.next()
        await tab.guess("slate")
        await tab.type("cra")
        await tab.page.reload()
        await tab.has_rows("slate")
        await tab.type("ne\n")
        await solve("crane", match, rival)
        await tab.sees("You win the round!")

        line.refusing = True
        line.cut()
        await tab.set_hidden(True)
        await match.wait_for(lambda view: any(row.away for row in view.standings))
        await match.next()
        line.refusing = False
        await tab.set_hidden(False)
        await tab.sees("You were away when round 2 began. You play the next one.")
        await solve("planet", rival, match)
        await tab.sees("Cy wins the round!", "3 points")

        await match.resign()
        await tab.sees("You are now the host.")
        await tab.press("Next round")
        await tab.guess("slate")


async def test_a_long_table_folds_but_keeps_your_row(phone, sdk):
    ada, *others = [await sdk(f"Player {number}") for number in range(14)]
    match, *rivals = await match_of(ada, *others)
    await match.next()
    await solve("crane", *rivals, match)
    tab = await (await phone(ada)).open(f"m/{match.id}")
    top = [(f"Player {place}", str(15 - place)) for place in range(1, 14)]
    await has_table(tab, *top[:10], ("14th", "Player 0"))
    await tab.press("Show all 14")
    await has_table(tab, *top, ("14th", "Player 0"))


async def test_a_round_that_the_host_ends_blames_no_clock_and_names_a_late_guess(
    phone, sdk, server
):
    bob = await sdk("Bob")
    match, _ = await match_of(await sdk("Ada"), bob)
    await match.next()
    async with Line(server.url) as line:
        tab = await (await phone(bob, line.url)).open(f"m/{match.id}")
        await tab.guess("slate")
        line.mute("up")
        await tab.type("crane\n")
        await expect(tab.pending).to_have_text("CRANE")
        await match.end_round()
        await tab.sees("CRANE came too late")
        boards = tab.page.locator(".standings small")
        await expect(boards).to_have_text(["Not solved"] * 2)
        await tab.page.reload()
        await expect(boards).to_have_text(["Not solved"] * 2)


@pytest.mark.parametrize("reloaded", [False, True])
async def test_a_guess_that_arrives_rounds_later_is_answered_with_its_word(
    phone, sdk, server, reloaded
):
    bob = await sdk("Bob")
    match, _ = await match_of(await sdk("Ada"), bob)
    await match.next()
    async with Line(server.url) as line:
        tab = await (await phone(bob, line.url)).open(f"m/{match.id}")
        await tab.page.set_viewport_size({"width": 320, "height": 568})
        await expect(tab.typing).to_be_visible()
        line.refusing = True
        line.cut()
        await tab.sees("Reconnecting")
        await tab.type("trace\n")
        await expect(tab.pending).to_have_text("TRACE")
        if reloaded:
            await tab.page.goto("about:blank")
        for _ in range(2):
            await match.end_round()
            await match.next()
        line.refusing = False
        await (tab.open(f"m/{match.id}") if reloaded else tab.set_hidden(False))
        await tab.sees("TRACE came too late, and was not played. The word of round 1 was CRANE.")
        keys = await tab.page.locator(".keyboard").bounding_box()
        toast = await tab.page.locator("#toast p").bounding_box()
        assert toast["y"] + toast["height"] < keys["y"]
        await tab.guess("slate")


async def test_the_winner_of_a_round_is_not_taken_for_that_of_the_match(phone, sdk):
    ada, bob = await sdk("Ada"), await sdk("Bob")
    match, _ = await match_of(ada, bob)
    await match.next()
    hers, his = [await (await phone(player)).open(f"m/{match.id}") for player in (ada, bob)]
    watcher = await (await phone()).open(f"m/{match.id}#watch")
    await solve("crane", match)
    await hers.sees("You win the round!")
    await his.sees("Ada has won the round. You can still finish.")
    await watcher.sees("Ada wins the round!")


async def test_a_lone_hosts_main_step_is_to_invite_and_best_of_is_a_choice(phone, sdk):
    ada = await sdk("Ada")
    match = await ada.create_match()
    tab = await (await phone(ada)).open(f"m/{match.id}")
    main = tab.page.locator(".primary")
    await expect(main).to_have_text(["Invite friends"])
    await tab.press("Add a bot", "Random")
    await tab.sees("Start now")
    await expect(main).to_have_text(["Invite friends"])
    await expect(tab.page.locator(".waiting")).to_be_hidden()
    await main.click()
    await tab.sees("The link is copied")
    assert await tab.pasted() == f"{tab.url}/m/{match.id}"
    await (await sdk("Bob")).join_match(match.id)
    await expect(main).to_have_text(["I'm ready"])

    for scoring, rounds in [("Best of", 3), ("Wins", None)]:
        await tab.press("Settings")
        await tab.choose(scoring)
        await tab.press("Save")
        await expect(tab.page.locator("dialog")).to_have_count(0)
        await tab.sees(scoring)
        view = (await ada.watch_match(match.id)).view
        assert (view.scoring, view.rounds) == ("wins", rounds)
