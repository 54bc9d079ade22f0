"""What Give up promises, in the browser and the terminal, is what the server then does."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.clients.web.tab import in_browser, match_of, race
from wordrace_client.terminal.text import wording

pytestmark = in_browser

COUNTED, FREE = "Your statistics count it as not solved.", "Your statistics do not count it."
# It is allowed as a guess, and is nobody's answer.
MISS = "aahed"


@pytest.fixture
def give_up(phone):
    async def through_the_browser(player, game, *promises, guess=False):
        tab = await (await phone(player)).open(f"g/{game.id}")
        if guess:
            await tab.guess(MISS)
            await game.wait_for(lambda view: view.me.rows)
        said = wording.stakes(game.view)
        assert [promise for promise in promises if promise not in said] == []
        await tab.press("Give up")
        await expect(tab.page.locator("dialog p")).to_have_text(said)
        await tab.press("Give up")
        return await game.wait_for(lambda view: view.me.status == "resigned")

    return through_the_browser


@pytest.mark.parametrize(
    ("word", "guess", "played"), [(None, False, 0), (None, True, 1), ("crane", True, 0)]
)
async def test_a_solo_game(sdk, give_up, word, guess, played):
    ada = await sdk("Ada")
    game, promise = await ada.create(word=word), COUNTED if played else FREE
    assert (await give_up(ada, game, "You see the word.", promise, guess=guess)).answer
    stats = await ada.stats()
    assert (stats.played, stats.won) == (played, 0)


@pytest.mark.parametrize("guess", [False, True])
async def test_a_daily_and_its_practice(sdk, give_up, guess):
    ada = await sdk("Ada")
    game = await ada.create(mode="daily")
    promises = "try at this puzzle is spent", "breaks your streak", COUNTED if guess else FREE
    view = await give_up(ada, game, *promises, guess=guess)
    assert (await ada.create(mode="daily")).view.over
    assert (await ada.stats()).played == guess

    await ada.reset_puzzle(view.settings.number)
    await give_up(ada, await ada.create(mode="daily"), f"You see the word. {FREE}", guess=True)
    await ada.reset_puzzle(view.settings.number)
    await (await ada.create(mode="daily")).guess(view.answer)
    stats = await ada.stats()
    assert (stats.played, stats.current_streak) == (0, 0)


async def test_a_daily_from_the_archive(sdk, give_up):
    ada, scout = await sdk("Ada"), await sdk("Scout")
    word = (await (await scout.create(mode="daily")).resign()).answer
    today = await (await ada.create(mode="daily")).guess(word)
    game = await ada.create(mode="daily", number=today.settings.number - 1)
    await give_up(ada, game, "streak stays as it is", COUNTED, guess=True)
    stats = await ada.stats()
    assert (stats.played, stats.won, stats.current_streak) == (2, 1, 1)


@pytest.mark.parametrize("guess", [False, True])
async def test_a_challenge(sdk, give_up, guess):
    ada, bob = await sdk("Ada"), await sdk("Bob")
    id = (await bob.create_challenge(word="crane")).id
    promises = "only try at this challenge is spent", "The others see that you gave up"
    assert (await give_up(ada, await ada.play_challenge(id), *promises, guess=guess)).answer
    assert (await ada.play_challenge(id)).view.over
    assert [attempt.status for attempt in (await bob.challenge(id)).attempts] == ["resigned"]


async def test_a_race(sdk, give_up):
    ada = await sdk("Ada")
    game, rival = await race(ada, await sdk("Bob"), max_guesses=1)
    view = await give_up(ada, game, "lose to everybody who plays to the end", "when the race is")
    assert view.answer is None
    await rival.guess(MISS)
    view = await game.finished()
    assert (view.outcome.you, view.answer) == ("lost", "crane")


async def test_a_rated_quick_match(sdk, give_up):
    ada, bob = await sdk("Ada"), await sdk("Bob")
    game, rival = await asyncio.gather(ada.quick_match(), bob.quick_match())
    await rival.started()
    await give_up(ada, game, "a loss lowers your rating")
    while rival.my_turn:
        await rival.guess(MISS)
    rating = (await game.wait_for(lambda view: view.outcome and view.outcome.rating)).outcome.rating
    assert rating.after < rating.before


@pytest.mark.parametrize(
    ("scoring", "found", "promise", "points", "out"),
    [
        ("points", "never", "score nothing in this round, but you stay", 0, False),
        ("knockout", "before", "out of the knockout, and can only watch", 0, True),
        ("knockout", "after", "out of the knockout, unless nobody finds", 0, True),
        ("knockout", "never", "out of the knockout, unless nobody finds", 1, False),
    ],
)
async def test_a_round(sdk, give_up, scoring, found, promise, points, out):
    ada = await sdk("Ada")
    settings = {"countdown": 0, "max_guesses": 1}
    matches = await match_of(ada, await sdk("Bob"), scoring=scoring, settings=settings)
    await matches[0].next()
    await matches[1].wait_for(lambda view: view.status == "playing")
    game, rival = [await match.round() for match in matches]
    if found == "before":
        await rival.guess("crane")
        await game.wait_for(lambda view: view.rivals[0].status == "solved")
    await give_up(ada, game, promise)
    if found != "before":
        await rival.guess("crane" if found == "after" else MISS)
    me = (await matches[0].wait_for(lambda view: view.status != "playing")).me
    assert (me.points, me.out, me.left) == (points, out, False)


async def test_a_word_of_homework(sdk, give_up):
    lee, ada = await sdk("Ms Lee"), await sdk("Ada")
    made = await lee.create_challenge(words=["crane", "slate"])
    game = await ada.play_challenge(made.id)
    assert (await give_up(ada, game, "counts as missed", "one try at each word")).answer == "crane"
    (pupil,) = (await lee.challenge(made.id)).pupils
    assert (pupil.done, pupil.solved) == (1, 0)
    assert (await ada.play_challenge(made.id)).view.round == 2
