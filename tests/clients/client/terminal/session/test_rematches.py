"""A chain of rematches, for those who watch, host, come late or have gone."""

import re
from functools import partial

from tests.clients.client.terminal.driving import hears, say
from tests.support.relay import Relay
from tests.support.waiting import eventually
from wordrace_client import Link
from wordrace_client.terminal.session import opening

RACE = {"mode": "race", "word": "crane", "countdown": 0}


async def seated(*clients, **settings):
    first = await clients[0].create(**RACE | {"seats": len(clients)} | settings)
    return [first, *[await client.join(first.id) for client in clients[1:]]]


async def each(games, command, *arguments):
    return [await getattr(game, command)(*arguments) for game in games]


async def again(games):
    await each(games, "resign")
    games = await each(games, "rematch")
    await each(games, "ready")
    return games


async def test_a_host_without_a_seat_and_a_plain_watcher_follow_the_rematch(
    terminal, player, piped
):
    async with terminal(**RACE, host_plays=False) as host:
        code = host.session.view.id
        watcher = piped("watch", code, "--plain")
        await hears(watcher, "Wordrace: Race")
        games = [await (await player(name)).join(code) for name in ("Bob", "Eve")]
        await each(games, "ready")
        await again(games)
        await hears(watcher, "round 2")
        await host.sees("round 2", "Still playing: Bob and Eve")


async def test_the_first_link_leads_to_the_current_round(terminal, player, piped):
    bob, eve = await player("Bob"), await player("Eve")
    games = await seated(bob, eve)
    first = Link(games[0].id)
    await each(games, "ready")
    for _ in range(3):
        games = await again(games)
    assert re.search(r"round (\d)", await hears(piped("watch", first.id), "Wordrace"))[1] == "4"

    # A rival has asked for round 5, but the board that is still open comes first.
    await games[0].resign()
    await games[0].rematch()
    async with terminal(partial(opening.join, link=first), token=eve.identity.token) as back:
        await back.sees("round 4", "Resign")


async def test_a_mistyped_code_is_said_not_to_exist(piped):
    for process in [piped(command, "K7QM2XWP") for command in ("join", "watch")]:
        await hears(process, "There is no such code")
        assert process.wait() == 1


async def test_joint_leaders_are_all_named(terminal, player):
    names = ["Bob", "Cyd", "Dot", "Eve", "Flo"]
    async with terminal(**RACE, seats=6, win="fewest_tied") as ada:
        games = [await (await player(name)).join(ada.session.view.id) for name in names]
        await ada.session.game.start()
        await each([ada.session.game, *games], "guess", "crane")
        await ada.sees("A draw between Ada, Bob, Cyd, Dot, Eve and Flo.", "The word was CRANE.")
        await games[0].rematch()
        await ada.sees("Score: Ada 0, Bob 0, Cyd 0, Dot 0, Eve 0, Flo 0")


async def test_a_message_goes_when_it_is_no_longer_true(terminal, player):
    bob = await player("Bob")
    async with terminal(**RACE) as ada:
        await ada.session.attempt(ada.session.game.start())
        await ada.sees("at least two players")
        game = await bob.join(ada.session.view.id)
        await ada.sees("Bob not ready", without=["at least two players"])
        await ada.session.game.start()
        await each([ada.session.game, game], "guess", "crane")
        await ada.sees("The word was CRANE")
        await ada.press("c")
        await ada.sees("Copied")
        following = await game.rematch()
        await ada.sees("Bob wants a rematch", without=["Copied"])
        await following.resign()
        await ada.sees("The word was CRANE", without=["wants a rematch"])


async def test_a_rematch_that_the_host_starts_takes_a_seated_player_along(terminal, player):
    game = await (await player("Bob")).create(**RACE)
    async with terminal(partial(opening.join, link=Link(game.id))) as ada:
        await game.start()
        await each([game, ada.session.game], "guess", "crane")
        await (await game.rematch()).start()
        await ada.sees("round 2", "Resign")


async def test_an_early_rematch_says_who_is_still_playing_in_lines_too(player, piped):
    game = await (await player("Bob")).create(**RACE)
    await game.ready()
    ada = piped("join", game.id)
    say(ada, "crane\n/rematch\n")
    await hears(ada, "Waiting for Bob to finish the last round.")


async def test_somebody_whose_seat_went_while_they_were_gone_is_told_that(
    terminal, player, start_server, closing
):
    server = start_server(away_seconds=0.1)
    relay = await closing(Relay(server.url))
    bob, eve = [await player(name, server.url) for name in ("Bob", "Eve")]
    game = await bob.create(**RACE)
    async with terminal(partial(opening.join, link=Link(game.id)), relay.url) as ada:
        relay.refusing = True
        relay.cut()
        await eventually(lambda: _has_room(eve, game.id))
        await eve.join(game.id)
        relay.refusing = False
        await ada.sees("You were away, so the race went on without you", "Eve")
        assert ada.session.ended is None


async def _has_room(client, id):
    return "join" in (await client.rest.view(id)).actions


async def test_somebody_removed_from_the_rematch_is_told_on_asking_for_it(terminal, player):
    game = await (await player("Bob")).create(**RACE)
    async with terminal(partial(opening.join, link=Link(game.id))) as ada:
        await game.start()
        await each([game, ada.session.game], "guess", "crane")
        await (await game.rematch()).kick(ada.session.view.you)
        await ada.sees("The word was CRANE", "Rematch")
        await ada.press("r")
        await ada.sees("The host removed you from this race")
