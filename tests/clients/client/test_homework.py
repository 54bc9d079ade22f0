import pytest

from tests.support.waiting import eventually
from wordrace.protocol import Entry
from wordrace_client import BadRequest, Client, NotFound

WORDS = [Entry("crane", "a bird"), Entry("planet", "Mars"), Entry("slate")]


async def test_a_list_is_kept_changed_and_deleted_while_its_match_goes_on(player):
    lee, bob = await player("Ms Lee"), await player("Bob")
    saved = await lee.create_list("Week 3", WORDS)
    match = await lee.create_match(list=saved.id, clues="after")
    await lee.change_list(saved.id, title="Week 4", words=["garden"])
    assert [(one.title, one.word_count) for one in await lee.saved_lists()] == [("Week 4", 1)]
    assert (await lee.saved_list(saved.id)).words == [Entry("garden")]
    with pytest.raises(NotFound):
        await bob.saved_list(saved.id)
    await lee.delete_list(saved.id)
    assert await lee.saved_lists() == []
    assert await lee.match_entries(match.id) == WORDS
    assert (await bob.join_match(match.id, name="Bob K.")).view.me.name == "Bob K."
    assert (await bob.me()).name == "Bob"


async def test_homework_is_carried_on_changed_and_finished(player):
    lee, bob = await player("Ms Lee"), await player("Bob")
    id = (await lee.create_challenge(words=WORDS, title="Week 3")).id
    await (await bob.play_challenge(id, name="Bob K.")).guess("crane")
    assert [(one.id, one.done, one.name) for one in await bob.homework()] == [(id, 1, "Bob K.")]
    with pytest.raises(BadRequest, match="in the past"):
        await lee.change_challenge(id, closes_at=1)
    assert (await lee.change_challenge(id, title="Week 4")).title == "Week 4"
    assert (await lee.rename_pupil(id, bob.player_id, "Robert")).pupils[0].name == "Robert"
    clues = [(await game.resign()).clue async for game in bob.play_through(id)]
    assert clues == ["Mars", None]
    assert [game async for game in bob.play_through(id)] == []
    with pytest.raises(NotFound):
        await anext(bob.play_through("ZZZZZZZ2"))


@pytest.mark.slow
async def test_homework_whose_games_have_expired_is_not_called_a_wrong_code(start_server):
    url = start_server(game_days=0.00001).url
    async with Client(url, name="Ms Lee") as lee, Client(url, name="Bob") as bob:
        id = (await lee.create_challenge(words=WORDS)).id
        async for game in bob.play_through(id):
            await game.resign()

        async def refused(link):
            try:
                await bob.join(link)
            except NotFound as refusal:
                return refusal.reason

        await eventually(lambda: refused(f"{url}/c/{id}"))
        assert [await refused(link) for link in (id, f"{url}/c/{id}")] == ["no_word_left"] * 2
        assert await refused("ZZZZZZZ2") == "no_such_game"
