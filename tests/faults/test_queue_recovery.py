"""One queueing gives one match, wherever a socket or a node is lost on the way."""

import asyncio

from tests.faults.deployment import deployed
from tests.faults.overlap import overlapped
from tests.faults.snapshot import take_snapshot
from tests.support.waiting import eventually
from wordrace_client import Client


@overlapped(seconds=120)
async def test_a_match_told_to_a_half_open_socket_is_the_only_one(folder):
    async with deployed(folder, queue_patience=600) as deployment:
        (old, new), front = deployment.nodes, deployment.front
        front.targets = (old.port,)
        async with Client(deployment.url, name="Ada") as ada, Client(old.url, name="Bob") as bob:
            ticket = await ada.queue()
            [stranded] = front.websockets
            front.targets = (new.port,)
            caught = front.deafen_at(b'"type":"welcome"')
            stranded.strand()
            # The match is made after Ada's welcome, and before she can queue again.
            socket = await caught
            game = await bob.quick_match()
            await eventually(lambda: game.id.encode() in stranded.swallowed)
            await game.started()
            socket.release()
            assert (await asyncio.wait_for(ticket.match(), 15)).id == game.id


@overlapped(seconds=120)
async def test_a_player_whose_match_outlived_its_node_queues_again(folder):
    async with deployed(folder, queue_patience=600) as deployment:
        (dying, staying), front = deployment.nodes, deployment.front
        front.targets = (dying.port,)
        async with (
            Client(deployment.url, name="Ada") as ada,
            Client(deployment.url, name="Bob") as bob,
        ):
            caught = deployment.primaries[0].proxy.deafen_at(b"EVAL", b'"type":"create"')
            matches = asyncio.gather(ada.quick_match(), bob.quick_match())
            await caught
            dying.kill()

            async def created():
                return (await take_snapshot(deployment)).games

            [id] = await eventually(created, what="the other node to create the game")
            front.targets = (staying.port,)
            for game in await matches:
                assert game.id == id
                await game.resign()
            async with asyncio.timeout(15):
                games = await asyncio.gather(ada.quick_match(), bob.quick_match())
            assert games[0].id == games[1].id != id
