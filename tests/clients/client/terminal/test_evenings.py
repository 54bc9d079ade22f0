"""Playing again, teams, and the slips that must cost nobody the evening."""

import asyncio
import re

import pytest

from tests.clients.client.terminal.driving import hears, say
from tests.clients.client.terminal.test_matches import (
    from_the_menu,
    guess,
    hosting,
    joining,
    made_by,
    pick,
)
from tests.support.waiting import eventually
from wordrace_client import Link
from wordrace_client.terminal.plain.conversation import Conversation
from wordrace_client.terminal.session import Session, opening, sharing

QUICK = {"countdown": 0}


class Keyboard:
    """A person at the line mode, in this process."""

    def __init__(self):
        self.lines = asyncio.Queue()
        self.line = self.lines.get

    async def drop_waiting(self):
        while not self.lines.empty():
            self.lines.get_nowait()


async def test_everybody_follows_whoever_plays_again(terminal, player, piped):
    bob = await player("Bob")
    first = await bob.create_match(rounds=1, settings=QUICK)
    watcher, eve = piped("watch", first.id), piped("join", first.id, "--name", "Eve")
    await hears(eve, "You are ready.")
    await hears(watcher, "Send this link")
    async with terminal(joining(first.id)) as ada:
        await first.next()
        await ada.sees("Resign")
        await first.end_round()
        await ada.sees("Press Enter to play again.", "Play again", without=["wants"])
        second = await first.again()
        await ada.sees("Bob wants to play again. Press Enter to join in.")
        await hears(eve, "Bob wants to play again.")
        await ada.press("enter")
        await ada.sees(f"/m/{second.id}", "Last match: Nobody", "1 more player from the last match")
        say(eve, "/again\n")
        await ada.sees("Eve not ready", without=["from the last match"])
        await hears(watcher, f"Wordrace: Match {second.id}")
        await second.next()
        await ada.sees(f"Match {second.id} · round 1", "Resign")
        await hears(watcher, "Round 1 of 1")
        await second.end_round()
        await hears(eve, "The table after round 1")
        await ada.sees("Play again")
        links = [text.split()[-1][-8:] for text in sharing.results(ada.session)]
        assert links == [first.id, second.id]

    third = await second.again()
    async with terminal(joining(first.id), name="Late") as late:
        await late.sees(f"Match {third.id}", "Late (you)")
    table = await hears(piped("results", first.id), "kept until")
    assert re.search(rf"Wordrace {first.id}, .*: final table", table)
    assert f"/m/{third.id}" in table


async def test_a_match_that_was_ended_in_its_lobby_can_be_played_again(terminal):
    async with terminal(hosting()) as ada:
        first = ada.session.match
        await first.end()
        await ada.sees("ended before any round", "Press Enter to play again.")
        await ada.press("enter")
        await ada.sees("Send this link", without=[first.id])


async def test_teams_are_picked_moved_and_shown_by_name(terminal, player, piped):
    async with terminal(hosting(words=["crane"], teams=2)) as ada:
        code = ada.session.match.id
        bob, cy = [await (await player(name)).join_match(code) for name in ("Bob", "Cy")]
        await ada.sees("Red 2 players", "Blue 1 player", "Ada (you) host Red", "Bob Blue")
        await ada.press("t")
        await pick(ada, "Blue")
        await ada.sees("Ada (you) host Blue")
        await from_the_menu(ada, "Move a player", "Bob", "Red")
        await ada.sees("Bob Red")
        await ada.press("s")
        await ada.sees("Resign")
        await guess(bob, 1, "crane")
        await ada.type("crane\n")
        await ada.sees("Still playing: Cy")
        await cy.wait_for(lambda view: view.game)
        await (await cy.round()).resign()
        await ada.sees("Your team, Blue, wins the match!", "1st Blue 2.0 +2.0", "2nd Red 1.5")
        assert sharing.match_result(ada.session).splitlines()[2:5] == [
            "🔵 1st Blue 2.0",
            "🔴 2nd Red 1.5",
            "1st Bob 3 (Red)",
        ]
    table = " ".join((await hears(piped("results", code), "kept until")).split())
    assert "1 Blue 2.0 2 Red 1.5" in table
    assert "1 Bob Red 3" in table
    heard = await hears(piped("watch", code), "Team Blue wins the match.")
    assert "2nd: Team Red, 1.5 points (+1.5).\n1st: Bob, team Red, 3 points" in heard


async def test_a_host_in_lines_sets_teams_renames_undoes_and_hands_over(piped, player):
    host = piped("match", "--teams", "3", "--name", "Ada")
    code = (await hears(host, "Ada (you), team Red")).split("/m/")[1][:8]
    await (await player("Sam")).join_match(code)
    second = await (await player("Sam")).join_match(code)
    await hears(host, "Sam 2 is in team Green.")
    for typed, answer in [
        ("/set teams 2", "Changed teams: 2."),
        ("/team blue", "You are in team Blue."),
        ("/move Sam pink", "Type /move NAME and a name or number: 1 Red, 2 Blue."),
        ("/move Sam red", "Sam is in team Red."),
        ("/rename Sam 2 Big Sam", "Sam 2 is now called Big Sam."),
        ("/kick Big Sam", "You removed Big Sam. /readmit Big Sam undoes that."),
        ("/readmit Big Sam", "Big Sam may come back."),
        ("/host Sam", "Sam is the host now."),
    ]:
        say(host, f"{typed}\n")
        await hears(host, answer)
    await second.join()


@pytest.mark.parametrize("kind", ["race", "match"])
async def test_a_kick_is_undone_and_the_player_returns_unasked(terminal, player, kind):
    begin = {"mode": "race", "seats": 3} if kind == "race" else {"begin": hosting()}
    async with terminal(**begin) as ada, Session(await player("Bob")) as bob:
        await opening.join(bob, Link(ada.session.hosted.id))
        await ada.sees("Bob not ready")
        await ada.press("k")
        await pick(ada, "Bob")
        await ada.sees("You removed Bob. Ctrl+Z undoes that.", without=["Bob not ready"])
        await ada.press("ctrl+z")
        await pick(ada, "Bob")
        await ada.sees("Bob not ready")
        await eventually(lambda: bob.notice and bob.notice.text == "The host has let you back in.")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["race", "match"])
async def test_everybody_is_told_who_stands_in(terminal, player, start_server, piped, kind):
    url = start_server(away_seconds=0.2).url
    bob = await player("Bob", url)
    seat = await (bob.create(mode="race", seats=4) if kind == "race" else bob.create_match())
    async with terminal(joining(seat.id), url) as ada:
        eve = piped("join", seat.id, "--name", "Eve", "--server", url)
        await hears(eve, "You are ready.")
        await seat.leave()
        await ada.sees("You are standing in as the host while")
        await hears(eve, "Ada is standing in as the host while")
        await (bob.join if kind == "race" else bob.join_match)(seat.id)
        await ada.sees("Bob is the host now.")
        await hears(eve, "Bob is the host now.")


async def test_a_lone_host_invites_and_does_not_begin_by_enter(terminal, player):
    async with terminal(hosting(bots=["random"], scoring="knockout")) as ada:
        await ada.sees("Press Enter to invite people, or S to begin.")
        await ada.press("enter")
        await ada.sees("Send this link", "Back", without=["Random"])
        await ada.press("escape")
        await (await player("Bob")).join_match(ada.session.match.id)
        await ada.sees("Ada (you) host not ready", "Press Enter when you are ready.")
        await ada.press("enter")
        await ada.sees("Ada (you) host ready")


async def test_both_survivors_are_told_of_the_wait(terminal, player, relay, piped):
    bob = await made_by(await player("Bob"), "crane", "moist", scoring="knockout")
    async with terminal(joining(bob.id), relay.url) as ada:
        await bob.next()
        await bob.end_round()
        await ada.sees("Nobody went out.", "those who are left share first place")
        watcher = piped("watch", bob.id)
        await hears(watcher, "Nobody went out.")
        relay.refusing = True
        relay.cut()
        await ada.sees("The knockout waits for you, usually for two minutes.")
        assert re.search(r"waits [12]:\d\d for Ada", await hears(watcher, "to come back."))
        relay.refusing = False
        await ada.sees("Press Enter", without=["knockout waits"])
        await bob.leave()
        await ada.sees("The knockout waits 1:5", "for Bob to come back.")


async def test_a_shared_first_place_in_a_knockout_is_explained(terminal, player):
    bob = await (await player("Bob")).create_match(scoring="knockout", settings=QUICK)
    async with terminal(joining(bob.id)) as ada:
        while not bob.view.over:
            await bob.next()
            await bob.end_round()
            await bob.wait_for(lambda view: view.status != "playing")
        await ada.sees("Bob and Ada share first place: round after round put nobody out.")


async def test_a_round_is_not_won_without_a_point(terminal, player):
    bob = await made_by(await player("Bob"), "crane", "moist")
    async with terminal(joining(bob.id)) as ada:
        await bob.next()
        await (await bob.round()).resign()
        await bob.end_round()
        await ada.sees("The word was CRANE", without=["You win"])


async def test_a_guess_entered_offline_is_said_to_have_come_too_late(terminal, player, relay):
    bob = await made_by(await player("Bob"), "crane", "moist")
    eve = await player("Eve", relay.url)
    async with terminal(joining(bob.id), relay.url) as ada, Session(eve) as lines:
        await opening.join(lines, Link(bob.id))
        keyboard, heard = Keyboard(), []
        talking = asyncio.create_task(Conversation(lines, heard.append, False, keyboard).run())
        await bob.next()
        await ada.sees("round 1 of 2", "Resign")
        await eventually(lambda: lines.phase == "play")
        relay.refusing = True
        relay.cut()
        await ada.sees("Reconnecting")
        await ada.type("slate\n")
        for word in ("slate", "brick"):
            keyboard.lines.put_nowait(word)
        await bob.end_round()
        await bob.wait_for(lambda view: view.status == "between")
        await bob.next()
        relay.refusing = False
        late = "SLATE came too late for round 1. The word was CRANE."
        await ada.sees("round 2 of 2", late)
        await eventually(lambda: late in heard and lines.view.round == 2)
        keyboard.lines.put_nowait("/quit")
        await talking
        assert (lines.view.me.rows, ada.session.view.me.rows) == ([], [])


async def test_a_round_offers_its_review_and_replay(terminal, player, piped):
    bob = await made_by(await player("Bob"), "crane", "moist")
    async with terminal(joining(bob.id)) as ada:
        await bob.next()
        await guess(bob, 1, "slate", "crane")
        await bob.end_round()
        await ada.sees("v Review", "p Replay")
        await ada.press("p")
        await ada.sees("Replay", "Verified", "S L [A] T [E]")
        await ada.press("escape")
        await ada.sees("Pts", "p Replay")
    say(watcher := piped("watch", bob.id), "/replay\n")
    await hears(watcher, "0:00 Bob, guess 1: SLATE")


async def test_a_person_at_the_line_mode_is_asked_before_giving_up(player):
    bob = await made_by(await player("Bob"), "crane", "moist")
    async with Session(await player("Eve")) as lines:
        await opening.join(lines, Link(bob.id))
        keyboard, heard = Keyboard(), []
        talking = asyncio.create_task(Conversation(lines, heard.append, False, keyboard).run())

        async def answered(line, answer):
            heard.clear()
            keyboard.lines.put_nowait(line)
            await eventually(lambda: answer in " ".join(heard))

        await bob.next()
        await eventually(lambda: lines.phase == "play")
        await answered("/resign", "Give up this word? You score nothing in this round")
        await answered("no", "Nothing has changed.")
        await answered("/resign", "Type yes or no.")
        await bob.end_round()
        await bob.wait_for(lambda view: view.status == "between")
        await bob.next()
        await eventually(lambda: lines.view.round == 2 and lines.phase == "play")
        await answered("yes", "/resign was not carried out")
        assert lines.view.me.status == "playing"
        await answered("/resign", "Type yes or no.")
        keyboard.lines.put_nowait("Y")
        await eventually(lambda: lines.view.me.status == "resigned")
        keyboard.lines.put_nowait("/quit")
        await talking
