import asyncio
import re

from playwright.async_api import expect

from tests.clients.web.tab import DESKTOP, PHONE, in_browser, race

pytestmark = in_browser


async def test_two_browsers_race_to_a_result_and_a_rematch(phone, sdk):
    host = await sdk("Ada")
    game = await host.rest.create(mode="race", word="crane", countdown=0)
    ada = await (await phone(host, **DESKTOP)).open(f"g/{game.id}")
    await ada.press("I'm ready")
    await ada.sees("works only on this computer", "wordrace serve --share")
    await expect(ada.page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    link = await ada.page.get_by_label("Invitation link").input_value()

    bob = await phone()
    await bob.page.goto(link)
    await bob.sees("Ada invites you to a race", "Find the hidden word")
    await bob.give_name("<b>Bob</b>")
    await ada.sees("<b>Bob</b>")
    # By key, or the first tap on the keyboard could be dropped as the second of a double tap.
    await bob.control("I'm ready").press("Enter")

    await ada.guess("trace")
    rival = bob.page.locator(".racer")
    await expect(rival.get_by_label("Row 1: 3 in the right place, 1 elsewhere")).to_be_visible()
    await expect(rival.locator(".board")).to_have_text("")
    await bob.tap(*"CRANE", "Enter")
    await bob.sees("Genius! You win.")
    await ada.sees("<b>Bob</b> has won")
    await ada.guess("crane")

    await bob.sees("You win!")
    await expect(ada.spoken).to_contain_text("<b>Bob</b> wins! Magnificent! You solved it in 2.")
    await expect(bob.page.locator(".standings .board")).to_have_text(["CRANE", "TRACECRANE"])

    await bob.press("Rematch")
    await bob.sees("Not here yet")
    await ada.press("Join rematch")
    for tab in (ada, bob):
        await expect(tab.typing).to_be_visible()
        await tab.press("Give up", "Give up")
    await expect(ada.page.get_by_label("Running score")).to_have_text("<b>Bob</b> 1Ada 0")
    await expect(ada.page.locator(".standings")).not_to_contain_text("1st")


async def test_a_browser_races_an_sdk_bot_then_replays_and_reviews(phone, sdk):
    bot = await sdk("Robo", bot=True)
    game = await bot.create(mode="race", word="crane", countdown=1)
    await game.ready()
    ada = await (await phone(await sdk("Ada"))).open(f"g/{game.id.lower()}")
    await ada.press("I'm ready")
    await game.started()
    await game.guess("slate")
    await expect(ada.spoken).to_contain_text("Robo, row 1: hidden")
    await ada.guess("adieu", "crane")
    await game.guess("crane")
    await ada.sees("You win!")

    await ada.press("Replay")
    await ada.sees("Checked: CRANE matches")
    scrubber, boards = ada.page.get_by_role("slider"), ada.page.locator(".wall .board")
    await scrubber.press("End")
    await expect(boards).to_have_text(["SLATECRANE", "ADIEUCRANE"])
    await scrubber.fill(str(game.view.me.rows[0].ms + 1))
    await expect(boards).to_have_text(["SLATE", ""])
    async with ada.page.expect_download() as download:
        await ada.press("Export")
    assert game.view.salt in (await (await download.value).path()).read_text()

    await ada.press("Back to the game", "Review")
    row = (await bot.review(game.id)).players[1].rows[0]
    label = f"Guess 1, adieu: skill {row.skill}, luck {row.luck}"
    await expect(ada.page.get_by_role("img", name=label)).to_be_visible()


async def test_a_replay_that_breaks_its_commitment_is_called_out(phone, sdk):
    game = await (await sdk("Ada")).create(dictionary="fr", word="école")
    await game.guess("ecole")
    forgery = {}

    async def forge(route):
        replay = await (await route.fetch()).json()
        replay["game"] |= forgery
        await route.fulfill(json=replay)

    tab = await phone()
    await tab.page.route("**/replay", forge)
    await tab.open(f"g/{game.id}#replay")
    await tab.sees("ÉCOLE matches")
    for field, word in [("answer_spelling", "élève"), ("answer", "coupe")]:
        forgery = {field: word}
        await tab.page.reload()
        await tab.sees(f"{word.upper()} does not match")


async def test_a_host_runs_a_race_for_a_projector_without_a_seat(phone, sdk):
    teacher = await sdk("Teacher")
    hosted = await teacher.create(mode="race", host_plays=False, seats=5, word="crane", countdown=0)
    host = await (await phone(teacher, **DESKTOP)).open(f"g/{hosted.id}")
    await host.press("Add a bot", "Frequency")
    code = await host.page.locator(".code").inner_text()
    game, bob = [await (await sdk(name)).join(code) for name in ("Ada", "Bob")]
    await host.press("Remove Frequency")

    rowdy = await (await phone(await sdk("Rowdy"))).open()
    await rowdy.fill("Got a code?", code.lower())
    await rowdy.press("Join")
    await host.press("Remove Rowdy")
    await rowdy.sees("The host has removed you")
    await rowdy.page.reload()
    await rowdy.sees("Players 2/5")

    await host.press("Start now")
    await game.started()
    await game.guess("fuzzy")
    for tab in (host, rowdy):
        await expect(tab.page.locator(".racer", has_text="Ada")).to_contain_text("1 guess")
        await expect(tab.page.locator(".wall")).not_to_contain_text("FUZZY")
    await game.resign()
    await bob.guess("crane")
    await host.sees("Bob wins!")
    await expect(host.page.locator(".standings")).to_contain_text("FUZZY")


async def test_a_host_in_a_background_tab_notices_an_arrival(phone, sdk):
    ada = await sdk("Ada")
    game = await ada.create(mode="race")
    tab = await (await phone(ada)).open(f"g/{game.id}")
    await tab.set_hidden(True)
    await (await sdk("Bob")).join(game.id)
    await expect(tab.page).to_have_title("● Bob joined")
    await expect(tab.page.locator("link[rel=icon]")).to_have_attribute("href", re.compile("news"))
    await tab.set_hidden(False)
    await expect(tab.page).to_have_title("Race · Wordrace")


async def test_quick_match_pairs_people_and_offers_a_bot(phone, sdk):
    ada = await (await phone(await sdk("Ada"))).open("#quick")
    await ada.sees("Keep waiting, or")
    game = await (await sdk("Bob")).quick_match()
    await expect(ada.page.locator(".racer")).to_contain_text("Bob")
    assert ada.page.url.endswith(game.id)

    await ada.press("Home", "Quick match", "a bot")
    await expect(ada.page.locator(".racer .tag")).to_have_text("bot")


async def test_a_win_without_the_word_still_takes_first_place(phone, sdk):
    ada = await sdk("Ada")
    game, bob = await race(ada, await sdk("Bob"), max_guesses=1)
    await game.guess("slate")
    await bob.resign()
    tab = await (await phone(ada)).open(f"g/{game.id}")
    await tab.sees("You win!")
    await expect(tab.page.locator(".place")).to_have_text(["1st", "2nd"])


async def test_the_clock_ends_a_race(phone, sdk):
    ada = await sdk("Ada")
    game = await ada.create(mode="race", clock=2, countdown=0)
    tab = await (await phone(ada)).open(f"g/{game.id}")
    await (await sdk("Bob")).join(game.id)
    await tab.press("Start now")
    await tab.sees("It's a draw.", "You ran out of time.", "Out of time")
    await expect(tab.spoken).to_contain_text(f"The word was {(await game.finished()).answer}.")


async def test_a_big_race_shows_its_leaders(phone, sdk):
    ada, *crowd = await asyncio.gather(*(sdk(f"Racer {n}") for n in range(15)))
    games = await race(ada, *crowd)
    tab = await (await phone(ada)).open(f"g/{games[0].id}")
    await games[-1].guess("crank")
    await expect(tab.page.locator(".racer", has_text="Racer 14")).to_have_css("order", "0")
    await expect(tab.page.locator(".racer")).to_have_count(4)
    await tab.sees("+10 more")
    await tab.page.set_viewport_size(DESKTOP["viewport"])
    await expect(tab.page.locator(".racer")).not_to_have_count(4)
    await expect(tab.page.locator(".racer", has_text="Racer 14")).to_have_css("order", "0")
    await tab.page.set_viewport_size(PHONE["viewport"])
    await asyncio.gather(*(game.resign() for game in games))
    await tab.sees("It's a draw.")
    await expect(tab.page.locator(".verdict")).not_to_contain_text("1st")
    await expect(tab.control("Replay")).to_be_in_viewport()
