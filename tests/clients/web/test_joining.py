"""Links that do not lead straight to a seat."""

import json

from playwright.async_api import expect

from tests.clients.web.tab import in_browser, race

pytestmark = in_browser

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});
}"""


async def test_blocked_storage_is_explained_and_the_game_goes_on(phone, sdk):
    game = await (await sdk("Ada")).create(mode="race", word="crane", countdown=0)
    await game.ready()
    tab = await phone()
    await tab.page.add_init_script(BLOCK_STORAGE)
    await tab.open(f"g/{game.id}")
    await tab.sees("This browser blocks storage", "a refresh may forget you")
    await tab.give_name("Bob")
    await tab.press("I'm ready")
    await tab.guess("crane")
    await tab.sees("You win")


async def test_an_expired_or_cancelled_link_offers_a_new_race(phone, sdk):
    ada = await sdk("Ada")
    tab = await phone(ada)
    for path in ("g/K7QM2XWP", "c/K7QM2XWP", "g/K7QM2XWP/", "g/%3Cb%3E"):
        await tab.open(path)
        await tab.sees("No such code")
    await tab.press("Start your own race")
    await tab.sees("Invite friends")
    assert (await ada.watch_match(tab.page.url)).view.host == ada.player_id
    await tab.page.go_back()
    await tab.sees("No such code")

    lobby = f"g/{(await ada.create(mode='race')).id}"
    await tab.open(lobby)
    await tab.press("Leave")
    await tab.sees("Race friends")
    await tab.open(lobby)
    await tab.sees("This race was cancelled")


async def test_a_mistyped_code_is_kept_to_be_corrected(phone, sdk):
    game = await (await sdk("Ada")).create(mode="race")
    tab = await (await phone(await sdk("Bob"))).open()
    await tab.fill("Got a code?", game.id[:-1])
    await tab.press("Join")
    await tab.sees("There is no such code")
    await tab.page.get_by_label("Got a code?").press("End")
    await tab.page.get_by_label("Got a code?").press_sequentially(game.id[-1])
    await expect(tab.page.get_by_role("alert")).to_have_text("")
    await tab.press("Join")
    await tab.sees("Players 2/2")


async def test_a_full_race_gives_a_seat_that_comes_free(phone, sdk):
    game = await (await sdk("Ada")).create(mode="race")
    bob = await (await sdk("Bob")).join(game.id)
    tab = await (await phone(await sdk("Cy"))).open(f"g/{game.id}")
    await tab.sees("Every seat is taken")
    await bob.resign()
    await expect(tab.control("I'm ready")).to_be_visible()


async def test_a_race_that_has_begun_can_be_watched_without_a_name(phone, sdk):
    game, _ = await race(await sdk("Ada"), await sdk("Bob"), rivals="count")
    tab = await (await phone()).open(f"g/{game.id}")
    await tab.sees("This game has begun")
    await tab.press("Watch")
    await game.guess("trace")
    await expect(tab.page.get_by_label("Row 1: hidden")).to_be_visible()


async def test_a_private_server_asks_for_its_access_code(phone, start_server):
    url = start_server(access_code="sesame", leaderboards="off").url
    tab = await (await phone(url=url)).open()
    await tab.fill("Access code", "barley")
    await tab.give_name("Ada")
    await expect(tab.page.get_by_role("alert")).to_contain_text("code")
    await tab.fill("Access code", "sesame")
    await expect(tab.page.get_by_role("alert")).to_have_text("")
    await tab.press("Let's play")
    await tab.sees("Ready, Ada?")
    await expect(tab.control("Leaders")).to_have_count(0)


async def test_a_kick_is_read_from_the_view_and_no_seat_is_asked_for(phone, sdk):
    ada, bob = await sdk("Ada"), await sdk("Bob")
    game = await ada.create(mode="race", countdown=0)
    await bob.join(game.id)
    await game.kick(bob.player_id)
    tab, sent = await phone(bob), []
    tab.page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    await tab.open(f"g/{game.id}")
    await (await sdk("Cy")).join(game.id)
    await tab.sees("The host has removed you", "Players 2/2")
    await game.start()
    await tab.sees("Race, live")
    await tab.page.reload()
    await tab.sees("This game has begun", "The host has removed you")
    assert {json.loads(text)["type"] for text in sent} - {"ping"} == {"hello", "watch"}
