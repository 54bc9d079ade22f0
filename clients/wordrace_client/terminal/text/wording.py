"""The sentences that both modes say about a game. Whatever came from a server is made printable."""

import datetime
from collections.abc import Sequence
from typing import Protocol

from rich.cells import cell_len, set_cell_size

from wordrace.english import ordinal
from wordrace.protocol import Company, PlayerView, Standing, TeamStanding, View
from wordrace.rules import Settings
from wordrace.rules.days import puzzle_date
from wordrace.rules.languages import shown_in
from wordrace.rules.sharing import daily_note, win_message
from wordrace.text import printable
from wordrace_client import ClientError, Refusal

_WIN_RULES = {
    "first": "first to solve wins",
    "fewest": "fewest guesses wins",
    "fewest_tied": "fewest guesses wins, ties shared",
}
_LANGUAGE_NAMES = (
    "en:English es:Spanish fr:French de:German pt:Portuguese it:Italian nl:Dutch fi:Finnish"
    " sv:Swedish da:Danish nb:Norwegian pl:Polish cs:Czech tr:Turkish ru:Russian uk:Ukrainian"
    " el:Greek he:Hebrew ar:Arabic fa:Persian"
)
_LANGUAGES = dict(pair.split(":") for pair in _LANGUAGE_NAMES.split())
_NAMES_LISTED = 4
LEADERS_LISTED = 12
BOT_LABEL = " (bot)"
BOT_RULE = "Against a bot, the fewest guesses win."
NAME_HERE = "Your name in this class"
NOT_QUEUED = "You are not in the queue yet"
UNRATED_REMATCH = "A rematch is unrated."
VERIFIED = "Verified: every mark is right, and the word matches the commitment."
_VOID = "This match did not reach both players, so it counts for nothing."
FAILURES = (Refusal, ClientError)


class Seen(Protocol):
    @property
    def you(self) -> str | None: ...


def counted(count: int, noun: str) -> str:
    plural = "es" if noun.endswith(("s", "ch")) else "s"
    return f"{count:,} {noun}{'' if count == 1 else plural}"


def clock(ms: int) -> str:
    minutes, seconds = divmod(max(ms, 0) // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def date_of(puzzle: int) -> str:
    date = puzzle_date(puzzle)
    return f"{date.day} {date:%b %Y}"


def day_of(moment: int) -> str:
    """In this computer's time zone."""
    date = datetime.date.fromtimestamp(moment / 1000)
    return f"{date.day} {date:%b %Y}"


def kept_until(moment: int | None) -> str:
    return "" if moment is None else f"The results are kept until {day_of(moment)}."


def seconds_until(moment: int, now: int) -> int:
    """Rounded up, so that a clock reads zero only when the time is over."""
    return max(-((now - moment) // 1000), 0)


def name_of(view: Seen, player: PlayerView | Standing, width: int | None = None) -> str:
    """A name and its label. To fit `width`, the name is cut and the label kept."""
    label = " (you)" if player.id == view.you else BOT_LABEL if player.bot else ""
    name = printable(player.name)
    if width is not None and cell_len(name) > (room := max(width - len(label), 2)):
        name = set_cell_size(name, room - 1) + "…"
    return name + label


def names(
    players: Sequence[PlayerView | Standing | TeamStanding], most: int = _NAMES_LISTED
) -> str:
    listed = [printable(player.name) for player in players]
    if len(listed) > most:
        listed[most - 1 :] = [f"{len(listed) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(listed[:-1]), *listed[-1:]]))


def title(view: View) -> list[str]:
    """What kind of game it is, most important first."""
    settings = view.settings
    if settings.mode == "daily":
        parts = [f"Daily {settings.number}", *filter(None, [daily_note(view.practice, view.late)])]
    elif view.word_count:
        parts = ["Homework", f"word {view.round} of {view.word_count}"]
    elif view.challenge:
        parts = ["Challenge"]
    elif view.quick:
        parts = ["Quick match", "rated" if view.rated else "unrated"]
    elif settings.mode == "race":
        parts = [f"Race {view.id}"] + [f"round {view.round}"] * (view.round > 1)
    else:
        parts = ["Solo"]
    parts += ["chosen word"] * (view.chosen_word and not view.challenge)
    date = [] if settings.number is None else [date_of(settings.number)]
    return [*map(printable, parts), *variants(settings), *date]


def daily_name(number: int, series: str | None) -> str:
    return printable(f"daily {number} ({series})" if series else f"daily {number}")


def variants(settings: Settings) -> list[str]:
    parts = [f"{settings.difficulty} mode"] * (settings.difficulty != "normal")
    name = settings.dictionary
    # English goes without saying, except where the server's own daily is in another language.
    language = settings.language or ("en" if settings.series == "en" else None)
    parts += [f"{_LANGUAGES.get(language, language)} words"] if language else []
    parts += [name] * (name not in ("en", language))
    return [printable(part) for part in parts]


def rules_of(settings: Settings) -> list[str]:
    """The word's length comes first."""
    parts = [f"{settings.length} letters", counted(settings.max_guesses, "guess")]
    if settings.clock:
        parts.append(f"{clock(1000 * settings.clock)} on the clock")
    if settings.win in _WIN_RULES:
        parts.append(_WIN_RULES[settings.win])
    if settings.rivals == "count":
        parts.append("rivals' marks hidden")
    return parts


def is_offline(view: View, player: PlayerView) -> bool:
    """Whether they are away while somebody may be waiting for them."""
    awaited = not view.over and player.status == "playing" and view.settings.mode == "race"
    return awaited and not player.online and player.id != view.you


def is_stuck(view: View, player: str) -> bool:
    boards = view.field.progress if view.field and not view.over else ()
    return any(b.id == player and b.stuck_at and b.stuck_at <= view.now for b in boards)


def warning(view: View, player: str) -> str:
    """What threatens a board in a round of a match."""
    if view.field and not view.over and player in view.field.danger:
        return "danger"
    return "stuck" if is_stuck(view, player) else ""


def progress(view: View, player: PlayerView) -> str:
    rows = f"{len(player.rows)}/{view.settings.max_guesses}"
    if player.status == "solved" and player.rows:
        ms = player.rows[-1].ms
        return f"solved {rows}" if ms is None else f"solved {rows} {clock(ms)}"
    if player.status == "failed":
        return f"out of {printable(player.out_of)}" if player.out_of else "not solved"
    return rows if player.status == "playing" else printable(player.status)


def headline(view: View) -> str:
    """How it went for the viewer, then who won."""
    if view.outcome and view.outcome.kind == "cancelled":
        dropped = f"Round {view.round} was not finished, so it does not count."
        return dropped if view.match else _VOID if view.quick else "This race was cancelled."
    return " ".join(filter(None, [_own_end(view), _verdict(view)]))


def outcome(view: View) -> str:
    return " ".join(filter(None, [headline(view), answer_line(view)]))


def in_capitals(word: str, language: str | None) -> str:
    """A whole word, in its language's capitals and with its final form."""
    spelling = shown_in(language)
    return printable(spelling.upper(spelling.shown(word)))


def answer_of(view: View) -> str:
    return in_capitals(view.answer_spelling or view.answer or "", view.settings.language)


def answer_line(view: View) -> str:
    if view.answer:
        return f"The word was {answer_of(view)}."
    return "The word is hidden: others may still play it." if view.status == "finished" else ""


def clue_line(view: View) -> str:
    return f"Clue: {printable(view.clue)}" if view.clue else ""


def meaning_line(view: View) -> str:
    return f"Look it up: {printable(view.meaning)}" if view.meaning else ""


def stakes(view: View) -> str:
    """What giving up would cost. The browser says the same, and tests hold both to the server."""
    if view.field and view.field.cut:
        if any(player.status == "solved" for player in view.players):
            return "You are out of the knockout, and can only watch."
        return "You are out of the knockout, unless nobody finds the word."
    if view.match:
        return "You score nothing in this round, but you stay in the match."
    if view.settings.mode == "race":
        return (
            "You lose to everybody who plays to the end. You see the word when the race is over."
            + " This match is rated, so a loss lowers your rating." * view.rated
        )
    if view.word_count:
        return "You see the word, and it counts as missed. You have only one try at each word."
    if view.challenge:
        return (
            "You see the word, and your only try at this challenge is spent."
            " The others see that you gave up."
        )
    said = "You see the word."
    if view.settings.mode == "daily" and not view.practice:
        streak = "Your streak stays as it is." if view.late else "That breaks your streak."
        said = f"You see the word, and your one try at this puzzle is spent. {streak}"
    if view.me and view.me.rows and not (view.chosen_word or view.practice):
        return f"{said} Your statistics count it as not solved."
    return f"{said} Your statistics do not count it."


def rating_line(view: View) -> str:
    if not (view.outcome and (rating := view.outcome.rating)):
        return ""
    moved = f"{rating.after - rating.before:+}" if rating.after != rating.before else "unchanged"
    return f"Your rating: {rating.after:,} ({moved})."


def score_line(view: View) -> str:
    """The running score, once there has been a rematch."""
    if view.settings.mode != "race" or view.match or (view.round == 1 and not view.rematch):
        return ""
    ranked = sorted(view.players, key=lambda player: -player.wins)
    level = sum(player.wins == ranked[0].wins for player in ranked)
    most = min(max(level, _NAMES_LISTED), LEADERS_LISTED)
    scores = [f"{printable(player.name)} {player.wins}" for player in ranked[:most]]
    scores += [f"and {level - most} more on {ranked[0].wins}"] if level > most else []
    return f"Score: {', '.join(scores)}" if scores else ""


def still_playing(view: View) -> str:
    if view.over or view.settings.mode != "race":
        return ""
    if len(view.players) < view.player_count:
        return f"These are the leaders of {view.player_count}. Letters are shown at the end."
    playing = [player for player in view.players if player.status == "playing"]
    return f"Still playing: {names(playing)}. Letters are shown at the end."


def rematch_line(view: View) -> str:
    """No view says who asked, but in a duel it can only be the other."""
    if view.rematch_status == "begun":
        return "" if view.in_rematch else "The next round has begun without you."
    if view.rematch_status != "lobby" or view.rematch_players == view.in_rematch:
        return ""
    rivals = view.rivals
    if view.me and len(rivals) == 1 and view.host in (view.you, rivals[0].id) and not rivals[0].bot:
        return f"{names(rivals)} wants a rematch."
    return "A rematch is waiting."


def searching(bots: bool) -> str:
    return f"Looking for {'a person or a bot' if bots else 'another person'} to race"


def waited_line(ms: int) -> str:
    return f"You have waited {clock(ms)}."


def company_line(company: Company | None, meets_bots: bool) -> str:
    if company is None:
        return ""
    if company.people or (company.bots and meets_bots):
        return "Somebody else is waiting. Looking for a close rating first."
    return "Only bots are waiting." if company.bots else "Nobody else is waiting."


def queue_refusal(refusal: Refusal) -> str:
    return f"{printable(refusal.detail)}. Wordrace keeps trying."


def offer_line(bot: str) -> str:
    return f"Nobody has come yet. The house bot {printable(bot).capitalize()} is free (unrated)."


def _own_end(view: View) -> str:
    me = view.me
    if me is None or me.status == "playing" or view.kicked:
        return ""
    if me.status == "solved":
        praise = win_message(len(me.rows), view.settings.max_guesses)
        return f"{praise}! Solved in {counted(len(me.rows), 'guess')}."
    return "You resigned." if me.status == "resigned" else f"{progress(view, me).capitalize()}."


def _verdict(view: View) -> str:
    me, end = view.me, view.outcome
    if end is None or view.settings.mode != "race":
        return ""
    prize = " the round" if view.match else ""
    # The others play on for their places, and nobody wins a knockout before its end.
    knockout = view.field is not None and view.field.cut is not None
    wins = "is first in this round" if knockout else f"wins{prize}"
    if end.you == "won":
        return "You are first in this round!" if knockout else f"You win{prize}!"
    first = names([player for player in view.players if player.id in end.first], LEADERS_LISTED)
    if end.kind == "won" and first:
        if me and me.place and view.player_count > 2:
            return f"{first} {wins}. You are {ordinal(me.place)} of {view.player_count}."
        return f"{first} {wins}."
    others = {"drawn": f"A draw between {first}.", "unsolved": "Nobody found the word."}
    return others.get(end.kind, "")


def explain(failure: Exception) -> str:
    return printable(str(failure))


def signed_out(server: str) -> str:
    return (
        "This device was signed out from another one, or your player was deleted. To sign in again,"
        " get a code on the other device (`wordrace me transfer`) or take your recovery code, and"
        f" run `wordrace me sign-in --server {server}`."
    )
