"""axe on every screen in both themes. With SCREENSHOTS=FOLDER, each is photographed too."""

import os
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.clients.web.tab import DESKTOP, PHONE, in_browser, match_of, race, solve

pytestmark = in_browser

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
AUDIT = """async options => (await axe.run({resultTypes: ["violations"], ...options})).violations
    .map(found => `${found.id}: ${found.nodes[0].html} ${found.nodes[0].failureSummary}`)"""
# A theme changes only colours, so the other rules would find the same again.
THEMES = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}


@pytest.fixture
def audit():
    if not AXE.exists():
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("axe-core is missing: run `npm ci`")
    findings = []

    async def audit(tab, screen, shows):
        page = tab.page
        await tab.sees(shows)
        if not await page.evaluate("'axe' in window"):
            await page.evaluate(AXE.read_text("utf-8"))
        for theme, rules in THEMES.items():
            await page.emulate_media(color_scheme=theme)
            await expect(page.locator("html")).to_have_attribute("data-theme", theme)
            violations = await page.evaluate(AUDIT, rules)
            findings.extend(f"{screen}, {theme}: {found}" for found in violations)
            if folder := os.environ.get("SCREENSHOTS"):
                for device, options in (("desktop", DESKTOP), ("phone", PHONE)):
                    await page.set_viewport_size(options["viewport"])
                    path = f"{folder}/{device}-{theme}-{screen}.png"
                    whole = device == "phone" and not await page.locator("dialog[open]").count()
                    await page.screenshot(path=path, full_page=whole)
        if await page.evaluate("document.documentElement.scrollWidth") > 360:
            findings.append(f"{screen} scrolls sideways")

    yield audit
    assert not findings, "\n".join(findings)


async def test_the_screens_of_a_race(audit, phone, sdk):
    ada = await sdk("Ada")
    game = await ada.create(mode="race", word="crane", seats=3, countdown=0)
    tab = await (await phone()).open(f"g/{game.id}")
    await audit(tab, "invited", "Ada invites you")
    await tab.give_name("Bob")
    await audit(tab, "lobby", "Players 2/3")
    cy = await (await sdk("Cy", bot=True)).join(game.id)
    guest = await (await phone()).open(f"g/{game.id}")
    await audit(guest, "full", "Every seat is taken")
    await game.start()
    await guest.page.reload()
    await audit(guest, "begun", "This game has begun")

    await game.guess("adieu")
    await cy.guess("slate")
    await cy.guess("brace")
    await tab.guess("stare", "react")
    await tab.type("qwert\n")
    await audit(tab, "play", "Not in the word list")
    await tab.tap(*["Delete"] * 5)
    await tab.guess("crane")
    await audit(tab, "waiting", "Waiting for Ada and Cy")
    await guest.press("Watch")
    await audit(guest, "spectate", "Bob wins!")
    await game.guess("crane")
    await cy.resign()
    await audit(tab, "result", "You win!")
    await tab.press("Review")
    await audit(tab, "review", "Skill and luck")
    await tab.press("Back to the game", "Replay")
    await tab.page.get_by_role("slider").press("End")
    await audit(tab, "replay", "Checked")


async def test_the_screens_of_lists(audit, phone, sdk):
    teacher = await sdk("Teacher")
    saved = await teacher.create_list("Birds", [{"word": "crane", "clue": "a crane"}])
    tab = await (await phone(teacher)).open("lists")
    await audit(tab, "lists", "Make a recovery code")
    await tab.go(f"lists/{saved.id}")
    await audit(tab, "list", "contains its own word")


async def test_the_screens_of_a_class(audit, phone, sdk):
    teacher = await sdk("Teacher")
    tab = await (await phone(teacher)).open("#class")
    await tab.fill("Type or paste", "crane\nzorblax\nwell-known")
    await audit(tab, "new-class", "Skipped 1")
    await tab.press("Create class")
    await tab.sees("0 players here")
    match = await teacher.watch_match(tab.page.url)
    await match.change(settings={"countdown": 0, "max_guesses": 2})
    pupils = [await (await sdk(name)).join_match(match.id) for name in ("Ada", "Bob")]
    await match.next()
    for pupil, word in zip(pupils, ("crane", "trace"), strict=True):
        await pupil.join()
        await (await pupil.round()).guess(word)
    await audit(tab, "class-round", "Stuck: Bob")
    await tab.open(f"m/{match.id}?projector")
    await audit(tab, "class-projector", "1 of 2 solved")


@pytest.mark.long
async def test_the_screens_of_a_host(audit, phone, sdk):
    ada = await sdk("Ada")
    hosted = await ada.create(mode="race", seats=30, host_plays=False)
    tab = await (await phone(ada)).open(f"g/{hosted.id}")
    await tab.press("Add a bot")
    await audit(tab, "bots", "Ruthless")
    await tab.press("Expert", "Add a bot", "Random")
    await audit(tab, "projector", "Players 2/30")
    await tab.press("Home", "Challenge")
    await tab.fill("Your word", "crane")
    await audit(tab, "new-challenge", "Your word")
    await tab.press("Create challenge")
    await audit(tab, "challenge-made", "How everyone did")
    friend = await (await phone(await sdk("Bob"))).open(tab.page.url.removeprefix(f"{tab.url}/"))
    await audit(friend, "challenge", "Ada picked a word")
    game, _ = await race(ada, await sdk("Cy"), countdown=30)
    await tab.open(f"g/{game.id}")
    await audit(tab, "countdown", "Get ready")
    await tab.open("g/K7QM2XWP")
    await audit(tab, "expired", "No such code")


@pytest.mark.long
async def test_the_screens_of_a_match(audit, phone, sdk):
    ada, *others = [await sdk(name) for name in ("Ada", "Bob", "Cy", "Dee")]
    match, bob, cy, _ = await match_of(ada, *others, scoring="knockout", title="Friday")
    guest = await (await phone()).open(f"m/{match.id}")
    await audit(guest, "match-invited", "Ada invites you")
    tab = await (await phone(ada)).open(f"m/{match.id}")
    await bob.ready()
    await audit(tab, "match-lobby", "Waiting for you, Cy and Dee")
    await tab.press("Settings")
    await audit(tab, "match-settings", "Scoring")
    await tab.press("Close", "Start now")
    await guest.press("Watch")
    await solve("crane", bob, cy)
    await audit(tab, "match-danger", "You are in danger")
    await audit(guest, "match-watching", "In danger: Ada and Dee")
    await tab.guess("crane")
    await tab.press("Table")
    await audit(tab, "match-table", "The code is")
    await match.end_round()
    await audit(tab, "match-between", "Out: Dee")
    await match.end()
    await audit(tab, "match-end", "You, Bob and Cy share the knockout!")


@pytest.mark.long
async def test_the_screens_of_a_match_in_teams(audit, phone, sdk):
    ada, *others = [await sdk(name) for name in ("Ada", "Bob", "Cy", "Dee", "Eve", "Flo")]
    match, *rivals, _ = await match_of(ada, *others, teams=3, rounds=1, words=["crane"])
    await match.kick(others[-1].player_id)
    tab = await (await phone(ada)).open(f"m/{match.id}")
    wall = await (await phone()).open(f"m/{match.id}?projector")
    await audit(tab, "teams-lobby", "Let back in")
    await tab.press("Edit Bob")
    await audit(tab, "teams-member", "Make host")
    await match.next()
    await solve("crane", *rivals, match)
    await audit(tab, "teams-end", "Play again")
    await audit(wall, "teams-projector", "wins the match!")


async def test_the_screens_around_home(audit, phone, sdk):
    tab = await (await phone()).open()
    await audit(tab, "welcome", "How to play")
    await tab.press("Sign in with a code")
    await audit(tab, "sign-in", "On your other device")

    answer = (await (await (await sdk("Bob")).create(mode="daily")).resign()).answer
    ada = await sdk("Ada")
    await (await ada.create(mode="daily")).guess(answer)
    await (await ada.create(word="crane")).guess("slate")
    tab = await (await phone(ada)).open()
    await audit(tab, "home", "Carry on")
    for screen, way, shows in [
        ("daily-result", "Daily", "Genius"),
        ("new-solo", "No clock", "Difficulty"),
        ("quick", "Quick match", "Keep waiting, or"),
        ("stats", "Statistics", "History"),
        ("leaderboards", "Leaders", "Bob"),
        ("archive", "Archive", "Puzzle number"),
    ]:
        await tab.press(way)
        await audit(tab, screen, shows)
        await tab.press("Home")
    await tab.press("Settings")
    await audit(tab, "settings", "Your devices")
    await tab.choose("High")
    await audit(tab, "high-contrast", "Your devices")
    await tab.press("Move to another device")
    await audit(tab, "transfer", "The code works once")
    await tab.press("Close", "Delete me")
    await audit(tab, "confirm", "removed for good")


async def test_the_screens_of_a_league(audit, phone, sdk, crowd):
    tab = await (await phone(await sdk("Ada"))).open("#league")
    await audit(tab, "new-league", "never a letter")
    await tab.fill("Name of the league", "Family")
    await tab.press("Create league")
    await audit(tab, "league-alone", "Invite people")
    guest = await (await phone()).open(tab.page.url.removeprefix(f"{tab.url}/"))
    await audit(guest, "league-invited", "Join to compare")

    tab = await (await phone(crowd.last, crowd.url)).open()
    await audit(tab, "home-leagues", "Your leagues")
    await tab.press("No points")
    await tab.press("Earlier")
    await audit(tab, "league-week", "Won by")
    await tab.choose("This month")
    await tab.sees("Last month was won")
    await tab.page.locator("summary.member").first.click()
    await audit(tab, "league-month", "Yet to play today")


async def test_the_screens_of_homework(audit, phone, sdk):
    lee = await sdk("Ms Lee")
    saved = await lee.create_list("Week 3", [{"word": "crane", "clue": "A tall bird"}, "cat"])
    teacher = await (await phone(lee)).open(f"lists/{saved.id}/homework")
    await audit(teacher, "new-homework", "Closing date")
    made = await lee.create_challenge(list=saved.id)
    tab = await (await phone()).open(f"c/{made.id}")
    await tab.give_name("Bob")
    await tab.guess("crain")
    await audit(tab, "homework-word", "A tall bird")
    await tab.press("Give up", "Give up")
    await audit(tab, "homework-result", "Next word")
    await tab.press("Next word")
    await tab.guess("cat")
    await tab.press("See how you did")
    await audit(tab, "homework-summary", "All done!")
    await teacher.go(f"c/{made.id}")
    await audit(teacher, "homework-teacher", "Finished: 1")
    await teacher.press("Report")
    await audit(teacher, "report", "1 of 1 missed it")
