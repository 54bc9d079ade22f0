"""Seeded evenings in which anybody does anything that they are offered, and sockets come and go."""

from contextlib import suppress
from random import Random

import pytest

from tests.support.matches import AWAY, Evening, seat
from wordrace.refusals import GameFull
from wordrace.rules.match import entry, hosting, teams, timing
from wordrace.rules.match.actions import actions
from wordrace.rules.names import likeness

PEOPLE = "abcde"


def act(evening, random, player, action):
    match, now = evening.match, evening.now
    roster, coming = match.roster, match.round + 1
    members = [member.id for member in roster.members]
    others = [id for id in members if id != roster.stands_in_for]
    team = random.randint(1, match.teams or 1)
    match action:
        case "again":
            with suppress(GameFull):  # the server then lets them watch
                evening.again(player)
        case "join":
            evening.join(player)
        case "ready" | "unready":
            evening.do(entry.ready, player, coming, now, action == "ready")
        case "next":
            evening.next()
        case "end_round":
            evening.do(hosting.end_round, player, match.round)
        case "lock" | "unlock":
            evening.do(hosting.change, seat(player), locked=action == "lock")
        case "change":
            evening.do(hosting.change, seat(player), advance=random.choice([None, 0, 10]))
        case "add_bot":
            evening.do(entry.add_house_bot, player, "entropy", 1000)
        case "kick":
            targets = [id for id in others if id not in (player, *roster.barred)]
            evening.do(entry.kick, player, random.choice(targets))
        case "readmit":
            target = random.choice(list(roster.readmissible))
            if target in PEOPLE or roster.has_room(match.seats):
                evening.do(entry.readmit, player, target)
        case "rename" if others:
            evening.do(hosting.rename_member, player, random.choice(others), "Sam")
        case "host":
            evening.do(hosting.hand_over, player, random.choice(hosting.heirs(match)).id)
        case "team":
            evening.do(teams.pick, player, team)
        case "move" if members:
            evening.do(teams.pick, player, team, random.choice(members))
        case "end" if random.random() < 0.3:
            evening.do(hosting.end, player)
        case "leave" if random.random() < 0.5:
            evening.do(entry.leave, player)


def step(evening, random):
    player, kind = random.choice([*PEOPLE, evening.match.roster.host]), random.random()
    if kind < 0.15:
        evening.sockets(evening.online ^ {player})
    elif kind < 0.25:
        evening.wait(random.choice([1000, AWAY, 5 * AWAY]))
    elif kind < 0.5 and evening.match.status == "playing":
        if boards := [seat.id for seat in evening.game.seats if seat.status == "playing"]:
            evening.play(random.choice(boards) + random.choice("123x-"))
    elif offered := actions(evening.match, player):
        act(evening, random, player, random.choice(offered))


def check(evening):
    match = evening.match
    roster = match.roster
    assert len({likeness(name) for name in evening.names}) == len(roster.members)
    assert len(roster.staying) <= match.seats
    assert not any(map(roster.includes, roster.barred))
    assert roster.real_host not in roster.barred
    assert all(bool(member.team) == bool(match.teams) for member in roster.members)
    assert {id for id in roster.barred if id in PEOPLE} <= set(roster.readmissible)
    if not match.over and match.settings.host_plays and roster.people:
        assert not roster.vacant
        assert roster.host not in roster.away or timing.due_at(match)


@pytest.mark.parametrize("seed", range(150))
def test_what_is_offered_is_accepted_and_nobody_is_stranded(seed):
    chance = Random(seed)
    fields = chance.choice([{}, {"teams": 2}, {"scoring": "knockout"}, {"scoring": "wins"}])
    settings = {"seats": chance.choice([3, 4, 100]), "host_plays": chance.random() < 0.8}
    evening = Evening("abc", settings, rounds=chance.choice([None, 3]), **fields)
    for _ in range(150):
        step(evening, chance)
        check(evening)
