"""A match that ends in the middle of a round, after a kick."""

from playwright.async_api import expect

from tests.clients.web.tab import DESKTOP, in_browser, match_of, solve
from tests.support.catalogues import ENGLISH

pytestmark = in_browser


async def test_a_kicked_leader_and_a_dropped_round_name_no_winner(phone, sdk):
    ms, bob, cy, dee = [await sdk(name) for name in ("Ms Ito", "Bob", "Cy", "Dee")]
    match, *pupils = await match_of(
        ms, bob, cy, dee, settings={"countdown": 0, "host_plays": False}
    )
    path = f"m/{match.id}"
    host, pupil = await (await phone(ms)).open(path), await (await phone(cy)).open(path)
    wall = await (await phone(**DESKTOP)).open(f"{path}?projector")
    await match.next()
    await solve("crane", *pupils)
    await wall.sees("Bob wins the round")
    await match.kick(bob.player_id)
    await match.next()
    await solve("planet", pupils[2])

    await host.press("End match")
    await host.sees("Round 2 is not finished, so it will not count")
    await host.press("End match")
    await wall.sees("Cy wins the match", "After 1 round")
    await pupil.sees("You win the match", "Removed player", "Kept until")
    await host.sees("Bob", ENGLISH["lobby.playerWasRemoved"])
    for tab in (wall, pupil):
        await expect(tab.page.locator("body")).not_to_contain_text("Bob")
    await expect(pupil.control("Download CSV")).to_have_count(0)
    await (await pupil.open(path)).sees("You win the match")
