"""Rich renderables for a player's past, for the commands and the terminal's screens alike.

They fit 80 columns, and say in characters whatever they also say in colour.
"""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from msgspec.structs import replace
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from wordrace.english import ordinal
from wordrace.protocol import (
    Attempt,
    BoardReview,
    Challenge,
    DailyLeaderboard,
    DailyResult,
    Leaderboard,
    PastGame,
    Ranked,
    Review,
    Stats,
    Today,
    Unranked,
)
from wordrace.rules import tiles
from wordrace.rules.languages import shown_in
from wordrace.rules.sharing import daily_note
from wordrace.text import printable
from wordrace_client.terminal.text.listing import new_table
from wordrace_client.terminal.text.wording import counted, in_capitals, variants

_Row = TypeVar("_Row", bound=Ranked | DailyResult)

_WIDEST_BAR = 40
_USUAL_ROWS = 6
_WIDEST_ROW_IN_A_TABLE = 10
MARK_STYLES = {"G": "bold #ffffff on #6c46ee", "Y": "bold #2c1023 on #ff9078"}
_SHAPES = {"G": "[{}]", "Y": "({})"}
_LEGEND = "[A] right place   (A) elsewhere in the word"
_SKILL_AND_LUCK = (
    "Skill is how good a guess was, given what you knew, and luck is how well it then turned out,"
    " both from 0 to 99: a best guess has skill 99, and ordinary luck is 50."
)
NEVER_PLAYED = "You have not played on this server yet."


def stats_report(
    stats: Stats, today: Today | None = None, now: int | None = None, dictionary: str | None = None
) -> RenderableType:
    """With `today` and the server's `now`, it gives the time to the next puzzle."""
    races, rating = stats.races, stats.rating
    figures = Table.grid(padding=(0, 2))
    figures.add_column(style="bold", no_wrap=True)
    figures.add_row("Played", f"{stats.played:,}")
    # Rounded down, so that only a perfect record reads 100%.
    figures.add_row("Solved", f"{stats.won:,} ({100 * stats.won // max(1, stats.played)}%)")
    streak = f"{stats.current_streak:,} (best {stats.best_streak:,})"
    figures.add_row("Daily streak", plain(f"{streak} in {dictionary}" if dictionary else streak))
    record = f"{races.won:,} won, {races.drawn:,} drawn, {races.lost:,} lost"
    figures.add_row("Races", record if races.played else "none yet")
    standing = "none yet: quick matches are rated"
    if rating:
        shown = rating_range(rating.rating, rating.deviation)
        standing = f"{shown} after {counted(rating.games, 'quick match')}"
        standing += " (provisional)" * rating.provisional
    figures.add_row("Rating", standing)
    if today and now is not None:
        figures.add_row("Next puzzle", f"in {duration(today.next_at - now)}")
    return Group(figures, "", Text("Guesses", "bold"), _Histogram(stats.distribution))


@dataclass(frozen=True)
class _Histogram:
    distribution: Mapping[str, int]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        counts = {int(key): count for key, count in self.distribution.items() if key.isdecimal()}
        last = max([_USUAL_ROWS, *(guesses for guesses, count in counts.items() if count)])
        tallest = max([1, *counts.values()])
        room = max(1, min(_WIDEST_BAR, options.max_width - len(f"{last} {tallest:,} ")))
        for guesses in range(1, last + 1):
            count = counts.get(guesses, 0)
            bar = ("#" if options.ascii_only else "█") * -(-count * room // tallest)
            label = f"{guesses:>{len(str(last))}} "
            yield Text.assemble(label, (bar, "#8a6cf5"), " " * bool(bar), f"{count:,}")


def history_report(games: Sequence[PastGame]) -> RenderableType:
    if not games:
        return Text("No finished games yet.")
    listing = new_table("Finished", "Game", "Word", ">Rows", "Result", "Code")
    for game in games:
        when = datetime.datetime.fromtimestamp(game.finished_at / 1000).astimezone()
        kind = "challenge" if game.challenge else game.mode
        note = daily_note(game.practice, game.late)
        listing.add_row(
            f"{when:%Y-%m-%d %H:%M}",
            plain(kind if game.number is None else f"{kind} {game.number} {note}".rstrip()),
            plain(in_capitals(game.answer_spelling or game.answer, game.language)),
            f"{game.guesses if game.status == 'solved' else 'X'}/{game.max_guesses}",
            plain(_result(game) + "*" * (not game.counted)),
            plain(game.id),
        )
    if all(game.counted for game in games):
        return listing
    return Group(listing, Text("* not counted in your statistics"))


def _result(game: PastGame) -> str:
    if game.mode != "race" or game.status != "solved":
        return game.status
    if game.won:
        return "won"
    return "tied 1st" if game.place == 1 else f"{ordinal(game.place)} of {game.player_count}"


def rating_range(rating: int, deviation: int) -> str:
    """With the margin that holds the true rating 19 times in 20."""
    return f"{rating} ±{2 * deviation}"


def leaderboard_report(board: Leaderboard, you: str | None = None) -> RenderableType:
    def cells(entry: Ranked | Unranked) -> tuple[Text, str, str]:
        rating = rating_range(entry.rating, entry.deviation)
        return who(entry.name, you=entry.id == you), rating, f"{entry.games:,}"

    if not board.entries and not board.provisional:
        return Text("Nobody is rated yet. Ratings come from quick matches.")
    ranked = new_table(">Rank", "Name", ">Rating", ">Games")
    for entry in _with_own(board.entries, board.you):
        ranked.add_row(str(entry.rank), *cells(entry))
    unranked = new_table("Provisional", ">Rating", ">Games")
    for newcomer in board.provisional:
        unranked.add_row(*cells(newcomer))
    tables = [part for table in (ranked, unranked) if table.rows for part in (table, "")]
    note = "The true rating is within the ± of the one shown, 19 times in 20."
    return Group(*tables, Text(note + " A rank takes ten rated games." * bool(board.provisional)))


def daily_report(
    board: DailyLeaderboard, you: str | None = None, dictionary: str | None = None
) -> RenderableType:
    which = f"{board.number} ({dictionary})" if dictionary else board.number
    if not board.people and not board.bots:
        return plain(f"Nobody has finished puzzle {which} yet.")
    parts: list[RenderableType] = [plain(f"Puzzle {which}", "bold")]
    people = _with_own(board.people, None if board.you in board.bots else board.you)
    for heading, results in (("People", people), ("Bots", board.bots)):
        if results:
            parts += ["", _results(heading, results, you)]
    return Group(*parts)


def _with_own(top: Sequence[_Row], own: _Row | None) -> Sequence[_Row]:
    return top if own is None or own in top else [*top, own]


def _results(heading: str, results: Sequence[DailyResult], you: str | None) -> RenderableType:
    listing = new_table(">Rank", heading, ">Guesses", ">Time")
    for result in results:
        listing.add_row(
            str(result.rank),
            who(result.name, you=result.id == you),
            str(result.guesses or "X"),
            duration(result.ms),
        )
    return listing


def review_report(review: Review, you: str | None = None) -> RenderableType:
    """The board of `you` comes first."""
    answer = in_capitals(review.answer_spelling or review.answer, review.language)
    parts: list[RenderableType] = [plain(f"The word was {answer}.", "bold")]
    for board in sorted(review.players, key=lambda board: board.id != you):
        parts += ["", *_board(board, you, review.language)]
    return Group(
        *parts,
        "",
        Text(_LEGEND),
        Text("Left: the words that fitted before and after. Solver: the guess it prefers."),
        Text(_SKILL_AND_LUCK),
    )


def _board(board: BoardReview, you: str | None, language: str | None) -> list[RenderableType]:
    heading = who(board.name, bot=board.bot, you=board.id == you)
    heading.stylize("bold")
    if not board.rows:
        return [heading + Text(": no guesses")]
    skill = round(sum(row.skill for row in board.rows) / len(board.rows))
    luck = round(sum(row.luck for row in board.rows) / len(board.rows))
    wide = len(board.rows[0].marks) > _WIDEST_ROW_IN_A_TABLE
    listing = new_table("Guess", ">Left", *(() if wide else ("Solver",)), ">Skill", ">Luck")
    for row in board.rows:
        guess = _marked(row.word, row.marks, language)
        best = plain("the same" if row.best == row.word else in_capitals(row.best, language))
        cells = [guess + Text("\nSolver: ") + best] if wide else [guess]
        solved = set(row.marks) == {"G"}
        cells.append(Text(f"{row.before:,} > {'solved' if solved else f'{row.after:,}'}"))
        listing.add_row(*cells, *(() if wide else (best,)), str(row.skill), str(row.luck))
    return [Text.assemble(heading, f": mean skill {skill}, mean luck {luck}"), listing]


def challenge_report(
    challenge: Challenge, you: str | None = None, now: int | None = None, letters: bool = True
) -> RenderableType:
    """With the server's `now`, it says how long it stays open. Without `letters`, it has marks."""
    settings = challenge.settings
    terms = f"{settings.length} letters, {counted(settings.max_guesses, 'guess')}"
    terms = ", ".join([terms, *variants(settings)])
    until = challenge.closes_at or challenge.expires_at
    closes = "" if now is None else f" Open for {duration(until - now)}."
    closes = " It has closed." if challenge.closed else closes
    terms = f"{challenge.title}, {terms}" if challenge.title else terms
    parts: list[RenderableType] = [
        plain(f"Challenge by {challenge.by.name}: {terms}", "bold"),
        Text(f"{counted(challenge.attempt_count, 'attempt')} so far.{closes}"),
    ]
    if challenge.answer is None or challenge.attempts is None:
        return Group(*parts, Text("Finish it to see the word and how everyone did."))
    if letters:
        answer = in_capitals(challenge.answer_spelling or challenge.answer, settings.language)
        parts.append(plain(f"The word is {answer}."))
    if challenge.attempts:
        listing = new_table("Name", "Result", "Guesses")
        listing.leading, listing.columns[-1].no_wrap = 1, True
        for attempt in challenge.attempts:
            shown = (row if letters else replace(row, word=None) for row in attempt.rows)
            rows = (
                _marked(row.word or "-" * settings.length, row.marks or "", settings.language)
                for row in shown
            )
            listing.add_row(
                who(attempt.name, bot=attempt.bot, you=attempt.id == you),
                _outcome(attempt, settings.max_guesses),
                Text("\n").join(rows),
            )
        parts += ["", listing, "", Text(_LEGEND if letters else _LEGEND.replace("A", "-"))]
    return Group(*parts)


def _outcome(attempt: Attempt, max_guesses: int) -> Text:
    if attempt.status == "solved" and attempt.rows:
        return Text(f"{len(attempt.rows)}/{max_guesses} in {duration(attempt.rows[-1].ms or 0)}")
    return plain(attempt.status)


def plain(text: str, style: str = "") -> Text:
    """Text from the server, which is never markup or an escape code."""
    return Text(printable(text), style)


def who(name: str, *, bot: bool = False, you: bool = False) -> Text:
    return plain(name + " (bot)" * bot + " (you)" * you, "bold" if you else "")


def _marked(word: str, marks: str, language: str | None) -> Text:
    row = Text(no_wrap=True)
    pairs = list(zip(tiles(in_capitals(word, language)), marks, strict=False))
    for tile, mark in reversed(pairs) if shown_in(language).right_to_left else pairs:
        row.append(_SHAPES.get(mark, " {} ").format(tile), MARK_STYLES.get(mark))
    return row


def duration(ms: int) -> str:
    """The two largest units: `4.2 s`, `3 min 5 s`, `7 h 12 min`, `29 d 3 h`."""
    seconds = max(0, ms) // 1000
    if seconds < 60:
        return f"{max(0, ms) // 100 / 10:g} s"
    if seconds < 3600:
        return f"{seconds // 60} min {seconds % 60} s"
    if seconds < 86_400:
        return f"{seconds // 3600} h {seconds // 60 % 60} min"
    return f"{seconds // 86_400} d {seconds // 3600 % 24} h"
