"""A second kind of live record gets following, presence, pushes and timers without a copy."""

import json
from contextlib import AsyncExitStack

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.waiting import eventually
from wordrace.refusals import BadRequest
from wordrace_server.live.record import LiveRecord, LiveRecords
from wordrace_server.node import Node
from wordrace_server.realtime import pacing
from wordrace_server.realtime.hub import CROWD, Hub
from wordrace_server.realtime.outbox import Outbox, Subscription
from wordrace_server.settings import ServerSettings
from wordrace_server.store.kinds import Document


class Kettle(msgspec.Struct, frozen=True):
    boils_at: int | None = None
    boiled: int = 0


class StoredKettle(msgspec.Struct, frozen=True):
    kettle: Kettle
    online: dict[str, tuple[str, ...]] = {}


class LiveKettle(LiveRecord):
    def state_of(self, stored):
        return stored.kettle

    def advance(self, kettle, now):
        due = kettle.boils_at is not None and kettle.boils_at <= now
        return Kettle(None, kettle.boiled + 1) if due else kettle

    def players(self, kettle):
        return ["ada", "bob"]

    def is_over(self, kettle):
        return False

    def stage(self, kettle):
        return kettle.boiled

    def save(self, change, stored, kettle, online):
        self.put(change, StoredKettle(kettle, online))

    def views(self):
        return self

    def encoded(self, viewer, knows_word):
        view = {"you": viewer, "boiled": self.state.boiled, "online": sorted(self.online())}
        return json.dumps(view).encode()


class Kitchen:
    """A running node that keeps kettles, and one socket's line to it."""

    congested = False

    def __init__(self, node, kind):
        self.node, self.pushes = node, []
        self.kettles = LiveRecords(kind, LiveKettle, node.store, node.heartbeat, node.timers)
        self.hub = Hub(node.feed, node.store.clock, node.heartbeat, node.background)
        self.outbox = Outbox(self, self.hub)

    def write(self, text):
        self.pushes.append(json.loads(text))

    async def follow(self, player):
        self.outbox.player = player
        await self.outbox.follow(kettle := self.kettles.get("K"), Subscription(player))
        await kettle.change()
        return kettle

    async def shown(self, **view):
        await eventually(lambda: self.pushes[-1:] == [{"type": "kettle", "kettle": view}])


@pytest.fixture
async def kitchens(own_redis, new_kinds):
    kind = Document("kettle", StoredKettle, due=lambda stored: stored.kettle.boils_at)
    nodes = [Node(ServerSettings(**own_redis)) for _ in range(2)]
    async with AsyncExitStack() as stack:
        for node in nodes:
            stack.push_async_callback(node.stop)
            await node.start()
        await node.store.write(lambda change: change.put(kind, "K", StoredKettle(Kettle())))
        yield [Kitchen(node, kind) for node in nodes]


async def switch_on(kettle, change):
    return replace(kettle, boils_at=change.now + 50)


async def test_presence_and_changes_reach_every_node(kitchens):
    here, there = kitchens
    kettle = await here.follow("ada")
    await there.follow("bob")
    await here.shown(you="ada", boiled=0, online=["ada", "bob"])
    await kettle.change(switch_on)
    await there.shown(you="bob", boiled=1, online=["ada", "bob"])
    there.outbox.close()
    await here.shown(you="ada", boiled=1, online=["ada"])


async def test_its_timer_outlives_the_node_that_set_it(kitchens):
    here, there = kitchens
    here.node.timers.attend = lambda *_: None  # as good as dead
    await here.kettles.get("K").change(switch_on)

    async def boiled():
        return (await there.node.store.read(there.kettles.kind, "K")).kettle.boiled

    assert await eventually(boiled) == 1


async def test_a_refusal_writes_nothing_of_its_own(kitchens):
    here, _ = kitchens

    async def refuse(kettle, change):
        change.put(here.kettles.kind, "K", StoredKettle(Kettle(boiled=9)))
        raise BadRequest("No")

    with pytest.raises(BadRequest):
        await here.kettles.get("K").change(refuse)
    assert (await here.kettles.get("K").change()).boiled == 0


async def test_a_crowd_waits_for_a_change_but_not_for_a_new_stage(kitchens, monkeypatch):
    monkeypatch.setattr(pacing, "GATHER", 3600)
    monkeypatch.setattr(pacing, "LULL", 3600)
    here, there = kitchens
    kettle = await here.follow("ada")
    for _ in range(CROWD):
        await Outbox(here, here.hub).follow(kettle, Subscription("ada"))
    await kettle.change(switch_on)
    await here.shown(you="ada", boiled=1, online=["ada"])

    here.pushes.clear()
    await there.follow("bob")
    await eventually(lambda: "bob" in kettle.online())
    await kettle.change()
    assert not here.pushes
    await kettle.change(switch_on)
    await here.shown(you="ada", boiled=2, online=["ada", "bob"])
    assert len(here.pushes) == CROWD + 1
