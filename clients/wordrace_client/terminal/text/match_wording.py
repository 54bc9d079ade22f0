"""The sentences that both modes say about a match."""

from rich.text import Text

from wordrace.chat import chat_message, chat_text
from wordrace.english import ordinal
from wordrace.protocol import Challenge, Entry, MatchView, Standing, TeamStanding, View
from wordrace.protocol.match_commands import MAX_ROUNDS
from wordrace.rules.match.teams import NAMES
from wordrace.text import printable
from wordrace.words import WordList
from wordrace_client import BadRequest
from wordrace_client.terminal.text import wording
from wordrace_client.terminal.text.wording import counted, names

_PODIUM = 3
#: In the order of `NAMES`. Mid tones, which can be read on white and on black.
_TEAM_COLOURS = "#e5484d #3b82f6 #1a9a63 #b08900 #a855f7 #e8710a #e0529c #8a8a8a".split()  # noqa: SIM905
_TEAM_EMOJI = "🔴🔵🟢🟡🟣🟠🌸⚪"
_UNLISTED = {
    "length": "The dictionary has no words as long or as short as {}",
    "language": "This server has no dictionary in the language of {}",
}
_WENT_OUT = {
    "unsolved": "you did not find the word",
    "cut": "you found the word, but were among the last",
    "away": "you were away for too long",
    "left": "you left the match",
}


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
    parts += [counted(len(match.teams), "team")] * bool(match.teams)
    length, *rules = wording.rules_of(match.settings)
    own = f"{counted(match.word_count or 0, 'chosen word')}{', shuffled' * match.shuffle}"
    parts += [own if match.word_count else length, *rules, *wording.variants(match.settings)]
    parts += ["any letters are a guess"] * match.any_letters
    parts += ["clues with the answer"] * (match.clues == "after")
    pause = f"{counted(match.advance or 0, 'second')} between rounds"
    return parts + [pause] * (match.advance is not None)


def playable(found: WordList) -> list[Entry]:
    if len(found.words) > MAX_ROUNDS:
        raise BadRequest(
            f"The list has {len(found.words):,} words, and may have at most {MAX_ROUNDS:,}"
        )
    return [Entry(word.spelt, word.clue) for word in found.listed]


def any_letters(match: MatchView | Challenge) -> str:
    if not match.unlisted:
        return ""
    word = wording.in_capitals(match.unlisted, match.settings.language)
    cause = _UNLISTED.get(match.unlisted_because or "", "{} is not in the dictionary")
    each = "round" if isinstance(match, MatchView) else "word"
    return f"{cause.format(word)}, so every {each} takes any letters."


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
        others = len(game.field.danger) - 1
        who = f"You and {counted(others, 'other')}" if others else "You"
        return f"{who} are in danger. {stay}"
    return f"In danger: {names(at_risk)}. {stay}" if at_risk else stay


def hold(match: MatchView, now: int) -> str:
    """In a knockout, the survivors who have lost their connection, and how long they have."""
    if not (match.held_for and match.held_until):
        return ""
    held = [row for row in match.standings if row.id in match.held_for]
    who = "you" if held == [match.me] else names(held)
    left = wording.clock(1000 * wording.seconds_until(match.held_until, now))
    return f"The knockout waits {left} for {who} to come back."


def own_hold(match: MatchView) -> str:
    """For a survivor who has no connection, so cannot be told the server's own deadline."""
    begun = match.scoring == "knockout" and match.round and not match.over
    if not (begun and match.me) or match.me.out:
        return ""
    return "The knockout waits for you, usually for two minutes."


def tie_ahead(match: MatchView) -> str:
    if match.status != "between" or not match.rounds_to_tie:
        return ""
    rounds = counted(match.rounds_to_tie, "more such round")
    return f"Nobody went out. After {rounds}, those who are left share first place."


def went_out(me: Standing) -> str:
    why = _WENT_OUT.get(me.out_because or "")
    return f"You went out in round {me.points + 1}{f': {why}' * bool(why)}."


def team_name(team: int) -> str:
    return NAMES[team - 1]


def team_label(team: int | None) -> Text:
    return Text.assemble((team_name(team), _TEAM_COLOURS[team - 1])) if team else Text()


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
    if match.status == "cancelled":
        return "The match was ended before any round was finished."
    if match.status != "finished":
        return ""
    if match.teams:
        return _team_verdict(match)
    first, me = [row for row in match.standings if row.place == 1 and not row.kicked], match.me
    knockout = match.scoring == "knockout"
    if not first or not (first[0].points or knockout):
        return "Nobody scored."
    if len(first) > 1:
        tied = "round after round put nobody out"
        why = tied if match.rounds_to_tie == 0 else "they lasted equally long"
        told = f"{names(first, wording.LEADERS_LISTED)} share first place{f': {why}' * knockout}."
    else:
        told = "You win the match!" if first == [me] else f"{names(first)} wins the match."
        gone = [row for row in match.standings if row.place == 2 and row.out_because == "away"]
        told += f" {names(gone)} did not come back in time." * bool(gone and me not in gone)
    if me and me.place > 1:
        told += f" You are {ordinal(me.place)} of {len(match.standings)}."
    return told


def _team_verdict(match: MatchView) -> str:
    first = [team for team in match.teams if team.place == 1]
    own = next((team for team in match.teams if match.me and team.team == match.me.team), None)
    if not first[0].points:
        return "Nobody scored."
    if len(first) > 1:
        told = f"{names(first, wording.LEADERS_LISTED)} share first place."
    elif first == [own]:
        told = f"Your team, {names(first)}, wins the match!"
    else:
        told = f"Team {names(first)} wins the match."
    if own and own.place > 1:
        told += f" Your team, {names([own])}, is {ordinal(own.place)} of {len(match.teams)}."
    return told


def playing_again(match: MatchView) -> str:
    """Who has gone on to the next match. A bot only follows, so it is not worth naming."""
    if not match.again:
        return ""
    asked = [row for row in match.standings if row.id in match.asked_again and not row.bot]
    if not asked:
        # The next match is made before its asker is listed, and an asker may not be in this table.
        return "There is a next match."
    return f"{names(asked)} {'want' if len(asked) > 1 else 'wants'} to play again."


def team_points(team: TeamStanding) -> str:
    return f"{team.points:.1f}"


def team_line(team: TeamStanding) -> str:
    """For a chat."""
    mark = _TEAM_EMOJI[team.team - 1]
    return f"{mark} {ordinal(team.place)} {team_name(team.team)} {team_points(team)}"


def share_text(match: MatchView, link: str) -> str:
    """Every team, the first three places, and the viewer's own."""
    kind = "knockout" if match.scoring == "knockout" else "match"
    heading = f"Wordrace {kind}{f': {chat_text(match.title)}' * bool(match.title)}"
    rows = [
        f"{ordinal(row.place)} {chat_text(row.name)} {row.points}"
        + (f" ({team_name(row.team)})" if row.team else "")
        for at, row in enumerate(match.standings)
        if (at < _PODIUM or row.place == 1 or row.id == match.you) and not row.kicked
    ]
    size = f"{counted(match.round, 'round')}, {counted(len(match.standings), 'player')}"
    return chat_message([heading, size, *map(team_line, match.teams)], rows, [link])


def too_late(word: str, game: View) -> str:
    """For a guess that reached the server after its game had ended."""
    came = f"{wording.in_capitals(word, game.settings.language)} came too late"
    when = f" for round {game.round}" * bool(game.match)
    return f"{came}{when}. {wording.answer_line(game)}".strip()


def round_of(match: MatchView, round: int) -> str:
    return f"round {round} of {match.rounds}" if match.rounds else f"round {round}"
