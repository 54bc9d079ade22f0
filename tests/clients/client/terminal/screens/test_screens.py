"""Keystrokes against a real server."""

from functools import partial

import pytest
from textual import events

from tests.support.waiting import eventually
from wordrace.rules import Options
from wordrace_client import Link
from wordrace_client.terminal.session import opening

RACE = {"mode": "race", "word": "crane", "countdown": 0}


async def test_a_solo_game_from_a_refusal_to_the_reports(terminal):
    async with terminal(word="crane", difficulty="hard") as ada:
        await ada.type("cra\n")
        await ada.sees("Not enough letters", "C R A _")
        await ada.type("xx\n")
        await ada.sees("Not in the word list", "C R A X X")
        await ada.type("<<te\n")
        await ada.sees("[C] [R] [A] T [E]", "Q W [E] [R]", without=["Not in"])
        await ada.type("slate\n")
        await ada.sees("1st letter must be C")
        await ada.press("ctrl+u")
        await ada.type("cran")
        await ada.click("[E]")
        await ada.click("↵")
        await ada.sees("Magnificent! Solved in 2 guesses.", "Wordrace 2/6*", "Review")
        await ada.press("c")
        await ada.sees("Copied")
        assert ada.app.clipboard == "Wordrace 2/6*\n\n🟩🟩🟩⬛🟩\n🟩🟩🟩🟩🟩"
        for key, page in {"v": "mean skill", "s": "Daily streak", "l": "Ratings: bots"}.items():
            await ada.press(key)
            await ada.sees(page)
            await ada.press("escape")
            await ada.sees("Magnificent")
        await ada.press("r")
        await ada.sees("Solo · hard mode", "Resign", without=["Magnificent"])


async def test_typing_and_pasting_ahead_of_the_server_loses_nothing(terminal):
    async with terminal(word="crane") as ada:
        await ada.type("adieu\nmoist\n")
        ada.app.post_message(events.Paste("xxxxx\ncrane\n"))
        await ada.sees("Not in the word list", "X X X X X", "C R A N E")
        await ada.type("<<<<<slate\n")
        await ada.sees("S L [A] T [E]", "C R A N E")
        await ada.type("\n")
        await ada.sees("Splendid")
        assert [row.word for row in ada.session.view.me.rows] == [
            "adieu",
            "moist",
            "slate",
            "crane",
        ]


async def test_leaving_a_lobby_takes_a_yes(terminal, player):
    eve = await player("Eve")
    async with terminal(**RACE, seats=3) as ada:
        game = await eve.join(ada.session.view.id)
        await ada.press("l")
        await ada.sees("Give up your place?")
        await ada.press("down", "enter")
        view = await game.wait_for(lambda view: not view.rivals)
        assert view.host == eve.player.id


async def test_a_race_from_the_lobby_to_a_rematch(terminal, player):
    name = "[b]ボブ[/] :cat:"
    bob, eve = await player(name), await player("Eve")
    async with terminal(**RACE, seats=3) as ada:
        code = ada.session.view.id
        await ada.sees(
            f"/g/{code}", "Only this computer", "--host 0.0.0.0", "--share", "2 free seats"
        )
        await eve.join(code)
        await ada.sees("Eve not ready")
        for key, question in {"l": "Give up your place?", "k": "Remove a player"}.items():
            await ada.press(key)
            await ada.sees(question)
            await ada.press("enter")
            await ada.sees("Ada (you)", "Eve not ready", without=[question])
        await ada.press("k")
        await ada.sees("Remove a player")
        await ada.press("down", "enter")
        await ada.sees("2 free seats")
        game = await bob.join(code)
        await ada.sees(name, "Start")
        await ada.press("s")
        await ada.sees("left", "0/6")

        await ada.type("cra")
        await ada.sees("C R A _")
        await game.guess("trace")
        await ada.sees(name, "1/6", "× [ ] [ ] ( ) [ ]", "C R A _")
        await game.leave()
        await ada.sees("offline")
        game = await bob.watch(code)
        await ada.type("ne\n")
        await ada.sees("Genius!", "You win!", f"Still playing: {name}", without=["offline", "(C)"])
        await game.guess("crane")
        await ada.sees("The word was CRANE", "T [R] [A] (C) [E]", "1st Ada (you)", f"2nd {name}")

        await (await game.rematch()).ready()
        await ada.sees(f"{name} wants a rematch", f"Score: Ada 1, {name} 0")
        await ada.press("r")
        await ada.sees("round 2", "Ada (you) host ready", "Score: Ada 1")


async def test_a_host_who_does_not_play_seats_bots_and_watches(terminal):
    async with terminal(**RACE, host_plays=False) as host:
        for seated in ("1 free seat", "The word was CRANE"):
            await host.sees("Bot")
            await host.press("b")
            await host.sees("Add a bot")
            await host.press("enter")
            await host.sees(seated)
        await host.sees("Random (bot)", "Random 2 (bot)", "Rematch", without=["Copy"])


async def test_a_word_entered_in_the_countdown_is_played_at_the_start(terminal, player):
    game = await (await player("Bob")).create(**RACE | {"countdown": 3, "rivals": "count"})
    await game.ready()
    async with terminal(partial(opening.join, link=Link(game.id))) as ada:
        await ada.press("question_mark")
        await ada.sees("How to play")
        await ada.session.game.ready()
        await ada.sees("Get ready", "Starts in", without=["How to play"])
        await ada.type("slatx\n<e\n")
        await ada.sees("S L [A] T [E]")
        await game.guess("trace")
        await ada.sees("? ? ? ? ?")
        await ada.press("ctrl+r")
        await ada.sees("Give up this word?")
        await ada.press("down", "enter")
        await ada.sees("You resigned.")


async def test_a_player_who_is_removed_is_told(terminal, player):
    game = await (await player("Bob")).create(**RACE)
    async with terminal(partial(opening.join, link=Link(game.id))) as ada:
        await game.kick(ada.session.view.you)
        await ada.sees(
            "The host removed you from this race. You can still watch.", without=["Join"]
        )


async def test_a_spectator_follows_the_rematch(terminal, player):
    game = await (await player("Bob")).create(**RACE)
    await game.add_bot("random")
    await game.ready()
    async with terminal(partial(opening.watch, link=Link(game.id)), name=None) as watcher:
        await game.guess("crane")
        await watcher.sees("Watching", "The word was CRANE", without=["Rematch"])
        await (await game.rematch()).ready()
        await watcher.sees("round 2", "Still playing: Bob")


async def test_a_quick_match_offers_a_house_bot(terminal, start_server):
    alone = start_server(queue_patience=0.2)
    async with terminal(partial(opening.quick_match, bots=False, new=False), alone.url) as ada:
        await ada.sees("Looking for another person")
        await ada.press("b")
        await ada.sees("Looking for a person or a bot", "Race the house bot")
        await ada.press("enter")
        await ada.sees("Quick match · unrated", "(bot)", "Resign")


async def test_a_guess_made_while_reconnecting_is_played(terminal, start_server):
    server = start_server()
    async with terminal(url=server.url, word="crane") as ada:
        server.stop()
        await ada.sees("Reconnecting")
        await ada.type("slate\ncr")
        await ada.sees("S L A T E")
        server.start()
        await ada.sees("S L [A] T [E]", "C R _", without=["Reconnecting"])


async def test_a_challenge_ends_with_how_everyone_did(terminal, player):
    challenge = await (await player("Bob")).create_challenge("crane")
    await (await (await player("Eve")).play_challenge(challenge.id)).guess("crane")
    async with terminal(partial(opening.join, link=Link(challenge.id))) as ada:
        await ada.sees("Bob set this word")
        await ada.type("slate\ncrane\n")
        await ada.sees("How everyone did", "Eve 1/6", "Ada (you) 2/6")


@pytest.mark.slow
async def test_the_largest_board_shows_every_row_and_key(
    terminal, start_server, tmp_path, monkeypatch
):
    (words := tmp_path / "long.txt").write_text(
        "kindergärtnerin\nstraßenbahnlinie\ngrößenordnungen\n"
    )
    server = start_server(dictionary=f"long={words}", language="long=none")
    monkeypatch.setenv("NO_COLOR", "1")
    options = Options(
        **RACE | {"word": "größenordnungen"}, dictionary="long", length=15, max_guesses=20
    )
    begin = partial(opening.race, options=options, bots=["random"], new=True)
    async with terminal(begin, server.url) as ada:
        # Each key redraws all 300 tiles, so most of the rows are pasted.
        ada.app.post_message(events.Paste("kindergärtnerin\n" * 18))
        await ada.type("kinderga\u0308rtnerin\n" + "GRÖẞEN")
        await eventually(lambda: len(ada.session.view.me.rows) == 19)
        shown = await ada.sees("G R Ö ß E N _", "Q W", "↵", "←", "Random (bot)", "Resign")
        assert shown.count(" Ä ") >= 19


async def test_whoever_goes_on_to_the_rematch_early_still_hears_the_word(terminal, player):
    game = await (await player("Bob")).create(**RACE, max_guesses=1)
    await game.ready()
    async with terminal(partial(opening.join, link=Link(game.id))) as ada:
        await ada.press("enter")
        await ada.sees("Resign")
        await ada.type("slate\n")
        await ada.sees("Out of guesses", "Rematch")
        await ada.press("r")
        await ada.sees("round 2", "Waiting for Bob to finish the last round.")
        await game.guess("crane")
        await ada.sees("Last round: Out of guesses. Bob wins. The word was CRANE.")
