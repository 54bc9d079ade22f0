import pytest

from tests.support.wire import open_match, play_round


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"words": []}, "no_words"),
        ({"words": ["crane"] * 1001}, "list_too_long"),
        ({"words": ["crane", "ice cream"]}, "unplayable_word"),
        ({"words": ["a"]}, "unplayable_word"),
        (
            {"words": [chr(0x4E00 + n) * 2 for n in range(200)], "language": "none"},
            "too_many_letters",
        ),
        ({"rounds": 1001}, "out_of_range"),
        ({"rounds": 0}, "out_of_range"),
        ({"advance": 601}, "out_of_range"),
        ({"scoring": "golf"}, "not_a_choice"),
        ({"title": "x" * 61}, "text_too_long"),
        ({"title": "\x1b[2J"}, "title_controls"),
        ({"locked": True}, "unknown_field"),
        ({"settings": {"word": "crane"}}, "not_for_a_match"),
        ({"settings": {"mode": "solo"}}, "not_for_a_match"),
        ({"settings": {"number": 3}}, "foreign_setting"),
        ({"settings": {"dictionary": "klingon"}}, "no_such_dictionary"),
    ],
)
async def test_bad_input_names_its_cause_and_makes_nothing(ada, body, reason):
    assert (await ada.post("/v1/matches", 400, **body))["reason"] == reason
    assert await ada.get("/v1/me/matches") == []


async def test_a_thousand_long_words_fit_and_a_larger_body_is_refused(ada):
    letters = "абвгдежзик"
    words = [a + b + c + "я" * 12 for a in letters for b in letters for c in letters]
    assert (await ada.post("/v1/matches", 201, words=words, language="none"))["rounds"] == 1000
    refusal = await ada.post("/v1/matches", 413, words=["x" * 1_600_000])
    assert refusal["params"] == {"most": 1536 * 1024}


async def test_a_change_keeps_what_it_does_not_name(ada, bob):
    id = await open_match(ada, bob, title="Ours", rounds=3, settings={"length": 6, "clock": 60})
    match = await ada.patch(f"/v1/matches/{id}", settings={"difficulty": "hard"}, rounds=None)
    kept = [match["settings"][name] for name in ("length", "clock", "difficulty")]
    assert (match["title"], match["rounds"], kept) == ("Ours", None, [6, 60, "hard"])
    match = await ada.patch(f"/v1/matches/{id}", settings={"dictionary": "one"})
    assert match["settings"]["length"] == 5


async def test_the_words_to_come_change_only_between_rounds(ada, bob):
    id = await open_match(ada, bob, words=["crane", "slate"])
    path = f"/v1/matches/{id}"
    await play_round(id, 1, ada, "crane", ada)
    assert (await ada.patch(path, 409, words=["house", "plant"]))["reason"] == "round_in_play"
    await ada.do("end_round", match=id, round=1)
    assert (await ada.patch(path, words=["house", "plant"]))["rounds"] == 3
    assert (await play_round(id, 2, ada, "house", ada, bob))["status"] == "between"
    drawn = await ada.patch(path, words=None, settings={"dictionary": "one"})
    assert drawn["word_count"] is None
    assert (await play_round(id, 3, ada, "crane", ada, bob))["status"] == "finished"


async def test_a_corrected_list_does_not_bring_back_a_word_that_was_played(ada, bob):
    id = await open_match(ada, bob, words=["crane", "slate", "house"])
    await play_round(id, 1, ada, "crane", ada, bob)
    path = f"/v1/matches/{id}"
    assert (await ada.patch(path, words=["Crane", "slate", "mouse"]))["rounds"] == 3
    assert (await ada.patch(path, words=["slate"] * 1000))["rounds"] == 1000
