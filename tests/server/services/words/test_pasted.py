import pytest

from tests.support.spreadsheets import xlsx

CARDS = "English,Spanish\nhouse,perro\nwater,niño\n"


async def sent(peer, content, query=""):
    response = await peer.http.post(f"/v1/word-lists{query}", content=content)
    return response.status_code, response.json()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_a_list_reports_what_was_read_and_what_was_skipped(ada, encoding):
    status, report = await sent(
        ada, "École\r\nice cream\r\nbecause\r\nécole".encode(encoding), "?language=fr"
    )
    assert (status, report["words"]) == (200, ["école", "because"])
    assert report["skipped"] == {"has a space": ["ice cream"], "duplicate": ["école"]}


async def test_a_list_with_columns_offers_them(ada):
    status, refusal = await sent(ada, CARDS)
    assert (status, refusal["reason"]) == (400, "column_needed")
    assert refusal["params"]["columns"]["2"] == ["Spanish", "perro", "niño"]
    assert (await sent(ada, CARDS, "?column=2&language=es"))[1]["words"] == ["perro", "niño"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "unreadable_list"),
        ("<!DOCTYPE html><html><body>Not found</body></html>", "unreadable_list"),
        (bytes(range(256)), "unreadable_list"),
        (
            "\n".join(a + b + c for a in "abcdefghijk" for b in "lmnopqrstu" for c in "abcdefghij"),
            "too_many_words",
        ),
        ("word\n" * 60_000, "too_large"),
    ],
    ids=["empty", "page", "binary", "many", "large"],
)
async def test_a_list_that_cannot_be_used_is_refused_with_its_cause(ada, content, reason):
    assert (await sent(ada, content))[1]["reason"] == reason


async def test_a_client_can_word_a_fault_by_itself(ada):
    params = (await sent(ada, '["crane",\n "slate" "trace"]'))[1]["params"]
    assert (params["fault"], params["line"], params["character"]) == ("json_syntax", 2, 10)
    assert params["cause"].startswith("The JSON is not valid at line 2, character 10; write")
    params = (await sent(ada, "# to do"))[1]["params"]
    assert (params["fault"], params["skipped"]) == ("no_usable_word", {"comment": ["# to do"]})


def table(answer):
    return [(e["word"], e["clue"], e["reason"], e["gives_away"]) for e in answer["entries"]]


async def test_a_list_without_a_usable_word_can_still_be_mended(ada):
    status, report = await sent(ada, "b52\nice cream")
    assert (status, report["words"]) == (200, [])
    assert table(report) == [
        ("b52", None, "has a digit", False),
        ("ice cream", None, "has a space", False),
    ]


async def test_a_vocabulary_spreadsheet_becomes_a_list_with_clues(ada):
    rows = "Spanish\tEnglish\nel niño\tthe boy\nel hotel\tHotel\nbuenos días\tGood morning!"
    report = (await sent(ada, xlsx({"Week 3": rows}), "?column=1&language=es"))[1]
    assert table(report) == [
        ("Spanish English", None, "title, header or total", False),
        ("niño", "the boy", None, False),
        ("hotel", "Hotel", None, True),
        ("buenos días", "Good morning!", "has a space", False),
    ]


async def test_a_draft_is_checked_row_by_row(ada):
    rows = [
        ("El Niño", " the  child\n", ("niño", "the child", None, False)),
        ("hotel", "A Hôtel", ("hotel", "A Hôtel", None, True)),
        ("niño", "boy", ("niño", "boy", "duplicate", False)),
        ("grande, alto", "", ("grande, alto", None, "has a space", False)),
        ("", "cat", ("", "cat", "empty", False)),
        ("дом", None, ("дом", None, "has a letter of another alphabet", False)),
        ("sol", "x" * 200, ("sol", "x" * 200, None, False)),
        ("mar", "x" * 201, ("mar", "x" * 201, "clue longer than 200 characters", False)),
        ("luz", "a\x1bb", ("luz", "a\x1bb", "clue has a control character", False)),
    ]
    draft = {"words": [{"word": word, "clue": clue} for word, clue, _ in rows], "language": "es"}
    answer = (await ada.http.post("/v1/word-lists/check", json=draft)).json()
    assert table(answer) == [row for *_, row in rows]


@pytest.mark.parametrize("language", [None, "fr", "none"])
async def test_what_passes_the_check_can_be_saved(ada, language):
    draft = {"words": ["Café", "école", "to run", "дом", "cat"], "language": language}
    entries = (await ada.http.post("/v1/word-lists/check", json=draft)).json()["entries"]
    words = [entry["word"] for entry in entries if not entry["reason"]]
    assert len(words) == (4 if language == "none" else 3)
    saved = await ada.http.post("/v1/lists", json=draft | {"title": "Week 3", "words": words})
    assert saved.status_code == 201


async def test_each_open_choice_is_asked_for_in_turn(ada):
    book = xlsx({"Week 1": "crane", "Week 2": "Maison\nécole\ngarçon\ncœur"})
    query = "?"
    for choice, value in [("sheet", "2"), ("header", "false"), ("language", "fr")]:
        status, refusal = await sent(ada, book, query)
        assert (status, refusal["reason"]) == (400, "choice_needed")
        assert refusal["params"]["choice"] == choice
        assert value in refusal["params"]["options"]
        query += f"{choice}={value}&"
    assert (await sent(ada, book, query))[1]["words"] == ["maison", "école", "garçon", "cœur"]


async def test_pasted_text_is_not_decoded_again(ada):
    response = await ada.http.post(
        "/v1/word-lists?language=es",
        content="casa\nel perro\n12\nдом",
        headers={"Content-Type": "text/plain;charset=utf-8"},
    )
    assert response.json()["form"] == "text, one per line"
    assert response.json()["words"] == ["casa", "perro"]
    assert response.json()["skipped"]["has a letter of another alphabet"] == ["дом"]


async def test_a_match_asks_for_the_language_of_words_that_are_not_english(ada):
    words = {"words": ["école", "garçon", "cœur"]}
    refusal = (await ada.http.post("/v1/matches", json=words)).json()
    assert (refusal["reason"], [*refusal["params"]["options"]]) == ("choice_needed", ["fr", "none"])
    for code, played in [("fr", "fr"), ("none", None)]:
        made = await ada.http.post("/v1/matches", json=words | {"language": code})
        assert made.json()["settings"].get("language") == played
