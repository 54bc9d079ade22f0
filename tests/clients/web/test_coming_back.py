"""The daily puzzle, challenges, statistics and a player's identity."""

import re

from playwright.async_api import expect

from tests.clients.web.tab import in_browser

pytestmark = in_browser


async def test_the_daily_its_archive_statistics_and_reset(phone, sdk):
    scout = await (await sdk("Scout")).create(mode="daily")
    today = (await scout.resign()).settings.number
    tab = await (await phone(await sdk("Daily Ada"))).open()
    await tab.press(f"Daily #{today}")
    await tab.guess(scout.view.answer)
    await tab.sees("Next one in")
    await tab.press("Share")
    await tab.sees("Copied")
    assert await tab.pasted() == f"Wordrace {today} 1/6\n\n🟩🟩🟩🟩🟩"

    await tab.press("Home", "Statistics")
    await expect(tab.page.get_by_role("img", name="1 guess: 1 game")).to_be_visible()
    await expect(tab.page.locator(".totals").first).to_contain_text("Solved100%Streak1")
    await tab.press("Home", "Leaders")
    await expect(tab.page.get_by_role("row", name="Daily Ada you 1")).to_be_visible()

    await tab.press("Home", "Archive", f"puzzle {today}, solved", "Reset")
    await tab.sees(f"Reset daily #{today}?")
    await tab.press("Reset")
    await expect(tab.control(f"puzzle {today}, solved")).to_have_count(0)
    await tab.press("Earlier month")
    month = await tab.page.locator("h2").inner_text()
    await tab.fill("Puzzle number", "1000")
    await tab.page.keyboard.press("Enter")
    await tab.sees("Daily #1000")
    await tab.page.go_back()
    await tab.sees(month)


async def test_a_challenge_goes_from_a_word_to_how_everyone_did(phone, sdk):
    ada = await (await phone(await sdk("Ada"))).open("#challenge")
    await ada.fill("Your word", "qqqqqq")
    await ada.press("Create challenge")
    await ada.sees("word list")
    await ada.fill("Your word", "Planet")
    await ada.press("Create challenge")
    link = await ada.page.get_by_label("Invitation link").input_value()

    bob = await phone()
    await bob.page.goto(link)
    await bob.give_name("Bob")
    await bob.page.get_by_role("button", name="Play", exact=True).click()
    await bob.guess("planes", "planet")
    await bob.press("How everyone did")
    await bob.sees("Ada's word")
    await expect(bob.page.locator(".standings")).to_be_in_viewport(ratio=1)
    await ada.press("Refresh", "Show the word")
    await expect(ada.page.locator(".standings")).to_contain_text("PLANESPLANET")


async def test_history_is_paged_and_can_be_cleared(phone, sdk):
    ada = await sdk("Ada")
    for _ in range(20):
        await ada.rest.resign((await ada.rest.create()).id)
    bob, race = await sdk("Bob"), (await ada.rest.create(mode="race")).id
    await bob.rest.join(race)
    await ada.rest.start(race)
    for player in (ada, bob):
        await player.rest.resign(race)
    tab = await (await phone(ada)).open("#stats")
    await tab.press("Older games")
    await expect(tab.page.locator(".list li")).to_have_count(21)
    await expect(tab.page.locator(".list li").first).to_contain_text("Draw")
    # A drawn word in the list, such as HOMEY, would match the name of the link too.
    await tab.page.get_by_label("Home", exact=True).click()
    await tab.press("Settings", "Reset my history")
    await tab.sees("Reset your history?")
    await tab.press("Reset")
    await tab.sees("Your history is cleared")
    assert (await ada.stats()).played == 0


async def test_an_identity_moves_between_devices(phone):
    old, new = await (await phone()).open("#settings"), await (await phone()).open()
    await old.give_name("Ada")
    await old.sees("Your devices")
    await old.fill("Your name", "Ada L")
    await old.press("Rename")
    await old.sees("Renamed")

    async def code(closer="Close"):
        text = await old.page.locator(".code").inner_text()
        await old.press(closer)
        return text

    async def sign_in(text):
        await new.press("Sign in with a code")
        await new.fill(re.compile("^Code"), text)
        await new.press("Sign in")
        await new.sees("Ready, Ada L?")

    await old.press("Move to another device")
    await sign_in(await code())
    await old.press("Make a recovery code", "Make it")
    recovery = await code("I have saved it")
    await old.press("Sign out other devices", "Sign them out")
    await new.sees("This device has been signed out")
    await sign_in(recovery)

    await old.press("Delete me", "Delete")
    for tab in (old, new):
        await expect(tab.control("Let's play")).to_be_visible()


async def test_theme_and_contrast_are_remembered(phone, sdk):
    ada = await sdk("Ada")
    game = await ada.create(word="crane")
    await game.guess("trace")
    await game.resign()
    tab = await (await phone(ada)).open("#settings")
    await tab.choose("Dark")
    await tab.choose("High")
    await tab.open(f"g/{game.id}")
    await expect(tab.page.locator("html")).to_have_css("background-color", "rgb(0, 0, 0)")
    await tab.press("Share")
    await tab.sees("Copied")
    assert await tab.pasted() == "Wordrace X/6\n\n⬛🟧🟧🟦🟧"
