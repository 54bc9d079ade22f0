"""The results of a match or a challenge, and the report on its words."""

import datetime

from rich.console import Group, RenderableType
from rich.text import Text

from wordrace.chat import chat_message, chat_text
from wordrace.english import ordinal
from wordrace.protocol import MatchResults, Report
from wordrace_client.terminal.text.listing import new_table
from wordrace_client.terminal.text.match_wording import (
    departure,
    team_label,
    team_line,
    team_name,
    team_points,
)
from wordrace_client.terminal.text.reports import plain, who
from wordrace_client.terminal.text.wording import counted, in_capitals, kept_until


def results_report(results: MatchResults) -> RenderableType:
    """The table, and the words that have been played."""
    over, raced = results.status in ("finished", "cancelled"), results.scoring != "solved"
    heading, count = _heading(results), len(results.rounds)
    so_far = f"after {counted(count, 'round')}" if raced else counted(count, "word")
    heading.append(f": {'final table, ' * over}{so_far}", "not bold")
    teams = new_table(">Place", "Team", ">Points")
    for team in results.teams:
        teams.add_row(str(team.place), team_label(team.team), team_points(team))
    teamed = bool(results.teams)
    scores = [">Points", ">Wins"] * raced
    listing = new_table(">Place", "Name", *["Team"] * teamed, *scores, ">Solved", "")
    for row in results.standings:
        figures = map(str, (*(row.points, row.wins) * raced, row.solved))
        named = who(row.name, bot=row.bot), *[team_label(row.team)] * teamed
        listing.add_row(str(row.place), *named, *figures, departure(row))
    words = ", ".join(
        in_capitals(round.answer_spelling or round.word, round.language) for round in results.rounds
    )
    notes = f"Words: {words or 'none yet'}", kept_until(results.expires_at)
    tables: list[RenderableType] = [teams, "", listing] if teamed else [listing]
    return Group(heading, "", *tables, "", *map(plain, notes))


def results_text(results: MatchResults, top: int | None = None) -> str:
    """For a chat. It has no word, since others may yet play them, and nobody who was removed."""
    raced = results.scoring != "solved"
    kind = "knockout" if results.scoring == "knockout" else "match" if raced else "challenge"
    heading = f"Wordrace {kind}" + f": {chat_text(results.title)}" * bool(results.title)
    if raced and not results.rounds:
        ended = results.status == "cancelled"
        return f"{heading}\n{'It was ended with no round' if ended else 'No round is'} finished"
    table = "Final table" if results.status == "finished" else "Table so far"
    size = counted(len(results.rounds), "round" if raced else "word")
    rows = [
        f"{ordinal(row.place)} · "
        + (counted(row.points, "point") if raced else f"{row.solved} solved")
        + f" · {chat_text(row.name)}{' (bot)' * row.bot}"
        + (f" ({team_name(row.team)})" if row.team else "")
        for row in results.standings
        if not row.kicked
    ]
    teams = [*map(team_line, results.teams), ""] if results.teams else []
    return chat_message([heading, f"{table}, {size}", "", *teams], rows, top=top)


def words_report(report: Report) -> RenderableType:
    """The most missed words first, and then the words that each person missed."""
    if not any(word.tried for word in report.words):
        return Group(_heading(report), "", "Nobody has finished a word yet.")
    shown = {w.round: in_capitals(w.answer_spelling, report.language) for w in report.words}
    clued = any(word.clue for word in report.words)
    words = new_table("Word", ">Missed", "Wrong spellings", *["Clue"] * clued)
    for word in report.words:
        wrong = (f"{in_capitals(s.word, report.language)} ({s.count})" for s in word.spellings)
        cells = shown[word.round], f"{word.missed} of {word.tried}", ", ".join(wrong)
        words.add_row(*map(plain, (*cells, *[word.clue or ""] * clued)))
    pupils = new_table("Name", ">Solved", "Missed")
    for pupil in report.pupils:
        missed = (shown[round] for round, guesses in enumerate(pupil.guesses, 1) if guesses == 0)
        pupils.add_row(who(pupil.name), f"{pupil.solved} of {pupil.done}", plain(", ".join(missed)))
    return Group(_heading(report), "", words, "", pupils)


def _heading(of: MatchResults | Report) -> Text:
    heading = plain(of.title or f"Wordrace {of.id}", "bold")
    date = datetime.datetime.fromtimestamp(of.date / 1000)
    return heading.append(f", {date.day} {date:%b %Y, %H:%M}", "not bold")
