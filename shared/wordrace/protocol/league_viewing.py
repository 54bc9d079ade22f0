"""The one place that makes the view of a league, and its text for a chat."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from msgspec.structs import replace

from wordrace.chat import chat_message, chat_text, fitting
from wordrace.english import ordinal
from wordrace.protocol.league_view import LeagueRow, LeagueView, Namesake
from wordrace.protocol.resources import Player
from wordrace.rules import league as rules
from wordrace.rules.days import puzzle_date, puzzle_number
from wordrace.rules.league import Go, League, Span
from wordrace.rules.names import MAX_NAME, likeness, player_name

#: A sentence names this many players, and counts the rest.
_NAMED = 10
#: In a chat their names get this much room, since 24 emoji can be a quarter of a message.
_ROOM_FOR_NAMES = _NAMED * MAX_NAME


def league_view(
    league: League,
    players: Mapping[str, Player],
    goes: Mapping[str, Mapping[int, Go]],
    span: Span,
    today: date,
    viewer: str | None,
) -> LeagueView:
    """`goes` has each member's dailies within `span`, by puzzle number."""
    scores = rules.table({id: goes[id] for id in league.members})
    own = (players[id].name for id in league.members)
    names = dict(zip(league.members, rules.shown_names(own), strict=True))
    dates = {number: puzzle_date(number) for number in span.puzzles}
    rows = [
        LeagueRow(
            id=id,
            name=names[id],
            bot=players[id].bot,
            place=score.place,
            points=score.points,
            played=len(score.days),
            days={dates[number]: guesses for number, guesses in score.days.items()},
        )
        for id, score in scores.items()
    ]
    leaders, over, number = rules.leaders(scores), span.last < today, puzzle_number(today)
    view = LeagueView(
        id=league.id,
        name=league.name,
        owner=league.owner,
        you=viewer if viewer in league.members else None,
        period=span.period,
        title=_title(span),
        from_=span.first,
        to=span.last,
        today=today,
        previous=span.before(),
        next=span.after(today),
        over=over,
        standings=rows,
        leaders=leaders,
        winners=leaders if over else [],
        yet_to_play=[]
        if over
        else [id for id in scores if rules.can_still_score(goes[id].get(number))],
        summary=_summary(_listed([names[id] for id in leaders]), over),
        kicked=viewer in league.kicked,
        actions=rules.actions(league, viewer),
        text="",
        dictionary=league.dictionary,
        locked=league.locked,
    )
    return replace(view, text=league_text(view))


def namesake(members: Iterable[str], name: str) -> Namesake:
    """For somebody who is about to join the members with these names, in the order of joining."""
    *shown, own = rules.shown_names([*members, name := player_name(name)])
    look = likeness(name)
    return Namesake(next((one for one in shown if likeness(one) == look), None), own)


def league_text(view: LeagueView, top: int | None = None) -> str:
    """A place is an ordinal, because a chat would take `1.` for a list and renumber the ties."""
    names = {row.id: chat_text(row.name) + " (bot)" * row.bot for row in view.standings}
    played = [row for row in view.standings if row.played]
    lines = [f"{ordinal(row.place)} · {_figure(view, row)} · {names[row.id]}" for row in played]

    def listed(ids: Sequence[str]) -> str:
        own = [names[id] for id in ids]
        return _listed(own, fitting(own[:_NAMED], _ROOM_FOR_NAMES))

    notes = [_summary(listed(view.leaders), view.over)]
    if view.yet_to_play:
        notes.append(f"Yet to play today: {listed(view.yet_to_play)}")
    series = f" {chat_text(view.dictionary)}" if view.dictionary else ""
    heading = [f"Wordrace{series} league: {chat_text(view.name)}", view.title, ""]
    return chat_message(heading, lines, [""] * bool(lines) + notes, top)


def _figure(view: LeagueView, row: LeagueRow) -> str:
    if view.period == "day":
        return f"{row.days[view.to] or 'X'}/6"
    return (
        f"{row.points} point{'s' * (row.points != 1)} in {row.played} day{'s' * (row.played != 1)}"
    )


def _title(span: Span) -> str:
    first, last = span.first, span.last
    if span.period == "month":
        return f"{first:%B %Y}"
    if span.period == "day":
        return f"{first:%A} {first.day} {first:%B %Y}"
    month = f" {first:%B}" * (first.month != last.month) + f" {first:%Y}" * (
        first.year != last.year
    )
    return f"Week of {first.day}{month} to {last.day} {last:%B %Y}"


def _summary(leaders: str, over: bool) -> str:
    if not leaders:
        return "Nobody scored" if over else "Nobody has scored yet"
    return f"{'Won by' if over else 'In the lead:'} {leaders}"


def _listed(names: Sequence[str], most: int = _NAMED) -> str:
    if not (names and most):
        return f"{len(names)} player{'s' * (len(names) > 1)}" if names else ""
    *others, last = (*names[:most], f"{len(names) - most} more") if names[most:] else names
    return f"{', '.join(others)} and {last}" if others else last
