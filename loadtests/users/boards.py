"""A player's board: legal guesses for it, and the checks on what the server says of it."""

import hashlib
import random
from collections.abc import Sequence

from loadtests.marking import expected_marks
from wordrace.protocol import PlayerView, Progress, View

#: Enough to solve some games and lose others, at little cost to the generator.
_WORDS_CONSIDERED = 300


class Fault(Exception):
    """The server did wrong. Locust groups failures by message, so one names no game or player."""


class Board:
    def __init__(self, player: str, answers: Sequence[str]) -> None:
        self.player = player
        self.words: list[str] = []
        self.open = True
        self._answers = answers
        self._marks: list[str] = []

    def next_word(self) -> str:
        for word in random.choices(self._answers, k=_WORDS_CONSIDERED):
            clues = zip(self.words, self._marks, strict=True)
            if all(expected_marks(tried, word) == marks for tried, marks in clues):
                break
        return word

    def seat(self, view: View) -> PlayerView:
        for seat in view.players:
            if seat.id == self.player:
                return seat
        raise Fault("a view lacks a player's board")

    def progress(self, view: View) -> Progress | None:
        field = view.field.progress if view.field else ()
        return next((brief for brief in field if brief.id == self.player), None)

    def is_current(self, view: View) -> bool:
        """Whether a view of a round, for somebody without a seat, has the last guess."""
        brief = self.progress(view)
        return brief is not None and brief.guesses == len(self.words)

    def accept(self, word: str, reply: View) -> None:
        seat = self.seat(reply)
        self.words.append(word)
        if [row.word for row in seat.rows] != self.words:
            raise Fault("lost guess: the reply has other rows than were played")
        self._marks.append(seat.rows[-1].marks or "")
        self.open = seat.status == "playing"

    def check_shown(self, view: View) -> None:
        """Any screen must show the marks that the player was given, and only they the letters."""
        rows = self.seat(view).rows
        if [row.marks for row in rows] != self._marks:
            raise Fault("wrong mark: a screen differs from the replies")
        if not view.over and view.you != self.player and any(row.word for row in rows):
            raise Fault("leak: a live board's letters were shown to somebody else")

    def check_progress(self, view: View) -> None:
        """A projector has every board in brief, and the leaders' in full."""
        if not view.over and any(row.word for seat in view.players for row in seat.rows):
            raise Fault("leak: a live board's letters were shown on the projector")
        brief = self.progress(view)
        if not brief or brief.found != max(marks.count("G") for marks in self._marks):
            raise Fault("wrong mark: the projector differs from the replies")
        if any(seat.id == self.player for seat in view.players):
            self.check_shown(view)

    def check_overseen(self, view: View) -> None:
        """A host who does not play is shown the letters too."""
        shown = [(row.word, row.marks) for row in self.seat(view).rows]
        if shown != list(zip(self.words, self._marks, strict=True)):
            raise Fault("wrong mark: the host's screen differs from the replies")

    def check_final(self, view: View) -> None:
        """Only now is the answer known, so only now can the marks be judged."""
        if view.status != "finished" or view.answer is None:
            raise Fault("missing final view")
        if hashlib.sha256(f"{view.salt}:{view.answer}".encode()).hexdigest() != view.commitment:
            raise Fault("the answer does not match its commitment")
        if [row.word for row in self.seat(view).rows] != self.words:
            raise Fault("lost guess: the final view has other rows than were played")
        if self._marks != [expected_marks(word, view.answer) for word in self.words]:
            raise Fault("wrong mark: a reply does not fit the answer")
        self.check_shown(view)


def check_beside_hosts(view: View, hosts: View) -> None:
    """A final view in a class is the host's, without other people's letters and times."""
    if view.answer != hosts.answer or len(view.players) != len(hosts.players):
        raise Fault("a final view has another answer or other boards than the host's")
    for seat, whole in zip(view.players, hosts.players, strict=True):
        if seat.bot or seat.id == view.you:
            if seat.rows != whole.rows:
                raise Fault("wrong mark: a final view differs from the host's")
        elif any(row.word or row.ms is not None for row in seat.rows):
            raise Fault("leak: a pupil's letters or times were shown to somebody else")
        elif [row.marks for row in seat.rows] != [row.marks for row in whole.rows]:
            raise Fault("wrong mark: a final view differs from the host's")
