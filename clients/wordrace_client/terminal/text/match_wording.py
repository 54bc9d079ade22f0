"""The sentences that both modes say about a match."""

from wordrace.protocol import MAX_ROUNDS, MatchView, Standing, View
from wordrace.rules import ordinal, printable
from wordrace.text import fenced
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


def rounds_counted(match: MatchView) -> int:
    return match.round - (match.status == "playing")


def position(match: MatchView, game: View | None, player: str | None) -> str:
    """Why `player` is not playing, unless they have chosen only to watch or to host."""
    me = match.me
    if match.kicked:
        return "The host removed you from this match. You can still watch."
    if match.over or player is None:
        return ""
    if me and me.out:
        return "You are out of the knockout. You can still watch."
    if me and match.status == "playing" and game and game.id == match.game and not game.me:
        if match.round == match.rounds:
            return "This last round began without you. You can watch it."
        return "This round began without you. You play the next one."
    if me or player == match.host:
        return ""
    if "join" in match.actions:
        return "You are watching, and can join."
    if match.locked:
        return "The host has locked this match. You can still watch."
    if match.scoring == "knockout" and match.round:
        return "This knockout has begun. You can still watch."
    return "Every seat in this match is taken. You can still watch."


def waiting_for(match: MatchView, player: str | None) -> str:
    """What keeps the next round from beginning."""
    if match.status not in ("lobby", "between"):
        return ""
    if match.needs_owner:
        return "The word list is one player's own, so no round can begin without them."
    if (
        sum(not (row.away or row.out) for row in match.standings) < 2
        and "next" not in match.actions
    ):
        return "Waiting for more players."
    awaited = [row for row in match.standings if row.id in match.waiting_for]
    if others := [row for row in awaited if row.id != match.you]:
        return f"Waiting for {names(others)} to be ready."
    if awaited:
        return "Everybody is waiting for you."
    if match.next_at or player == match.host:
        return ""
    return f"Waiting for the host to begin round {match.round + 1}."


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


def state(match: MatchView, row: Standing, game: View | None) -> str:
    """A word or two beside a name in the table."""
    if row.left or row.out:
        return departure(row)
    if match.over:
        return ""
    if row.away:
        return "away"
    if match.status == "playing" and game:
        return _board_state(row, game)
    if row.id in match.waiting_for:
        return "not ready" if row.online else "offline"
    return "offline" if not row.online else "ready" if row.ready else "here"


def departure(row: Standing) -> str:
    return "removed" if row.kicked else "left" if row.left else "out" * row.out


def verdict(match: MatchView) -> str:
    if match.status != "finished":
        return ""
    first, me = [row for row in match.standings if row.place == 1 and not row.kicked], match.me
    if not first:
        return "Nobody wins the match."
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


def _board_state(row: Standing, game: View) -> str:
    brief = {p.id: (p.status, p.guesses) for p in (game.field.progress if game.field else ())}
    boards = brief or {p.id: (p.status, len(p.rows)) for p in game.players}
    warning = wording.warning(game, row.id)
    if row.id not in boards:
        return "next round" if len(boards) == game.player_count else warning
    status, guesses = boards[row.id]
    word = warning or ("" if status == "playing" else printable(status))
    return f"{word} {guesses}/{game.settings.max_guesses}".strip()
