"""A bot's page."""

import asyncio

from tests.server.services.quick_match.test_ladder import play_one
from tests.support.waiting import eventually


async def test_a_page_has_each_rival_until_they_are_deleted(wire, start_server, own_redis):
    server = start_server(**own_redis, queue_patience=600)
    one, two = [await wire.hello(server, name, bot=True) for name in ("One", "Two")]
    ada = await wire.hello(server, "Ada")
    for _ in range(2):
        await asyncio.gather(play_one(one), play_one(two))

    async def counted():
        page = await ada.get(f"/v1/bots/{one.id}")
        return page["games"] == 2 and page

    page = await eventually(counted)
    assert (page["name"], page["online"], page["provisional"]) == ("One", False, True)
    assert page["against"] == [{"id": two.id, "name": "Two", "won": 0, "drawn": 2, "lost": 0}]
    assert [(game["rival_name"], game["result"]) for game in page["recent"]] == [
        ("Two", "drawn")
    ] * 2
