"""A run of rematches, and those who come and go during it."""

from playwright.async_api import expect

from tests.clients.web.tab import in_browser, race
from tests.support.waiting import eventually

pytestmark = in_browser


async def give_up_and_rematch(games):
    for game in games:
        await game.resign()
    games = [await game.rematch() for game in games]
    await games[0].start()
    return games


async def test_the_first_link_leads_to_the_current_round_and_history_to_its_own(phone, sdk):
    ada = await sdk("Ada")
    games = first = await race(ada, await sdk("Bob"))
    for _ in range(3):
        games = await give_up_and_rematch(games)
    tab = await (await phone(ada)).open(f"g/{first[0].id}")
    await tab.sees("Round 4")
    assert tab.page.url.endswith(games[0].id)

    await tab.press("Home", "Statistics")
    await tab.page.locator(".list a").last.click()
    await tab.press("Replay", "Back to the game")
    await tab.sees("Race: result")


async def test_a_result_outlasts_a_refresh_once_a_rematch_is_on(phone, sdk):
    ada = await sdk("Ada")
    game, bob = await race(ada, await sdk("Bob"))
    tab = await (await phone(ada)).open(f"g/{game.id}")
    await game.guess("crane")
    await bob.resign()
    await bob.rematch()
    await tab.sees("Race: result")
    await tab.page.reload()
    await tab.sees("Race: result", "Join rematch")


async def test_a_host_without_a_seat_and_a_spectator_follow_the_rematch(phone, sdk):
    teacher = await sdk("Teacher")
    hosted = await teacher.create(mode="race", host_plays=False, seats=3, countdown=0)
    games = [await (await sdk(name)).join(hosted.id) for name in ("Ada", "Bob")]
    await hosted.start()
    host = await (await phone(teacher)).open(f"g/{hosted.id}")
    spectator = await (await phone()).open(f"g/{hosted.id}#watch")
    for game in games:
        await game.resign()
    await games[0].rematch()
    await spectator.sees("Race: result")
    await host.press("Start now")
    await spectator.sees("Round 2, live")


async def test_a_rematch_says_who_is_being_waited_for(phone, sdk):
    ada = await sdk("Ada")
    game, _, cy = await race(ada, await sdk("Bob"), await sdk("Cy"))
    tab = await (await phone(ada)).open(f"g/{game.id}")
    await tab.guess("crane")
    await tab.sees("Waiting for Bob and Cy to finish")
    await cy.resign()
    await tab.sees("Waiting for Bob to finish")
    await tab.press("Rematch")
    await tab.sees("Waiting for Bob and Cy.")
    await (await cy.rematch()).ready()
    await tab.sees("Waiting for Bob.")


async def test_joint_leaders_are_all_shown_as_such(phone, sdk):
    players = [await sdk(name) for name in ("Ada", "Bob", "Cy")]
    games = await race(*players, win="fewest_tied")
    await games[2].guess("slate")
    for game in games:
        await game.guess("crane")
    tab = await (await phone(players[1])).open(f"g/{games[0].id}")
    await tab.sees("Ada and Bob share first place.", "You came joint 1st of 3.")
    await expect(tab.page.locator(".place.first")).to_have_count(2)

    await tab.with_source()
    score = await tab.page.evaluate(
        """async () => {
            const {runningScore} = await import("/js/game/result.js");
            const players = [..."ABCDEFG"].map((name) => ({name, wins: name === "A" ? 0 : 1}));
            const chips = runningScore({round: 7, players, settings: {mode: "race"}});
            return [...chips.querySelectorAll(".first")].map((chip) => chip.textContent);
        }"""
    )
    assert score == [f"{name} 1" for name in "BCDEFG"]


async def test_a_double_click_removes_one_player_who_is_told_so(phone, sdk):
    ada, bob = await sdk("Ada"), await sdk("Bob")
    game = await ada.create(mode="race", seats=4)
    await bob.join(game.id)
    await (await sdk("Cy")).join(game.id)
    host, kicked = [await (await phone(player)).open(f"g/{game.id}") for player in (ada, bob)]
    await host.press("Remove Bob")
    await host.sees("Players 2/4")
    # The second click of the two, on the button that has moved under the pointer.
    await host.page.mouse.down(click_count=2)
    await host.page.mouse.up(click_count=2)
    await host.press("I'm ready")
    await expect(host.control("I'm ready")).to_have_count(0)
    await host.sees("Players 2/4")

    await kicked.sees("The host has removed you")
    await (await sdk("Di")).join(game.id)
    await kicked.sees("Players 3/4")
    await expect(kicked.control("Take a seat")).to_have_count(0)
    await kicked.open(f"g/{game.id}")
    await kicked.sees("The host has removed you")


async def test_somebody_who_had_gone_is_told_and_takes_a_seat_again(phone, sdk, start_server):
    url = start_server(away_seconds=0.2).url
    ada, bob, cy = [await sdk(name, url) for name in ("Ada", "Bob", "Cy")]
    game = await cy.rest.create(mode="race", seats=3, countdown=0)
    games = [await player.join(game.id) for player in (ada, bob)]
    tab = await (await phone(cy, url)).open(f"g/{game.id}")
    await tab.sees("Players 3/3")
    await eventually(lambda: games[0].view.players[0].online)
    await tab.page.goto("about:blank")
    for each in games:
        await each.ready()
    await games[0].started()
    for each in games:
        await each.resign()

    await tab.open(f"g/{game.id}")
    await tab.sees("You were away, so it went on without you.")
    await tab.press("Rematch")
    await tab.sees("Players 3/3", "Waiting for Ada and Bob.")


async def test_a_seat_left_on_another_device_can_be_taken_again(phone, sdk):
    game = await (await sdk("Ada")).create(mode="race")
    bob = await sdk("Bob")
    tab = await (await phone(bob)).open(f"g/{game.id}")
    await tab.sees("Players 2/2")
    await bob.rest.resign(game.id)
    await tab.sees("You are watching")
    await tab.press("Take a seat")
    await tab.sees("Players 2/2")


async def test_a_result_stops_offering_a_rematch_that_has_gone_ahead_or_was_cancelled(phone, sdk):
    ada, bob, cy = [await sdk(name) for name in ("Ada", "Bob", "Cy")]
    tab = await phone(cy)
    for begins, offered in [(True, "Watch the rematch"), (False, "Play a game")]:
        games = await race(ada, bob, cy)
        for game in games:
            await game.resign()
        await tab.open(f"g/{games[0].id}")
        await tab.sees("Race: result")
        host, rival = [await game.rematch() for game in games[:2]]
        await tab.sees("Join rematch")
        await host.kick(cy.player_id)
        for step in [host.start] if begins else [rival.resign, host.resign]:
            await step()
        await tab.sees(offered)
        await expect(tab.page.get_by_role("button", name="rematch")).to_have_count(0)
