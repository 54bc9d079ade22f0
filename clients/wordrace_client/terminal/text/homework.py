"""What is said about homework and saved lists, to a teacher and to a pupil."""

import datetime
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from wordrace.protocol import Challenge, Entry, ListSummary, SavedList
from wordrace.text import printable
from wordrace_client.terminal.text.listing import new_table
from wordrace_client.terminal.text.match_wording import any_letters
from wordrace_client.terminal.text.reports import challenge_report, duration, plain, who
from wordrace_client.terminal.text.wording import counted, day_of, in_capitals


def is_over(homework: Challenge) -> bool:
    """Whether the caller can begin no more of its words."""
    return homework.closed or homework.done >= homework.word_count


def label(challenge: Challenge) -> str:
    """With its date, since the same title is used again and again."""
    date = f", {day_of(challenge.made_at)}" if challenge.made_at else ""
    return printable(challenge.title or challenge.id) + date


def closing(challenge: Challenge) -> str:
    if challenge.closes_at is None:
        return ""
    time = datetime.datetime.fromtimestamp(challenge.closes_at / 1000)
    verb = "closed" if challenge.closed else "closes"
    return f"It {verb} on {day_of(challenge.closes_at)} at {time:%H:%M}."


def progress(done: int, word_count: int) -> str:
    return f"You have done {'all' if done == word_count else f'{done} of'} {word_count} words."


def note(homework: Challenge) -> str:
    """For a row of a pupil's list."""
    return f"{homework.done} of {homework.word_count} done" + ", closed" * homework.closed


def challenges_report(challenges: Sequence[Challenge], now: int) -> RenderableType:
    if not challenges:
        return Text("You have no open challenges.")
    listing = new_table("Code", ">Letters", ">Attempts", "Open for", ">Words", "Made", "Title")
    for one in challenges:
        made = day_of(one.made_at) if one.made_at else ""
        left = "closed" if one.closed else duration((one.closes_at or one.expires_at) - now)
        letters = str(one.settings.length) if one.word_count == 1 else ""
        cells = one.id, letters, f"{one.attempt_count:,}", left, str(one.word_count), made
        listing.add_row(*map(plain, (*cells, one.title)))
    return listing


def report(
    challenge: Challenge, you: str | None, now: int | None = None, letters: bool = True
) -> RenderableType:
    """Of any challenge, be it homework or a single word."""
    if challenge.word_count > 1:
        return _homework(challenge, you, letters)
    return challenge_report(challenge, you, now, letters)


def _homework(homework: Challenge, you: str | None, letters: bool) -> RenderableType:
    """Its maker gets who has done how much, and with `letters` the words. A pupil gets theirs."""
    size = f"{counted(homework.word_count, 'word')}{', shuffled' * homework.shuffle}."
    parts: list[RenderableType] = [
        plain(f"Homework by {homework.by.name}: {label(homework)}", "bold"),
        Text(f"{size} {closing(homework)}".rstrip()),
    ]
    if homework.pupils is None or (homework.tries and letters):
        parts += _own_words(homework)
    if homework.pupils is not None:
        parts += _pupils(homework, you)
    if homework.words and letters:
        parts += ["", _entries(homework.words), *map(Text, filter(None, [any_letters(homework)]))]
    return Group(*parts)


def _own_words(homework: Challenge) -> Iterator[RenderableType]:
    tries = homework.tries or []
    solved = f" You solved {sum(one.status == 'solved' for one in tries)}." * bool(tries)
    yield Text(progress(homework.done, homework.word_count) + solved)
    listing = new_table("Word", "Result", *["Clue"] * any(one.clue for one in tries))
    for one in tries:
        result = f"solved in {one.guesses}" if one.status == "solved" else "missed"
        word = in_capitals(one.answer_spelling, homework.settings.language)
        listing.add_row(plain(word), result, *map(plain, filter(None, [one.clue])))
    yield from ("", listing) if tries else ()


def _pupils(homework: Challenge, you: str | None) -> Iterator[RenderableType]:
    pupils = homework.pupils or []
    finished = sum(pupil.done == homework.word_count for pupil in pupils)
    yield Text(f"Begun by {len(pupils):,}, finished by {finished:,}.")
    listing = new_table("Name", ">Done", ">Solved")
    for pupil in sorted(pupils, key=lambda pupil: pupil.name.casefold()):
        name = who(pupil.name, bot=pupil.bot, you=pupil.id == you)
        listing.add_row(name, f"{pupil.done}/{homework.word_count}", str(pupil.solved))
    yield from ("", listing) if pupils else ()


def lists_report(lists: Sequence[ListSummary]) -> RenderableType:
    if not lists:
        return Text("You have no saved lists. To save one: wordrace lists TITLE --save FILE")
    listing = new_table("Title", ">Words", "Language", "Changed", "Id")
    for one in lists:
        cells = one.title, f"{one.word_count:,}", one.language or "", day_of(one.changed_at), one.id
        listing.add_row(*map(plain, cells))
    return listing


def list_report(saved: SavedList) -> RenderableType:
    heading = plain(f"{saved.title}: {counted(saved.word_count, 'word')}", "bold")
    return Group(heading, "", _entries(saved.words))


def _entries(entries: Sequence[Entry]) -> RenderableType:
    listing = new_table("Word", *["Clue"] * any(entry.clue for entry in entries))
    for entry in entries:
        listing.add_row(*map(plain, filter(None, [entry.word, entry.clue])))
    return listing
