"""Guessing, resigning, and what is open to a player.

A command that changes nothing returns the game it was given.
"""

from collections.abc import Container

from msgspec.structs import replace

from wordrace.refusals import (
    BoardClosed,
    NotInWordList,
    NotStarted,
    Refusal,
    WrongLength,
    WrongRow,
)
from wordrace.rules.difficulty import difficulty_fault
from wordrace.rules.game import BoardStatus, Game, GameAction, Row, Seat
from wordrace.rules.lobby import leave, lobby_actions
from wordrace.rules.marks import score
from wordrace.rules.rematches import offers_rematch
from wordrace.rules.spelling import PLAIN, Vocabulary, normalize, tiles
from wordrace.rules.timing import closed


def guess(
    game: Game, player: str, word: str, words: Container[str], now: int, row: int | None = None
) -> Game:
    """Play `word`, which must be in `words`. Naming its `row` (from 1) makes it safe to repeat."""
    seat = game.seat(player)
    spelt = isinstance(words, Vocabulary) and words
    word = spelt.fold(word) if spelt else normalize(word)
    played, answer = len(seat.rows), game.secret.word.tiles
    if row is not None and 1 <= row <= played and seat.rows[row - 1].word == word:
        return game
    if game.status != "playing" or seat.status != "playing":
        raise _not_in_play(game, seat)
    if row is not None and row != played + 1:
        raise WrongRow("Your next guess is row {row}", reason="wrong_row", row=played + 1)
    if word != answer:
        check_word(word, game.settings.length, words)
    spelling = spelt.spelling if spelt else PLAIN
    if fault := difficulty_fault(word, seat.rows, game.settings.difficulty, spelling):
        raise fault

    # Nodes' clocks differ a little, but `ms` must give the order of play: it settles ties.
    ms = max(now - (game.starts_at or 0), game.last_ms + 1)
    status: BoardStatus = "playing"
    if word == answer:
        status = "solved"
    elif played + 1 == game.settings.max_guesses:
        status = "failed"
    rows = (*seat.rows, Row(word, score(word, answer), ms))
    return _with_board(game, replace(seat, rows=rows, status=status), now, ms)


def note_refused(game: Game, player: str, word: str) -> Game:
    """Keep a guess that the dictionary lacks for the teacher's report. No view changes."""
    seat = game.find(player)
    fits = word.isalpha() and len(tiles(word)) == game.settings.length
    if not (seat and fits) or seat.status != "playing" or word in seat.refused:
        return game
    seat = replace(seat, refused=(*seat.refused, word)[-game.settings.max_guesses :])
    return replace(game, roster=game.roster.with_member(seat))


def check_word(word: str, length: int, words: Container[str]) -> None:
    """Refuse a folded word of another alphabet or length, or one that is not in `words`."""
    if (count := len(tiles(word))) == length and word in words:
        return
    if isinstance(words, Vocabulary) and (letter := words.foreign_letter(word)):
        raise NotInWordList(
            "{letter} is not in this game's alphabet",
            reason="wrong_alphabet",
            letter=words.spelling.upper(letter),
        )
    if count < length:
        raise WrongLength(
            "Not enough letters: the word has {length}", reason="too_short", length=length
        )
    if count > length:
        raise WrongLength(
            "Too many letters: the word has {length}", reason="too_long", length=length
        )
    raise NotInWordList("Not in the word list", reason="not_in_word_list")


def resign(game: Game, player: str, now: int) -> Game:
    """Give up the board or, in the lobby, the seat."""
    if game.status == "lobby" and game.roster.includes(player):
        return leave(game, player, now)
    if player in game.departed and not game.find(player):
        return game
    seat = game.seat(player)
    if game.over or seat.status != "playing":
        return game
    if player in game.unseen:
        return closed(game, now)
    return _with_board(game, replace(seat, status="resigned"), now, game.last_ms)


def without(game: Game, away: tuple[str, ...], now: int) -> Game:
    """Have a round of a match wait for nobody `away`: it ends if every open board is theirs."""
    if game.over:
        return game
    away = tuple([seat.id for seat in game.seats if seat.id in away])
    if away != game.roster.away:
        game = replace(game, roster=replace(game.roster, away=away))
    awaited = any(seat.status == "playing" for seat in game.roster.present)
    return game if awaited else closed(game, now)


def hidden_boards(game: Game, viewer: str | None) -> set[str]:
    """In a class, a person's letters and times are for them and the host, even after the end."""
    if game.overseer in (None, viewer):
        return set()
    return {seat.id for seat in game.seats if not seat.bot and seat.id != viewer}


def actions(
    game: Game, player: str | None, revealed: bool = False, seat: Seat | None = None
) -> tuple[GameAction, ...]:
    """What somebody may do now. Clients offer exactly these, and the rules accept them.

    `revealed` says whether they may see the word. A caller who has their `seat` may pass it.
    """
    seat = seat or game.roster.find(player)
    done = seat is not None and seat.status != "playing"
    if seat and not done and game.status == "playing":
        return "guess", "resign"
    if game.status == "lobby":
        offered = lobby_actions(game, player)
    else:
        offered = {
            "resign": seat and not (done or game.over),
            "rematch": offers_rematch(game, player),
            "share": done and game.status != "cancelled",
            "review": game.status == "finished"
            and revealed
            and game.list_owner in (None, player)  # the solver's choices are words of the list
            and (seat or not hidden_boards(game, player)),
        }
    return tuple([action for action, open in offered.items() if open])


def _not_in_play(game: Game, seat: Seat) -> Refusal:
    if game.status in ("lobby", "countdown"):
        return NotStarted("The race has not started yet", reason="not_started")
    if seat.status == "solved":
        return BoardClosed("You have already solved this word", reason="already_solved")
    if game.match and game.over:
        return BoardClosed("Round {round} has ended", reason="round_ended", round=game.round)
    if seat.status == "failed":
        return BoardClosed("You are out of guesses or time", reason="already_failed")
    if seat.status == "resigned":
        return BoardClosed("You have resigned from this game", reason="already_resigned")
    return BoardClosed("This race was cancelled", reason="cancelled")


def _with_board(game: Game, board: Seat, now: int, last_ms: int) -> Game:
    roster = game.roster
    seats = tuple([board if seat.id == board.id else seat for seat in roster.members])
    ended = board.status != "playing" and "playing" not in [seat.status for seat in seats]
    game = replace(
        game,
        version=game.version + 1,
        status="finished" if ended else game.status,
        roster=replace(roster, members=seats),
        active_at=now,
        last_ms=last_ms,
    )
    return without(game, roster.away, now) if game.match and roster.away else game
