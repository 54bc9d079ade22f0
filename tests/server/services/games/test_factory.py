import pytest


async def test_a_chosen_word_sets_the_length(ada):
    made = [
        await ada.post("/v1/games", 201, word=" Garden "),
        await ada.do("create", settings={"mode": "race", "word": "garden"}),
        await ada.post("/v1/challenges", 201, word="garden"),
    ]
    assert [each["settings"]["length"] for each in made] == [6, 6, 6]
    assert (await ada.do("guess", made[0]["id"], word="garden"))["winner"] == ada.id


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"word": "garden", "length": 5}, "too_long"),
        ({"word": "garden", "dictionary": "one"}, "no_words_that_long"),
        ({"word": "a" * 40}, "too_long"),
        ({"word": "a"}, "too_short"),
        ({"word": ""}, "too_short"),
        ({"word": "zzzzzz"}, "not_in_word_list"),
    ],
)
async def test_a_word_that_cannot_be_played_is_refused(ada, settings, reason):
    assert (await ada.post("/v1/games", 422, **settings))["reason"] == reason
