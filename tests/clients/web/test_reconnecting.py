"""Whatever happens to the page, the line or the server, the player gets the same board back."""

import asyncio
import datetime

import pytest
from playwright.async_api import expect
from redis import Redis

from tests.clients.web.line import Line
from tests.clients.web.tab import in_browser, race
from tests.support.waiting import eventually

pytestmark = in_browser


async def words_of(player, game):
    return [row.word for row in (await player.rest.view(game.id)).me.rows]


async def test_a_refresh_the_back_button_and_a_second_tab(phone, sdk):
    ada = await sdk("Ada")
    game = await ada.create(word="crane")
    tab = await (await phone(ada)).open()
    await tab.press("Solo Under way")
    await tab.guess("slate")
    await tab.type("tra")

    await tab.page.reload()
    await tab.has_rows("slate")
    await expect(tab.typing).to_have_text("TRA")

    await tab.page.go_back()
    await tab.sees("Carry on", "1 guess")
    await tab.page.go_forward()
    await tab.has_rows("slate")

    second = await (await tab.another()).open(f"g/{game.id}")
    await second.guess("adieu")
    await tab.has_rows("slate", "adieu")
    await tab.type("ce\n")
    await second.has_rows("slate", "adieu", "trace")


@pytest.mark.parametrize("lost", ["up", "down"], ids=["guess lost", "reply lost"])
@pytest.mark.parametrize("mishap", ["refresh", "locked phone"])
async def test_a_pending_guess_is_neither_lost_nor_doubled(phone, sdk, server, mishap, lost):
    ada = await sdk("Ada")
    game = await ada.create(word="crane")
    async with Line(server.url) as line:
        tab = await (await phone(ada, line.url)).open(f"g/{game.id}")
        await tab.guess("slate")
        line.mute(lost)
        await tab.type("trace\nad")
        await expect(tab.pending).to_have_text("TRACE")
        if lost == "down":
            await eventually(lambda: b"trace" in line.lost)
        if mishap == "refresh":
            await tab.page.reload()
        else:
            await tab.set_hidden(True)
            await tab.set_hidden(False)
        await tab.has_rows("slate", "trace")
        await tab.type("ieu\n")
        await tab.has_rows("slate", "trace", "adieu")
    assert await words_of(ada, game) == ["slate", "trace", "adieu"]


async def test_a_pending_guess_whose_row_was_played_elsewhere_comes_back(phone, sdk, server):
    ada = await sdk("Ada")
    game = await ada.create(word="crane")
    async with Line(server.url) as line:
        tab = await (await phone(ada, line.url)).open(f"g/{game.id}")
        await tab.guess("slate")
        line.mute("up")
        await tab.type("trace\n")
        await expect(tab.pending).to_have_text("TRACE")
        await ada.rest.guess(game.id, "adieu")
        await tab.page.reload()
        await tab.sees("Played in another tab or device. You are on row 3")
        await expect(tab.typing).to_have_text("TRACE")
        await ada.rest.guess(game.id, "pound")
        await expect(tab.page.get_by_role("main")).not_to_contain_text("You are on row 3")
    assert await words_of(ada, game) == ["slate", "adieu", "pound"]


async def test_guesses_behind_one_that_is_refused_are_handed_back(phone, sdk, server):
    ada = await sdk("Ada")
    game = await ada.create(word="crane")
    async with Line(server.url) as line:
        tab = await (await phone(ada, line.url)).open(f"g/{game.id}")
        await tab.guess("pound")
        line.mute("up")
        await tab.type("slatx\ntrace\nadieu\ncr")
        await expect(tab.pending).to_have_count(3)
        line.cut()
        await tab.sees("Not in the word list")
        await tab.page.reload()
        await expect(tab.page.locator(".area .held")).to_have_text(["TRACE", "ADIEU", "CR"])
        await tab.page.keyboard.press("Backspace")
        await tab.type("e\n")
        await tab.has_rows("pound", "slate")
        await expect(tab.typing).to_have_text("TRACE")
        await tab.type("\n\nane\n")
        await tab.has_rows("pound", "slate", "trace", "adieu", "crane")


async def test_a_guess_made_while_the_server_is_down_arrives_once(phone, sdk, start_server):
    server = start_server()
    ada = await sdk("Ada", server.url)
    game = await ada.create(word="crane")
    tab = await (await phone(ada, server.url)).open(f"g/{game.id}")
    await tab.guess("slate")
    idle = await (await tab.another()).open()
    await idle.sees("Carry on")

    await asyncio.to_thread(server.stop)
    await tab.sees("Reconnecting…")
    await tab.type("trace\n")
    await idle.press("Statistics")
    await idle.sees("Can't reach the server")
    await asyncio.to_thread(server.start)

    await tab.has_rows("slate", "trace")
    await expect(tab.page.get_by_text("Reconnecting…")).to_have_count(0)
    await idle.sees("Guesses to solve")
    assert await words_of(ada, game) == ["slate", "trace"]


async def test_a_match_made_while_the_line_was_dead_is_found(phone, sdk, server):
    async with Line(server.url) as line:
        tab = await (await phone(await sdk("Ada"), line.url)).open("#quick")
        await tab.sees("Keep waiting, or")
        line.mute("down")
        game = await (await sdk("Bob")).quick_match()
        await eventually(lambda: line.lost)
        line.cut()
        await expect(tab.page).to_have_url(f"{line.url}/g/{game.id}")


@pytest.mark.parametrize("hours", [-50, 3])
async def test_a_wrong_clock_does_not_skew_the_countdown(phone, sdk, hours):
    ada = await sdk("Ada")
    tab = await phone(ada)
    await tab.page.clock.set_system_time(datetime.datetime.now() + datetime.timedelta(hours=hours))
    game, _ = await race(ada, await sdk("Bob"), countdown=30, clock=600)
    most = game.starts_in
    await tab.open(f"g/{game.id}")
    shown = int(await tab.page.locator(".countdown b").inner_text())
    assert game.starts_in - 1 <= shown <= most + 1
    await expect(tab.page.get_by_label("Time left")).to_have_text("10:00")


async def test_players_and_watchers_are_told_what_a_wiped_server_has_lost(
    phone, sdk, start_redis, start_server
):
    redis = start_redis()
    url = start_server(redis_url=redis.url).url
    ada, bob = await sdk("Ada", url), await sdk("Bob", url)
    game, _ = await race(ada, bob)
    match = await ada.create_match()
    player = await (await phone(ada, url)).open(f"g/{game.id}")
    watcher = await (await phone(url=url)).open(f"m/{match.id}#watch")
    await player.guess("slate")
    await watcher.sees("Players: 1")
    with Redis.from_url(redis.url) as admin:
        admin.flushall()
    await player.sees("This game is gone")
    await watcher.sees("This match is gone")
    await player.press("Start your own race")
    await player.sees("its player is gone")
