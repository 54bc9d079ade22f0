"""Rich renderables of leagues, for the commands and the terminal's screens alike."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from wordrace.english import ordinal
from wordrace.protocol import LeagueRow, LeagueView
from wordrace.text import printable
from wordrace_client import Client, Link
from wordrace_client.terminal.text.listing import new_table
from wordrace_client.terminal.text.reports import plain, who
from wordrace_client.terminal.text.wording import counted

#: The place, a short name, the points and the days played.
_WIDTH_BESIDE_DAYS = 37


def league_name(view: LeagueView) -> str:
    """With its dictionary, unless it follows the default daily."""
    return printable(f"{view.name} ({view.dictionary})" if view.dictionary else view.name)


def league_report(view: LeagueView) -> RenderableType:
    """One period's table. Each day's guesses are shown if the terminal is wide enough."""
    return _Report(view)


def leagues_report(views: Sequence[LeagueView]) -> RenderableType:
    """A line for each of the player's leagues, which are all of one period."""
    if not views:
        return Text("You are in no league yet.")
    listing = new_table("League", ">Place", ">Points", "Code")
    for view in views:
        if me := view.me:
            name = plain(league_name(view))
            listing.add_row(name, _place(view, me), str(me.points), plain(view.id))
    return Group(plain(views[0].title, "bold"), "", listing)


async def own_leagues(client: Client, date: datetime.date | None = None) -> list[LeagueView]:
    """The week's tables. A guest has none."""
    return await client.leagues("week", date) if client.player else []


def where_you_stand(view: LeagueView) -> str:
    """Such as `Family: 2nd of 5 this week, with 12 points`. Empty for somebody who is no member."""
    return printable(f"{view.name}: {own_place(view)}") if view.me else ""


def own_place(view: LeagueView) -> str:
    if not (me := view.me):
        return ""
    when = "" if view.over else " today" if view.period == "day" else f" this {view.period}"
    return f"{_place(view, me)}{when}, with {counted(me.points, 'point')}"


async def namesake_question(client: Client, link: Link) -> str | None:
    """Before joining. Somebody with a member's name may well be that member, on a new device."""
    if not client.player or "join" not in (view := await client.league(link)).actions:
        return None
    found = await client.league_namesake(link, client.player.name)
    if found.member is None:
        return None
    return printable(
        f"{found.member} is already in {view.name}. If that is you, sign in instead:"
        f" {_signing_in(client)} Are you somebody else, who joins as {found.shown_as}?"
    )


def _signing_in(client: Client) -> str:
    command = f"wordrace me sign-in --server {client.server}"
    return f"get a transfer code on your other device, and run `{command}` here."


def numbered_note(client: Client, view: LeagueView) -> str:
    """After joining. Empty for a member who is shown under their own name."""
    if not (view.me and client.player) or view.me.name == client.player.name:
        return ""
    return printable(
        f"Your name is taken here, so you are {view.me.name}. If you were a member already, leave"
        f" and sign in: {_signing_in(client)}"
    )


def lock_news(view: LeagueView) -> str:
    if view.locked:
        return f"{view.name} is locked, so nobody can join."
    return f"{view.name} is open to anybody with its link."


def if_you_leave(view: LeagueView) -> str:
    if len(view.standings) == 1:
        return f"You are the last member of {view.name}, so it will end."
    locked = " It is locked, so you cannot come back until it is unlocked." * view.locked
    if view.you == view.owner:
        heir = "the member who has been in it longest"
        return f"You own {view.name}. It will pass to {heir}.{locked}"
    return f"Your results will go from {view.name}. They come back if you join again.{locked}"


def _place(view: LeagueView, me: LeagueRow) -> str:
    joint = "joint " * (sum(row.place == me.place for row in view.standings) > 1)
    return f"{joint}{ordinal(me.place)} of {len(view.standings)}"


@dataclass(frozen=True)
class _Report:
    view: LeagueView

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        view = self.view
        count = (min(view.to, view.today) - view.from_).days + 1
        dates = [view.from_ + datetime.timedelta(days) for days in range(count)]
        if len(_heading(view, dates)) > options.max_width - _WIDTH_BESIDE_DAYS:
            dates = []
        yield from (plain(league_name(view), "bold"), plain(view.title))
        yield from ("", _table(view, dates), "")
        yield plain(f"{view.summary}.")
        if waiting := [row.name for row in view.standings if row.id in view.yet_to_play]:
            yield plain(f"Yet to play today: {', '.join(waiting)}.")
        if view.locked:
            yield plain(lock_news(view))
        yield Text("A daily scores 7 minus its guesses." + " X is a loss." * bool(dates), "dim")


def _table(view: LeagueView, dates: Sequence[datetime.date]) -> Table:
    played = view.period != "day"
    listing = new_table(">Place", "Name", ">Points", *[">Played"] * played)
    if dates:
        listing.add_column(_heading(view, dates), no_wrap=True)
    for row in view.standings:
        name = who(row.name, bot=row.bot, you=row.id == view.you)
        name.append(" (owner)" * (row.id == view.owner), "dim")
        cells = [str(row.points), *[str(row.played)] * played]
        place = str(row.place) if row.played and view.leaders else "-"
        listing.add_row(place, name, *cells, *[_days(view, row, dates)] * bool(dates))
    return listing


def _heading(view: LeagueView, dates: Sequence[datetime.date]) -> str:
    if view.period == "month":
        return "".join(f"{date.day:<7}" for date in dates[::7]).rstrip().ljust(len(dates))
    return "Guesses" if view.period == "day" else " ".join(f"{date:%a}"[:2] for date in dates)


def _days(view: LeagueView, row: LeagueRow, dates: Sequence[datetime.date]) -> str:
    cells = (str(row.days.get(date, "-") or "X") for date in dates)
    return ("" if view.period == "month" else "  ").join(cells)
