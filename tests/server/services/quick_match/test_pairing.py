import pytest
from msgspec.structs import replace

from wordrace.protocol import Player
from wordrace_server.services.quick_match.pairing import ANSWER_MS, merge, pair
from wordrace_server.store.records import QueueEntry


def ticket(id, node="here", skill=1500, bot=False, **fields):
    return QueueEntry(Player(id, id, bot), skill, 0, ((node, id),), **fields)


def paired(tickets, node="here", now=0):
    seekers = [id for id, entry in tickets.items() if node in entry.nodes]
    pairs = pair(tickets, seekers, node, now, 10_000)
    return [{t.player.id for t in found if t} for found in pairs]


def queue(*tickets):
    return {t.player.id: t for t in tickets}


@pytest.mark.parametrize(
    ("tickets", "now", "pairs"),
    [
        ([ticket("a"), ticket("b", skill=1640), ticket("c", skill=1450)], 0, [{"a", "c"}]),
        ([ticket("a"), ticket("b", skill=1900)], 1000, []),
        ([ticket("a"), ticket("b", skill=1900)], 5000, [{"a", "b"}]),
        ([ticket("a"), ticket("b", skill=9000)], 10_000, [{"a", "b"}]),
        ([ticket("a"), ticket("b", bot=True, bots=True)], 1000, []),
        ([ticket("a", bots=True), ticket("b", bot=True)], 0, [{"a", "b"}]),
        ([ticket("a", bots=True), ticket("b", bot=True), ticket("c", skill=1600)], 0, [{"a", "c"}]),
        ([ticket("a"), ticket("b", bot=True)], 2000, [{"b"}]),
    ],
)
def test_pairing_is_by_rating_and_widens_with_the_wait(tickets, now, pairs):
    assert paired(queue(*tickets), now=now) == pairs


def test_a_rival_on_another_node_must_be_confirmed_there():
    tickets = queue(ticket("a"), ticket("b", "there"))
    assert paired(tickets) == []
    assert paired(tickets.copy(), "there", 10) == [{"a", "b"}]
    # If that node has died, nobody is matched with its player, who is passed over from then on.
    assert paired(tickets, now=ANSWER_MS + 1) == []
    assert paired(tickets | queue(ticket("c", skill=1600)), now=ANSWER_MS + 2) == [{"a", "c"}]
    assert list(merge(tickets.values(), queue(ticket("a")), "here", lambda *_: False)) == ["a"]


@pytest.mark.parametrize("node", ["here", "there"])
@pytest.mark.parametrize("back", [False, True])
def test_a_question_lapses_when_either_player_leaves(node, back):
    a, b = ticket("a"), ticket("b", "there")
    tickets = queue(a, b)
    assert paired(tickets) == []
    stays, leaves = (a, b) if node == "here" else (b, a)
    del tickets[leaves.player.id]
    if back:
        tickets |= queue(replace(leaves, skill=9000))
    assert paired(tickets, node, 10) == []
    assert tickets[stays.player.id] == stays
