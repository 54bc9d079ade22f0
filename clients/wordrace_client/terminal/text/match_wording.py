"""The sentences that both modes say about a match."""

from wordrace.english import ordinal
from wordrace.protocol import MatchView, Standing, View
from wordrace.protocol.match_commands import MAX_ROUNDS
from wordrace.text import fenced, printable
from wordrace.words import WordList
from wordrace_client import BadRequest
from wordrace_client.terminal.text import wording
from wordrace_client.terminal.text.wording import counted, names

_PODIUM = 3


def title(match: MatchView, round: int) -> list[str]:
    parts = [f"{'Knockout' if match.scoring == 'knockout' else 'Match'} {match.id}"]
    parts += [round_of(match, round)] * bool(round) + ["locked"] * (match.locked and not match.over)
    return [printable(part) for part in (*parts, match.title) if part]


def rules_of(match: MatchView) -> list[str]:
    if match.scoring == "wins" and match.rounds:
        parts = [f"best of {match.rounds}"]
    elif match.rounds:
        parts = [counted(match.rounds, "round")]
    else:
        parts = ["until one is left" if match.scoring == "knockout" else "until the host ends it"]
    length, *rules = wording.rules_of(match.settings)
    own = f"{counted(match.word_count or 0, 'chosen word')}{', shuffled' * match.shuffle}"
    parts += [own if match.word_count else length, *rules, *wording.variants(match.settings)]
    parts += ["any letters are a guess"] * match.any_letters
    pause = f"{counted(match.advance or 0, 'second')} between rounds"
    return parts + [pause] * (match.advance is not None)


def playable(found: WordList) -> list[str]:
    if len(found.words) > MAX_ROUNDS:
        raise BadRequest(
            f"The list has {len(found.words):,} words, and a match takes at most {MAX_ROUNDS:,}"
        )
    return found.written


def any_letters(match: MatchView) -> str:
    if not match.unlisted:
        return ""
    word = wording.in_capitals(match.unlisted, match.settings.language)
    return f"{word} is not in the dictionary, so every round takes any letters."


def next_round(match: MatchView, now: int) -> str:
    if match.next_at is None:
        return ""
    seconds = counted(wording.seconds_until(match.next_at, now), "second")
    return f"Round {match.round + 1} begins in {seconds}."


def danger(match: MatchView, game: View) -> str:
    """In a knockout, who goes out if the round ends as it stands."""
    if game.over or not (game.field and game.field.cut):
        return ""
    at_risk = [row for row in match.standings if row.id in game.field.danger]
    stay = f"The best {game.field.cut} can stay in."
    if game.you in game.field.danger:
        return f"You are in danger. {stay}"
    return f"In danger: {names(at_risk)}. {stay}" if at_risk else stay


def progress(match: MatchView, game: View) -> str:
    """For a viewer without a seat, who is told about every board."""
    if game.over or not (game.field and game.field.progress):
        return wording.still_playing(game)
    done = sum(board.status != "playing" for board in game.field.progress)
    stuck = [row for row in match.standings if wording.is_stuck(game, row.id)]
    return f"{done} of {game.player_count} have finished.{f' Stuck: {names(stuck)}.' * bool(stuck)}"


def departure(row: Standing) -> str:
    return "removed" if row.kicked else "left" if row.left else "out" * row.out


def verdict(match: MatchView) -> str:
    if match.status != "finished":
        return ""
    first, me = [row for row in match.standings if row.place == 1 and not row.kicked], match.me
    if not first or not (first[0].points or match.scoring == "knockout"):
        return "Nobody scored."
    if len(first) > 1:
        told = f"{names(first, wording.LEADERS_LISTED)} share first place."
    else:
        told = "You win the match!" if first == [me] else f"{names(first)} wins the match."
    if me and me.place > 1:
        told += f" You are {ordinal(me.place)} of {len(match.standings)}."
    return told


def share_text(match: MatchView, link: str) -> str:
    """The first three places, and the viewer's own."""
    kind = "knockout" if match.scoring == "knockout" else "match"
    heading = f"Wordrace {kind}{f': {match.title}' * bool(match.title)}"
    rows = [
        f"{ordinal(row.place)} {row.name} {row.points}"
        for at, row in enumerate(match.standings)
        if (at < _PODIUM or row.place == 1 or row.id == match.you) and not row.kicked
    ]
    size = f"{counted(match.round, 'round')}, {counted(len(match.standings), 'player')}"
    return fenced("\n".join(map(printable, [heading, size, *rows, link])))


def round_of(match: MatchView, round: int) -> str:
    return f"round {round} of {match.rounds}" if match.rounds else f"round {round}"
