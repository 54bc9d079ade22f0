"""Games in other spellings, by keystrokes against a real server."""

import re
from functools import partial

import pytest

from wordrace.rules import Options, Settings
from wordrace.rules.languages import LANGUAGES
from wordrace_client import Client
from wordrace_client.terminal.session import opening, sharing
from wordrace_client.terminal.text import wording


async def own_word(session, word, language):
    fields = {"words": [word], "language": language, "settings": Options(countdown=0)}
    await opening.match(session, fields, ["random"], new=True)
    await session.match.next()


@pytest.mark.slow
async def test_turkish_tiles_and_keys_keep_the_two_is_apart(terminal):
    async with terminal(partial(own_word, word="kitap", language="tr")) as ada:
        await ada.sees("Y U I O P Ğ Ü", "L Ş İ")
        await ada.type("kadиn\n")
        await ada.sees("И is not in this game's alphabet")
        await ada.type("<<In\n")
        await ada.sees("[K] (A) D I N")
        await ada.type("kİtap\n")
        await ada.sees("[K] [İ] [T] [A] [P]")
        assert [row.word for row in ada.session.view.me.rows] == ["kadın", "kitap"]


async def test_a_hebrew_board_and_its_squares_run_from_right_to_left(terminal):
    async with terminal(partial(own_word, word="מוגדר", language="he")) as ada:
        await ada.sees("Resign")
        await ada.type("לבנים\nמו")
        await ada.sees("(ם) י נ ב ל", "_ ו מ")
        assert "(\u200eם\u200e)" in ada.text(fences=True)
        text = sharing.game_result(ada.session, ada.session.view)
        assert text == "Wordrace X/6\n\n\u200e🟨⬛⬛⬛⬛"


@pytest.mark.slow
def test_a_match_reveals_its_own_words_as_they_are_spelt(piped, tmp_path):
    (path := tmp_path / "tr.txt").write_text("KİTAP\n", "utf-8")
    flags = ["--words", str(path), "--language", "tr", "--bot", "random", "--countdown", "0"]
    said = piped("match", *flags).communicate("/start\nKADIN\nkitap\n/review\n", 60)[0]
    assert "KADIN: K right, A elsewhere, D absent, I absent, N absent" in said
    assert said.count("The word was KİTAP.") == 2
    assert "[K][İ][T][A][P]" in said


async def test_a_cached_dictionary_keeps_its_spelling_and_its_hash(server, relay, tmp_path):
    async with Client(server.url, name="Ada", cache_dir=tmp_path) as ada:
        match = await ada.create_match(words=["Élève"], language="fr", settings={"countdown": 0})
        await match.add_bot("random")
        view = (await ada.watch((await match.next()).game)).view
        fetched = await ada.dictionary(view)
    relay.refusing = True
    offline = Client(relay.url, cache_dir=tmp_path)
    for words in (fetched, await offline.dictionary(view)):
        assert (words.hash, words.fold("CŒUR")) == (view.dictionary_hash, "coeur")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "reply"),
    [([], "ZZZZZ: Not in the word list"), (["--dictionary", "es"], "ZZZZZ: Z absent")],
    ids=["the French dictionary", "any letters beside another"],
)
def test_the_guesses_in_a_match_of_french_words(piped, tmp_path, flags, reply):
    (path := tmp_path / "fr.txt").write_text("élève\n", "utf-8")
    flags = ["--words", str(path), "--language", "fr", "--bot", "random", *flags]
    said = piped("match", *flags, "--countdown", "0").communicate("/start\nzzzzz\n", 60)[0]
    assert reply in said


def test_every_language_is_named():
    named = {wording.variants(Settings(language=code))[0] for code in LANGUAGES.keys() - {"en"}}
    assert all(re.fullmatch("[A-Z][a-z]+ words", name) for name in named)
    assert wording.variants(Settings(dictionary="club", language="ru")) == ["Russian words", "club"]
    assert wording.variants(Settings()) == []


async def test_blanks_and_what_giving_up_costs_on_the_screen(terminal):
    async with terminal(dictionary="de", word="strom", difficulty="hard") as ada:
        await ada.sees("hard mode · German words")
        await ada.press("ctrl+r")
        await ada.sees("You see the word. Your statistics do not count it.")
        await ada.press("escape")
        await ada.sees("German words")
        await ada.type("s r_m\n")
        await ada.sees("S _ R _ M", "Fill in the blanks first")
        await ada.type("to\n")
        await ada.sees("Solved in 1 guess", "https://de.wiktionary.org/?search=Strom")
