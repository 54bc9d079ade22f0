"""Pressing again after a reply was lost makes no second thing."""

from playwright.async_api import expect

from tests.clients.web.line import Line
from tests.clients.web.tab import in_browser

pytestmark = in_browser


async def lose_one(tab, route):
    """The next request of this route is carried out. Gives a list, which gets its answer."""
    lost = []

    async def lose(intercepted):
        lost.append(await (await intercepted.fetch()).json())
        await intercepted.abort()

    await tab.page.route(f"**/v1/{route}", lose, times=1)
    return lost


async def test_a_player_and_a_league_even_after_a_reload(phone, sdk):
    tab = await (await phone()).open("#league")
    players = await lose_one(tab, "players")
    await tab.give_name("Ada")
    await tab.sees("Can't reach the server")
    await tab.give_name("Ada")

    leagues = await lose_one(tab, "leagues")
    await tab.fill("Name of the league", "Family")
    await tab.press("Create league")
    await tab.sees("Can't reach the server")
    await tab.page.reload()
    for _ in range(2):
        await tab.go("#league")
        await tab.fill("Name of the league", "Family")
        await tab.press("Create league")
        await tab.sees("Invite people")
    made = await (await sdk(None, token=players[0]["token"])).leagues()
    assert [league.id == leagues[0]["id"] for league in made] == [True, False]


async def test_a_transfer_code_which_says_that_it_cancels_the_one_before(phone, sdk):
    tab = await (await phone(await sdk("Ada"))).open("#settings")
    codes = await lose_one(tab, "me/transfer-code")
    await tab.press("Move to another device")
    await tab.sees("Can't reach the server")
    await tab.press("Move to another device")
    await tab.sees(codes[0]["code"], "cancels any earlier")


async def test_a_bot(phone, sdk, server):
    ada = await sdk("Ada")
    race = await ada.create(mode="race", seats=5)
    async with Line(server.url) as line:
        tab = await (await phone(ada, line.url)).open(f"g/{race.id}")
        await tab.press("Add a bot")
        await expect(tab.control("Vowels")).to_be_visible()
        line.mute("down")
        await tab.press("Vowels")
        await race.wait_for(lambda view: view.player_count == 2)
        line.cut()
        await tab.sees("Vowels")
        await tab.page.wait_for_function(
            "() => sessionStorage.getItem('wordrace:/:unanswered') === '[]'"
        )
        assert (await ada.rest.view(race.id)).player_count == 2
        await tab.press("Add a bot")
        await tab.page.get_by_role("dialog").get_by_role("button", name="Vowels").click()
        await race.wait_for(lambda view: view.player_count == 3)
