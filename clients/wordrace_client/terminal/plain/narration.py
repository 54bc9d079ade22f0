"""Turning a change of view into sentences."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from wordrace.english import ordinal
from wordrace.protocol import MatchView, PlayerView, RowView, View
from wordrace.rules import tiles
from wordrace.rules.languages import shown_in
from wordrace.rules.marks import ABSENT, ELSEWHERE, RIGHT, keyboard
from wordrace_client.terminal.drawing.keys import KeyRows
from wordrace_client.terminal.text import match_wording, wording
from wordrace_client.terminal.text.lobby import Lobby, state, team_score

_MARKS = {RIGHT: "right", ELSEWHERE: "elsewhere", ABSENT: "absent"}
# In a larger race, hearing every row would drown one's own.
ROWS_ANNOUNCED_UP_TO = 12
_NAMES_ANNOUNCED = 10


def introduction(view: View, match: MatchView | None = None) -> str:
    rules = ", ".join(wording.rules_of(view.settings))
    if match:
        which = [match_wording.round_of(match, view.round).capitalize()]
        return f"{', '.join(which + wording.variants(view.settings))}. {rules}."
    return f"Wordrace: {', '.join(wording.title(view))}. {rules}."


def spoken_row(row: RowView, language: str | None) -> str:
    """In the order of reading, whichever way the word runs."""
    if row.marks is None:
        return "played"
    marks = [_MARKS.get(mark, "unknown") for mark in row.marks]
    if row.word is None:
        return ", ".join(marks)
    word = wording.in_capitals(row.word, language)
    spelt = ", ".join(f"{tile} {mark}" for tile, mark in zip(tiles(word), marks, strict=False))
    return f"{word}: {spelt}"


def unused_letters(rows: Sequence[RowView], keys: KeyRows, language: str | None) -> str:
    unused = sorted({key for row in keys for key in row} - keyboard(rows).keys())
    return f"Unused letters: {' '.join(map(shown_in(language).upper, unused)) or 'none'}"


def board(view: View, player: PlayerView, since: int = 0) -> Iterator[str]:
    who = "Guess" if player.id == view.you else f"{wording.name_of(view, player)}, guess"
    for number, row in enumerate(player.rows[since:], since + 1):
        spoken = spoken_row(row, view.settings.language)
        yield f"{who} {number} of {view.settings.max_guesses}: {spoken}."


def roll_call(view: View) -> Iterator[str]:
    for player in view.players:
        away = ", offline" if wording.is_offline(view, player) else ""
        yield f"{wording.name_of(view, player)}: {wording.progress(view, player)}{away}."


def roster(lobby: Lobby, game: View | None, whole: bool = True) -> Iterator[str]:
    """Unless it is `whole`, only the top, every leader and the viewer's own row."""
    leader = 1 if lobby.counted else None
    rows = [
        row
        for at, row in enumerate(lobby.members)
        if whole or at < _NAMES_ANNOUNCED or row.id == lobby.you or row.place == leader
    ]
    for team in lobby.teams:
        name, score = f"Team {match_wording.team_name(team.team)}", team_score(lobby, team)
        if lobby.counted:
            gain = f" (+{team.gained:.1f})" * bool(team.gained)
            yield f"{ordinal(team.place)}: {name}, {score} points{gain}."
        else:
            yield f"{name}: {score}."
    for row in rows:
        name, word = wording.name_of(lobby, row), state(lobby, row, game)
        name += f", team {match_wording.team_name(row.team)}" if row.team else ""
        if not lobby.counted:
            yield f"{name}: {word or 'playing'}."
            continue
        points = wording.counted(row.points, "point") + f" (+{row.gained})" * bool(row.gained)
        noted = word and (whole or row.out or row.away)
        yield f"{ordinal(row.place)}: {name}, {points}{f', {word}' if noted else ''}."
    if more := len(lobby.members) - len(rows):
        yield f"And {more} more. /table lists everybody."


def changes(old: View | None, new: View, keys: KeyRows) -> Iterator[str]:
    """What has happened since `old`, a view of the same game. With None, all that matters."""
    before = {player.id: player for player in old.players} if old else {}
    if new.clue and not (new.over or (old and old.clue)):
        yield wording.clue_line(new)
    if new.settings.mode == "race" and (old is None or old.status != new.status):
        yield from _start(old, new)
    for player in new.players:
        yield from _board_changes(before.get(player.id), player, new, keys)
    if new.over:
        if not (old and old.over):
            yield from result(new)
            yield from filter(None, [wording.meaning_line(new)])
    elif (told := wording.headline(new)) and told != (wording.headline(old) if old else ""):
        yield told


def result(view: View) -> Iterator[str]:
    yield wording.outcome(view)
    yield from filter(None, [wording.clue_line(view)])
    if view.status == "finished" and view.player_count > 1:
        ranked = sorted(view.players, key=lambda player: player.place or 0)
        # A match goes on, so a crowd's boards are left to /boards.
        most = ROWS_ANNOUNCED_UP_TO if view.match else len(ranked)
        for player in (p for at, p in enumerate(ranked) if at < most or p.id == view.you):
            words = ", ".join(
                wording.in_capitals(row.word, view.settings.language)
                for row in player.rows
                if row.word
            )
            who = wording.name_of(view, player)
            if not (view.outcome and view.outcome.kind == "unsolved"):
                who = f"{ordinal(player.place or 0)}: {who}"
            yield f"{who}, {wording.progress(view, player)}{f': {words}' if words else ''}."
    if score := wording.score_line(view):
        yield f"{score}."


def _start(old: View | None, new: View) -> Iterator[str]:
    if new.status == "countdown" and new.starts_at:
        seconds = wording.counted(wording.seconds_until(new.starts_at, new.now), "second")
        yield f"{wording.names(new.players)}: the race starts in {seconds}."
    elif new.status == "playing" and new.ends_at:
        left = wording.clock(1000 * wording.seconds_until(new.ends_at, new.now))
        yield f"{'Go!' if old else 'The race is on.'} {left} left."


def _board_changes(
    was: PlayerView | None, player: PlayerView, view: View, keys: KeyRows
) -> Iterator[str]:
    seen, name = len(was.rows) if was else 0, wording.name_of(view, player)
    if player.id == view.you:
        yield from board(view, player, seen)
        if len(player.rows) > seen and player.status == "playing":
            yield unused_letters(player.rows, keys, view.settings.language)
        return
    if view.player_count <= ROWS_ANNOUNCED_UP_TO:
        yield from board(view, player, seen)
    if was and not view.over and view.status != "lobby":
        if player.status != was.status:
            yield f"{name}: {wording.progress(view, player)}."
        elif player.online != was.online and player.status == "playing":
            yield f"{name} is {'online' if player.online else 'offline'}."


async def tell_replay(game: View, speed: float, say: Callable[[str], None]) -> None:
    say(introduction(game))
    spoken = partial(spoken_row, language=game.settings.language)
    rows = [
        (row.ms or 0, f"{wording.name_of(game, player)}, guess {number}: {spoken(row)}.")
        for player in game.players
        for number, row in enumerate(player.rows, 1)
    ]
    loop = asyncio.get_running_loop()
    began = loop.time()
    for ms, line in sorted(rows):
        await asyncio.sleep(began + ms / 1000 / speed - loop.time())
        say(f"{wording.clock(ms)} {line}")
    for line in result(game):
        say(line)
