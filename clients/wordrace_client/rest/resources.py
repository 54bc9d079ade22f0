"""The REST routes that are not moves in a game."""

import datetime
import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from wordrace import protocol as p
from wordrace.refusals import Unauthorized
from wordrace.rules.league import Period
from wordrace.words import Dictionary
from wordrace_client import links
from wordrace_client.identity import Identity
from wordrace_client.local.dictionaries import Dictionaries
from wordrace_client.transport.http import Http, segment

_Played = Literal["match", "challenge"]
_FOLDERS = {"match": "/v1/matches", "challenge": "/v1/challenges"}


class Resources:
    """The half of `Client` that needs no socket."""

    def __init__(self, http: Http, cache_dir: Path | None) -> None:
        self.player: p.Player | None = None
        """Who you are. None while only watching."""
        self._http = http
        self._dictionaries = Dictionaries(http, cache_dir)
        self._addresses: p.ServerInfo | None = None
        self._sign_in_key = secrets.token_urlsafe()

    @property
    def server(self) -> str:
        return self._http.server

    @property
    def player_id(self) -> str | None:
        return self.player.id if self.player else None

    async def info(self) -> p.ServerInfo:
        self._addresses = await self._http.get("/v1/info", p.ServerInfo)
        return self._addresses

    async def invitation(self, id: str, kind: links.Page = "game") -> links.Invitation:
        """The link to a game, a challenge, a match, a league or a bot, and who can open it."""
        return links.invitation(self.server, self._addresses or await self.info(), kind, id)

    async def qr_code(self, text: str) -> str:
        """A link as an SVG picture."""
        return (await self._http.fetch("GET", "/v1/qr.svg", query={"text": text})).decode()

    async def new_player(
        self, name: str, *, bot: bool = False, access_code: str | None = None
    ) -> Identity:
        """Make a player for another `Client` to be. This one stays who it is."""
        body = p.NewPlayer(name, bot, access_code)
        made = await self._http.create("/v1/players", p.Credentials, body)
        return _identity(made)

    async def redeem(self, code: str, *, key: str | None = None) -> Identity:
        """Trade a transfer or recovery code for a token. This client stays who it is.

        A lost reply does not spend the code: this client can ask again, and so can a later one
        if both are given the same random `key`.
        """
        headers = {"Idempotency-Key": key or self._sign_in_key}
        body = p.SignIn(code)
        found = await self._http.call("POST", "/v1/sessions", p.Credentials, body, headers=headers)
        self._sign_in_key = secrets.token_urlsafe()
        return _identity(found)

    async def me(self) -> p.Player:
        self.player = await self._http.get("/v1/me", p.Player)
        return self.player

    async def rename(self, name: str) -> p.Player:
        self.player = await self._http.call("PATCH", "/v1/me", p.Player, p.NewName(name))
        return self.player

    async def transfer_code(self) -> p.Code:
        """Signs one other device in, within ten minutes. It cancels the one before."""
        return await self._http.create("/v1/me/transfer-code", p.Code)

    async def recovery_code(self) -> p.Code:
        """Signs any device in, until the next one is made."""
        return await self._http.create("/v1/me/recovery-code", p.Code)

    async def devices(self) -> p.Devices:
        """The ways back in that you would have after `sign_out`."""
        return await self._http.get("/v1/me/devices", p.Devices)

    async def sign_out(self) -> None:
        """This client's token stops working, if it has not already. The player stays."""
        with suppress(Unauthorized):
            await self._http.fetch("POST", "/v1/me/sign-out")

    async def sign_out_others(self) -> None:
        await self._http.fetch("POST", "/v1/me/sign-out-others")

    async def delete_me(self) -> None:
        await self._http.fetch("DELETE", "/v1/me", repeatable=False)

    async def stats(self, *, dictionary: str | None = None) -> p.Stats:
        """The streaks are those of this dictionary's daily, or else of the default one."""
        return await self._http.get("/v1/me/stats", p.Stats, dictionary=dictionary)

    async def days(self, *, dictionary: str | None = None) -> list[p.Day]:
        """The puzzles that you have begun in this dictionary's daily, or in the default one."""
        return await self._http.get("/v1/me/days", list[p.Day], dictionary=dictionary)

    async def history(self, limit: int = 20, cursor: str | None = None) -> p.History:
        """Finished games, newest first. A page's `next` is the `cursor` of the one after it."""
        return await self._http.get("/v1/me/games", p.History, limit=limit, cursor=cursor)

    async def reset_puzzle(
        self, day: int | datetime.date, *, dictionary: str | None = None
    ) -> p.Stats:
        """Clear a daily puzzle, by number or date, so that it can be played again as practice."""
        body = p.Reset(number=day) if isinstance(day, int) else p.Reset(date=day)
        return await self._http.call(
            "POST", "/v1/me/reset", p.Stats, body, query={"dictionary": dictionary}
        )

    async def reset_history(self, *, dictionary: str | None = None) -> p.Stats:
        """Clear everything or, with a dictionary, only the days of its daily."""
        body, query = p.Reset(all=True), {"dictionary": dictionary}
        return await self._http.call("POST", "/v1/me/reset", p.Stats, body, query=query)

    async def review(self, game: str) -> p.Review:
        return await self._http.get(f"/v1/games/{segment(game)}/review", p.Review)

    async def replay(self, game: str) -> p.Replay:
        return await self._http.get(f"/v1/games/{segment(game)}/replay", p.Replay)

    async def create_challenge(
        self, word: str | None = None, *, game: str | None = None, **settings: Any
    ) -> p.Challenge:
        """Set `word`, or the word of a finished `game`, for friends to play when they like.

        With `words` or a saved `list` it is homework. The keywords are `protocol.NewChallenge`'s.
        """
        body = p.NewChallenge(word=word, game=game, **settings)
        return await self._http.create("/v1/challenges", p.Challenge, body)

    async def challenge(self, id: str) -> p.Challenge:
        """In homework it has your `tries`, and for its maker the `pupils` and the `words`."""
        return await self._http.get(f"/v1/challenges/{segment(id)}", p.Challenge)

    async def challenges(self) -> list[p.Challenge]:
        """Those that you have made, newest first. `challenge` adds the word and the attempts."""
        return await self._http.get("/v1/me/challenges", list[p.Challenge])

    async def change_challenge(self, id: str, **fields: Any) -> p.Challenge:
        """Its maker changes its `title` or `closes_at`. A `closes_at` of None leaves it open."""
        path, body = f"/v1/challenges/{segment(id)}", p.ChallengeChanges(**fields)
        return await self._http.call("PATCH", path, p.Challenge, body)

    async def rename_pupil(self, id: str, player: str, name: str) -> p.Challenge:
        """The maker of homework sets a pupil's name in it. They cannot change it back."""
        path = f"/v1/challenges/{segment(id)}/rename"
        return await self._http.call("POST", path, p.Challenge, p.MemberName(player, name))

    async def homework(self) -> list[p.Challenge]:
        """What you have begun, newest first, each with how many words you have `done`."""
        return await self._http.get("/v1/me/homework", list[p.Challenge])

    async def create_list(
        self, title: str, words: Iterable[str | p.Entry], *, language: str | None = None
    ) -> p.SavedList:
        """Save words and clues, to give as the `list` of a match or of homework."""
        body = p.NewList(title, list(words), language)
        return await self._http.create("/v1/lists", p.SavedList, body)

    async def saved_list(self, id: str) -> p.SavedList:
        return await self._http.get(f"/v1/lists/{segment(id)}", p.SavedList)

    async def saved_lists(self) -> list[p.ListSummary]:
        """Yours, without their words, the latest changed first."""
        return await self._http.get("/v1/me/lists", list[p.ListSummary])

    async def change_list(self, id: str, **fields: Any) -> p.SavedList:
        """Takes `title`, `words` and `language`. What was made from it does not change."""
        body = p.ListChanges(**fields)
        return await self._http.call("PATCH", f"/v1/lists/{segment(id)}", p.SavedList, body)

    async def delete_list(self, id: str) -> None:
        """What was made from it goes on."""
        await self._http.fetch("DELETE", f"/v1/lists/{segment(id)}", repeatable=False)

    async def look_up(self, code: str) -> p.Destination:
        """Whether a code is that of a game, a challenge, a match or a league.

        It travels in the body, since what a person typed may be a sign-in code.
        """
        return await self._http.call("POST", "/v1/codes", p.Destination, p.LookUp(code))

    async def locate(self, link: str | links.Link) -> links.Link:
        """Where a link or a code leads now: to the latest rematch, or the latest match.

        A round leads where its match does.
        """
        link = links.Link.parse(link) if isinstance(link, str) else link
        found = await self.look_up(link.id)
        kind = "match" if found.match else links.KINDS.get(found.kind[0])
        latest = links.Link(found.match or found.current or found.id, kind, link.server)
        # One answer follows only so many rematches, and takes a round only to its own match.
        further = found.kind == "game" and latest.id != found.id
        return await self.locate(latest) if further else latest

    async def matches(self) -> list[p.MatchView]:
        """Those that you host or are in, unfinished ones first."""
        return await self._http.get("/v1/me/matches", list[p.MatchView])

    async def results(
        self, id: str, *, kind: _Played = "match", boards: bool = True
    ) -> p.MatchResults:
        """Every finished round, and the table. In a challenge or homework, a round is a word.

        Without `boards`, each round's `players` is empty, which is far quicker for a whole school.
        """
        path = f"{_FOLDERS[kind]}/{segment(id)}/results"
        return await self._http.get(path, p.MatchResults, boards=None if boards else "false")

    async def report(self, id: str, *, kind: _Played = "match") -> p.Report:
        """The words by how many people missed them, and pupils against words."""
        return await self._http.get(f"{_FOLDERS[kind]}/{segment(id)}/report", p.Report)

    async def results_file(
        self,
        id: str,
        format: Literal["csv", "md", "xlsx"] = "csv",
        *,
        kind: _Played = "match",
        language: str | None = None,
        zone: str | None = None,
    ) -> bytes:
        """Every board as CSV, the table as Markdown, or both and the report as a workbook.

        A workbook has its headings in `language`, and its date in a `zone` such as Europe/Berlin.
        """
        path = f"{_FOLDERS[kind]}/{segment(id)}/results.{format}"
        return await self._http.fetch("GET", path, query={"language": language, "zone": zone})

    async def words_to_come(self, match: str) -> list[str]:
        """Only for whoever gave a match its words."""
        return (await self._http.get(f"/v1/matches/{segment(match)}/words", p.MatchWords)).words

    async def match_entries(self, match: str) -> list[p.Entry]:
        """A match's whole list with its clues, only for whoever gave it."""
        return (await self._http.get(f"/v1/matches/{segment(match)}/words", p.MatchWords)).entries

    async def create_league(self, name: str, *, dictionary: str | None = None) -> p.LeagueView:
        """It follows the daily of this dictionary, or else the default one."""
        body = p.NewLeague(name, dictionary)
        return await self._http.create("/v1/leagues", p.LeagueView, body)

    async def league(
        self, link: str | links.Link, period: Period = "week", date: datetime.date | None = None
    ) -> p.LeagueView:
        """The table of the day, week or month that holds `date`, which is today by default."""
        day = date.isoformat() if date else None
        return await self._http.get(_league(link), p.LeagueView, period=period, date=day)

    async def leagues(
        self, period: Period = "week", date: datetime.date | None = None
    ) -> list[p.LeagueView]:
        """The table of each league that you are in. Your own row is its `me`."""
        day = date.isoformat() if date else None
        return await self._http.get("/v1/me/leagues", list[p.LeagueView], period=period, date=day)

    async def join_league(self, link: str | links.Link) -> p.LeagueView:
        return await self._http.call("POST", f"{_league(link)}/join", p.LeagueView)

    async def league_namesake(self, link: str | links.Link, name: str) -> p.Namesake:
        """Whether another member looks like this name, and how it would be shown after joining."""
        body = p.NewName(name)
        return await self._http.call("POST", f"{_league(link)}/namesake", p.Namesake, body)

    async def change_league(
        self, link: str | links.Link, *, name: str | None = None, locked: bool | None = None
    ) -> p.LeagueView:
        """The owner renames it, or says whether it is closed to newcomers."""
        body = p.LeagueChanges(name, locked)
        return await self._http.call("PATCH", _league(link), p.LeagueView, body)

    async def leave_league(self, link: str | links.Link) -> p.LeagueView:
        """A league ends when its last member leaves."""
        return await self._http.call("POST", f"{_league(link)}/leave", p.LeagueView)

    async def kick_from_league(self, link: str | links.Link, player: str) -> p.LeagueView:
        """The owner removes the member with this id, who cannot join again."""
        body = p.KickPlayer(player)
        return await self._http.call("POST", f"{_league(link)}/kick", p.LeagueView, body)

    async def leaderboard(self, *, bots: bool = False) -> p.Leaderboard:
        """The ratings of people or, with `bots`, of the ladder."""
        return await self._http.get(
            f"/v1/leaderboards/{'bots' if bots else 'people'}", p.Leaderboard
        )

    async def bots(self) -> list[p.ListedBot]:
        """Those that a host can add: the house bots, and then the residents that are online."""
        return (await self._http.get("/v1/bots", p.BotList)).bots

    async def bot(self, id: str) -> p.BotPage:
        """Any rated or serving bot, with its record against each rival and its latest games."""
        return await self._http.get(f"/v1/bots/{segment(id)}", p.BotPage)

    async def daily_leaderboard(
        self, number: int | None = None, *, dictionary: str | None = None
    ) -> p.DailyLeaderboard:
        """The results of today's puzzle, or of one of the two before it."""
        path = "/v1/leaderboards/daily"
        return await self._http.get(path, p.DailyLeaderboard, number=number, dictionary=dictionary)

    async def dictionaries(self) -> list[p.DictionaryInfo]:
        return await self._http.get("/v1/dictionaries", list[p.DictionaryInfo])

    async def dictionary(self, of: str | p.View = "en", length: int | None = None) -> Dictionary:
        """The dictionary with this name, or the very version that a game is played with.

        Each version is downloaded once, and one that ships with Wordrace never. Raises `Forbidden`
        for another player's own list.
        """
        return await self._dictionaries.get(*_version(of, length))

    async def alphabet(self, of: str | p.View = "en", length: int | None = None) -> p.Alphabet:
        """A dictionary's tiles and keyboard, without its words."""
        name, length, hash = _version(of, length)
        path = f"/v1/dictionaries/{segment(name)}/alphabet"
        return await self._http.get(path, p.Alphabet, length=length, hash=hash)


def _league(link: str | links.Link) -> str:
    return f"/v1/leagues/{segment(links.parsed(link, 'league').id)}"


def _identity(given: p.Credentials) -> Identity:
    return Identity(given.id, given.name, given.bot, given.token)


def _version(of: str | p.View, length: int | None) -> tuple[str, int | None, str | None]:
    if isinstance(of, str):
        return of, length, None
    return of.settings.dictionary, of.settings.length, of.dictionary_hash
