"""A roster or a match's table, in as many columns as fit. The viewer's row is always shown."""

from collections import Counter

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from wordrace.english import ordinal
from wordrace.protocol import Standing, View
from wordrace_client.terminal.drawing.lines import Lines, beside, centred, fitted
from wordrace_client.terminal.drawing.palette import ACCENT, ALARM, FAINT, GOOD, STRONG
from wordrace_client.terminal.text.lobby import Lobby, state, team_score
from wordrace_client.terminal.text.match_wording import team_label
from wordrace_client.terminal.text.wording import name_of

_GAP = 3
_NARROWEST = 34
_WIDEST = 48
_HOST = " host"
_STATES = dict.fromkeys(("ready", "solved"), GOOD) | dict.fromkeys(
    ("danger", "stuck", "offline", "away"), ALARM
)


def standings(
    lobby: Lobby, game: View | None, width: int, height: int, first: int
) -> tuple[Lines, int]:
    """The rows from `first` on, and the largest `first` that is of any use."""
    rows, scored = lobby.members, lobby.counted > 0
    teams, extra = _teams(lobby, width), team_width(lobby)
    room = max(height - scored - len(teams), 1)
    across = max(min((width + _GAP) // (_NARROWEST + extra + _GAP), -(-len(rows) // room)), 1)
    column = min((width + _GAP) // across - _GAP, _WIDEST + extra)
    shown, last_first, foot = rows, 0, []
    if len(rows) > across * room:
        shown, last_first = _window(lobby, across * max(room - 1, 2), first)
        more = f"↑ ↓ for {len(rows) - len(shown)} more"
        foot = [centred(Text.assemble((more, FAINT)), width)]
    heading, *lines = _lines(lobby, game, shown, column, scored)
    deep = max(-(-len(lines) // across), 1)
    columns = [[heading] * scored + lines[at : at + deep] for at in range(0, len(lines), deep)]
    table = [*teams, *beside(columns, column, _GAP)]
    return [centred(line, width) for line in table] + foot, last_first


def team_width(lobby: Lobby) -> int:
    """What the column of teams adds to a row."""
    return max((team_label(team.team).cell_len + 1 for team in lobby.teams), default=0)


def _teams(lobby: Lobby, width: int) -> Lines:
    """Their totals, as many to a line as fit, and then an empty line."""
    lines: Lines = []
    for team in lobby.teams:
        place = f"{ordinal(team.place)} " * bool(lobby.counted)
        gain = f" +{team.gained:.1f}" * bool(team.gained and (lobby.paused or lobby.over))
        score = Text.assemble(" ", (team_score(lobby, team), STRONG), (gain, GOOD))
        cell = Text.assemble(place, team_label(team.team), score)
        if lines and lines[-1].cell_len + _GAP + cell.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], " " * _GAP, cell)
        else:
            lines.append(cell)
    return lines + [Text()] * bool(lines)


def _window(lobby: Lobby, size: int, first: int) -> tuple[list[Standing], int]:
    others = [row for row in lobby.members if row.id != lobby.you]
    size -= lobby.me is not None
    last_first = len(others) - size
    ids = {row.id for row in others[min(first, last_first) :][:size]}
    return [row for row in lobby.members if row.id in ids or row.id == lobby.you], last_first


def _lines(
    lobby: Lobby, game: View | None, shown: list[Standing], width: int, scored: bool
) -> Lines:
    """The heading, and then each row. Every column but the names is as wide as it needs."""
    sharing = Counter(row.place for row in lobby.members)
    places = [f"{'=' * (sharing[row.place] > 1)}{row.place}" for row in shown]
    gains = [f"+{row.gained}" * bool(row.gained and (lobby.paused or lobby.over)) for row in shown]
    before = _right(["", *places]) if scored else [""] * (len(shown) + 1)
    scores = zip(
        _right(["Pts", *(str(row.points) for row in shown)]), _right(["", *gains]), strict=True
    )
    after = [Text.assemble(points, (gain, GOOD)) if scored else Text() for points, gain in scores]
    if extra := team_width(lobby):
        teams = [Text(), *(team_label(row.team) for row in shown)]
        after = [fitted(team, extra) + score for team, score in zip(teams, after, strict=True)]
    states = ["", *(state(lobby, row, game) for row in shown)]
    # Wide enough for most states, so that the names stay still.
    state_width = max(0 if lobby.over else 9, *map(cell_len, states))
    room = width - len(before[0]) - after[0].cell_len - state_width - 1
    names = [Text(), *(_name(lobby, row, room, scored) for row in shown)]
    lines = [
        Text.assemble(place, fitted(name, room), " ", score, _state(word, state_width))
        for place, name, score, word in zip(before, names, after, states, strict=True)
    ]
    lines[0].stylize(FAINT)
    return lines


def _right(cells: list[str]) -> list[str]:
    width = max(map(len, cells))
    return [f"{cell:>{width}} " if width else "" for cell in cells]


def _name(lobby: Lobby, row: Standing, room: int, scored: bool) -> Text:
    style = FAINT if row.out or row.left else Style()
    if row.id == lobby.you:
        style = ACCENT
    elif scored and row.place == 1:
        style = STRONG
    host = _HOST * (row.id == lobby.host and (not scored or cell_len(row.name) + 11 <= room))
    return Text.assemble((name_of(lobby, row, room - len(host)), style), (host, FAINT))


def _state(word: str, width: int) -> Text:
    return Text.assemble((word.ljust(width), _STATES.get(word.partition(" ")[0], FAINT)))
