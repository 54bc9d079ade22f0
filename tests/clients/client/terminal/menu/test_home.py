"""The home, in the full screen and in lines, against a real server."""

import re
from contextlib import asynccontextmanager

import pytest
from textual import events

from tests.clients.client.terminal.driving import Terminal, hears, say
from tests.support.waiting import eventually
from wordrace_cli.commands.home import Doorway
from wordrace_cli.options.connection import ConnectionOptions
from wordrace_client import Profile
from wordrace_client.terminal.screens.home import HomeApp


@pytest.fixture
def at_home(server):
    @asynccontextmanager
    async def at_home(url=server.url, size=(80, 24)):
        app = HomeApp(Doorway(ConnectionOptions(url, name="Ada")))
        async with app.run_test(size=size) as pilot:
            yield Terminal(pilot)
        await app.wind_up()

    return at_home


async def step(screen, key, *wanted, without=()):
    await screen.press(key)
    return await screen.sees(*wanted, without=[*without, "Connecting"])


async def answer(screen, text):
    field = await eventually(lambda: screen.app.focused)
    field.value = text
    await screen.press("enter")


async def todays_word(player):
    return (await (await (await player("Scout")).create(mode="daily")).resign()).answer


async def test_looking_around_makes_no_player_and_a_game_returns_home(at_home, server):
    async with at_home(size=(50, 16)) as ada:
        await ada.sees("Welcome!", without=["Resume"])
        for key, text in {"t": "not played", "l": "New league", "c": "New challenge"}.items():
            await step(ada, key, text)
            await step(ada, "escape", "Quick match", "Welcome!")
        assert Profile(server.url).load() is None
        await step(ada, "s", "Solo", "esc Home")
        await ada.type("slate\n")
        await step(ada, "escape", "You are Ada", "Resume Solo", "Your game is saved.")
        await step(ada, "r", "Resign")
        await step(ada, "ctrl+r", "Give up")
        await ada.press("down", "enter")
        await ada.sees("You resigned")
        await step(ada, "escape", "Quick match", without=["Resume"])
    [kept] = ada.app.keepsakes.values()
    assert "X/6" in kept


async def test_a_league_from_its_making_to_the_daily_and_out(at_home, player):
    word, bob = await todays_word(player), await player("[b]Bob")
    async with at_home() as ada:
        await ada.sees("Welcome!")
        await step(ada, "l", "New league")
        await ada.press("n")
        await ada.sees("Give it a name")
        await answer(ada, "Family")
        code = re.search(r"/l/(\w+)", await ada.sees("Family is made", "/l/"))[1]
        await bob.join_league(code)
        await step(ada, "t", "Guesses", "[b]Bob")
        await step(ada, "left", "Nobody scored", "N Next")
        await step(ada, "w", "Week of", "Yet to play", without=["N Next"])
        await bob.rename("[b]Rob")
        await step(ada, "c", "The table is copied")
        assert ada.app.clipboard == (await bob.league(code)).text
        await step(ada, "k", "Family is locked", "K Unlock")
        await step(ada, "k", "is open to anybody", "K Lock")
        await step(ada, "escape", "Family joint 1st of 2")
        await step(ada, "escape", "Quick match", "The server is")

        await step(ada, "d", "Resign")
        await ada.type(f"{word}\n")
        await ada.sees("Family: 1st of 2 this week, with 6 points.", "g Leagues")
        await step(ada, "escape", "solved in 1, streak 1")

        await step(ada, "l", "Family")
        await step(ada, "1", "In the lead: Ada")
        await step(ada, "l", "It will pass to")
        await step(ada, "enter", "In the lead: Ada")
        await step(ada, "l", "It will pass to")
        await step(ada, "y", "You have left Family.", "New league")
    assert [row.name for row in (await bob.league(code)).standings] == ["[b]Rob"]


async def test_a_members_name_points_to_signing_in_and_an_heir_renames(at_home, player):
    first = await player("ADA")
    league = await first.create_league("Office")
    async with at_home() as ada:
        await ada.sees("Welcome!")
        ada.app.post_message(events.Paste(league.id))
        await ada.sees("ADA is already in Office", "sign-in")
        await step(ada, "enter", "Quick match")
        assert len((await first.league(league.id)).standings) == 1
        ada.app.post_message(events.Paste(league.id))
        await ada.sees("ADA is already in Office")
        await step(ada, "y", "Ada 2 (you)", without=["Rename"])
        await first.leave_league(league.id)
        await step(ada, "w", "Ada (you) (owner)")
        await step(ada, "r", "Its link stays the same")
        await answer(ada, "Floor 3")
        await ada.sees("Floor 3", "R Rename")


async def test_one_field_takes_every_code_and_spends_no_sign_in_code(at_home, player, start_server):
    bob, far = await player("Bob"), await player("Far", start_server().url)
    transfer, recovery = (await bob.transfer_code()).code, (await bob.recovery_code()).code
    race, league = await bob.create(mode="race"), await bob.create_league("Office")
    ways_in = {
        f"{race.id[:4]} {race.id[4:]}".lower(): f"Race {race.id}",
        (await bob.create_challenge("crane")).id: "Bob set this word",
        (await far.invitation((await far.create_match(title="Quiz")).id, "match")).url: "Quiz",
        f"Wordrace 7 3/6\n\n🟩\n{far.server}/daily?number=7&dictionary=fr.": "Daily 7",
        league.id: "You are in Office.",
    }
    async with at_home() as ada:
        await ada.sees("Welcome!")
        await ada.press("j")
        await ada.sees("Type or paste")
        for code, kind in ((transfer, "is a sign-in code"), (recovery, "a recovery code")):
            await answer(ada, code)
            await ada.sees(code, kind, "wordrace me sign-in")
        await step(ada, "escape", "Welcome!")
        for typed, shown in ways_in.items():
            ada.app.post_message(events.Paste(typed))
            await ada.sees(shown, without=["Quick match"])
            await step(ada, "escape", "Quick match", "The server is")
    assert (await bob.redeem(transfer)).id == bob.player_id


async def test_a_field_stops_at_its_limit_and_the_daily_can_be_hard(at_home):
    async with at_home() as ada:
        await ada.sees("Welcome!")
        await ada.press("n")
        field = await eventually(lambda: ada.app.focused)
        field.post_message(events.Paste("e\u0301" * 23))
        await ada.type("abc")
        await ada.sees("room for 24 characters")
        await ada.press("enter")
        await ada.sees(f"You are now {'é' * 23}a.")
        await step(ada, "h", "Resign")
        await ada.sees("ard mode")
        await step(ada, "escape", "begun", without=["Hard daily"])


async def test_a_narrow_terminal_cuts_off_no_note_and_keeps_the_way_home(at_home):
    async with at_home(size=(40, 20)) as ada:
        await ada.sees("Welcome!", "Change your name", without=["…"])
        await step(ada, "f", "Race a bot", without=["…"])
        await step(ada, "r", "Send this link", "⏎ Ready", "? Help esc Home", without=["c Copy"])
        await ada.pilot.resize_terminal(80, 24)
        await ada.sees("c Copy b Bot ? Help esc Home")


async def test_the_archive_opens_by_date_and_a_challenge_hides_its_word(at_home):
    async with at_home() as ada:
        await ada.sees("Welcome!")
        await step(ada, "a", "Go to a date")
        await ada.press("g")
        await ada.sees("Which puzzle?")
        await answer(ada, "2020-01-01")
        await ada.sees("The puzzles run from 2021-06-19")
        await answer(ada, "2022-01-01")
        await ada.sees("Daily 196 · archive · 1 Jan 2022")
        await step(ada, "escape", "Go to a date")
        await step(ada, "escape", "Resume Daily 196")
        await step(ada, "c", "New challenge")
        await ada.press("n")
        await ada.sees("Type the word")
        await answer(ada, "garden")
        await ada.sees("Send this link", "6 letters, 0 attempts")
        await step(ada, "1", "Challenge by Ada", without=["GARDEN"])
        await step(ada, "s", "The word is GARDEN")


async def test_the_home_outlasts_its_server(at_home, start_server):
    server = start_server()
    async with at_home(server.url) as ada:
        await ada.sees("Welcome!")
        await step(ada, "s", "Resign")
        server.stop()
        await ada.sees("Reconnecting")
        await step(ada, "escape", "Cannot reach", "Quick match")
        await step(ada, "l", "Cannot reach", "New league")
        await step(ada, "escape", "Cannot reach", "Quick match")
        server.start()
        await ada.sees("You are Ada", "Resume Solo", without=["Cannot reach"])


async def test_a_device_that_is_signed_out_in_a_game_is_told_the_way_back(at_home, player, server):
    async with at_home() as ada:
        await ada.sees("Welcome!")
        await step(ada, "s", "Resign")
        here = await player(token=Profile(server.url).load().token)
        phone = await player(token=(await here.redeem((await here.transfer_code()).code)).token)
        await phone.sign_out_others()
        await ada.sees("signed out from another one", f"wordrace me sign-in --server {server.url}")
        await ada.sees("signed out from another one", "Welcome!", without=["no longer knows"])


async def test_the_line_mode_has_the_same_home(piped, player):
    word, bob = await todays_word(player), await player("Bob")
    link = (await bob.invitation((await bob.create_league("Office")).id, "league")).url
    home = piped("home", "--name", "Ada")
    say(home, f"zz\n{link}\nc\nq\ndaily\n{word}\n/quit\n")
    heard = await hears(home, "solved in 1, streak 1")
    assert "not one of the choices" in heard
    assert "Wordrace league: Office" in heard
    assert "Office: 1st of 2 this week, with 6 points." in heard
    assert "\x1b" not in heard
    say(home, "solo\n")
    home.stdin.close()
    await hears(home, "Your game is saved.")
    assert home.wait(30) == 0
