"""No field takes more than the server would."""

from playwright.async_api import expect

from tests.clients.web.tab import in_browser

pytestmark = in_browser

FAMILY = "👨‍👩‍👧"


async def test_a_field_stops_where_the_server_does_and_says_so(phone, sdk):
    tab = await (await phone()).open()
    await tab.fill("Your name", f" {FAMILY * 30}")
    await tab.sees("There is room for 24 characters")
    await tab.page.keyboard.press("Enter")
    await tab.sees(f"Ready, {FAMILY * 24}?")

    for path, label, kept in [
        ("#settings", "Your name", FAMILY * 24),
        ("#league", "Name", FAMILY * 40),
        ("#challenge", "Your word", FAMILY * 15),
        ("#class", "Title", FAMILY * 12),
    ]:
        await tab.go(path)
        field = tab.page.get_by_role("textbox", name=label)
        await field.fill(FAMILY * 5000)
        await expect(field).to_have_value(kept)

    await tab.go("#race")
    await tab.press("Settings")
    title = tab.page.get_by_role("textbox", name="Title")
    await title.fill("a" * 59)
    await title.press("Home")
    await title.press_sequentially("bc")
    await expect(title).to_have_value("b" + "a" * 59)
    await title.press("Enter")
    await tab.sees("b" + "a" * 59)
