"""The first page, with its field for a link and its choice of a dictionary."""

from functools import partial

from rich.console import Group, RenderableType
from rich.text import Text

from wordrace.protocol import Day, DictionaryInfo, Today
from wordrace.rules import Options
from wordrace.rules.names import MAX_NAME
from wordrace.text import printable
from wordrace_client import Link
from wordrace_client.links import reach
from wordrace_client.terminal.menu.challenges import Challenges
from wordrace_client.terminal.menu.games import Archive, Racing, Unfinished, day_note, play_daily
from wordrace_client.terminal.menu.home import Door, Home
from wordrace_client.terminal.menu.homework import Homework, take_part
from wordrace_client.terminal.menu.leagues import Leagues, join_league
from wordrace_client.terminal.menu.page import Entry, Face, Page, Question, Report
from wordrace_client.terminal.session import Session, lookup, opening
from wordrace_client.terminal.session.lookup import locate, read_invitation
from wordrace_client.terminal.text import reports

_NAME = Question("Your name", "It is what others see in races and leagues.", most=MAX_NAME)
_GAMES_LISTED = 20
_FIELD = Question("Join", "Type or paste a code, or the link of a game, match, league or daily.")
_ABOUT = "Your games use this dictionary. Each has its own daily, streak and leagues."


async def open_home(door: Door, face: Face, high_contrast: bool) -> None:
    home = Home(door, face, high_contrast)
    await home.browse(Front(home))


async def _quick_match(session: Session, dictionary: str | None) -> None:
    await opening.quick_match(session, bots=False, new=False, dictionary=dictionary)


async def _solo(session: Session, dictionary: str | None) -> None:
    await opening.play(session, Options(mode="solo", dictionary=dictionary), new=False)


class Front(Page):
    title = "Home"
    is_front = True

    def __init__(self, home: Home) -> None:
        self.on_paste = self._join = partial(join, home)
        self._home = home
        self._unfinished = Unfinished(home)
        self._homework = Homework(home)
        self._greeting = ""
        self._today: Today | None = None
        self._day: Day | None = None
        self._streak = 0
        self._dictionary: str | None = None

    async def load(self) -> None:
        async with self._home.reading() as client:
            today, player = (await client.info()).today, client.player
            self._dictionary = name = await self._home.dictionary(client)
            days = await client.days(dictionary=name) if player else []
            self._streak = (await client.stats(dictionary=name)).current_streak if player else 0
            await self._unfinished.look(client)
            await self._homework.look(client)
        self._today, self._day = today, next((d for d in days if d.number == today.number), None)
        who = f"You are {player.name}." if player else "Welcome! There is no sign-up."
        where = "on this computer" if reach(client.server) == "computer" else client.server
        self._greeting = printable(f"{who} The server is {where}.")

    def body(self) -> RenderableType:
        return Text(self._greeting)

    def entries(self) -> list[Entry]:
        home, unfinished = self._home, self._unfinished
        daily = f"Daily {self._today.number}" if self._today else "Daily"
        words = printable(self._dictionary or "choose a language")
        resume = [Entry("r", "Resume", unfinished.resume, unfinished.summary())]
        hard = [Entry("h", "Hard daily", partial(play_daily, home, hard=True), "use every hint")]
        homework = Entry(
            "o", "Homework", partial(home.browse, self._homework), self._homework.summary()
        )
        return [
            *(resume if unfinished.entries() else []),
            *([homework] if self._homework.entries() else []),
            Entry("d", daily, partial(play_daily, home), self._daily_note()),
            *([] if self._day else hard),
            Entry("f", "Race friends", lambda: home.browse(Racing(home)), "send them one link"),
            Entry("j", "Join", self._join, "by link or code"),
            Entry("m", "Quick match", partial(home.play_new, _quick_match), "race whoever waits"),
            Entry("s", "Solo", partial(home.play_new, _solo), "no clock or rivals"),
            Entry(
                "l", "Leagues", lambda: home.browse(Leagues(home, self._join)), "compare dailies"
            ),
            Entry("c", "Challenges", lambda: home.browse(Challenges(home)), "words that you set"),
            Entry("a", "Archive", lambda: home.browse(Archive(home)), "earlier dailies"),
            Entry("t", "Statistics", lambda: home.browse(Report("Statistics", self._statistics))),
            Entry("w", "Words", lambda: home.browse(Words(home)), words),
            Entry("n", "Change your name", self._rename),
        ]

    def _daily_note(self) -> str:
        note = day_note(self._day) if self._day else "one word for all"
        parts = [self._dictionary, note, self._streak and f"streak {self._streak}"]
        return printable(", ".join(part for part in parts if part))

    async def _statistics(self) -> RenderableType:
        async with self._home.reading() as client:
            if not client.player:
                return Text(reports.NEVER_PLAYED)
            name = await self._home.dictionary(client)
            info, stats = await client.info(), await client.stats(dictionary=name)
            games = (await client.history(_GAMES_LISTED)).games
        figures = reports.stats_report(stats, info.today, info.now, name)
        return Group(figures, "", reports.history_report(games))

    async def _rename(self) -> None:
        async def rename(name: str) -> None:
            async with self._home.acting(name=name) as client:
                self._home.face.tell(f"You are now {(await client.rename(name)).name}.")

        await self._home.ask(_NAME, rename)


async def join(home: Home, pasted: str = "") -> None:
    async def find(typed: str) -> tuple[Link, Link]:
        given = read_invitation(typed)
        async with home.reading(given) as client:
            return given, await locate(client, given)

    if not (found := await home.ask(_FIELD._replace(typed=pasted), find)):
        return
    given, link = found
    if link.kind == "league":
        await join_league(home, link)
    elif link.kind != "challenge" or await _goes_ahead(home, link):
        await take_part(home, given)


async def _goes_ahead(home: Home, challenge: Link) -> bool:
    async with home.acting(challenge) as client:
        question = await lookup.before_joining(client, challenge)
    return not question or await home.confirm("Challenge", question, "Not yet", "Play it")


class Words(Page):
    title = "Words"

    def __init__(self, home: Home) -> None:
        self._home = home
        self._offered: list[DictionaryInfo] = []
        self._chosen: str | None = None

    async def load(self) -> None:
        async with self._home.reading() as client:
            self._offered = await client.dictionaries()
            self._chosen = self._home.profile(client).dictionary()

    def body(self) -> RenderableType:
        return Text(_ABOUT)

    def entries(self) -> list[Entry]:
        if not self._offered:
            return []
        named = [
            self._entry(str(number), printable(one.name), one.name)
            for number, one in enumerate(self._offered, 1)
        ]
        return [*named, self._entry("u", "The server's usual", None)]

    def _entry(self, key: str, label: str, name: str | None) -> Entry:
        note = "your choice" * (name == self._chosen)
        return Entry(key, label, partial(self._choose, name), note)

    async def _choose(self, name: str | None) -> None:
        async with self._home.reading() as client:
            await self._home.profile(client).save_dictionary(name)
        self.closed = True
