"""House bots have their names in the page's language, and only they cannot be made host."""

from playwright.async_api import expect

from tests.clients.web.tab import in_browser, match_of

pytestmark = in_browser

NAMES = ".name > bdi"


async def test_a_house_bots_name_is_translated_and_a_persons_is_not(phone, sdk):
    ada = await sdk("Ada")
    match, _ = await match_of(ada, await sdk("Vowels"))
    await match.add_bot("entropy")
    tab = await (await phone(ada, language="es")).open(f"m/{match.id}")
    await tab.press("Añadir un bot")
    await tab.page.get_by_role("dialog").get_by_role("button", name="Entropía").click()
    await expect(tab.page.locator(NAMES)).to_have_text(["Ada", "Vowels", "Entropía", "Entropía 2"])
    await match.rename("house-entropy", "Robby")
    await expect(tab.page.locator(NAMES)).to_have_text(["Ada", "Vowels", "Robby", "Entropía 2"])

    rows = [
        {"rank": 1, "id": "house-random", "name": "Random (house)"},
        {"rank": 2, "id": "ABC", "name": "Random"},
    ]
    await tab.page.route("**/v1/leaderboards/bots", lambda route: route.fulfill(json=rows))
    await tab.with_source()
    got = await tab.page.evaluate(
        """async () => (await import("/js/server/rest.js")).get("leaderboards/bots")"""
    )
    assert [row["name"] for row in got] == ["Azar (de la casa)", "Random"]


async def test_somebodys_own_bot_can_be_made_host_and_a_house_bot_cannot(phone, sdk):
    ada = await sdk("Ada")
    match, _ = await match_of(ada, await sdk("Robby", bot=True))
    await match.add_bot("random")
    tab = await (await phone(ada)).open(f"m/{match.id}")
    await tab.press("Edit Random")
    await tab.sees("Name in this match")
    await expect(tab.control("Make host")).to_have_count(0)
    await tab.press("Save", "Edit Robby", "Make host", "Make host")
    await tab.sees("Robby is now the host.")
