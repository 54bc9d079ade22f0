"""Challenges can be found again, and no page gives a word away without asking."""

import re

from playwright.async_api import expect

from tests.clients.web.tab import in_browser

pytestmark = in_browser


async def has_no_letters(tab):
    """Neither on the screen nor for a screen reader."""
    assert not re.search("crane|trace", await tab.page.content(), re.IGNORECASE)
    await expect(tab.page.locator(".tile:not(:empty)")).to_have_count(0)


async def solved(game):
    for word in ("trace", "crane"):
        await game.guess(word)
    return game


async def test_the_home_page_leads_to_the_attempts_and_the_letters_wait_for_a_tap(phone, sdk):
    ada, bob = await sdk("Ada"), await sdk("Bob")
    made, *_ = [await ada.create_challenge("crane") for _ in range(5)]
    await solved(await bob.play_challenge(made.id))
    tab = await (await phone(ada)).open()
    await tab.page.get_by_text("1 more").click()
    await tab.sees("Your challenges", "1 player")
    await has_no_letters(tab)

    await tab.press(made.id)
    invitation = tab.page.get_by_label("Invitation link")
    await expect(invitation).to_be_visible()
    await expect(tab.page.locator(".standings [data-mark=G]")).to_have_count(8)
    await has_no_letters(tab)
    await tab.press("Show the word", "Refresh")
    await expect(tab.page.locator(".standings")).to_contain_text("TRACECRANE")
    await expect(invitation).to_be_hidden()

    await bob.delete_me()
    await tab.press("Hide the letters", "Refresh")
    await tab.sees("Deleted player")
    await has_no_letters(tab)


async def test_an_attempt_and_its_share_text_show_a_friend_no_letter(phone, sdk):
    ada, bob = await sdk("Ada"), await sdk("Bob")
    made = await ada.create_challenge("crane")
    attempt = await solved(await bob.play_challenge(made.id))
    friend = await phone(await sdk("Cy"))
    for path, text in [
        (f"c/{made.id}", "Ada picked a word"),
        (f"g/{attempt.id}", "The letters stay hidden"),
        (f"g/{attempt.id}#review", "No spoilers"),
        (f"g/{attempt.id}#replay", "No spoilers"),
    ]:
        await (await friend.open(path)).sees(text)
        await has_no_letters(friend)
    own = await (await phone(bob)).open(f"g/{attempt.id}")
    await own.press("Share")
    await own.sees("Copied")
    assert await own.pasted() == "Wordrace 2/6\n\n⬛🟩🟩🟨🟩\n🟩🟩🟩🟩🟩"


async def test_the_game_that_a_challenge_was_made_from_asks_first(phone, sdk):
    ada = await sdk("Ada")
    game = await solved(await ada.create(word="crane"))
    await ada.create_challenge(game=game.id)
    friend = await phone()
    for part in ("#review", "#replay", "#watch", ""):
        await friend.page.goto("about:blank")
        await (await friend.open(f"g/{game.id}{part}")).sees("now a challenge")
        await has_no_letters(friend)
    await friend.press("Show the word")
    await expect(friend.page.get_by_label("The word is crane")).to_be_visible()
    await friend.press("Review")
    await friend.sees("Guess by guess")
    await (await (await phone(ada)).open(f"g/{game.id}")).sees("Magnificent")


async def test_a_challenge_on_a_dailys_word_offers_the_daily_instead(phone, sdk):
    ada = await sdk("Ada")
    daily = await ada.create(mode="daily", number=300)
    await daily.resign()
    made = await ada.create_challenge(game=daily.id)
    friend = await (await phone(await sdk("Bob"))).open(f"c/{made.id}")
    await friend.sees("the word of daily #300")
    await friend.press("Go to the daily instead")
    await friend.guess(daily.view.answer)
