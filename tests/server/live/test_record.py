"""A second kind of live record gets following, presence, pushes and timers without a copy."""

import json
from contextlib import AsyncExitStack

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.waiting import eventually
from wordrace.refusals import BadRequest
from wordrace.rules.roster import Member, Roster
from wordrace_server.live import pacing
from wordrace_server.live.record import CROWD, LiveRecord
from wordrace_server.live.records import LiveRecords
from wordrace_server.node import Node
from wordrace_server.realtime.outbox import Outbox
from wordrace_server.settings import ServerSettings
from wordrace_server.store.kinds import Document


class Kettle(msgspec.Struct, frozen=True):
    boils_at: int | None = None
    boiled: int = 0
    roster: Roster[Member] = Roster("ada", (Member("bob", "Bob"),))
    over = False
    status = "on"

    @property
    def round(self):
        return self.boiled


class StoredKettle(msgspec.Struct, frozen=True):
    kettle: Kettle
    online: dict[str, tuple[str, ...]] = {}


class LiveKettle(LiveRecord):
    def state_of(self, stored):
        return stored.kettle

    def advance(self, kettle, now):
        due = kettle.boils_at is not None and kettle.boils_at <= now
        return Kettle(None, kettle.boiled + 1) if due else kettle

    def attend(self, kettle, were, are, now):
        return kettle

    def save(self, change, stored, kettle, online):
        self.put(change, StoredKettle(kettle, online))

    def views(self, *_):
        return self

    def encoded(self, viewer, knows_word):
        view = {"you": viewer, "boiled": self.state.boiled, "online": sorted(self.online)}
        return json.dumps(view).encode()


class Kitchen:
    """A running node that keeps kettles, and one socket's line to it."""

    congested = False

    def __init__(self, node, kind):
        self.node, self.pushes = node, []
        self.kettles = LiveRecords(
            kind, LiveKettle, node.store, node.feed, node.heartbeat, node.timers, node.background
        )
        self.outbox = Outbox(self)

    def write(self, text):
        self.pushes.append(json.loads(text))

    async def follow(self, player):
        self.outbox.player = player
        await self.outbox.answer(kettle := self.kettles.get("K"), None, kettle.change)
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
        (outbox := Outbox(here)).player = "ada"
        outbox.attach(kettle)
    await kettle.change(switch_on)
    await here.shown(you="ada", boiled=1, online=["ada"])

    here.pushes.clear()
    await there.follow("bob")
    await eventually(lambda: "bob" in kettle.online)
    await kettle.change()
    assert not here.pushes
    await kettle.change(switch_on)
    await here.shown(you="ada", boiled=2, online=["ada", "bob"])
    assert len(here.pushes) == CROWD + 1


async def test_an_answer_that_commits_nothing_is_checked_against_redis(kitchens):
    here, there = kitchens
    await (kettle := here.kettles.get("K")).change()

    async def boil(kettle, change):
        return replace(kettle, boiled=kettle.boiled + 1)

    await there.kettles.get("K").change(boil)
    assert (await kettle.change()).boiled == 1
    await there.kettles.get("K").change(boil)
    assert (await kettle.change(boil)).boiled == 3


async def test_a_spectator_who_is_seated_by_another_node_is_listed_as_online(kitchens):
    here, there = kitchens
    await here.follow("cy")

    async def seat(kettle, change):
        return replace(kettle, roster=kettle.roster.enrol(Member("cy", "Cy"), 3))

    await there.kettles.get("K").change(seat)
    await here.shown(you="cy", boiled=0, online=["cy"])


async def test_two_nodes_do_not_fight_over_whether_one_is_alive(kitchens):
    here, there = kitchens
    kettle = await here.follow("ada")
    heartbeat = here.node.heartbeat
    heartbeat.living = lambda online: {n: ids for n, ids in online.items() if n == heartbeat.node}
    await there.follow("bob")
    await eventually(lambda: len(kettle.value.online) == 2)
    assert not kettle.audience.mending
