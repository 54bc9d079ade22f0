"""Games made by the rules alone, for what needs no server."""

from wordrace import rules
from wordrace.protocol import view
from wordrace.rules import lobby


def game_of(answer, boards, **settings):
    """`boards` maps names to their guesses. The first is the host; several make a race."""
    if len(boards) > 1:
        settings = {"mode": "race", "seats": len(boards), "countdown": 0} | settings
    resolved = rules.resolve(rules.Options(length=len(rules.tiles(answer)), **settings))
    host, *others = [rules.Seat(name, name) for name in boards]
    game = rules.new_game("K7QM2XWP", resolved, rules.Secret(answer, "salt"), host, 0)
    for seat in others:
        game = lobby.join(game, seat, 0)
    if others:
        game = lobby.start(game, host.id, 0)
    for row in range(max(map(len, boards.values()))):
        for name, words in boards.items():
            if row < len(words):
                game = rules.guess(game, name, words[row], words, 1000 * (row + 1))
    return game


def seen_by(viewer, game):
    return view(game, viewer, 0, {seat.id for seat in game.seats})
