"""The archive, the replay and the review."""

from playwright.async_api import expect

from tests.clients.web.tab import in_browser

pytestmark = in_browser

WORDS = ["adieu", "slate", "trace", "crane"]
DAY_MS = 86_400_000


async def replay_of(phone, sdk, times):
    """A replay whose guesses came at these times. It is playing, but its clock stands still."""
    game = await (await sdk("Ada")).create(word="crane")
    for word in WORDS:
        await game.guess(word)

    async def spread_out(route):
        replay = await (await route.fetch()).json()
        for row, ms in zip(replay["game"]["players"][0]["rows"], times, strict=True):
            row["ms"] = ms
        await route.fulfill(json=replay)

    tab = await phone()
    await tab.page.route("**/replay", spread_out)
    await tab.page.clock.install(time=0)
    await tab.page.clock.pause_at(1000)
    await tab.open(f"g/{game.id}#replay")
    await expect(tab.control("Pause")).to_be_visible()
    return tab


async def shows(tab, guesses):
    await expect(tab.page.locator(".wall .board")).to_have_text("".join(WORDS[:guesses]).upper())


async def finger_on_the_slider(tab):
    box = await tab.page.get_by_role("slider").bounding_box()
    screen = await tab.page.context.new_cdp_session(tab.page)

    async def touch(kind, share=None, drift=0):
        points = []
        if share is not None:
            x, y = box["x"] + share * box["width"], box["y"] + box["height"] / 2 + drift
            points = [{"x": x, "y": y}]
        await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    return touch


async def test_arrow_keys_step_a_playing_replay_by_one_guess(phone, sdk):
    tab = await replay_of(phone, sdk, [20_000, 20_100, 50_000, 80_000])
    slider = tab.page.get_by_role("slider")
    for key, guesses in [("ArrowRight", 1), ("ArrowUp", 2), ("ArrowRight", 3), ("ArrowLeft", 2)]:
        await slider.press(key)
        await tab.page.clock.run_for(1000)
        await shows(tab, guesses)
    await expect(slider).to_have_attribute("aria-valuetext", "0:20 of 1:20, 2 guesses")
    for key, guesses in [("End", 4), ("ArrowRight", 4), ("ArrowDown", 3), ("Home", 0)]:
        await slider.press(key)
        await shows(tab, guesses)
    await slider.press("ArrowLeft")
    await slider.press("Space")
    await tab.page.clock.run_for(6000)
    await shows(tab, 2)


async def test_a_finger_holds_a_playing_replay_which_goes_on_from_where_it_is_let_go(phone, sdk):
    tab = await replay_of(phone, sdk, [20_000, 40_000, 60_000, 80_000])
    touch = await finger_on_the_slider(tab)
    await touch("touchStart", 0.03)
    await tab.page.clock.run_for(8000)
    await shows(tab, 0)
    await touch("touchMove", 0.04, drift=-30)
    await touch("touchMove", 0.85, drift=-30)
    await shows(tab, 3)
    await touch("touchMove", 0.4)
    await tab.page.clock.run_for(8000)
    await shows(tab, 1)
    await touch("touchEnd")
    await tab.page.clock.run_for(4000)
    await shows(tab, 2)

    await tab.press("Pause")
    await touch("touchStart", 0.4)
    await touch("touchEnd")
    await tab.page.clock.run_for(8000)
    await shows(tab, 1)


async def test_days_without_a_guess_leave_room_on_the_slider_for_the_guesses(phone, sdk):
    tab = await replay_of(phone, sdk, [30_000, 60_000, 2 * DAY_MS, 2 * DAY_MS + 30_000])
    touch = await finger_on_the_slider(tab)
    for share, guesses in [(0.3, 1), (0.6, 2), (0.87, 3), (0.99, 4)]:
        await touch("touchStart", share)
        await shows(tab, guesses)
        await touch("touchEnd")
    await expect(tab.page.locator(".clock")).to_have_text("48:00:30")


async def test_the_archive_jumps_to_a_date_which_its_game_then_shows(phone, sdk):
    ada = await sdk("Ada")
    tab = await (await phone(ada, timezone_id="Pacific/Honolulu")).open("#archive")
    await tab.fill("Go to a date", "2024-03-15")
    await tab.press("Show")
    await tab.sees("March 2024")
    await expect(tab.control("15: puzzle 1000")).to_be_focused()
    await tab.page.keyboard.press("Enter")
    await tab.sees("Daily #1000", "15 March 2024")
    game = await ada.create(mode="daily", number=1000)
    await game.guess("slate")
    await game.resign()
    await tab.sees("Daily #1000: result", "15 March 2024")
    await tab.press("Replay")
    await tab.sees("Checked", "Daily #1000", "15 March 2024")

    await tab.press("Back to the game", "Home", "Archive")
    await tab.sees("March 2024")
    for date, refusal in [
        ("2021-06-18", "The first puzzle is from 19 June 2021"),
        ("2999-01-01", "is not out yet"),
    ]:
        await tab.fill("Go to a date", date)
        await tab.press("Show")
        await tab.sees(refusal, "March 2024")
    await tab.fill("Go to a date", "2021-06-19")
    await tab.press("Show")
    await expect(tab.control("19: puzzle 0")).to_be_focused()
    await expect(tab.control("Earlier month")).to_be_disabled()


async def test_the_review_says_what_skill_and_luck_mean(phone, sdk):
    game = await (await sdk("Ada")).create(word="crane")
    await game.guess("crane")
    tab = await (await phone()).open(f"g/{game.id}#review")
    await tab.sees("Skill is how good a guess was", "luck is how well it turned out")
