"""Several players' boards, as large as the room allows."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from wordrace.english import ordinal
from wordrace.protocol import PlayerView, RowView, View
from wordrace.rules import tiles
from wordrace.rules.languages import shown_in
from wordrace.rules.marks import ELSEWHERE, RIGHT
from wordrace_client.terminal.drawing.grid import (
    SYMBOLS,
    TIGHT_SYMBOLS,
    Scale,
    Tile,
    grid,
    letter_width,
    played,
    scales,
)
from wordrace_client.terminal.drawing.lines import Lines, beside, centred, fitted
from wordrace_client.terminal.drawing.palette import ALARM, FAINT, GOOD, STRONG, Palette
from wordrace_client.terminal.text.wording import is_offline, name_of, progress, warning

_GAP = 3
_CAPTION_LINES = 2
_NARROWEST = 17


def gallery(
    view: View, players: Sequence[PlayerView], width: int, height: int, palette: Palette
) -> Lines:
    """It is taller than `height` only when even the smallest form does not fit."""
    if not players:
        return []
    if view.over or len(view.players) < view.player_count:
        players = _by_standing(players)
    else:
        # Live boards keep their order, the viewer's first, so that the eye can stay on one.
        players = sorted(players, key=lambda player: player.id != view.you)
    letters = [tile for p in players for row in p.rows for tile in tiles(row.word or "")]
    secret = any(row.word is None for player in players for row in player.rows)
    live = not view.over and (secret or not letters)
    for scale, rows in _forms(view, players, letter_width(letters), live):
        column = max(scale.width(view.settings.length), _NARROWEST)
        across = (width + _GAP) // (column + _GAP)
        shelves = -(-len(players) // max(across, 1))
        if across and shelves * (_CAPTION_LINES + scale.height(rows) + 1) - 1 <= height:
            return _shelved(view, players, scale, rows, -(-len(players) // shelves), width, palette)
    if live:
        return _table(view, _by_standing(players), width, palette)
    scale = scales(letter_width(letters))[-1]
    across = (width + _GAP) // (max(scale.width(view.settings.length), _NARROWEST) + _GAP)
    return _shelved(view, players, scale, 0, max(across, 1), width, palette)


def stands_level(view: View, players: Sequence[PlayerView]) -> bool:
    """A sole rival is named below their board, so that its rows are level with the player's."""
    return len(players) == 1 and view.player_count == 2


def _by_standing(players: Sequence[PlayerView]) -> list[PlayerView]:
    """Settled places first, then whoever looks closest to the word."""

    def behind(player: PlayerView) -> tuple[int, int, int]:
        group = {"solved": 0, "playing": 1}.get(player.status, 2)
        return group, player.place or 1000, -_found(_best_marks(player))

    return sorted(players, key=behind)


def _forms(
    view: View, players: Sequence[PlayerView], letter: int, live: bool
) -> Iterator[tuple[Scale, int]]:
    """Scales and numbers of rows to try, best first. Unplayed rows go before legibility does."""
    used = max(1, *(len(player.rows) for player in players))
    if not view.over:
        for scale in scales(letter):
            yield scale, view.settings.max_guesses
    if live:
        yield SYMBOLS, view.settings.max_guesses
    for scale in scales(letter)[0 if view.over else -2 :]:
        yield scale, used
    if live:
        yield SYMBOLS, used
        yield TIGHT_SYMBOLS, used


def _shelved(
    view: View,
    players: Sequence[PlayerView],
    scale: Scale,
    rows: int,
    across: int,
    width: int,
    palette: Palette,
) -> Lines:
    length, spelling = view.settings.length, shown_in(view.settings.language)
    across = min(across, len(players))
    column = min((width + _GAP) // across - _GAP, max(scale.width(length) + 2, 32))
    lines: Lines = []
    for first in range(0, len(players), across):
        boards = []
        for player in players[first : first + across]:
            board = [played(row, length, spelling) for row in player.rows]
            board += [[Tile()] * length] * (0 if view.over else rows - len(board))
            caption, drawn = _caption(view, player, column), grid(board, scale, palette)
            boards.append([*drawn, *caption] if stands_level(view, players) else [*caption, *drawn])
        lines += [Text(), *(centred(line, width) for line in beside(boards, column, _GAP))]
    return lines[1:]


def _caption(view: View, player: PlayerView, width: int) -> Lines:
    end = view.outcome
    ranked = view.player_count > 1 and not (end and end.kind == "unsolved")
    place = f"{ordinal(player.place)} " if player.place and ranked else ""
    style = GOOD if end and end.kind != "unsolved" and player.id in end.first else STRONG
    name = Text.assemble((place, style), (name_of(view, player, width - len(place)), style))
    return [name, _state(view, player)]


def _state(view: View, player: PlayerView) -> Text:
    if is_offline(view, player):
        return Text.assemble((f"{progress(view, player)} ", FAINT), ("offline", ALARM))
    if threat := warning(view, player.id):
        return Text.assemble((f"{progress(view, player)} ", FAINT), (threat, ALARM))
    return Text.assemble((progress(view, player), GOOD if player.status == "solved" else FAINT))


def _table(view: View, players: Sequence[PlayerView], width: int, palette: Palette) -> Lines:
    """A line for each player, with their best row."""
    length, spelling = view.settings.length, shown_in(view.settings.language)
    states = [_state(view, player) for player in players]
    state_width = max(state.cell_len for state in states)
    scale = SYMBOLS if width - state_width - SYMBOLS.width(length) >= 16 else TIGHT_SYMBOLS
    name_width = min(width - state_width - scale.width(length) - 2, 30)
    if not (with_marks := name_width >= 8):
        name_width = width - state_width - 1
    lines = []
    for player, state in zip(players, states, strict=True):
        cells = [fitted(Text(name_of(view, player, name_width)), name_width)]
        if with_marks:
            marks = _best_marks(player)
            best = played(RowView(None, marks, 0), length, spelling) if marks else [Tile()] * length
            cells += grid([best], scale, palette)
        lines.append(centred(Text(" ").join([*cells, fitted(state, state_width)]), width))
    if unlisted := view.player_count - len(view.players):
        lines.append(centred(Text.assemble((f"and {unlisted} more", FAINT)), width))
    return lines


def _best_marks(player: PlayerView) -> str:
    return max((row.marks or "" for row in reversed(player.rows)), key=_found, default="")


def _found(marks: str) -> int:
    return 2 * marks.count(RIGHT) + marks.count(ELSEWHERE)
