import pytest

from wordrace.protocol import Leaderboard, Ranked, Reset, Unranked
from wordrace.rules import Row, Seat
from wordrace_server.services.migrations import migrate
from wordrace_server.services.results.ratings import relist
from wordrace_server.services.series import DayId
from wordrace_server.settings import ServerSettings
from wordrace_server.store.records import DAYS, LADDER, RATING, StoredDay, StoredRating


async def post(node, number, caller, guesses, ms):
    status, rows = "solved" if guesses else "failed", (Row("crane", "BBBBB", ms),) * (guesses or 6)
    await node.store.write(lambda change: DAYS.set(change, caller.id, number, StoredDay()))
    seat = Seat(caller.id, "", status=status, rows=rows)
    await node.leaderboards.post_daily(DayId(None, number), seat)


async def test_a_day_is_asked_for_by_number_and_never_answered_with_another(ada, stranger):
    path = "/v1/leaderboards/daily"
    today = (board := await stranger.get(path))["number"]
    assert (board["previous"], board["next"], board["you"]) == (today - 1, None, None)
    oldest = await ada.get(f"{path}?number={today - 2}")
    assert (oldest["number"], oldest["previous"], oldest["next"]) == (today - 2, None, today - 1)
    for number, status, reason in [
        (today - 3, 404, "results_not_kept"),
        (0, 404, "results_not_kept"),
        (today + 2, 400, "future_puzzle"),
        (-1, 400, "before_first_puzzle"),
        ("yesterday", 400, "not_a_number"),
    ]:
        assert (await ada.get(f"{path}?number={number}", status))["reason"] == reason


@pytest.mark.parametrize("board", ["people", "bots", "daily"])
async def test_a_token_that_is_no_longer_known_still_reads(stranger, board):
    stranger.http.headers["Authorization"] = "Bearer gone"
    assert (await stranger.get(f"/v1/leaderboards/{board}"))["you"] is None


async def test_your_own_row_comes_from_below_the_top_100(services, players):
    node = await services()
    *ranked, newcomer = await players(node, 106)
    boards, today = node.leaderboards, node.puzzles.today().number
    for index, caller in enumerate(ranked):

        def rate(change, id=caller.id, mu=2000.5 - index):
            change.put(RATING, id, StoredRating(mu, 100, games=10))
            LADDER.add(change, "people", id, mu)

        await node.store.write(rate)
        await post(node, today, caller, 3 if index < 103 else None, ms=index)

    for index, place_today in ((0, 1), (99, 100), (102, 103), (103, 104), (104, 104)):
        me = ranked[index].player
        ladder, daily = (
            await boards.ladder(me, False),
            await boards.daily(me, DayId(None, today), today),
        )
        assert (len(ladder.entries), len(daily.people)) == (100, 100)
        assert (ladder.you.id, ladder.you.rank, ladder.you.provisional) == (me.id, index + 1, False)
        assert (daily.you.name, daily.you.rank, daily.you.ms) == (me.name, place_today, index)
    assert (await boards.ladder(me, bots=True)).you is None
    assert (await boards.ladder(newcomer.player, False)).you is None
    assert (await boards.daily(newcomer.player, DayId(None, today), today)).you is None


async def test_a_reset_withdraws_from_an_earlier_days_board_too(services, players):
    node = await services()
    (ada,) = await players(node, 1)
    days = [node.puzzles.today().number - back for back in range(3)]

    async def listed():
        boards = [await node.leaderboards.daily(None, DayId(None, day), days[0]) for day in days]
        return [len(board.people) for board in boards]

    for day in days:
        await post(node, day, ada, 2, 1000)
    await node.history.reset(ada.id, Reset(number=days[1]))
    assert await listed() == [1, 0, 1]
    await node.history.reset(ada.id, Reset(all=True))
    assert await listed() == [0, 0, 0]


async def test_a_provisional_rating_has_no_rank_even_if_it_was_stored_with_one(services, players):
    node = await services()
    lucky, steady = await players(node, 2)
    for caller, rating in (lucky, StoredRating(1800, 200, 9)), (steady, StoredRating(1550, 90, 10)):

        def store_as_before(change, id=caller.id, rating=rating):
            change.put(RATING, id, rating)
            LADDER.add(change, "people", id, rating.mu)

        await node.store.write(store_as_before)
    await migrate(node.store, ServerSettings())
    assert await node.leaderboards.ladder(lucky.player, bots=False) == Leaderboard(
        [Ranked(1, steady.id, "P1", 1550, 10, False, 90)],
        None,
        [Unranked(lucky.id, "P0", 1800, 9, 200)],
    )
    await node.store.write(lambda c: relist(c, lucky.id, False, StoredRating(1800, 190, 10)))
    assert await LADDER.size(node.store, "people-provisional") == 0
    assert [*await LADDER.scores(node.store, "people")] == [steady.id, lucky.id]
