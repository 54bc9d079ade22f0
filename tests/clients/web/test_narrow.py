"""Every screen at 320 px, with eight letters, 20 rows and the widest names.

With SCREENSHOTS=FOLDER, each is photographed too.
"""

import asyncio
import datetime
import os
from functools import partial
from pathlib import Path

import pytest

from tests.clients.web.tab import PATIENCE_MS, in_browser, match_of, race, solve
from tests.support.catalogues import CATALOGUES, said

pytestmark = in_browser

NARROW = {"viewport": {"width": 320, "height": 568}}
CUT_OFF = Path(__file__).with_name("cut_off.js").read_text("utf-8")
WORD = "mammoths"
MISSES = [
    *("absolute", "building", "children", "daughter", "elephant", "festival", "graceful"),
    *("hospital", "industry", "junction", "keyboard", "language", "mountain", "notebook"),
    *("opposite", "painting", "question", "remember", "shoulder"),
]
# German has the longest words.
IN_GERMAN = pytest.mark.parametrize("language", ["de", pytest.param("en", marks=pytest.mark.long)])
IN_EVERY_LANGUAGE = pytest.mark.parametrize(
    "language",
    [code if code == "fr" else pytest.param(code, marks=pytest.mark.long) for code in CATALOGUES],
)
LARGEST = {"length": 8, "max_guesses": 20}
DAY = datetime.timedelta(days=1)


@pytest.fixture
def check():
    faults = []

    async def check(tab, screen, shows):
        await tab.sees(shows)
        faults.extend(f"{screen}: {fault}" for fault in await tab.page.evaluate(CUT_OFF))
        if folder := os.environ.get("SCREENSHOTS"):
            whole = not await tab.page.locator("dialog[open]").count()
            await tab.page.screenshot(path=f"{folder}/narrow-{screen}.png", full_page=whole)

    yield check
    assert not faults, "\n".join(faults)


@pytest.fixture
def players(sdk):
    return lambda count: asyncio.gather(*(sdk(f"{n:W>24}") for n in range(count)))


async def play(game, *words):
    for word in words:
        await game.guess(word)


async def test_the_measure_finds_each_kind_of_fault(phone):
    tab = await phone(is_mobile=False, **NARROW)
    await tab.page.set_content(
        """<p style="width: 30px; overflow: hidden">Clipped</p>
        <p style="height: 20px; overflow: hidden">First<br>Second</p>
        <p style="width: 30px; overflow-wrap: anywhere">Broken</p>
        <p style="margin: 0; height: 2px">Under</p><p style="margin: 0">Over</p>
        <input style="width: 400px">"""
    )
    found = "\n".join(await tab.page.evaluate(CUT_OFF))
    for fault in ('"Clipped" does', 'Second" does', "breaks Broken", 'over "Under"', "sticks out"):
        assert fault in found
    assert "px wide" in found


@pytest.mark.long
async def test_a_race(check, phone, players):
    ada, bob, *others = await players(7)
    game = await ada.create(mode="race", word=WORD, seats=7, countdown=0, clock=3600, **LARGEST)
    guest = await (await phone(**NARROW)).open(f"g/{game.id}")
    await check(guest, "invited", "invites you")
    rival, *rest = [await player.join(game.id) for player in (bob, *others)]
    tab = await (await phone(ada, **NARROW)).open(f"g/{game.id}")
    await check(tab, "lobby", "Players 7/7")
    await game.start()
    await play(game, *MISSES)
    await play(rival, *MISSES, WORD)
    await check(tab, "play", "has won")
    await guest.open(f"g/{game.id}#watch")
    await check(guest, "spectate", "wins!")
    await tab.press("How to play")
    await check(tab, "help", "20 guesses")
    await tab.press("Close")
    for other in rest[2:]:
        await other.resign()
    await game.guess(WORD)
    await check(tab, "waiting", "Waiting for")
    for other in rest[:2]:
        await other.resign()
    await check(tab, "result", "You came 2nd")
    await tab.press("Replay")
    await tab.page.get_by_role("slider").press("End")
    await check(tab, "replay", "Checked")
    await tab.press("Back to the game")
    # The solver's first look at eight letters is slow on a busy machine.
    async with tab.page.expect_response("**/review", timeout=4 * PATIENCE_MS):
        await tab.press("Review")
    await check(tab, "review", "Guess by guess")


@IN_GERMAN
async def test_a_small_race_and_its_rematch(check, phone, players, language):
    say = partial(said, language)
    ada, *others = await players(3)
    game, *rivals = await race(ada, *others, word=WORD, length=8, difficulty="ultra")
    tab = await (await phone(ada, language=language, **NARROW)).open(f"g/{game.id}")
    await tab.guess("mountain")
    await tab.type("keyboard\n")
    await check(tab, "refused", say("refusal.keep_letter", place="", letter="M").split(" ", 1)[1])
    for each in (*rivals, game):
        await play(each, WORD)
    await check(tab, "small-result", say("result.solvedInGuesses", count=2))
    await tab.press(say("action.rematch"))
    await check(tab, "rematch", say("game.title.round", round=2))


@pytest.mark.long
async def test_a_match(check, phone, players):
    ada, *others = await players(6)
    rules = {"countdown": 0, "max_guesses": 20, "clock": 3600}
    match, bob, cy, *_ = await match_of(
        ada, *others, title="W" * 60, words=[WORD, *MISSES], scoring="knockout", settings=rules
    )
    guest = await (await phone(**NARROW)).open(f"m/{match.id}")
    await check(guest, "match-invited", "invites you")
    tab = await (await phone(ada, **NARROW)).open(f"m/{match.id}")
    await check(tab, "match-lobby", "Waiting for you")
    await tab.press("Settings")
    await check(tab, "match-settings", "Scoring")
    await tab.press("Close", "Start now")
    await check(tab, "match-round", "stay in")
    await guest.press("Watch")
    await solve(WORD, bob, cy)
    await check(tab, "match-danger", "You are in danger")
    await check(guest, "match-watching", "In danger: ")
    await tab.guess(WORD)
    await tab.press("Table", "Edit players")
    await check(tab, "match-table", "The code is")
    await match.end_round()
    await check(tab, "match-between", "Out: ")
    await match.end()
    await check(tab, "match-end", "share the knockout")
    await tab.open()
    await check(tab, "home-matches", "W" * 60)


async def test_lists_in_german(check, phone, sdk):
    teacher = await sdk("Teacher")
    words = [{"word": WORD, "clue": "W" * 200}, {"word": "crane", "clue": "a crane"}]
    saved = await teacher.create_list("W" * 60, words)
    tab = await (await phone(teacher, language="de", **NARROW)).open("lists")
    await check(tab, "lists", "Notfallcode erstellen")
    await tab.go(f"lists/{saved.id}")
    await tab.fill("Liste eintippen", "x-ray")
    await tab.sees("1 Hinweis zu prüfen")
    await check(tab, "list", "1 übersprungen")
    await tab.press("Klasse starten", "Wörter und Hinweise")
    await check(tab, "words-to-come", "1 Hinweis zu prüfen")
    match = await teacher.watch_match(tab.page.url)
    await match.change(settings={"countdown": 0})
    for name in ("Ada", "Bob"):
        await (await sdk(name)).join_match(match.id)
    await match.next()
    await check(tab, "class-clue", "W" * 200)
    await match.end_round()
    await match.end()
    await check(tab, "class-list", "nicht gespielt")


@pytest.mark.long
async def test_a_class(check, phone, players):
    teacher, *others = await players(4)
    tab = await (await phone(teacher, **NARROW)).open("#class")
    await tab.fill("Title", "W" * 60)
    await tab.fill("Type or paste", f"{WORD}\n{'w' * 15}\n{'w' * 40}")
    await check(tab, "new-class", "Skipped 1")
    await tab.press("Create class")
    await tab.sees("0 players here")
    match = await teacher.watch_match(tab.page.url)
    await match.change(settings={"countdown": 0, "max_guesses": 20, "clock": 3600})
    ada, bob, _ = [await pupil.join_match(match.id) for pupil in others]
    wall = await (await phone(**NARROW)).open(f"m/{match.id}?projector")
    await check(tab, "class-lobby", "3 players here")
    await check(wall, "projector-lobby", "3 players here")
    await match.next()
    await solve(WORD, ada)
    await bob.wait_for(lambda view: view.status == "playing")
    await play(await bob.round(), *MISSES)
    await check(tab, "class-round", "Stuck: ")
    await check(wall, "projector-round", "1 of 3 solved")
    await match.end_round()
    await check(tab, "class-between", "wins the round")
    await check(wall, "projector-between", "wins the round")


@pytest.mark.long
async def test_a_challenge(check, phone, players):
    ada, bob = await players(2)
    tab = await (await phone(ada, **NARROW)).open("#challenge")
    await tab.fill("Your word", WORD)
    await check(tab, "new-challenge", "Your word")
    await tab.press("Create challenge")
    await check(tab, "challenge-made", "Copy link")
    path = tab.page.url.removeprefix(f"{tab.url}/")
    friend = await (await phone(bob, **NARROW)).open(path)
    await check(friend, "challenge", "picked a word")
    await friend.page.get_by_role("button", name="Play", exact=True).click()
    await friend.guess(MISSES[0], WORD)
    await check(friend, "challenge-result", "Solved in 2")
    await friend.open(path)
    await check(friend, "challenge-attempts", "How everyone did")


async def test_a_league(check, phone, crowd):
    tab = await (await phone(crowd.last, crowd.url, **NARROW)).open()
    await check(tab, "home-leagues", "Your leagues")
    await tab.open("#league")
    await check(tab, "new-league", "Name of the league")
    await tab.open(f"l/{crowd.league}")
    await check(tab, "league", "Yet to play today")
    last_month = crowd.today.replace(day=1) - datetime.timedelta(1)
    for period in ("day", "week", "month"):
        await tab.open(f"l/{crowd.league}#{period}/{last_month}")
        await tab.page.locator(f".{period}-long").wait_for()
        await check(tab, f"league-{period}", "Show all")
    await tab.page.locator(".month-long summary").first.click()
    await check(tab, "league-member", "Show all")


@IN_GERMAN
async def test_the_screens_around_home(check, phone, players, language):
    say = partial(said, language)
    tab = await (await phone(language=language, **NARROW)).open()
    await check(tab, "welcome", say("welcome.howToPlay"))
    await tab.press(say("account.changeLanguageButton"))
    await check(tab, "page-language", say("account.pageLanguageNote"))
    await tab.press(say("dialog.closeButton"), say("signIn.withCode"))
    await check(tab, "sign-in", say("signIn.codeHint"))

    ada, bob = await players(2)
    answer = (await (await bob.create(mode="daily")).resign()).answer
    await play(await ada.create(mode="daily"), answer)
    await play(await ada.create(word=WORD, **LARGEST), *MISSES, WORD)
    await race(ada, bob)
    old = await ada.create(mode="daily", number=1000, difficulty="ultra")
    tab = await (await phone(ada, language=language, **NARROW)).open(f"g/{old.id}")
    await check(tab, "archive-game", say("game.title.daily", number=1000))
    await old.guess("slate")
    await old.resign()
    await check(tab, "archive-result", say("result.notThisTime"))
    await tab.press(say("action.openReplay"))
    await check(tab, "archive-replay", say("replay.checked", word="").split()[0])
    await tab.open()
    await check(tab, "home", say("home.unfinishedHeading"))
    for screen, shows in [
        ("solo", say("setting.difficulty")),
        ("quick", say("quick.title")),
        ("stats", say("stats.history")),
        ("leaderboards", say("nameTag.you")),
        ("archive", say("archive.puzzleNumber")),
        ("settings", say("account.devices")),
    ]:
        await tab.open(f"#{screen}")
        await tab.sees(shows)
        for folded in await tab.page.locator("summary").all():
            await folded.click()
        await check(tab, screen, shows)
    await tab.press(say("account.transfer"))
    await check(tab, "transfer", say("account.transferAdvice"))
    await tab.press(say("dialog.closeButton"), say("account.deleteButton"))
    await check(tab, "confirm", say("account.deleteConsequence"))


@IN_EVERY_LANGUAGE
async def test_the_screens_with_the_least_room_for_a_translation(check, phone, players, language):
    say = partial(said, language)
    teacher, *pupils = await players(3)
    answer = (await (await pupils[0].create(mode="daily")).resign()).answer
    await play(await teacher.create(mode="daily"), answer)
    match, *_ = await match_of(teacher, *pupils, settings={"countdown": 0, "host_plays": False})
    await match.next()
    tab = await (await phone(teacher, language=language, **NARROW)).open()
    await check(tab, f"{language}-home", say("home.yourMatches"))
    for screen, path, shows in [
        ("stats", "#stats", "stats.bestStreak"),
        ("host", f"m/{match.id}", "match.editPlayers"),
    ]:
        await tab.go(path)
        await check(tab, f"{language}-{screen}", say(shows))
    await tab.open(f"m/{match.id}?projector")
    await check(tab, f"{language}-projector", say("projector.dashesLegend"))


@IN_EVERY_LANGUAGE
async def test_a_lobby_with_somebody_away_and_somebody_kicked(
    check, phone, sdk, start_server, language
):
    say, url = partial(said, language), start_server(away_seconds=0.1).url
    ada, bob, cy, dee = [await sdk(f"{n:W>24}", url) for n in range(4)]
    game, match = await ada.create(mode="race", seats=5), await ada.create_match()
    for player in (bob, cy, dee):
        await player.join(game.id)
        await player.join_match(match.id)
    await cy.close()
    host, kicked = [await phone(one, url, language, **NARROW) for one in (ada, dee)]
    screens = [(host, "host", "lobby.playerIsAway"), (kicked, "kicked", "lobby.kicked")]
    for room, kind in [(game, "g"), (match, "m")]:
        await room.kick(dee.player_id)
        for tab, name, shows in screens:
            await tab.open(f"{kind}/{room.id}")
            await check(tab, f"{language}-lobby-{kind}-{name}", say(shows))


@IN_EVERY_LANGUAGE
async def test_a_match_in_teams_from_inviting_to_playing_again(check, phone, players, language):
    say = partial(said, language)
    ada, bob, *others = await players(5)
    (match,) = await match_of(ada, teams=8, rounds=1)
    await match.add_bot("random")
    tab = await (await phone(ada, language=language, **NARROW)).open(f"m/{match.id}")
    await check(tab, f"{language}-teams-alone", say("lobby.startNow"))
    await match.kick(match.view.standings[1].id)
    rivals = [await player.join_match(match.id) for player in (bob, *others)]
    await match.kick(others[-1].player_id)
    await match.change(teams=2)
    await check(tab, f"{language}-teams-lobby", say("team.join"))
    await tab.press(say("lobby.editPlayer", name=bob.identity.name))
    await check(tab, f"{language}-teams-member", say("member.nameHint"))
    await match.next()
    await solve("crane", *rivals[:3], match)
    await rivals[0].wait_for(lambda view: view.status == "finished")
    await check(tab, f"{language}-teams-end", say("match.finalTable"))
    await tab.press(say("match.editPlayers"))
    await check(tab, f"{language}-teams-editing", say("match.doneEditing"))
    await tab.press(say("match.allRounds"))
    await check(tab, f"{language}-teams-rounds", say("game.title.round", round=1))


async def test_a_teams_members_and_a_players_state_are_not_squeezed(phone, sdk):
    names = ("Hannah", "Alexandria", "Christopher", "Bartholomew")
    ada, *others = [await sdk(name) for name in names]
    match, *rivals = await match_of(ada, *others, teams=2)
    tab = await (await phone(ada, **NARROW)).open(f"m/{match.id}")
    await match.next()
    await solve("crane", rivals[0], match, *rivals[1:])
    await tab.sees("Alexandria and Bartholomew")
    rows = tab.page.get_by_role("list", name="Teams").get_by_role("listitem")
    for row in await rows.all():
        members, total = [await row.locator(part).bounding_box() for part in ("small", ".total")]
        assert members["x"] + members["width"] == pytest.approx(total["x"] + total["width"], abs=1)

    await tab.press("Edit players")
    lines = await tab.page.get_by_text("Not ready").evaluate_all(
        """notes => notes.filter(note => note.textContent.endsWith("ready")).map(note => {
            const range = new Range();
            range.selectNodeContents(note.lastChild);
            return range.getClientRects().length;
        })"""
    )
    assert lines == [1, 1, 1]


@IN_GERMAN
async def test_clues_homework_and_its_report(check, phone, players, language):
    say = partial(said, language)
    lee, ada, *others = await players(4)
    clue = ("Ausgestorbene Verwandte der Elefanten mit langem Fell. " * 4)[:200]
    words = [{"word": word, "clue": clue} for word in (WORD, *MISSES[:11])]
    saved = await lee.create_list("W" * 60, words)
    teacher = await phone(lee, language=language, **NARROW)
    await teacher.open(f"lists/{saved.id}/homework")
    await teacher.fill(say("homework.closingDate"), str(datetime.date.today() + 9 * DAY))
    await check(teacher, "new-homework", say("homework.clues"))
    await teacher.press(say("homework.set"))
    await teacher.sees(say("homework.invite"))
    id = teacher.page.url.rpartition("/")[2]
    tab = await (await phone(ada, language=language, **NARROW)).open(f"c/{id}")
    await check(tab, "homework", say("homework.yourName"))
    await tab.press(say("homework.start"))
    await check(tab, "homework-word", clue)
    await tab.type(WORD + "\n")
    await check(tab, "homework-result", say("homework.nextWord"))
    await tab.press(say("navigation.back"))
    await check(tab, "homework-summary", say("homework.yourWords"))
    for other in others:
        game = await other.play_challenge(id)
        await game.guess("mountain")
        await game.resign()
    await teacher.press(say("challenge.refresh"))
    await check(teacher, "homework-teacher", say("homework.tally", begun=3, finished=0))
    await teacher.press(say("homework.change"))
    await check(teacher, "homework-date", say("homework.closingDate"))
    await teacher.press(say("dialog.closeButton"), say("report.title"))
    await check(teacher, "report", say("report.grid"))

    match, *_ = await match_of(ada, *others, words=words)
    await match.next()
    await tab.open(f"m/{match.id}")
    await check(tab, "round-with-clue", clue)
    assert (await tab.page.locator(".area .tile").first.bounding_box())["height"] >= 16
