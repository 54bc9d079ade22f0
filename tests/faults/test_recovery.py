"""What players see when a player, a node, a solver or a Redis primary goes away."""

import asyncio
import time
from contextlib import AsyncExitStack

import psutil

from tests.faults.deployment import DURABLE, KEYS, deployed, frozen, start_primary
from tests.faults.overlap import overlapped
from tests.faults.raw_socket import greeted, not_reading
from tests.support.proxy import Proxy
from tests.support.servers import Redis
from tests.support.waiting import eventually
from wordrace.protocol import Close
from wordrace_client import Client
from wordrace_server.store.records import GAME


def online(view):
    return [player.online for player in view.players]


def words(view):
    return [row.word for row in view.me.rows]


@overlapped(seconds=180)
async def test_a_vanished_player_shows_offline_even_if_their_node_died_too(folder):
    async with deployed(folder) as deployment, Proxy(deployment.nodes[0].port) as line:
        staying, dying = deployment.nodes
        async with (
            Client(staying.url, name="Ada") as ada,
            Client(f"http://127.0.0.1:{line.port}", name="Cut off", patience=0) as cut_off,
            Client(dying.url, name="Doomed", patience=0) as doomed,
        ):
            game = await ada.create(mode="race", seats=3)
            await cut_off.join(game.id)
            await doomed.join(game.id)
            await game.wait_for(lambda view: online(view) == [True, True, True])
            [socket] = line.websockets
            socket.silence()
            dying.kill()
            async with asyncio.timeout(30):
                await game.wait_for(lambda view: online(view) == [True, False, False])
            assert socket.swallowed, "the node never had to ask"


@overlapped(seconds=150)
async def test_a_house_bot_plays_on_after_its_node_has_died(folder):
    async with deployed(folder, house_pace=1) as deployment:
        first, second = deployment.nodes
        async with Client(first.url, name="Ada", patience=0) as ada:
            with frozen(second.process):
                game = await ada.create(mode="race", countdown=0, word="xylyl")
                await game.add_bot("frequency")
                await game.ready()
                await game.resign()
                await game.wait_for(lambda view: view.rivals[0].rows)
                [solver] = first.solvers()
                first.kill()
                before = (await deployment.stored(game.id)).seats[1]
        assert before.status == "playing"
        after = (await deployment.stored_when(game.id, lambda game: game.over, 90)).seats[1]
        assert len(after.rows) > len(before.rows)
        assert after.rows[: len(before.rows)] == before.rows
        await eventually(lambda: _gone(solver), what="the dead node's solver to exit")


@overlapped(seconds=150)
async def test_a_stalled_solver_holds_up_neither_a_clock_nor_sigterm(folder):
    async with deployed(folder, nodes=1) as deployment:
        [node] = deployment.nodes
        async with Client(node.url, name="Ada", patience=0) as ada, greeted(node) as reading:
            # More moves than the pool hands to its worker at once, so that some wait in its queue.
            clocks = (3, 600, 600, 600, 600)
            short, long, *_ = [await _race_a_house_bot(ada, clock) for clock in clocks]
            [solver] = await eventually(node.solvers, what="the solver to start")
            with frozen(solver):
                ended = await deployment.stored_when(short.id, lambda game: game.over, 11)
                assert ended.active_at == ended.ends_at
                assert not long.view.over

                async with not_reading(node, long.id):
                    began = time.monotonic()
                    node.process.terminate()
                    await reading.wait_closed()
                    assert reading.close_code == Close.RESTARTING
                    assert not await asyncio.to_thread(node.ready)
                    await eventually(lambda: node.process.poll() is not None, 10, "the exit")
                    assert time.monotonic() - began < 10
                assert node.process.returncode == 0
                assert _gone(solver)


@overlapped(seconds=150)
async def test_a_game_that_went_back_reaches_its_clients(folder):
    async with deployed(folder, nodes=1) as deployment, AsyncExitStack() as stack:
        [primary], [node] = deployment.primaries, deployment.nodes
        ada = await stack.enter_async_context(Client(node.url, name="Ada"))
        game = await ada.create(word="pizza")
        await game.guess("crane")

        # Unannounced, so that only the node's own comparisons can notice.
        key = GAME.key(KEYS, game.id)
        earlier = await primary.direct.get(key)
        latest = await game.guess("moist")
        await primary.direct.set(key, earlier)
        view = await asyncio.wait_for(game.wait_for(lambda view: words(view) == ["crane"]), 20)
        assert view.version < latest.version

        # A failover to a replica that lacks the last guess, and then has another in its place.
        await primary.direct.config_set("repl-diskless-sync-delay", 0)
        following = ("--replicaof", "127.0.0.1", primary.server.port)
        replica = await start_primary(stack, Redis(folder / "replica", *DURABLE, *following))

        async def in_step():
            return (await replica.direct.info("replication"))["master_link_status"] == "up"

        await eventually(in_step, what="the replica to catch up")
        await replica.direct.replicaof("NO", "ONE")
        assert words(await game.guess("blurb")) == ["crane", "blurb"]
        primary.proxy.targets = (replica.server.port,)
        primary.server.kill()
        await asyncio.wait_for(game.wait_for(lambda view: words(view) == ["crane"]), 20)
        assert words(await game.guess("dough")) == ["crane", "dough"]
        assert (await game.guess("pizza")).winner == ada.player.id


@overlapped(seconds=120)
async def test_a_client_comes_back_over_a_slow_line_that_delays_its_hello(folder):
    async with deployed(folder, nodes=1) as deployment, Client(deployment.url, name="Ada") as ada:
        game = await ada.create(word="pizza")
        caught = deployment.front.deafen_at(b"101 Switching Protocols")
        deployment.front.cut()
        socket = await caught
        await eventually(lambda: b"no hello" in socket.swallowed, what="the node to give up")
        socket.release()
        assert words(await game.guess("crane")) == ["crane"]


async def _race_a_house_bot(client, clock):
    game = await client.create(mode="race", countdown=0, clock=clock, word="xylyl")
    await game.add_bot("expert")
    await game.ready()
    return game


def _gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
