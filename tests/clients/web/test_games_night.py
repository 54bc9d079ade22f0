"""Three matches on one link, in browsers and terminals, on two nodes of which one is killed."""

import asyncio
import re

from playwright.async_api import expect

from tests.clients.web.tab import DESKTOP, in_browser
from tests.support.panes import Pane
from tests.support.proxy import Proxy
from tests.support.waiting import eventually

pytestmark = in_browser

PEOPLE = {"Ada", "Bob", "Cy", "Dee", "Eve", "Fay"}


async def test_six_people_and_two_bots_play_three_matches_in_two_teams(
    phone, sdk, tmux, start_server, own_redis, tmp_path
):
    (words := tmp_path / "one.txt").write_text("crane")
    settings = own_redis | {"dictionary": f"one={words},@en", "away_seconds": 3, "house_pace": 0.1}
    nodes = [await asyncio.to_thread(start_server, **settings) for _ in range(2)]
    async with Proxy(*(node.port for node in nodes)) as front:
        url = f"http://127.0.0.1:{front.port}"
        ada, *guests = [await sdk(name, url) for name in ("Ada", "Bob", "Cy", "Dee")]
        rules = {"dictionary": "one", "countdown": 0}
        made = await ada.create_match(title="Friday", rounds=1, teams=2, settings=rules)
        await made.add_bot("frequency")
        path, link = f"m/{made.id}", f"{url}/m/{made.id}"
        tabs = [await (await phone(player, url)).open(path) for player in (ada, *guests)]
        wall = await (await phone(None, url, **DESKTOP)).open(f"{path}?projector")
        await made.leave()
        eve = Pane(tmux, "Eve", "join", link, "--name", "Eve")
        fay = Pane(tmux, "Fay", "join", link, "--name", "Fay", "--plain")
        Pane(tmux, "Robo", "bot", "vowels", "--join", link, "--pace", "0")
        watcher = await sdk("Watcher", url)
        match = await watcher.watch_match(made.id)

        async def gathered(count):
            await match.wait_for(lambda view: sum(row.online for row in view.standings) == count)
            return {row.name: row.team for row in match.view.standings}

        async def play():
            for tab in tabs:
                await tab.guess("crane")
            await asyncio.to_thread(eve.sees, "round 1 of 1", "left", "Resign")
            for pane in (eve, fay):
                pane.press("crane", "Enter")
            view = await match.finished()
            assert {row.name for row in view.standings if row.solved} >= PEOPLE
            for team in view.teams:
                points = [row.points for row in view.standings if row.team == team.team]
                assert abs(team.points - sum(points) / 4) < 0.051
            winners = " and ".join(team.name for team in view.teams if team.place == 1)
            for tab in (*tabs, wall):
                await tab.sees(re.compile(f"Teams? {winners} (wins|share) the match"))
            for pane in (eve, fay):
                await asyncio.to_thread(pane.sees, "Red", "Blue", "again")

        async def play_again(*asking):
            for tab in asking:
                await tab.press("Play again")
            eve.press("Enter")
            fay.press("/again", "Enter")
            following = (await match.wait_for(lambda view: view.again)).again
            await expect(wall.page).to_have_url(f"{url}/m/{following}?projector")
            return await watcher.watch_match(following)

        teams = await gathered(8)
        assert sorted(teams.values()) == [1] * 4 + [2] * 4
        await tabs[0].press("Start now")
        await play()

        # The host's phone sleeps at the final table, and wakes on the link that was first sent.
        await tabs[0].page.goto("about:blank")
        match = await play_again(*tabs[1:])
        await match.wait_for(lambda view: view.stands_in_for == ada.player.id)
        await tabs[3].sees("host for now")
        await tabs[0].open(path)
        assert await gathered(8) == teams
        await match.wait_for(lambda view: view.host == ada.player.id)
        await tabs[0].press("Start now")
        await play()

        match = await play_again(*tabs)
        assert await gathered(8) == teams
        await tabs[0].press("Start now")
        await expect(tabs[0].typing).to_be_visible()
        sockets = len(front.websockets)
        assert any(socket.target_port == nodes[0].port for socket in front.websockets)
        nodes[0].kill()
        await eventually(
            lambda: sum(s.target_port == nodes[1].port for s in front.websockets) >= sockets
        )
        await play()
        assert (await watcher.look_up(made.id)).current == match.id
