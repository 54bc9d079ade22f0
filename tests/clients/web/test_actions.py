"""The client offers what the view offers, and announces the outcome that the view gives."""

import json

from playwright.async_api import expect

from tests.clients.web.tab import in_browser, race
from wordrace.protocol.to_server import GAME_COMMANDS

pytestmark = in_browser


async def alter_views(tab, **fields):
    """Overwrite these fields in every view that reaches the tab."""

    async def over_rest(route):
        await route.fulfill(json=await (await route.fetch()).json() | fields)

    def over_socket(socket):
        def relay(text):
            message = json.loads(text)
            message.get("game", {}).update(fields)
            socket.send(json.dumps(message))

        socket.connect_to_server().on_message(relay)

    await tab.page.route("**/v1/games/*", over_rest)
    await tab.page.route_web_socket("**/v1/ws", over_socket)


async def test_every_game_command_has_a_control(phone):
    tab = await (await phone()).open()
    await tab.with_source()
    drawn = await tab.page.evaluate(
        """Promise.all(["game/actions", "lobby/controls"].map(n => import(`/js/${n}.js`)))
            .then(([{ACTIONS}, {LOBBY}]) => [ACTIONS, LOBBY].flatMap(Object.values))
            .then(places => places.flatMap(Object.keys))"""
    )
    commands = {command.__struct_config__.tag for command in GAME_COMMANDS}
    of_a_match = {"next", "unready", "leave", "rename"}
    # The keyboard is the control of a guess.
    assert {"guess", *drawn} - of_a_match == {"share", "review", *commands}


async def test_a_lobby_has_the_controls_of_its_actions_and_no_others(phone, sdk):
    ada = await sdk("Ada")
    game = await ada.create(mode="race", seats=3)
    await (await sdk("Bob")).join(game.id)
    whole, altered = await phone(ada), await phone(ada)
    await alter_views(altered, actions=["start"])
    for tab, names in [
        (whole, ["Add a bot", "Remove Bob", "Leave", "Start now", "I'm ready"]),
        (altered, ["Start now"]),
    ]:
        await tab.open(f"g/{game.id}")
        buttons = tab.page.locator(".lobby > .stack, .dock").get_by_role("button")
        await expect(buttons).to_have_count(len(names))
        for name in names:
            await expect(tab.control(name)).to_be_visible()


async def test_a_result_is_the_views_and_is_not_worked_out_from_the_boards(phone, sdk):
    ada = await sdk("Ada")
    game, bob = await race(ada, await sdk("Bob"), max_guesses=1)
    await game.guess("crane")
    await bob.guess("slate")
    tab = await (await phone(ada)).open(f"g/{game.id}")
    await tab.sees("You win!", "Out of guesses", "Rematch", "Review")

    tab = await phone(ada)
    drawn = {"kind": "drawn", "you": "drawn", "first": [ada.identity.id, bob.view.you]}
    await alter_views(tab, actions=["share"], outcome=drawn)
    await tab.open(f"g/{game.id}")
    await tab.sees("It's a draw.", "Share")
    for name in ("Rematch", "Review", "Replay"):
        await expect(tab.control(name)).to_have_count(0)


async def test_a_refusal_carries_its_reason_and_params_over_rest_and_the_socket(phone, sdk):
    ada = await sdk("Ada")
    game = await ada.create(word="crane")
    tab = await (await phone(ada)).open(f"g/{game.id}")
    await tab.guess("slate")
    await tab.with_source()
    refusals = await tab.page.evaluate(
        """async game => {
            const {call} = await import("/js/server/rest.js");
            const {connect, on, send} = await import("/js/server/socket.js");
            connect();
            await new Promise(welcomed => on("welcome", welcomed));
            const fields = ({code, reason, params}) => [code, reason, params];
            return [
                await call("POST", `games/${game}/guesses`, {word: "cranes"}).catch(fields),
                await send({type: "guess", game, word: "cran"}).catch(fields),
            ];
        }""",
        game.id,
    )
    assert refusals == [
        ["wrong_length", "too_long", {"length": 5}],
        ["wrong_length", "too_short", {"length": 5}],
    ]
