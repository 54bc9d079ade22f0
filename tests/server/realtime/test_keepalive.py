import asyncio

import pytest

from wordrace_server.realtime.keepalive import Keepalive


class Silent:
    quiet_turns = pings = 0
    dropped = False

    def ping(self):
        self.pings += 1

    def give_up(self):
        self.dropped = True


async def test_a_silent_socket_is_pinged_once_and_dropped_within_27_seconds(loop_clock):
    keepalive, sockets = Keepalive(), [Silent() for _ in range(120)]
    for socket in sockets:
        keepalive.add(socket)
    await loop_clock.run(8)
    assert not any(socket.pings for socket in sockets)
    await loop_clock.run(5.5)
    assert 40 < sum(socket.pings for socket in sockets) < 80, "pings are spread over a turn"
    await loop_clock.run(3.5)
    assert not any(socket.dropped for socket in sockets)
    await loop_clock.run(11)
    assert {(socket.pings, socket.dropped) for socket in sockets} == {(1, True)}


async def test_a_frozen_node_drops_nobody(loop_clock):
    Keepalive().add(socket := Silent())
    loop_clock.jump(3600)
    await loop_clock.run(12)
    assert (socket.pings, socket.dropped) == (1, False)


async def test_a_client_that_only_answers_pings_stays(ends, loop_clock):
    await loop_clock.run(120)
    ends.line.write(b"still here")
    assert await ends.client.recv() == "still here"


@pytest.mark.parametrize("congested", [False, True])
async def test_a_client_that_has_vanished_is_dropped(ends, loop_clock, congested):
    ends.client.transport.pause_reading()
    if congested:
        ends.congest()
    leaving = asyncio.create_task(ends.line.receive())
    await loop_clock.run(17)
    assert not leaving.done()
    await loop_clock.run(11)
    assert leaving.result()["type"] == "websocket.disconnect"


async def test_a_closed_socket_is_no_longer_visited(ends, loop_clock):
    await ends.client.close()
    turns = ends.line.quiet_turns
    await loop_clock.run(30)
    assert ends.line.quiet_turns == turns
