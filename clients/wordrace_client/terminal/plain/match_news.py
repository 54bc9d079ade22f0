"""Turning a change in a match into sentences."""

from collections.abc import Iterator

from wordrace.protocol import MatchView, Standing, View
from wordrace.rules import ordinal
from wordrace_client.terminal.text import match_wording, wording

_ROWS_ANNOUNCED = 10


def introduction(match: MatchView) -> str:
    rules = ", ".join(match_wording.rules_of(match))
    return f"Wordrace: {', '.join(match_wording.title(match, 0))}. {rules[0].upper()}{rules[1:]}."


def table(match: MatchView, game: View | None, whole: bool = True) -> Iterator[str]:
    """Unless it is `whole`, only the top, every leader and the viewer's own row."""
    scored = match_wording.rounds_counted(match) > 0
    rows = [
        row
        for at, row in enumerate(match.standings)
        if whole or at < _ROWS_ANNOUNCED or row.id == match.you or (scored and row.place == 1)
    ]
    for row in rows:
        name, state = wording.name_of(match, row), match_wording.state(match, row, game)
        if not scored:
            yield f"{name}: {state or 'playing'}."
            continue
        points = wording.counted(row.points, "point") + f" (+{row.gained})" * bool(row.gained)
        noted = state and (whole or row.out or row.away)
        yield f"{ordinal(row.place)}: {name}, {points}{f', {state}' if noted else ''}."
    if more := len(match.standings) - len(rows):
        yield f"And {more} more. /table lists everybody."


def changes(old: MatchView, new: MatchView, player: str | None) -> Iterator[str]:
    before = {row.id: row for row in old.standings}
    for row in new.standings:
        was = before.get(row.id)
        if was and row.kicked and not was.kicked and row.id != player:
            yield "The host removed a player."
        elif row.id != new.you and not row.kicked and (news := _news(was, row)):
            yield f"{wording.name_of(new, row)} {news}."
    staying = {row.id for row in new.standings}
    yield from (
        f"{wording.name_of(old, row)} left."
        for row in old.standings
        if row.id not in staying and row.id != player
    )
    if new.me and old.me and new.me.ready and not old.me.ready:
        yield "You are ready."
    if new.host != old.host:
        heir = wording.names([row for row in new.standings if row.id == new.host])
        yield "You are the host now." if new.host == player else f"{heir} is the host now."
    if new.locked != old.locked:
        yield f"The match is {'locked' if new.locked else 'open to newcomers'}."
    if (rules := match_wording.rules_of(new)) != match_wording.rules_of(old):
        yield f"The rules are now: {', '.join(rules)}."


def _news(was: Standing | None, row: Standing) -> str:
    if was is None or was.left != row.left:
        return "left" if row.left else "joined"
    if was.away != row.away:
        return "is away" if row.away else "is back"
    return ""
