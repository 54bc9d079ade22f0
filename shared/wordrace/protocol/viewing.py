"""The one place where a game becomes a view, and so the one place that keeps its secrets."""

from collections.abc import Callable, Container, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import replace

from wordrace.protocol.game_view import Field, PlayerView, Progress, Removed, RowView, View
from wordrace.rules import Seat
from wordrace.rules.arrival import as_dealt, is_veiled
from wordrace.rules.game import Game
from wordrace.rules.marks import ELSEWHERE, RIGHT
from wordrace.rules.match.scoring import knocked_out, places_to_stay
from wordrace.rules.meanings import meaning_url
from wordrace.rules.names import REMOVED
from wordrace.rules.outcome import out_of, outcome
from wordrace.rules.play import actions, hidden_boards
from wordrace.rules.ranking import standings
from wordrace.rules.roster import Roster

__all__ = ["view"]

BIG_RACE = 12
LEADERS = 10
#: A board is stuck after this long without a guess, or when it is down to its last.
STUCK_MS = 45_000

_encode = msgspec.json.Encoder().encode
_marks = attrgetter("marks")


def view(
    game: Game,
    viewer: str | None,
    now: int,
    online: Container[str] = (),
    knows_word: bool = False,
) -> View:
    """What `viewer` may see. `knows_word`: they have finished this same daily or challenge."""
    return Views(game, now, online).of(viewer, knows_word)


class Views:
    """The views of one version of a game. Viewers share each board, made and encoded once.

    With `leaders_only`, a big race being played lists only the viewer and the leaders.
    """

    __slots__ = (
        "_game",
        "_leaders",
        "_leading",
        "_made",
        "_marked",
        "_now",
        "_online",
        "_private",
        "_ranking",
        "_seats",
    )

    def __init__(
        self, game: Game, now: int, online: Container[str] = (), leaders_only: bool = False
    ) -> None:
        self._game = game
        self._now = now
        self._online = online
        self._ranking = standings(game)
        self._seats: dict[str | None, Seat] = {seat.id: seat for seat in game.roster.members}
        #: What has been made for one viewer and serves others too.
        self._made: dict[tuple[object, ...], Any] = {}
        # Whose marks the others see while they play. From a bot's, whoever knows its ways can work
        # out the word. Everybody knows a house bot's, and others show theirs only among bots.
        open = game.roster.members if game.settings.rivals != "count" else ()
        self._marked = {s.id for s in open if not s.bot} or {s.id for s in open if not s.house}
        trim = leaders_only and len(self._seats) > BIG_RACE and game.status == "playing"
        self._leading = _leaders(game, self._marked) if trim else set()
        self._leaders = [s for s in game.seats if s.id in self._leading] if trim else None
        #: The boards whose letters and times are for their own player and the host alone.
        self._private = hidden_boards(game, "") if game.match else ()

    def of(self, viewer: str | None, knows_word: bool = False) -> View:
        return self._view(viewer, self._seats.get(viewer), knows_word, self._board)

    def encoded(self, viewer: str | None, knows_word: bool = False) -> bytes:
        """The JSON of `of`."""
        if (you := self._seats.get(viewer)) or viewer in self._involved():
            # In a duel no board looks the same to both, so there is nothing to share.
            board = self._encoded_board if len(self._seats) > 2 else self._board
            return _encode(self._view(viewer, you, knows_word, board))
        encoded: bytes | None = self._made.get(key := ("spectator", knows_word))
        if encoded is None:
            spectator = self._view(None, None, knows_word, self._encoded_board)
            encoded = self._made[key] = _encode(spectator)
        return encoded

    def gist(self, viewer: str | None) -> object:
        """For a big race in play: equal between versions only if the viewer is shown nothing new.

        It costs far less than a view, since a player sees what a leader does, and their own seat.
        """
        if viewer in self._involved():
            return self._timeless(viewer)
        if (you := self._seats.get(viewer)) is None:
            return self._timeless(None)
        assert self._leaders
        place, offered = self._ranking.places.get(you.id), actions(self._game, viewer, False, you)
        return self._timeless(self._leaders[0].id), you, place, offered, viewer in self._online

    def _timeless(self, viewer: str | None) -> View:
        shown: View | None = self._made.get(key := ("timeless", viewer))
        if shown is None:
            shown = self._view(viewer, self._seats.get(viewer), False, self._encoded_board)
            shown = self._made[key] = replace(shown, version=0, now=0)
        return shown

    def _involved(self) -> tuple[str, ...]:
        """Those who are told more than a stranger is, even without a seat."""
        roster, sequel = self._game.roster, self._game.sequel
        seated = sequel.seated if sequel else ()
        return roster.host, self._game.list_owner or "", *roster.barred, *roster.away, *seated

    def _view(
        self,
        viewer: str | None,
        you: Seat | None,
        knows_word: bool,
        board: Callable[[Seat, bool, bool, bool], Any],
    ) -> View:
        game, roster = self._game, self._game.roster
        if game.unseen and is_veiled(game, viewer):
            dealt = as_dealt(game, viewer)
            pairs = zip(game.seats, dealt.seats, strict=True)
            online = [shown.id for seat, shown in pairs if seat.id in self._online]
            return Views(dealt, self._now, online).of(viewer)
        revealed = game.status == "finished" and bool(you or knows_word or not game.shared_word)
        seats: Sequence[Seat] = roster.members
        hosting = viewer == roster.host
        oversees = hosting and game.match is not None and viewer == game.overseer
        if self._leaders is not None and not oversees:
            seats = self._leaders
            if you and you.id not in self._leading:
                seats = [seat for seat in roster.members if seat is you or seat.id in self._leading]
        hidden = self._private if self._private and viewer != game.overseer else ()
        # In the order of its fields: by name, this call would cost several times as much.
        return View(
            game.id,
            game.version,
            game.status,
            you.id if you else None,
            roster.host,
            len(roster.members),
            game.settings,
            self._now,
            game.starts_at,
            game.ends_at,
            [
                board(
                    seat,
                    oversees or seat is you or (revealed and seat.id not in hidden),
                    seat is you or seat.id not in hidden,
                    hosting or seat.id not in roster.barred,
                )
                for seat in seats
            ],
            self._ranking.winner,
            game.secret.word.tiles if revealed else None,
            game.secret.salt if revealed else None,
            game.commitment,
            game.secret.chosen,
            game.dictionary_hash,
            game.rematch,
            game.round,
            game.challenge,
            game.quick,
            game.rated,
            game.practice,
            game.late,
            actions(game, viewer, revealed, you),
            outcome(game, self._ranking, viewer),
            game.match,
            self._field(seated=you is not None) if game.match else None,
            self._now < game.reused_until and you is None and not hosting,
            game.secret.word.spelt if revealed else None,
            meaning_url(game.secret.word.spelt, game.settings) if revealed else None,
            viewer in roster.barred,
            game.sequel.status if game.sequel else None,
            game.sequel is not None and viewer in game.sequel.seated,
            len(game.sequel.seated) if game.sequel else 0,
            roster.stands_in_for,
            removed(roster, viewer) if roster.removed else (),
            game.secret.word.clue and _clue(game, bool(you or knows_word), revealed),
            game.word_count,
        )

    def _field(self, seated: bool) -> Field:
        field: Field | None = self._made.get(key := ("field", seated))
        if field is None:
            game = self._game
            watched = () if seated else game.seats
            progress = tuple([_progress(game, seat, self._marked) for seat in watched])
            cut = (places_to_stay(game), tuple(knocked_out(game))) if game.knockout else (None, ())
            field = self._made[key] = Field(progress, *cut)
        return field

    def _board(self, seat: Seat, letters: bool, times: bool, named: bool) -> PlayerView:
        if letters:
            rows = [RowView(row.word, row.marks, row.ms) for row in seat.rows]
        else:
            marks = seat.id in self._marked
            rows = [
                RowView(None, row.marks if marks else None, row.ms if times else None)
                for row in seat.rows
            ]
        return PlayerView(
            seat.id,
            seat.name if named else REMOVED,
            seat.bot,
            seat.ready,
            seat.house is not None or seat.id in self._online,
            seat.status,
            self._ranking.places.get(seat.id),
            rows,
            self._game.score.get(seat.id, 0) + (seat.id == self._ranking.winner),
            None if seat.status == "playing" else out_of(self._game, seat),
            seat.id in self._game.roster.away,
        )

    def _encoded_board(self, seat: Seat, letters: bool, times: bool, named: bool) -> msgspec.Raw:
        board: msgspec.Raw | None = self._made.get(key := (seat.id, letters, times, named))
        if board is None:
            shown = self._board(seat, letters, times, named)
            board = self._made[key] = msgspec.Raw(_encode(shown))
        return board


def _clue(game: Game, involved: bool, revealed: bool) -> str | None:
    """A challenge's word may still be to come for whoever is only watching."""
    during = game.clues == "during" and (involved or not game.shared_word)
    return game.secret.word.clue if during or revealed else None


def removed(roster: Roster[Any], viewer: str | None) -> tuple[Removed, ...]:
    names = roster.readmissible if roster.is_host(viewer) else {}
    return tuple([Removed(id, name) for id, name in names.items()])


def _progress(game: Game, seat: Seat, marked: Container[str]) -> Progress:
    rows, found, stuck_at = seat.rows, None, None
    if seat.id in marked:
        found = max([row.marks.count(RIGHT) for row in rows], default=0)
    if seat.status == "playing":
        last_chance = bool(rows) and len(rows) + 1 == game.settings.max_guesses
        idle_since = (game.starts_at or 0) + (rows[-1].ms if rows else 0)
        stuck_at = idle_since if last_chance else idle_since + STUCK_MS
    return Progress(seat.id, seat.status, len(rows), found, stuck_at)


@lru_cache(maxsize=4096)
def _found(marks: str) -> int:
    return 2 * marks.count(RIGHT) + marks.count(ELSEWHERE)


def _leaders(game: Game, marked: Container[str]) -> set[str]:
    """Solvers, then the open boards that are furthest on, judged only by what rivals may see."""

    def behind(seat: Seat) -> tuple[int, int, int]:
        last_ms = seat.rows[-1].ms if seat.rows else 0
        if seat.status == "solved":
            return 0, 0 if game.settings.win == "first" else len(seat.rows), last_ms
        if seat.id in marked:
            progress = max(map(_found, map(_marks, seat.rows)), default=-1)
        else:
            progress = len(seat.rows)
        return 1 if seat.status == "playing" else 2, -progress, last_ms

    return {seat.id for seat in sorted(game.seats, key=behind)[:LEADERS]}
