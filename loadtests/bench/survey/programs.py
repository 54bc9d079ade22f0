"""What is done over REST, on a socket and through the SDK."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from websockets.asyncio.client import connect

from loadtests.bench.survey.stage import Errand, Stage
from loadtests.processes import Failure
from wordrace.words import shipped
from wordrace_client import Client, ClientError, Refusal

_READINGS = {
    "own statistics": "me/stats",
    "own games": "me/games?limit=100",
    "own matches": "me/matches",
    "own challenges": "me/challenges",
    "own leagues": "me/leagues",
    "saved lists": "me/lists",
    "a saved list": "lists/{list}",
    "a league's month": "leagues/{league}?period=month",
    "the leaderboard": "leaderboards/people",
    "the bots' ladder": "leaderboards/bots",
    "the bots to add": "bots",
    "a bot's page": "bots/{bot}",
    "the dictionaries": "dictionaries",
    "a dictionary's words": "dictionaries/de",
    "a replay": "games/{game}/replay",
    "the first review": "games/{game}/review",
    "the review of a match's round": "games/{round}/review",
    "a match": "matches/{match}",
    "a match's results": "matches/{match}/results",
    "a match's first report": "matches/{match}/report",
    "a match's workbook": "matches/{match}/results.xlsx",
    "homework, for its teacher": "challenges/{homework}",
    "homework's results as JSON": "challenges/{homework}/results",
    "homework's results as CSV": "challenges/{homework}/results.csv",
    "homework's results as Markdown": "challenges/{homework}/results.md",
    "homework's report": "challenges/{homework}/report",
    "homework's workbook": "challenges/{homework}/results.xlsx",
}


async def _rest(stage: Stage, what: str, method: str, path: str, body: object = None) -> Any:
    path, token = stage.school.filled(path), stage.school.ids["token"]
    async with stage.timing(f"REST: {what}"):
        return await stage.rig.request(method, path, token, body)


def _reading(what: str, path: str) -> Errand:
    return lambda stage: _rest(stage, what, "GET", path)


async def _rest_games(stage: Stage) -> None:
    game = (await _rest(stage, "begin the daily", "POST", "games", {"mode": "daily"})).json()["id"]
    await _rest(stage, "a guess", "POST", f"games/{game}/guesses", {"word": "crane"})
    await _rest(stage, "the first game in German", "POST", "games", {"dictionary": "de"})
    await _rest(stage, "the first game of 8 letters", "POST", "games", {"length": 8})
    await _rest(stage, "change one's name", "PATCH", "me", {"name": stage.school.name()})


async def _rest_lists(stage: Stage) -> None:
    school = stage.school
    words = {"words": school.entries(school.count("list words"))}
    await _rest(stage, "change a saved list", "PATCH", "lists/{list}", words)
    await _rest(stage, "a match from a saved list", "POST", "matches", {"list": school.ids["list"]})
    words = {"words": school.entries(school.count("homework words"))}
    await _rest(stage, "set homework", "POST", "challenges", words)


async def on_a_socket(stage: Stage) -> None:
    async def call(what: str, type: str, **fields: object) -> Any:
        async with stage.timing(f"socket: {what}"):
            await socket.send(json.dumps({"type": type, "ref": 1, **fields}))
            while (reply := json.loads(await socket.recv())).get("ref") != 1:
                pass
        if reply["type"] == "error":
            raise Failure(f"{type} was refused: {reply}")
        return reply

    address = f"ws{stage.url.removeprefix('http')}/v1/ws"
    async with connect(address, proxy=None, max_size=None) as socket:
        await call("sign in", "hello", token=stage.school.ids["token"])
        game = (await call("begin a game", "create", settings={}))["game"]["id"]
        await call("a guess", "guess", game=game, word="crane")
        await call("watch a match", "watch", match=(match := stage.school.filled("{match}")))
        await call("play a match again", "again", match=match)


@asynccontextmanager
async def _sdk(stage: Stage, **who: Any) -> AsyncIterator[Client]:
    try:
        async with Client(stage.url, patience=0, timeout=60, **who) as client:
            yield client
    except (Refusal, ClientError) as error:
        raise Failure(f"The SDK failed: {error}") from None


async def _sdk_teacher(stage: Stage) -> None:
    homework = stage.school.filled("{homework}")
    async with _sdk(stage, token=stage.school.ids["token"]) as teacher:
        await stage.time("SDK: homework's results", teacher.results(homework, kind="challenge"))
        await stage.time("SDK: homework's report", teacher.report(homework, kind="challenge"))
        match = await teacher.create_match(teams=2)
        await stage.time("SDK: pick a team", match.pick_team(2))


async def _sdk_pupil(stage: Stage) -> None:
    async with _sdk(stage, name="Pupil") as pupil:
        await stage.time("SDK: a dictionary", pupil.dictionary("fr"))
        await stage.time(
            "SDK: begin homework", pupil.play_challenge(stage.school.filled("{homework}"))
        )
        await stage.time("SDK: delete oneself", pupil.delete_me())


async def _sdk_house_bot(stage: Stage) -> None:
    async with _sdk(stage, name="Host") as host:
        for length in (5, 8):
            race = await host.create(mode="race", countdown=0, length=length)
            async with stage.timing(f"SDK: a house bot's first two moves, at {length} letters"):
                await race.add_bot("expert")
                await race.start()
                await race.wait_for(lambda view: any(len(p.rows) > 1 for p in view.players))
            for word in stage.school.chance.sample(shipped("en", length).answers, 6):
                if race.my_turn:
                    await race.guess(word)
            await race.finished()
            await stage.time(f"SDK: review a race of {length} letters", host.review(race.id))


async def _sdk_resident(stage: Stage) -> None:
    async with _sdk(stage, name="Host") as host, _sdk(stage, name="Resident", bot=True) as bot:
        await stage.time("SDK: a bot begins to serve", bot.serve())
        race = await host.create(mode="race")
        await stage.time("SDK: add a resident bot", race.add_bot(bot.player_id or ""))


ERRANDS = [
    *(_reading(what, path) for what, path in _READINGS.items()),
    _rest_games,
    _rest_lists,
    _sdk_teacher,
    _sdk_pupil,
    _sdk_house_bot,
    _sdk_resident,
]
