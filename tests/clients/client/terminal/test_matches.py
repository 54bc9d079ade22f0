"""Matches in the full screen and in lines, against a real server."""

import asyncio
import re
from functools import partial

import httpx
import pytest

from tests.clients.client.terminal.driving import hears, say
from tests.support.waiting import eventually
from wordrace.rules import Options
from wordrace_client import Client, Link
from wordrace_client.terminal.session import opening, sharing


def hosting(bots=(), new=True, settings=(), **fields):
    fields["settings"] = Options(countdown=0, **dict(settings))
    return partial(opening.match, fields=fields, bots=bots, new=new)


def joining(code):
    return partial(opening.join, link=Link(code))


async def made_by(client, *words, host_plays=True, **fields):
    settings = {"countdown": 0, "host_plays": host_plays}
    return await client.create_match(words=list(words), settings=settings, **fields)


async def guess(match, round, *words):
    await match.wait_for(lambda view: view.round == round)
    game = await match.round()
    for word in words:
        await game.guess(word)


async def pick(screen, label):
    """From the list that is open."""
    await screen.sees(label, "↑ ↓ Enter")
    rows = [line for line in screen.text().splitlines() if re.search(r"│ {3}\w", line)]
    await screen.press(*["down"] * next(n for n, row in enumerate(rows) if label in row), "enter")


async def from_the_menu(screen, *labels):
    await screen.press("ctrl+o")
    for label in labels:
        await pick(screen, label)


async def test_an_evening_from_the_lobby_to_the_text_to_share(terminal, player):
    async with terminal(
        hosting(words=["crane", "école", "planet"], language="none", rounds=2)
    ) as ada:
        code = ada.session.match.id
        await ada.sees(f"/m/{code}", "▄▄▄▄▄", "ÉCOLE is not in the dictionary", "more players")
        bob = await (await player("[b]Bob[/]")).join_match(code)
        await ada.sees("Waiting for [b]Bob[/] to be ready", without=["ÉCOLE"])
        await bob.ready()
        await ada.sees("Everybody is waiting for you")
        await ada.press("enter")
        await ada.sees("round 1 of 2", "Resign")
        await ada.type("crane\n")
        await ada.sees("You win the round!", "Still playing: [b]Bob[/]")
        await guess(bob, 1, "slate", "crane")
        await ada.sees("word was CRANE", "1 Ada (you)", "2 +2", "1 +1", "S L [A] T [E]")

        await from_the_menu(ada, "Change a setting", "title:")
        await ada.sees("title takes")
        ada.app.focused.insert_text_at_cursor("e\u0301" * 31)
        await ada.sees("room for 60 characters")
        assert ada.app.focused.value == "e\u0301" * 30
        await ada.press("escape")
        await from_the_menu(ada, "Change a setting", "advance: none")
        await ada.sees("advance takes a number of seconds from 0 to 600, or none")
        await ada.type("600\n")
        await ada.sees("Changed advance: 600.", "Round 2 begins in")
        await ada.press("s")
        await ada.sees("round 2 of 2", "Resign", "É")
        await guess(bob, 2, "école")
        await from_the_menu(ada, "End this round", "End the round")
        await ada.sees("[b]Bob[/] wins the match. You are 2nd of 2.", "The word was ÉCOLE")
        await ada.press("c")
        await ada.sees("Copied")
        assert ada.app.clipboard.splitlines() == [
            "Wordrace match",
            "2 rounds, 2 players",
            "1st ［b］Bob［/］ 3",
            "2nd Ada 2",
            sharing.invitation(ada.session).url,
        ]


async def test_a_teacher_sees_live_letters_and_who_is_stuck(terminal, player):
    begin = hosting(words=["crane", "moist"], settings={"host_plays": False, "max_guesses": 2})
    async with terminal(begin) as host:
        code = host.session.match.id
        bob, eve = [await (await player(name)).join_match(code) for name in ("Bob", "Eve")]
        await host.sees("Bob here", "Eve here", "Press S to begin", without=["Leave"])
        await host.press("s")
        await guess(bob, 1, "slate")
        await host.sees("S L [A] T [E]", "Bob stuck 1/2", "0 of 2 have finished. Stuck: Bob.")
        await host.press("tab")
        await host.sees("Eve 0/2", without=["[A]"])
        await from_the_menu(host, "See the words to come")
        await host.sees("To come: MOIST")
        await host.press("escape")
        await host.sees("Eve 0/2")
        await from_the_menu(host, "Keep newcomers out")
        await host.sees("locked")
        await from_the_menu(host, "Remove a player", "Eve")
        await host.sees("Eve would lose their board")
        await pick(host, "Kick")
        await eve.wait_for(lambda view: view.kicked)
        await host.sees("Eve removed")
        await from_the_menu(host, "End the match", "Play on")
        await host.sees("1 of 2 have finished")
        await host.session.match.end()
        await host.sees("Round 1 was not finished", without=["first place", "wins"])


async def test_somebody_locked_out_late_and_then_removed_is_told_each_time(terminal, player):
    match = await made_by(await player("Bob"), "crane", "planet", "moist")
    await (await player("Eve")).join_match(match.id)
    await match.change(locked=True)
    await match.next()
    async with terminal(joining(match.view.game)) as ada:
        await ada.sees("The host has locked this match", "round 1 of 3", without=["Join"])
        await match.change(locked=False)
        await ada.sees("Press J to join", without=["locked"])
        await ada.press("j")
        await ada.sees("You play the next one", "Ada (you) next round")
        await match.end_round()
        await match.wait_for(lambda view: view.status == "between")
        await match.next()
        await ada.sees("round 2 of 3", "Q W E R T Y")
        await ada.type("plants\n")
        await ada.sees("[P] [L] [A] [N] (T) S")
        await match.kick(ada.session.client.player_id)
        removed = "The host removed you from this match. You can still watch."
        await ada.sees(removed, without=["You resigned"])
        await match.end_round()
        await ada.sees("The word was PLANET")


async def test_a_knockout_warns_and_goes_on_without_those_who_are_out(terminal, player):
    bob = await made_by(await player("Bob"), "crane", "moist", scoring="knockout", advance=0)
    eve = await (await player("Eve")).join_match(bob.id)
    async with terminal(joining(bob.id)) as ada:
        await bob.next()
        await guess(bob, 1, "crane")
        await ada.sees("You and 1 other are in danger. The best 2 can stay in.")
        await guess(eve, 1, "crane")
        await ada.type("crane\n")
        await ada.sees("round 2", "Ada (you) 0 out")
        await ada.sees("You went out in round 1: you found the word, but were among the last.")
        await guess(bob, 2, "moist")
        await ada.sees("In danger: Eve.", "Bob is first in this round.", without=["Bob wins"])
        await guess(eve, 2, "moist")
        await ada.sees("Bob wins the match. You are 3rd of 3.")


async def test_a_round_that_follows_at_once_takes_over_the_keys(terminal, player):
    bob = await made_by(await player("Bob"), "crane", "planet", advance=0)
    async with terminal(joining(bob.id)) as ada:
        await bob.next()
        await ada.sees("round 1 of 2", "Resign")
        await ada.type("cra")
        await ada.sees("C R A _")
        await bob.end_round()
        await ada.sees("round 2 of 2", "Resign")
        await ada.type("planet\n")
        await ada.sees("You win the round!")


async def test_coming_back_leads_to_the_match(terminal, player):
    ada = await player("Ada")
    match = await made_by(ada, "crane", "moist")
    await (await player("Bob")).join_match(match.id)
    await match.next()
    for begin in (
        partial(opening.race, options=Options(mode="race"), bots=[], new=False),
        hosting(words=["crane", "moist"], new=False),
    ):
        async with terminal(begin, token=ada.identity.token) as back:
            await back.sees(f"Match {match.id} · round 1 of 2", "Resumed")
    async with terminal(
        hosting(words=["crane", "slate"], new=False), token=ada.identity.token
    ) as new:
        assert new.session.match.id != match.id


async def test_a_class_in_lines(piped, player, tmp_path):
    (words := tmp_path / "week.csv").write_text(
        "Word,Hint\ncrane,bird\nice cream,cold\nzzyzx,town\n"
    )
    flags = ["--words", str(words), "--column", "word", "--no-host-plays", "--countdown", "0"]
    host = piped("match", *flags, "--max-guesses", "2", "--profile", "host")
    heard = await hears(host, "Send this link")
    assert "Skipped 1 (has a space): 'ice cream'" in heard
    assert "ZZYZX is not in the dictionary" in heard
    link = re.search(r"http\S+", heard)[0]
    ada, watcher = piped("join", link, "--name", "Ada"), piped("watch", link)
    watcher.stdin.close()
    bob = await (await player("Bob")).join_match(link)
    say(ada, "slate\n")
    say(host, "/set clock 0\n/set words missing.txt\n/set clock 90\n/start\n")
    heard = await hears(host, "Ada is stuck.")
    for line in ("from 1 to 3600", "missing.txt: No such file", "1:30 on the clock", "SLATE"):
        assert line in heard
    assert "SLATE" not in await hears(watcher, "Ada, guess 1 of 2")
    await guess(bob, 1, "crane")
    say(host, "/endround\n/set words " + f"{words}#column=2\n")
    heard = await hears(ada, "Waiting for the host to begin round 2.")
    assert "The word was CRANE." in heard
    assert "1st: Bob, 2 points (+2).\n2nd: Ada (you), 0 points." in heard
    await hears(host, "Read 3 words")
    assert f"still in the match. To return: wordrace join {link}" in ada.communicate("/quit\n")[0]

    say(host, "/start\n/kick bob\n/endround\n")
    heard = await hears(watcher, "The table after round 2")
    say(host, "/end\n")
    heard += await hears(watcher, "1st Ada 0")
    for line in ("Round 2 of 4. 4 letters", "The word was BIRD.", "Nobody scored."):
        assert line in heard
    assert watcher.wait() == 0


async def test_a_list_that_is_set_later_is_asked_for_its_language(piped, tmp_path):
    (words := tmp_path / "mots.txt").write_text("le jardin\nl'école\n", "utf-8")
    host = piped("match", "--no-host-plays", "--name", "Host")
    say(host, f"/set words {words}\n")
    await hears(host, "by ending the list's name with #language=CODE")
    say(host, f"/set words {words}#language=fr#header=no\n")
    await hears(host, "Read 2 words")


async def test_a_script_plays_every_round_against_a_house_bot(piped, tmp_path):
    (words := tmp_path / "words.txt").write_text("crane\nplanet\n")
    ada = piped("match", "--words", str(words), "--bot", "random", "--countdown", "0")
    say(ada, "crane\nplanet\nslate\n")
    heard = await hears(ada, "2 rounds, 2 players")
    assert heard.count("Solved in 1 guess") >= 2
    assert "The table after round 1" in heard
    assert "Score:" not in heard


@pytest.mark.slow
async def test_somebody_who_has_quit_is_away_and_the_host_passes_on(terminal, player, start_server):
    server = start_server(away_seconds=0.3)
    bob = await player("Bob", server.url)
    match = await made_by(bob, "crane")
    async with terminal(joining(match.id), server.url) as ada:
        await ada.sees("Bob host", without=["h Host"])
        await bob.close()
        await ada.sees("Bob away", "Ada (you) host", "h Host")
        await from_the_menu(ada, "Add a bot", "Entropy")
        await ada.sees("Entropy (bot) ready")
        await ada.press("l")
        await ada.sees("Give up your place?")
        await ada.press("down", "enter")
        await eventually(lambda: ada.session.ended == "You left the match.")


async def test_a_round_that_the_host_ends_unsolved_has_no_places_and_blames_no_clock(
    terminal, player
):
    bob = await made_by(await player("Bob"), "crane", "planet")
    async with terminal(joining(bob.id)) as ada:
        await bob.next()
        await ada.sees("round 1 of 2", "Resign")
        await bob.end_round()
        await ada.sees(
            "Not solved. Nobody found the word.", "not solved", without=["of time", "1st Bob"]
        )


async def test_a_host_keeps_the_table_and_the_menu_while_rounds_fly_by(terminal, player):
    async def give_up_at_once(match):
        async for game in match.rounds():
            await game.resign()

    async with terminal(hosting(settings={"host_plays": False}, advance=0)) as ada:
        match = ada.session.match
        bots = [await (await player(name, bot=True)).join_match(match.id) for name in ("Al", "Bo")]
        playing = [asyncio.create_task(give_up_at_once(bot)) for bot in bots]
        await match.next()
        await ada.sees("Al (bot)", "Bo (bot)", "View")
        first, blank = match.view.round, 0
        while match.view.round < first + 10:
            await asyncio.sleep(0.01)
            blank += "Al (bot)" not in ada.text()
        assert blank == 0
        await ada.press("h")
        await ada.sees("As the host")
        opened = match.view.round
        await match.wait_for(lambda view: view.round > opened + 3)
        await ada.sees("As the host")
        await match.end()
        await asyncio.gather(*playing)


async def test_a_kicked_leader_and_a_dropped_round_name_no_winner(terminal, player, piped):
    ada = await made_by(await player("Ada"), "crane", "slate", "house")
    bob, cy = [await (await player(name)).join_match(ada.id) for name in ("Bob", "Cy")]
    await ada.next()
    for match in (bob, ada, cy):
        await guess(match, 1, "crane")
    await ada.kick(bob.view.you)
    async with terminal(joining(ada.id), name="Dee") as dee:
        await dee.sees("Removed player", "removed", without=["Bob"])
        await ada.next()
        await guess(cy, 2, "slate")
        await dee.sees("round 2 of 3")
        (watcher := piped("watch", ada.id)).stdin.close()
        await hears(watcher, "Round 2 of 3")
        await ada.end()
        await dee.sees("Ada wins the match", "Round 2 was not finished")
    async with terminal(joining(ada.id), name="Late") as late:
        await late.sees("Ada wins the match", without=["Send this link", "Bob"])
    assert "Round 2 was not finished" in await hears(watcher, "kept until")
    (latecomer := piped("watch", ada.id)).stdin.close()
    heard = await hears(latecomer, "kept until")
    assert "4th: Removed player, 3 points" in heard
    assert "Ada wins the match" in heard


async def test_a_match_goes_on_after_its_last_game_has_expired(terminal, start_server):
    url = start_server(game_days=0.00001).url
    async with Client(url, name="Ada") as client:
        ada = await made_by(client, "crane", "slate")
        await ada.add_bot("random")
        game = (await ada.next()).game
        await ada.end_round()
        await ada.leave()
        await eventually(lambda: httpx.get(f"{url}/v1/games/{game}", trust_env=False).is_error)
        assert await (await client.join_match(ada.id)).round() is None
        async with terminal(joining(ada.id), url=url, token=client.identity.token) as screen:
            await screen.sees("Random (bot)", "Pts")
            await screen.press("s")
            await screen.sees("round 2 of 2", "Resign")
