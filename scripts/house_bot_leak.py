"""How often the boards of built-in bots tell a rival the word. See docs/ladder.md.

Run it as `python -m scripts.house_bot_leak`. The observer knows the bots' code and the answer list,
makes no guess, and sees what `protocol.view` shows it once every bot has finished.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple, get_args

from msgspec.structs import replace

from wordrace import protocol, rules
from wordrace.protocol import PlayerView
from wordrace.protocol.to_server import BOT_NAMES
from wordrace.rules import lobby
from wordrace.rules.difficulty import Difficulty
from wordrace.rules.game import Game
from wordrace.rules.spelling import Word
from wordrace.solver import choose
from wordrace.words import Dictionary, shipped

Sight = tuple[str, tuple[str | None, ...]]
"""What a rival sees of a board: its status, and each row's marks if they are shown."""

# Games per word from which the observer learns the one bot that plays by chance.
_REHEARSALS = 10


class Leak(NamedTuple):
    """Shares of races in which the word was the only one to fit, and was the likeliest one."""

    worked_back: float
    likeliest: float


def sight(board: PlayerView | rules.Seat) -> Sight:
    return board.status, tuple(row.marks for row in board.rows)


class Study:
    """A race on each answer for one bot, and the observer's rehearsals of those races."""

    def __init__(self, bot: str, dictionary: Dictionary, difficulty: Difficulty) -> None:
        self.predictable = bot != "random"
        self._bot = bot
        self._dictionary = dictionary
        self._chance = Random(0)
        options = rules.Options(mode="race", win="fewest", difficulty=difficulty, countdown=0)
        self._settings = replace(rules.resolve(options), length=dictionary.length)
        self.races = self.rehearsals = [self._race(word) for word in dictionary.answers]
        if not self.predictable:
            self.rehearsals = [self._race(word) for word in dictionary.answers * _REHEARSALS]

    def _race(self, answer: str) -> Game:
        secret = rules.Secret(Word(answer), self._chance.randbytes(16).hex())
        game = rules.new_game("G", self._settings, secret, rules.Seat("rival", "Rival"), 0)
        game = lobby.start(lobby.add_house_bot(game, "rival", self._bot, 0, 0), "rival", 0)
        while (seat := game.seats[1]).status == "playing":
            word = choose(
                self._bot,
                self._dictionary,
                seat.rows,
                difficulty=self._settings.difficulty,
                seed=self._chance.getrandbits(64),
                quick=True,
            )
            game = rules.guess(game, seat.id, word, self._dictionary, 0)
        return game


class Observer:
    """Works back from boards to words. Unless `hidden`, it is given the marks too."""

    def __init__(self, studies: Sequence[Study], hidden: bool = True) -> None:
        self._studies = studies
        self._hidden = hidden
        self._words_behind = [defaultdict[Sight, Counter[str]](Counter) for _ in studies]
        for study, words_behind in zip(studies, self._words_behind, strict=True):
            for game in study.rehearsals:
                words_behind[self._watch(game)][game.secret.answer] += 1

    def _watch(self, game: Game) -> Sight:
        return sight(protocol.view(game, "rival", 0).rivals[0] if self._hidden else game.seats[1])

    def suspects(self, sights: Sequence[Sight]) -> dict[str, float]:
        """The words that fit one board of each bot, with a weight for how likely each is."""
        weights = {game.secret.answer: 1.0 for game in self._studies[0].races}
        for study, behind, seen in zip(self._studies, self._words_behind, sights, strict=True):
            counts = behind[seen]
            if study.predictable:
                weights = {word: weights[word] for word in counts if word in weights}
            else:
                # What the rehearsals never showed is unlikely, but not ruled out.
                weights = {word: weight * (counts[word] + 0.1) for word, weight in weights.items()}
        return weights

    def leak(self) -> Leak:
        """Over one race on each answer, with all the bots in it. Ties share their credit."""
        races = defaultdict(list)
        for games in zip(*(study.races for study in self._studies), strict=True):
            races[tuple(map(self._watch, games))].append(games[0].secret.answer)
        only = likeliest = 0.0
        for sights, answers in races.items():
            weights = self.suspects(sights)
            top = max(weights.values())
            best = {word for word, weight in weights.items() if weight == top}
            found = len(best.intersection(answers))
            only += found if len(weights) == 1 else 0
            likeliest += found / len(best)
        total = len(self._studies[0].races)
        return Leak(only / total, likeliest / total)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--difficulty", choices=get_args(Difficulty), default="normal")
    parser.add_argument("--length", type=int, choices=range(4, 9), default=5)
    arguments = parser.parse_args()
    dictionary = shipped("en", arguments.length)
    studies = {bot: Study(bot, dictionary, arguments.difficulty) for bot in BOT_NAMES}
    fields = {bot: [study] for bot, study in studies.items()} | {"all five": [*studies.values()]}
    print(f"{len(dictionary.answers):,} answers")
    for hidden, heading in ((True, "As house bots"), (False, "If marks were shown")):
        print(f"{heading:20}  worked back  likeliest")
        for name, seated in fields.items():
            found = Observer(seated, hidden).leak()
            print(f"  {name:20}{found.worked_back:11.1%}{found.likeliest:11.1%}", flush=True)


if __name__ == "__main__":
    main()
