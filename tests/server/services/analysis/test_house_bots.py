from random import Random

import msgspec
import pytest

from scripts.house_bot_leak import Observer, Study, sight
from wordrace.protocol import View
from wordrace.words import shipped


@pytest.mark.slow
async def test_a_rival_who_waits_for_the_bot_cannot_work_out_the_word(server, wire):
    ada = await wire.hello(server, "Ada")
    words = shipped("en", 5)
    study = Study("frequency", words, "normal")
    observers = Observer([study]), Observer([study], hidden=False)
    found = 0
    for word in Random(1).sample(words.answers, 20):
        settings = {"mode": "race", "countdown": 0, "win": "fewest", "word": word}
        game = (await ada.do("create", settings=settings))["id"]
        await ada.post(f"/v1/games/{game}/bots", bot="frequency")
        await ada.do("ready", game)
        waited = await ada.pushed(
            lambda view, game=game: view["id"] == game and view["players"][1]["status"] != "playing"
        )
        seen = [sight(msgspec.convert(waited, View).rivals[0])]
        # Whether or not the server shows marks, one of the two can read the board.
        weights = observers[0].suspects(seen) | observers[1].suspects(seen)
        assert word in weights
        found += max(weights, key=weights.get) == word
        over = await ada.do("resign", game)
        assert all(row["word"] and row["marks"] for row in over["players"][1]["rows"])
    assert found < 2
