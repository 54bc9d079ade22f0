"""A game fits the screen without scrolling."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.clients.web.tab import DESKTOP, in_browser, match_of, race, solve
from tests.support.long_run import long_only

pytestmark = in_browser

SCREENS = [(360, 640), (640, 360), (1280, 720)]
# After two frames, by when the tiles have been sized.
MEASURE = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const boxes = selector => [...document.querySelectorAll(selector)]
        .map(element => element.getBoundingClientRect());
    const cross = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const parts = boxes(".bar, .strip, .area .row, .racer, .key, .more, .message");
    const page = document.documentElement;
    return {
        size: [page.scrollWidth, page.scrollHeight],
        outside: parts.filter(box => box.left < 0 || box.top < 0
            || box.right > page.clientWidth + 1 || box.bottom > page.clientHeight + 1).length,
        overlaps: parts.filter((a, at) => parts.slice(0, at).some(b => cross(a, b))).length,
        tile: boxes(".area .tile, .wall .tile")[0].width,
    };
}"""


async def tile_on_a_phone(tab):
    """Checks the fit on each screen."""
    tiles = []
    for width, height in SCREENS:
        await tab.page.set_viewport_size({"width": width, "height": height})
        await expect(tab.page.locator(".arena")).to_have_css("height", f"{height}px")
        found = await tab.page.evaluate(MEASURE)
        tiles.append(found.pop("tile"))
        assert found == {"size": [width, height], "outside": 0, "overlaps": 0}
    return tiles[0]


@pytest.mark.parametrize(
    ("players", "word", "guesses", "smallest_tile"),
    [
        (2, "crane", 6, 44),
        long_only(3, "absolute", 6, 36),
        long_only(5, "crane", 20, 24),
        (30, "absolute", 20, 17),
    ],
)
async def test_a_race_fits(phone, sdk, players, word, guesses, smallest_tile):
    ada, *rivals = await asyncio.gather(*(sdk(f"{n:W>24}") for n in range(players)))
    games = await race(ada, *rivals, word=word, length=len(word), max_guesses=guesses)
    await games[1].guess(word)
    tab = await (await phone(ada)).open(f"g/{games[0].id}")
    await tab.sees("has won")
    assert await tile_on_a_phone(tab) >= smallest_tile

    spectator = await (await phone()).open(f"g/{games[0].id}#watch")
    assert await tile_on_a_phone(spectator) >= 5


async def test_a_round_of_a_knockout_fits(phone, sdk):
    ada, *rivals = await asyncio.gather(*(sdk(f"{n:W>24}") for n in range(14)))
    match, rival, *_ = await match_of(ada, *rivals, scoring="knockout")
    await match.next()
    await solve("crane", rival)
    for player, smallest_tile in [(ada, 32), (None, 5)]:
        tab = await (await phone(player)).open(f"m/{match.id}")
        await tab.sees("In danger: ")
        assert await tile_on_a_phone(tab) >= smallest_tile


async def test_a_class_of_thirty_fits_in_a_projected_lobby(phone, sdk):
    host, *pupils = await asyncio.gather(*(sdk(f"Pupil {n}") for n in range(31)))
    game = await host.create(mode="race", seats=30, host_plays=False)
    await asyncio.gather(*(pupil.join(game.id) for pupil in pupils))
    tab = await (await phone(host, **DESKTOP)).open(f"g/{game.id}")
    await tab.sees("Players 30/30")
    seats, dock = [await tab.page.locator(part).bounding_box() for part in (".table", ".dock")]
    assert seats["y"] + seats["height"] <= dock["y"] < DESKTOP["viewport"]["height"]


async def test_fifteen_letters_and_a_taller_keyboard_fit(phone, sdk, polyglot):
    ada = await sdk("Ada", polyglot)
    game, _ = await race(
        ada, await sdk("Bob", polyglot), dictionary="fr", word=None, max_guesses=20
    )
    tab = await (await phone(ada, polyglot)).open(f"g/{game.id}")
    await expect(tab.page.locator(".keys")).to_have_count(4)
    assert await tile_on_a_phone(tab) >= 12


async def test_a_phone_of_320_pixels_keeps_fields_level_and_codes_and_names_whole(phone, sdk):
    ada = await sdk("Ada")
    tab = await (await phone(ada, viewport={"width": 320, "height": 568})).open("#race")
    assert (await tab.page.locator(".code").bounding_box())["height"] < 30
    await tab.press("Settings")
    await tab.page.get_by_text("More options").click()
    fields = [tab.page.get_by_role("spinbutton", name=name) for name in ("Seats", "Guesses")]
    assert len({(await field.bounding_box())["y"] for field in fields}) == 1

    game, bob = await race(ada, await sdk("Bob"))
    await bob.guess("crane")
    await game.resign()
    await tab.open(f"g/{game.id}")
    name = tab.page.locator(".standings").get_by_text("Ada")
    assert await name.evaluate("name => name.scrollWidth <= name.clientWidth")
