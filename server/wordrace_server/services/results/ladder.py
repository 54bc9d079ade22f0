"""What is kept of a bot's games on the ladder: its record against each rival, and the latest games.

A game is kept only while one of its bots lists it, so the ladder can run for ever.
"""

from functools import partial

from msgspec.structs import replace

from wordrace.rules.game import Game
from wordrace.rules.outcome import Result
from wordrace.rules.ranking import standings
from wordrace_server.store.changes import Change
from wordrace_server.store.commits import Store
from wordrace_server.store.records import CAREER, PLAYER, Career, Meeting, Score

KEPT_GAMES = 100
KEPT_RIVALS = 200


async def note(change: Change, game: Game, bots: list[str]) -> list[str]:
    """Add a finished game to the careers of `bots`. Gives the games that nobody lists any more.

    To add an unrated game twice changes nothing. A rated one is the caller's to add once.
    """
    dropped: list[Meeting] = []
    for bot, old in zip(bots, await change.read_each((CAREER, id) for id in bots), strict=True):
        career, meeting = old or Career(), _meeting(game, bot)
        recent = sorted({*career.recent, meeting}, reverse=True)
        against = _counted(career.against, meeting) if game.rated else career.against
        change.put(CAREER, bot, Career(against, tuple(recent[:KEPT_GAMES])))
        dropped += recent[KEPT_GAMES:]
    listed = {
        meeting.game
        for career in await change.read_each((CAREER, meeting.rival) for meeting in dropped)
        if career
        for meeting in career.recent
    }
    return sorted({meeting.game for meeting in dropped} - listed)


async def note_unrated(store: Store, game: Game) -> list[str]:
    """As `note`, for a game that no commit rates. One that was void is in nobody's list."""
    if game.status != "finished":
        return [game.id]
    bots = await store.existing(PLAYER, game.roster.ids)
    bots += [seat.id for seat in game.seats if seat.house]
    return await store.update(partial(note, game=game, bots=bots))


def _meeting(game: Game, bot: str) -> Meeting:
    (rival,) = (seat.id for seat in game.seats if seat.id != bot)
    winner = standings(game).winner
    result: Result = "won" if winner == bot else "lost" if winner else "drawn"
    return Meeting(game.active_at, game.id, rival, result)


def _counted(against: dict[str, Score], meeting: Meeting) -> dict[str, Score]:
    score = against.get(meeting.rival, Score())
    score = replace(score, **{meeting.result: getattr(score, meeting.result) + 1})
    others = [(id, each) for id, each in against.items() if id != meeting.rival]
    return dict([(meeting.rival, score), *others][:KEPT_RIVALS])
