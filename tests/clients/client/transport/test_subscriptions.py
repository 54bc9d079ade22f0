from typing import NamedTuple

import pytest

import wordrace_client as sdk
from wordrace.protocol import GameMessage, Unwatch, Watch
from wordrace_client.transport.subscriptions import Followed


class Names(NamedTuple):
    id: str
    names: list[str]


class Roster(Followed[Names]):
    """A second kind of record, whose view is read from a game's messages."""

    _watch, _unwatch = Watch, Unwatch

    @staticmethod
    def _view_in(message, subscriptions):
        if isinstance(message, GameMessage):
            return Names(message.game.id, [player.name for player in message.game.players])
        return None


async def test_a_second_kind_is_followed_beside_games_and_across_a_reconnect(player, relay):
    ada, bob, fan = await player("Ada"), await player("Bob"), await player(None, relay.url)
    race, solo = await ada.create(mode="race"), await ada.create(word="crane")
    game = await fan.watch(solo.id)
    roster = await fan._subscriptions.follow(Roster, Watch(race.id))
    assert roster.view.names == ["Ada"]

    states = fan.states()
    await anext(states)
    relay.cut()
    assert await anext(states) == "reconnecting"
    await bob.join(race.id)
    await solo.guess("crane")
    await roster.wait_for(lambda view: view.names == ["Ada", "Bob"])
    assert (await game.finished()).answer == "crane"

    await roster.leave()
    with pytest.raises(sdk.Closed, match="left this roster"):
        await roster.wait_for(lambda view: False)
