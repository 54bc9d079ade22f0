"""Checking an exported game against the rules, with no server.

A replay that passes agrees with itself. It is not signed: to know that it is the game you played,
compare its `commitment` with the one shown at the start.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from wordrace.protocol.game_view import PlayerView, View
from wordrace.protocol.resources import Replay
from wordrace.refusals import BadRequest
from wordrace.rules import Row, score, tiles
from wordrace.rules.difficulty import broken_rule
from wordrace.rules.game import Game, Seat, Secret, commitment
from wordrace.rules.languages import LANGUAGES, shown_in
from wordrace.rules.outcome import out_of, outcome
from wordrace.rules.play import actions
from wordrace.rules.ranking import Standings, standings, with_forfeits
from wordrace.rules.roster import Roster
from wordrace.rules.spelling import Word
from wordrace.text import printable
from wordrace.validation import decode

REPLAY_FORMAT = 1

_LONGEST_GAME_MS = 2**40


class BadReplay(ValueError):
    """The message says what is wrong, and is safe to print."""


def read_replay(data: bytes) -> Replay:
    """Decode a replay's JSON without verifying it, or raise `BadReplay`."""
    try:
        replay = decode(data.removeprefix(b"\xef\xbb\xbf"), Replay)
    except BadRequest as refusal:
        raise BadReplay(f"This is not a Wordrace replay. {refusal.detail}") from None
    return replace(replay, game=_completed(replay.game))


def verify(replay: Replay) -> None:
    """Check the commitment, every mark and the places. `BadReplay` names the first fault."""
    if replay.format != REPLAY_FORMAT:
        raise BadReplay(f"This version of Wordrace cannot read replay format {replay.format}")
    if fault := next(_faults(replay.game), None):
        raise BadReplay(printable(f"The replay fails verification: {fault}"))


def _completed(view: View) -> View:
    """With what the first release's files lack.

    The outcome is always worked out, so that a file cannot claim one that its places do not give.
    """
    game = _shown_game(view)
    places = {player.id: player.place for player in view.players if player.place}
    boards = zip(view.players, game.seats, strict=True)
    players = [replace(player, out_of=out_of(game, seat)) for player, seat in boards]
    return replace(
        view,
        answer_spelling=view.answer_spelling or view.answer,
        actions=actions(game, view.you, view.answer is not None),
        outcome=outcome(game, Standings(places, view.winner), view.you),
        # Only the server knew whether the clock ended it.
        players=view.players if view.outcome else players,
    )


def _shown_game(view: View) -> Game:
    """As much of a game as its view shows. Whatever is hidden is empty."""
    seats = (
        replace(
            Seat(player.id, player.name, player.bot, player.ready),
            status=player.status,
            rows=tuple(Row(row.word or "", row.marks or "", row.ms or 0) for row in player.rows),
        )
        for player in view.players
    )
    game = Game(
        id=view.id,
        version=view.version,
        status="finished",
        settings=view.settings,
        secret=Secret(Word(view.answer or ""), view.salt or ""),
        commitment=view.commitment,
        dictionary_hash=view.dictionary_hash,
        roster=Roster(view.host, (*seats,)),
        active_at=view.now,
        challenge=view.challenge,
        rated=view.rated,
        match=view.match,
    )
    return replace(game, status=view.status)


def _faults(game: View) -> Iterator[str]:
    """Each check relies on those before it, so only the first fault may be taken."""
    settings = game.settings
    if game.status != "finished" or game.answer is None or game.salt is None:
        yield "it is not a finished game with its answer"
        return
    if commitment(game.salt, game.answer) != game.commitment:
        yield "the answer and salt do not match the commitment"
    # A language that only a newer server knows cannot be checked.
    spelling, spelt = LANGUAGES.get(settings.language or "en"), game.answer_spelling or game.answer
    if spelling and game.answer not in (spelt, spelling.fold(spelt)):
        yield "the answer's spelling is that of another word"
    if not (2 <= settings.length <= 15 and 1 <= settings.max_guesses <= 20):
        yield "its settings are out of range"
    if len(tiles(game.answer)) != settings.length:
        yield f"the answer does not have {settings.length} letters"
    if not 0 < len({player.id for player in game.players}) == len(game.players):
        yield "its players are missing or repeated"
    if len(game.players) != game.player_count:
        yield f"it lists {len(game.players)} of {game.player_count} players"
    rebuilt = _shown_game(game)
    for player, seat in zip(game.players, rebuilt.seats, strict=True):
        yield from _board_faults(player, seat.rows, game, game.answer)
    claimed = {player.id: player.place for player in game.players}, game.winner
    # A replay from the first release has no forfeits.
    if claimed not in (standings(with_forfeits(rebuilt)), standings(rebuilt)):
        yield "the places do not follow from the boards"


def _board_faults(
    player: PlayerView, rows: tuple[Row, ...], game: View, answer: str
) -> Iterator[str]:
    settings, spelling = game.settings, shown_in(game.settings.language)
    if len(rows) > settings.max_guesses:
        yield f"{player.name} has more than {settings.max_guesses} guesses"
    for index, row in enumerate(rows):
        where = f"row {index + 1} of {player.name}"
        if len(tiles(row.word)) != settings.length:
            yield f"{where} does not have {settings.length} letters"
        if (marks := score(row.word, answer)) != row.marks:
            yield f"{where} is marked {row.marks}, but {row.word} scores {marks}"
        if index and rows[index - 1].word == answer:
            yield f"{where} comes after the word was solved"
        if not (rows[index - 1].ms if index else -1) < row.ms < _LONGEST_GAME_MS:
            yield f"{where} has an impossible time"
        if rule := broken_rule(row.word, rows[:index], settings.difficulty, spelling):
            yield f"{where} breaks {settings.difficulty} mode: {rule}"
    solved = bool(rows) and rows[-1].word == answer
    if player.status not in (("solved",) if solved else ("failed", "resigned")):
        yield f"{player.name} is listed as {player.status}, which the board does not show"
