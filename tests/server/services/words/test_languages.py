"""A dictionary's language, from the host's flag to every place where a word is shown."""

import pytest

from tests.support.servers import Server
from tests.support.wire import open_match, play_round, start_race
from wordrace.protocol.replay import BadReplay, read_replay, verify
from wordrace.rules.game import commitment
from wordrace.words import WordListError
from wordrace_server.services.words.sources import parse_specs

pytestmark = pytest.mark.xdist_group("languages")


@pytest.fixture(scope="module")
def nodes(tmp_path_factory, redis_url):
    """Only the first is given the lists, so the second has them from Redis."""
    folder = tmp_path_factory.mktemp("lists")
    (folder / "one.txt").write_text("Élève\n", encoding="utf-8")
    (folder / "all.txt").write_text("école\ncœur\ncoupe\nélevé\nélève\n", encoding="utf-8")
    lists = f"class={folder / 'one.txt'},{folder / 'all.txt'};lent={folder / 'one.txt'},@class"
    shared = {"redis_url": redis_url, "key_prefix": "languages:", "house_pace": 0}
    first = Server(folder / "first", dictionary=lists, language="class=fr", **shared)
    second = Server(folder / "second", **shared)
    try:
        yield first.start(), second.start()
    finally:
        first.stop()
        second.stop()


async def test_a_race_folds_guesses_and_reveals_the_true_spelling(ada, bob):
    id = await start_race(ada, bob, dictionary="class", word=None)
    game = await bob.do("guess", id, word="ÉCOLE", row=1)
    assert (await bob.do("guess", id, word="ecole", row=1))["version"] == game["version"]
    assert (game["settings"]["language"], game["answer_spelling"]) == ("fr", None)
    refusal = await bob.ask("guess", game=id, word="книга")
    assert (refusal["reason"], refusal["params"]) == ("wrong_alphabet", {"letter": "К"})
    await ada.do("resign", id)
    game = await bob.do("guess", id, word="eleve")
    assert [(row["word"], row["marks"]) for row in game["players"][1]["rows"]] == [
        ("ecole", "GBBYG"),
        ("eleve", "GGGGG"),
    ]
    assert game["commitment"] == commitment(game["salt"], "eleve")
    review, history = await bob.get(f"/v1/games/{id}/review"), await bob.get("/v1/me/games")
    for shown in (game, review, history["games"][0]):
        assert (shown["answer"], shown["answer_spelling"]) == ("eleve", "élève")
    replay = (await bob.http.get(f"/v1/games/{id}/replay")).content
    verify(read_replay(replay))
    with pytest.raises(BadReplay, match="spelling"):
        verify(read_replay(replay.replace("élève".encode(), "école".encode())))
    rematch = await bob.do("rematch", id)
    assert rematch["settings"]["language"] == "fr"


async def test_a_replay_without_a_language_cannot_show_another_answer(ada):
    game = await ada.do("create", settings={"word": "crane"})
    await ada.do("guess", game["id"], word="crane")
    replay = (await ada.http.get(f"/v1/games/{game['id']}/replay")).content
    verify(read_replay(replay))
    with pytest.raises(BadReplay, match="spelling"):
        verify(read_replay(replay.replace(b'_spelling":"crane"', b'_spelling":"slate"')))


async def test_the_settings_of_a_view_can_be_sent_back(ada):
    for name in ("en", "class"):
        first = await ada.do("create", settings={"dictionary": name})
        assert (await ada.do("create", settings=first["settings"]))["settings"] == first["settings"]


async def test_a_list_that_borrows_has_the_lenders_language(bob):
    listed = {each["name"]: each["language"] for each in await bob.get("/v1/dictionaries")}
    assert (listed["en"], listed["class"], listed["lent"]) == (None, "fr", "fr")
    alphabet = await bob.get("/v1/dictionaries/lent/alphabet")
    assert ("".join(alphabet["keyboard"][0]), alphabet["spelling"]["folds"]["œ"]) == (
        "azertyuiop",
        "oe",
    )


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("Élevé", "élevé"), ("coeur", "cœur"), ("cœur", "cœur"), ("´école\n\u0301", "école")],
)
async def test_a_chosen_word_is_revealed_as_typed_or_else_as_listed(ada, bob, typed, shown):
    made = await ada.post("/v1/challenges", 201, word=typed, dictionary="class")
    assert (await bob.get(f"/v1/challenges/{made['id']}"))["answer_spelling"] is None
    game = (await bob.http.post(f"/v1/challenges/{made['id']}/play")).json()
    game = await bob.do("guess", game["id"], word=typed)
    assert made["answer_spelling"] == game["answer_spelling"] == shown


async def test_a_match_takes_the_language_of_its_words(ada, bob):
    id = await open_match(ada, bob, words=["שָׁלוֹם", "לבנים"], language="he")
    assert (await ada.get(f"/v1/matches/{id}/words"))["words"] == ["שָׁלוֹם", "לבנים"]
    await play_round(id, 1, ada, "שלומ", ada, bob)
    assert (await bob.pushed())["settings"]["language"] == "he"
    [round] = (await bob.get(f"/v1/matches/{id}/results"))["rounds"]
    assert (round["word"], round["answer_spelling"]) == ("שלומ", "שָׁלוֹם")
    assert "1,שָׁלוֹם," in (await bob.http.get(f"/v1/matches/{id}/results.csv")).text


@pytest.mark.parametrize(
    ("language", "named", "taken"),
    [("fr", None, "fr"), (" FR", None, "fr"), ("fr", "en", "en"), ("tr", None, "en")],
)
async def test_a_match_takes_its_guesses_from_the_language(ada, language, named, taken):
    fields = {"words": ["coupe"], "language": language, "settings": {"dictionary": named}}
    match = await ada.post("/v1/matches", 201, **fields)
    assert (match["settings"]["dictionary"], match["any_letters"]) == (taken, taken != "fr")


async def test_a_change_of_language_keeps_a_dictionary_that_fits(ada):
    path = f"/v1/matches/{await open_match(ada, words=['coupe'], settings={'dictionary': 'class'})}"
    for language, taken in [("fr", "class"), ("de", "de"), ("en", "en")]:
        assert (await ada.patch(path, language=language))["settings"]["dictionary"] == taken


async def test_a_length_that_a_dictionary_lacks_is_refused_with_those_that_it_has(ada):
    refusal = await ada.post("/v1/games", 400, dictionary="fr", length=6)
    assert refusal["detail"] == "The dictionary fr has only words of length 5"


async def test_a_matchs_words_follow_its_dictionary_and_none_comes_twice(ada, bob):
    id = await open_match(ada, bob, words=["ecole", "eleve"])
    assert (await play_round(id, 1, ada, "ecole", ada, bob))["any_letters"]
    match = await ada.patch(f"/v1/matches/{id}", settings={"dictionary": "class"})
    assert (match["settings"]["language"], match["any_letters"]) == ("fr", False)
    assert (await play_round(id, 2, ada, "eleve", ada, bob))["status"] == "finished"


async def test_a_later_host_is_told_no_word_by_changing_the_language(ada, bob):
    id = await open_match(ada, bob, words=["größe", "grüße"], language="none")
    await ada.post(f"/v1/matches/{id}/leave", 200)
    refusal = await bob.patch(f"/v1/matches/{id}", 403, language="ru")
    assert refusal["reason"] == "not_your_language"
    # French has no ß, so the words keep the spelling that they had.
    match = await bob.patch(f"/v1/matches/{id}", settings={"dictionary": "class"})
    assert (match["settings"]["language"], match["word_count"]) == (None, 2)
    assert "ße" not in f"{refusal} {match}"
    match = await bob.patch(f"/v1/matches/{id}", words=["книга"], language="ru")
    assert match["settings"]["language"] == "ru"


async def test_a_language_goes_with_its_words_and_a_played_round_keeps_it(ada, bob):
    id = await open_match(ada, bob, words=["KADIN", "kitap"], language="tr")
    await play_round(id, 1, ada, "kadın", ada, bob)
    await ada.patch(f"/v1/matches/{id}", words=None)
    [round] = (await bob.get(f"/v1/matches/{id}/results"))["rounds"]
    assert round["language"] == "tr"
    match = await ada.patch(f"/v1/matches/{id}", words=["water"])
    assert match["settings"]["language"] is None


@pytest.mark.parametrize("settings", [{"language": "xx"}, {"language": "xx", "dictionary": "en"}])
async def test_a_game_refuses_an_unknown_language(ada, settings):
    assert (await ada.post("/v1/games", 400, **settings))["reason"] == "no_such_language"


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"words": ["crane"], "language": "xx"}, "The codes are: ar, cs, da, de"),
        ({"words": ["книга", "house", "water"], "language": "ru"}, "2 of the words, such as house"),
        ({"language": "fr"}, "name a dictionary"),
    ],
)
async def test_a_match_refuses_a_language_that_cannot_be_meant(ada, fields, said):
    assert said in (await ada.post("/v1/matches", 400, **fields))["detail"]


async def test_a_pasted_list_is_reported_in_its_true_spelling(ada):
    response = await ada.http.post("/v1/word-lists?language=fr", content="Cœur\ncoeur\ngröße")
    assert response.json()["words"] == ["cœur"]
    assert response.json()["skipped"]["has a letter of another alphabet"] == ["größe"]


@pytest.mark.parametrize(
    ("languages", "said"),
    [
        (["fr"], "NAME=CODE"),
        (["other=fr"], "no --dictionary is called that"),
        (["own=french"], "The codes are: ar, cs, da"),
        (["own=fr", "own=de"], "Two --language"),
    ],
)
def test_a_wrong_language_flag_names_its_fault(languages, said):
    with pytest.raises(WordListError, match=said):
        parse_specs(["own=words.txt"], languages)
