"""Small lists, the games that a bot plays on them, and the best result there is."""

from collections import defaultdict
from functools import cache
from random import Random

from wordrace.rules import Row, score
from wordrace.rules.difficulty import broken_rule
from wordrace.solver import choose
from wordrace.words import Dictionary


def play(bot, dictionary, answer, difficulty="normal", max_guesses=6, rows=(), **options):
    rows = list(rows)
    while len(rows) < max_guesses and not (rows and rows[-1].word == answer):
        word = choose(
            bot, dictionary, rows, difficulty=difficulty, max_guesses=max_guesses, **options
        )
        assert word in dictionary
        assert broken_rule(word, rows, difficulty) is None
        rows.append(Row(word, score(word, answer)))
    return [row.word for row in rows]


marks_of = cache(score)


def split(guess, words):
    groups = defaultdict(list)
    for word in words:
        groups[marks_of(guess, word)].append(word)
    return groups


def invented(letters, length, answers, guesses, seed):
    chance = Random(seed)
    words = ["".join(chance.choices(letters, k=length)) for _ in range(guesses)]
    return Dictionary.of("test", words[:answers], words)


#: A list whose best opener is too far down the ranking for the usual effort.
STUBBORN = invented("abcdefghij", 3, 30, 150, seed=55)


def experts_result(dictionary, **options):
    """Games lost, then guesses, over every answer."""
    games = {answer: play("expert", dictionary, answer, **options) for answer in dictionary.answers}
    lost = sum(words[-1] != answer for answer, words in games.items())
    return lost, sum(map(len, games.values()))


def best_result(dictionary, difficulty="normal", max_guesses=6):
    """Games lost, then guesses, by trying every tree. It shares no code with the solver."""

    def allowed(legal, guess, marks):
        if difficulty == "normal":
            return legal
        return tuple(w for w in legal if not broken_rule(w, [Row(guess, marks)], difficulty))

    @cache
    def best(words, legal, left):
        if not left:
            return len(words), 0
        if any(len(split(word, words)) == len(words) for word in words) and left > 1:
            return 0, 2 * len(words) - 1  # One is found at once and the rest next: none beats that.
        options = []
        for guess in legal:
            groups = split(guess, words)
            if len(groups) > 1 or guess in words:
                parts = [
                    best(tuple(group), allowed(legal, guess, marks), left - 1)
                    for marks, group in groups.items()
                    if group != [guess]
                ]
                options.append((sum(p[0] for p in parts), len(words) + sum(p[1] for p in parts)))
        return min(options)

    return best(dictionary.answers, dictionary.guesses, max_guesses)
