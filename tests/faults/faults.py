"""The faults. Each one checks that it took effect, and leaves the deployment whole again."""

import asyncio
import signal
import time

import psutil

from tests.faults.deployment import KEYS, frozen, now_ms
from tests.faults.probe import MISSES, REFUSAL_SECONDS
from tests.faults.raw_socket import REFS, backlog_replies, not_reading
from tests.support.waiting import eventually
from wordrace_client import Unavailable
from wordrace_server.store.keys import partition

OUTAGE_SECONDS = 10
_BALLAST_BYTES = 32 * 2**20
_NO_SPACE, _MOVED = "Can't recover from AOF write error", "redis has a new primary"
_NOT_SAVED = "event='cannot save the data'"


class Faults:
    """The `probe` and its `rival` play only when a fault needs them to. `freezes` are seconds."""

    def __init__(self, deployment, crowd, probe, rival, chance, freezes):
        self._deployment = deployment
        self._crowd = crowd
        self._probe, self._rival = probe, rival
        self._chance = chance
        self._freezes = freezes
        self.stop_seconds = []

    async def kill_a_node(self):
        node, sockets = await self._busy_node()
        node.kill()
        assert node.process.returncode == -signal.SIGKILL
        await eventually(lambda: all(socket.target_gone for socket in sockets))
        await self._crowd.plays_on()
        await asyncio.to_thread(node.start)

    async def kill_a_node_between_commit_and_reply(self):
        async with self._probe.unanswered_commit() as connection:
            [node] = [node for node in self._deployment.nodes if node.owns(connection)]
            node.kill()
        await asyncio.to_thread(node.start)

    async def restart_the_nodes_in_turn(self):
        for node in self._deployment.nodes:
            began = time.monotonic()
            await asyncio.to_thread(node.stop)
            self.stop_seconds.append(time.monotonic() - began)
            assert node.process.returncode == 0
            assert self.stop_seconds[-1] < 10
            await asyncio.to_thread(node.start)

    async def freeze_a_node(self):
        node, sockets = await self._busy_node()
        with frozen(node.process) as [process]:
            await asyncio.sleep(self._chance.choice(self._freezes))
            assert process.status() == psutil.STATUS_STOPPED
            await eventually(lambda: any(s.caller_gone for s in sockets), what="a client to leave")
            await self._crowd.plays_on()

    async def kill_redis(self):
        async with self._probe.devices() as (game, devices):
            primary = self._deployment.primary_of(game.id)
            before = (await primary.direct.info("server"))["run_id"]
            with self._deployment.outage():
                primary.server.kill()
                await self._probe.is_refused(devices)
                await primary.direct.connection_pool.disconnect()
                await asyncio.to_thread(primary.server.start)
                await self._deployment.ready()
            assert (await primary.direct.info("server"))["run_id"] != before

    async def silence_redis_for_ten_seconds(self):
        processes = [primary.server.process for primary in self._deployment.primaries]
        async with self._probe.devices() as (_, devices):
            with self._deployment.outage():
                with frozen(*processes):
                    end = time.monotonic() + OUTAGE_SECONDS
                    while time.monotonic() < end - REFUSAL_SECONDS / 2:
                        await self._probe.is_refused(devices)
                        await asyncio.sleep(1)
                    await asyncio.sleep(end - time.monotonic())
                await self._deployment.ready()

    async def flush_the_script_cache(self):
        primary = self._chance.choice(self._deployment.primaries)
        before = await primary.errors("NOSCRIPT")
        await primary.direct.script_flush()

        async def missed():
            return await primary.errors("NOSCRIPT") > before

        await eventually(missed, what="a node to miss its script")

    async def drop_the_subscribers(self):
        subscribers = await self._subscribers()
        for primary in self._deployment.primaries:
            await primary.direct.client_kill_filter(_type="pubsub")
        await eventually(lambda: any(c.target_gone for c in subscribers), what="a drop")

    async def silence_the_subscribers(self):
        # Clients that are all still reconnecting follow nothing, and no push would be lost.
        await self._crowd.connected()
        await self._crowd.plays_on()
        subscribers = await self._subscribers()
        for connection in subscribers:
            connection.silence()
        await eventually(lambda: all(c.caller_gone for c in subscribers), 15, "nodes to notice")
        assert any(b"smessage" in connection.swallowed for connection in subscribers)
        for connection in subscribers:
            connection.cut()

    async def lose_the_reply_to_a_commit(self):
        async with self._probe.unanswered_commit() as connection:
            await eventually(lambda: connection.caller_gone, 15, "the node to give up waiting")

    async def fill_redis(self):
        """First nearly, when only new games are refused, and then past its limit."""
        async with self._probe.devices() as (game, devices):
            primary = self._deployment.primary_of(game.id)
            # With ballast, the last tenth of the limit is far more than the crowd can use up.
            ballast = KEYS.of(partition(game.id), "ballast", game.id)
            await primary.direct.setrange(ballast, _BALLAST_BYTES, "x")
            used = (await primary.direct.info("memory"))["used_memory"]
            await primary.direct.config_set("maxmemory", int(used / 0.93))
            for (client, _), word in zip(devices, MISSES[1:], strict=False):
                await eventually(lambda client=client: _refuses_new_games(client))
                async with asyncio.timeout(15):
                    await self._probe.bot.guess(await client.watch(game.id), word)
            before = await primary.errors("OOM")
            with self._deployment.outage():
                await primary.direct.config_set("maxmemory", used // 2)
                await self._probe.is_refused(devices)
                assert await primary.errors("OOM") > before
                await asyncio.sleep(1)
                await primary.direct.config_set("maxmemory", 0)
            await primary.direct.delete(ballast)

    async def fill_the_disk(self):
        """Redis stops rather than acknowledge what it cannot write, until there is room again."""
        [primary] = self._deployment.primaries
        async with self._probe.devices() as (_, devices):
            stops = primary.server.log.count(_NO_SPACE)
            with self._deployment.outage():
                with self._deployment.disk.full():
                    await eventually(lambda: primary.server.process.poll() is not None)
                    assert primary.server.log.count(_NO_SPACE) > stops
                    await self._probe.is_refused(devices)
                await primary.direct.connection_pool.disconnect()
                await asyncio.to_thread(primary.server.start)
                await self._deployment.ready()

    async def kill_the_only_node(self):
        """Its store dies with it, in the middle of play."""
        node, sockets = await self._busy_node()
        await self._crowd.plays_on()
        with self._deployment.outage():
            node.kill()
            assert node.process.returncode == -signal.SIGKILL
            await eventually(lambda: all(socket.target_gone for socket in sockets))
            await asyncio.to_thread(node.start)

    async def kill_the_only_node_as_it_acknowledges(self):
        [node] = self._deployment.nodes
        async with self._probe.game() as game:
            with self._deployment.outage():
                node.kill()
                await asyncio.to_thread(node.start)
            assert len((await self._deployment.stored(game.id)).seats[0].rows) == 1

    async def restart_the_only_node(self):
        with self._deployment.outage():
            await self.restart_the_nodes_in_turn()

    async def freeze_the_only_node(self):
        node, sockets = await self._busy_node()
        with self._deployment.outage(), frozen(node.process):
            await asyncio.sleep(self._chance.choice(self._freezes))
            await eventually(lambda: any(s.caller_gone for s in sockets), what="a client to leave")

    async def fill_the_embedded_stores_disk(self):
        """It refuses what it cannot write, and takes writes again by itself."""
        [node] = self._deployment.nodes

        async def stays_full():
            """Emptying SQLite's log can free a little room, which play then uses up."""
            failures = node.log.count(_NOT_SAVED)
            await asyncio.sleep(3)
            return failures == node.log.count(_NOT_SAVED) > node.log.count("is saved again")

        async with self._probe.devices() as (_, devices):
            with self._deployment.outage():
                with self._deployment.disk.full():
                    await eventually(stays_full, 90)
                    await self._probe.is_refused(devices)
                await self._deployment.ready()

    async def fail_over(self):
        replicated, [primary] = self._deployment.replicated, self._deployment.primaries
        moves = [node.log.count(_MOVED) for node in self._deployment.nodes]
        with self._deployment.outage():
            await asyncio.to_thread(replicated.kill_primary)
            await asyncio.to_thread(replicated.await_promotion)
            await self._deployment.ready()
        assert [node.log.count(_MOVED) - 1 for node in self._deployment.nodes] == moves
        await primary.direct.aclose()
        primary.become(replicated.primary)
        await self._crowd.plays_on()
        await asyncio.to_thread(replicated.revive)

    async def stop_reading(self):
        """The race goes on without the spectator, who then gets every reply, and the end."""
        bots = self._probe.bot, self._rival
        games = await self._crowd.invite(bots, house=False, clock=60)
        async with not_reading(self._chance.choice(self._deployment.nodes), games[0].id) as socket:
            for game in games:
                await game.ready()
            await asyncio.gather(*(bot.play(game) for bot, game in zip(bots, games, strict=True)))
            for bot, game in zip(bots, games, strict=True):
                await bot.see_out(game)
            resumed_at = now_ms()
            socket.transport.resume_reading()
            replies = await backlog_replies(socket)
        assert [reply["ref"] for reply in replies] == list(REFS)
        assert replies[-1]["game"]["now"] > resumed_at - 100, "the node was never held up"
        assert replies[-1]["game"]["status"] == "finished"

    async def reconnect_before_the_old_sockets_close(self):
        old = self._deployment.front.websockets
        for socket in old:
            socket.strand()
        await self._replaced(old)
        await self._crowd.plays_on(60)
        assert not all(socket.target_gone for socket in old)
        assert any(b'"type":"game"' in socket.swallowed for socket in old)
        for socket in old:
            socket.cut()

    async def reconnect_everybody_at_once(self):
        old = self._deployment.front.websockets
        self._deployment.front.cut()
        await self._replaced(old)

    async def _replaced(self, old):
        front, bots = self._deployment.front, len(self._crowd.bots)
        assert old
        await eventually(lambda: len({*front.websockets} - {*old}) >= bots, 60, "new sockets")

    async def _busy_node(self):
        """A node and its clients' sockets."""
        node, front = self._chance.choice(self._deployment.nodes), self._deployment.front
        return node, await eventually(
            lambda: [socket for socket in front.websockets if socket.target_port == node.port]
        )

    async def spread_the_clients(self):
        """A restart leaves every client on one node, and rivals should be on both."""
        front, nodes = self._deployment.front, self._deployment.nodes
        loads = [sum(s.target_port == node.port for s in front.websockets) for node in nodes]
        if max(loads) > 3 * min(loads):
            await self.reconnect_everybody_at_once()

    async def _subscribers(self):
        def found():
            everyone = (c for p in self._deployment.primaries for c in p.proxy.connections)
            subscribers = [c for c in everyone if c.subscriber and not c.caller_gone]
            return len(subscribers) >= len(self._deployment.nodes) and subscribers

        return await eventually(found, what="subscribers")


async def _refuses_new_games(client):
    try:
        await (await client.create(mode="race")).resign()
    except Unavailable as refusal:
        return "nearly full" in refusal.detail
    await asyncio.sleep(0.2)
    return False


EVERY_FAULT = (
    Faults.kill_a_node,
    Faults.kill_a_node_between_commit_and_reply,
    Faults.restart_the_nodes_in_turn,
    Faults.freeze_a_node,
    Faults.kill_redis,
    Faults.silence_redis_for_ten_seconds,
    Faults.flush_the_script_cache,
    Faults.drop_the_subscribers,
    Faults.silence_the_subscribers,
    Faults.lose_the_reply_to_a_commit,
    Faults.fill_redis,
    Faults.stop_reading,
    Faults.reconnect_before_the_old_sockets_close,
    Faults.reconnect_everybody_at_once,
)
_EMBEDDED_FAULTS = (
    *(Faults.kill_the_only_node, Faults.kill_the_only_node_as_it_acknowledges),
    *(Faults.restart_the_only_node, Faults.freeze_the_only_node),
    Faults.reconnect_before_the_old_sockets_close,
)
#: The faults for each kind of store. Sentinels would fail over during Redis's other faults.
FAULTS = {
    "one": EVERY_FAULT,
    "disk": (*EVERY_FAULT, Faults.fill_the_disk),
    "cluster": EVERY_FAULT,
    "embedded": _EMBEDDED_FAULTS,
    "embedded disk": (
        *_EMBEDDED_FAULTS,
        *(Faults.kill_the_only_node, Faults.fill_the_embedded_stores_disk, Faults.stop_reading),
    ),
    "sentinels": (
        *(Faults.fail_over, Faults.fail_over, Faults.kill_a_node, Faults.restart_the_nodes_in_turn),
        *(Faults.freeze_a_node, Faults.flush_the_script_cache, Faults.reconnect_everybody_at_once),
    ),
}
