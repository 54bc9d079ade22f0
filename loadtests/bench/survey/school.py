"""The data of a school, as a backup. A sample is played, and its copies make up the bulk."""

import random
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from loadtests.bench import embedded
from loadtests.bench.rig import Rig, for_each
from loadtests.bench.versions import OURS, Version
from loadtests.processes import Failure
from wordrace.words import shipped
from wordrace_server.store import backup
from wordrace_server.store.records import (
    ATTEMPT,
    PLAYER,
    PUPILS,
    RATING,
    StoredAttempt,
    StoredPupil,
    StoredTry,
)

#: The usual size of each thing. Ten times as much is the most that most of them may be.
_USUAL = {
    "pupils": 200,
    "homework words": 10,
    "match players": 10,
    "league members": 20,
    "lists": 20,
    "list words": 100,
    "own games": 30,
    "bots": 10,
    "duels": 4000,
}
_MATCH_ROUNDS = 5
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


@dataclass
class School:
    size: float
    file: Path
    #: A new seed for each run, so that nothing can be tuned to these words and names.
    chance: random.Random = field(default_factory=random.Random)
    #: The ids of what was made, and the teacher's `token` and `recovery` code.
    ids: dict[str, str] = field(default_factory=dict)

    def count(self, of: str) -> int:
        return max(2, round(_USUAL[of] * self.size))

    def words(self, count: int) -> list[str]:
        """Of 4 to 8 letters."""
        pool = [word for length in range(4, 9) for word in shipped("en", length).answers]
        return self.chance.sample(pool, count)

    def entries(self, count: int) -> list[dict[str, str]]:
        return [{"word": w, "clue": f"Like {w[::-1]}, but not so"} for w in self.words(count)]

    def name(self) -> str:
        parts = (self.chance.choices(pool, k=4) for pool in ("bdlmnrvzñł", "aeiouéö"))
        letters = "".join(map("".join, zip(*parts, strict=True)))
        return f"{letters[:4]} {letters[4:]}".title()

    def filled(self, template: str) -> str:
        try:
            return template.format_map(self.ids)
        except KeyError as missing:
            raise Failure(f"This version has no {missing}") from None


async def make(version: Version, size: float, folder: Path) -> School:
    school = School(size, folder / f"{version.name}-{size:g}.jsonl")
    with ExitStack() as stack:
        bulk, own = (Rig(program=version.program).start(stack, "no", nodes=1) for _ in range(2))
        await embedded.play_sample(bulk)
        homework = await _play(own, school, lenient=version.name != OURS)
        files = [rig.folder / "backup.jsonl" for rig in (bulk, own)]
        for rig, file in zip((bulk, own), files, strict=True):
            await version.run("backup", file, "--redis-url", rig.redis_url)
        played = list(backup.read(files[1]))
        taken = {(record.kind, record.id) for record in played}
        copies = embedded.copies(list(backup.read(files[0])), school.count("duels"))
        with school.file.open("wb") as output, files[1].open("rb") as original:
            # Its header, so that the version which wrote it can read this too.
            output.write(original.readline())
            records = [*played, *_made_up(school, played, homework)]
            records += (record for record in copies if (record.kind, record.id) not in taken)
            output.writelines(map(backup.line, records))
            output.write(b'{"records":%d}\n' % len(records))
    return school


async def _play(rig: Rig, school: School, lenient: bool) -> list[str]:
    """Gives the words of the homework. With `lenient`, what the server refuses is left out."""
    ids, count = school.ids, school.count

    async def post(path: str, token: str = "", /, **body: object) -> Any:
        return (await rig.request("POST", path, token or ids.get("token"), body)).json()

    async def solo(_: int) -> None:
        game = ids["game"] = (await post("games", max_guesses=4))["id"]
        for word in school.chance.sample(shipped().answers, 4):
            if (await post(f"games/{game}/guesses", word=word))["status"] == "finished":
                break

    async def solve(word: str, misses: int, token: str) -> None:
        others = [other for other in shipped().answers if other != word]
        for guess in (*school.chance.sample(others, misses), word):
            await post(f"games/{ids['round']}/guesses", token, word=guess)

    async def match() -> None:
        words = school.chance.sample(shipped().answers, _MATCH_ROUNDS)
        rules = {"countdown": 0, "host_plays": False}
        teams = {"teams": 2} if "homework" in ids else {}
        id = (await post("matches", words=words, settings=rules, **teams))["id"]
        players = people[: count("match players")]
        await for_each(players, lambda token: post(f"matches/{id}/join", token))
        for number, word in enumerate(words, 1):
            ids["round"] = (await post(f"matches/{id}/next", round=number))["game"]
            await for_each(players, partial(solve, word, 2 * (number == len(words))), 4)
            await rig.settle()
        ids["match"] = id

    async def league() -> None:
        id = (await post("leagues", name="Staff room"))["id"]
        await for_each(people[1:], lambda token: post(f"leagues/{id}/join", token), 1)
        ids["league"] = id

    async def lists() -> None:
        for number in range(count("lists") - 1):
            words = school.entries(count("list words") if number == 0 else 10)
            ids.setdefault("list", (await post("lists", title=f"Week {number}", words=words))["id"])

    async def homework() -> None:
        ids["homework"] = (await post("challenges", words=entries, title="Week 1"))["id"]

    async def new_player(_: int, bot: bool = False) -> Any:
        return await post("players", name=school.name(), bot=bot)

    people = [one["token"] for one in await for_each(range(count("league members")), new_player)]
    bots = await for_each(range(count("bots")), lambda number: new_player(number, True))
    ids |= {"bot": bots[0]["id"], "token": (await new_player(0))["token"]}
    ids["recovery"] = (await post("me/recovery-code"))["code"]
    entries = school.entries(count("homework words"))
    await for_each(range(count("own games")), solo, 4)
    ids["open"] = (await post("games"))["id"]
    for part in (homework, match, league, lists):
        with suppress(*[Failure] * lenient):
            await part()
    await rig.settle()
    return [entry["word"] for entry in entries]


def _made_up(
    school: School, played: list[backup.Record], words: list[str]
) -> Iterator[backup.Record]:
    """The bots' ratings and the pupils' homework, which would take hours to play."""
    chance, players = school.chance, [record for record in played if record.kind == PLAYER.name]
    until = min(record.expires_at or 0 for record in players)

    def record(kind: str, id: str, value: object) -> backup.Record:
        return backup.Record(kind, id, msgspec.Raw(msgspec.json.encode(value)), until)

    def misspelt(word: str) -> str:
        letters = list(word)
        for _ in range(chance.choice((1, 1, 2, 9))):
            letters[chance.randrange(len(word))] = chance.choice(_LETTERS)
        return "".join(letters)

    def one_try(index: int) -> StoredTry:
        status = chance.choices(("solved", "failed", "resigned"), (16, 3, 1))[0]
        guesses = 6 if status == "failed" else chance.randint(1, 4)
        wrong = tuple(misspelt(words[index]) for _ in range(guesses - (status == "solved")))
        return StoredTry(index, "K7QM2XWP", status, guesses, chance.randrange(200_000), wrong)

    for player in players:
        if msgspec.json.decode(player.value).get("bot"):
            rating = {"mu": chance.gauss(1500, 200), "sigma": 60, "games": 40}
            yield record(RATING.name, player.id, rating)
    if homework := school.ids.get("homework"):
        pupils = {}
        for number in range(school.count("pupils")):
            tries = tuple(map(one_try, range(len(words))))
            solved = sum(one.status == "solved" for one in tries)
            pupil = StoredPupil(school.name(), False, number, None, len(tries), solved)
            pupils[id := f"P{number:011}"] = pupil
            attempt = StoredAttempt(tries[-1].game, until, len(tries) - 1, tries, pupil)
            yield record(ATTEMPT.name, f"{homework}-{id}", attempt)
        yield record(PUPILS.name, homework, pupils)
