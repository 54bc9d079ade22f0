from itertools import product
from string import ascii_lowercase

import pytest

from tests.clients.client.terminal.games import game_of, seen_by
from wordrace.rules import Settings, advance
from wordrace.words.alphabets import keyboard_rows
from wordrace_client.terminal.drawing.gallery import gallery
from wordrace_client.terminal.drawing.grid import SYMBOLS, grid, played, scales
from wordrace_client.terminal.drawing.keys import keyboard_lines
from wordrace_client.terminal.drawing.layout import arrange
from wordrace_client.terminal.drawing.palette import NO_COLOUR, USUAL

ALPHABETS = {
    "english": ascii_lowercase,
    "german": ascii_lowercase + "äöüß",
    "french": ascii_lowercase + "àâæçèéêëîïôùûüÿœ",
}
QWERTY = keyboard_rows(ascii_lowercase)


def text(lines):
    return "\n".join(line.plain for line in lines)


@pytest.mark.parametrize("alphabet", ALPHABETS.values(), ids=ALPHABETS)
def test_every_setting_fits_80_by_24_with_every_row_and_key(alphabet):
    keys = keyboard_rows(alphabet)
    for length, rows, rivals in product(range(2, 16), range(1, 21), (False, True)):
        layout = arrange(Settings(length=length, max_guesses=rows), keys, rivals, 80, 22)
        room = 80 - layout.width if layout.keyboard_beside else layout.width
        lines = keyboard_lines(keys, {}, room, layout.keyboard_height, USUAL)
        below = 0 if layout.keyboard_beside else len(lines)
        assert layout.rows == rows
        assert layout.scale.width(length) <= layout.width <= (50 if rivals else 80)
        assert layout.notice_line + 1 + below <= 22
        assert set(text(lines).lower()) >= {*alphabet, "↵", "←"}


def test_more_room_gives_larger_tiles():
    settings = Settings(length=8, max_guesses=10)
    assert not arrange(settings, QWERTY, True, 80, 22).scale.tall
    assert arrange(settings, QWERTY, True, 140, 45).scale.tall


@pytest.mark.parametrize("palette", [USUAL, NO_COLOUR])
def test_marks_show_without_their_colours(palette):
    [row] = seen_by("Ada", game_of("crane", {"Ada": ["cargo"]})).me.rows
    for scale in scales(1):
        drawn = text(grid([played(row, 5)], scale, palette))
        assert all(tile in drawn for tile in ("[C]", "(A)", "(R)", " G ", " O "))
    assert text(grid([played(row, 5)], SYMBOLS, palette)) == "■ ○ ○ · ·"


def test_wide_letters_keep_the_columns_straight():
    view = seen_by("Ada", game_of("さくら", {"Ada": ["すいか", "さくら"]}))
    lines = gallery(view, view.players, 40, 20, USUAL)
    assert {line.cell_len for line in lines} == {40}
    assert "[さ]" in text(lines)


@pytest.mark.parametrize("rivals", ["marks", "count"])
@pytest.mark.parametrize(("length", "rows"), [(2, 1), (5, 6), (15, 20)])
@pytest.mark.parametrize("players", [2, 5, 12, 100])
def test_everybody_is_shown_and_nothing_is_cut_off(players, length, rows, rivals):
    names = [f"{number:03}" + "語" * 20 for number in range(players)]
    boards = {name: ["b" * length] * (at % rows) for at, name in enumerate(names)}
    game = game_of("a" * length, boards, max_guesses=rows, rivals=rivals)

    live = seen_by(names[0], game)
    lines = gallery(live, live.rivals, 29, 22, USUAL)
    assert max(line.cell_len for line in lines) <= 29
    assert len(lines) <= max(22, players)
    assert all(name[:3] in text(lines) for name in names[1:])
    assert "B" not in text(lines)

    final = seen_by(names[0], advance(game, 10**9))
    lines = gallery(final, final.players, 79, 20, USUAL)
    assert max(line.cell_len for line in lines) <= 79
    assert all(name[:3] in text(lines) for name in names)
    assert text(lines).count("B") == length * sum(map(len, boards.values()))
