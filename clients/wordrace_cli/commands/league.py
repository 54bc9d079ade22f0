"""`wordrace league`: compare the daily with a group."""

import datetime
from dataclasses import dataclass
from typing import TYPE_CHECKING

import click

from wordrace_cli.connecting import dictionary_for, profile_for, run, say, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.options.game import refuse_flags
from wordrace_cli.output import (
    confirm,
    json_option,
    show,
    show_json,
    tell,
    tell_lines,
    text_option,
    top_option,
    yes_option,
)
from wordrace_cli.spoilers import ask_first, can_ask

if TYPE_CHECKING:
    from wordrace.protocol import LeagueRow, LeagueView
    from wordrace.rules.league import Period
    from wordrace_client import Client

_FORMS = {
    "create": "NAME",
    "join": "LINK",
    "leave": "LINK",
    "kick": "LINK MEMBER",
    "rename": "LINK NAME",
    "lock": "LINK",
    "unlock": "LINK",
}


@click.command()
@click.argument("words", nargs=-1, metavar="[LINK | ACTION ...]")
@click.option(
    "--period",
    type=click.Choice(["day", "week", "month"], case_sensitive=False),
    default="week",
    show_default=True,
    help="What the table covers. A week runs from Monday.",
)
@click.option(
    "--date", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="A day in the period."
)
@click.option("--previous", is_flag=True, help="The period before, such as last week.")
@text_option
@top_option
@click.option(
    "--dictionary", metavar="NAME", help="With `create`: whose daily counts. By default, yours."
)
@json_option
@yes_option
@connection_options
def league(
    connection: ConnectionOptions,
    words: tuple[str, ...],
    period: "Period",
    date: datetime.datetime | None,
    previous: bool,
    as_text: bool,
    top: int | None,
    dictionary: str | None,
    as_json: bool,
    yes: bool,
) -> None:
    """Compare the daily puzzle with family or colleagues.

    \b
      wordrace league                   where you stand in each of your leagues
      wordrace league create NAME       makes one, and prints its link
      wordrace league LINK              shows its table, which needs no sign-in
      wordrace league LINK --text       prints the same as text for a chat
      wordrace league join LINK
      wordrace league leave LINK
      wordrace league kick LINK MEMBER  removes a member for good, by name or id
      wordrace league rename LINK NAME
      wordrace league lock LINK         lets nobody else join, until `unlock`
    """
    if as_text and as_json:
        raise click.UsageError("Give --text or --json, not both")
    if not as_text:
        refuse_flags({"top": top}, "goes only with --text")
    if words[:1] != ("create",):
        refuse_flags({"dictionary": dictionary}, "goes only with `create`")
    asked = _Asked(period, date.date() if date else None, previous, as_text, top, as_json)
    match words:
        case () | ("list",):
            run(_list(connection, asked))
        case ("create", *name) if name:
            run(_create(connection, " ".join(name), dictionary, asked))
        case ("join", link):
            _join(connection, link, asked, yes)
        case ("leave", link):
            _leave(connection, link, asked, yes)
        case ("kick", link, *member) if member:
            _kick(connection, link, " ".join(member), asked, yes)
        case ("rename", link, *name) if name:
            run(_change(connection, link, asked, name=" ".join(name)))
        case ("lock" | "unlock" as action, link):
            run(_change(connection, link, asked, locked=action == "lock"))
        case (action, *_) if action in _FORMS:
            raise click.UsageError(f"Run it as: wordrace league {action} {_FORMS[action]}")
        case (link,):
            run(_read(connection, link, asked))
        case _:
            raise click.UsageError(f"Give a league's link, or one of: {', '.join(_FORMS)}")


@dataclass(frozen=True)
class _Asked:
    """Which table to print, and how."""

    period: "Period"
    date: datetime.date | None
    previous: bool
    as_text: bool
    top: int | None
    as_json: bool

    @property
    def for_a_person(self) -> bool:
        return not (self.as_text or self.as_json)

    async def table(self, client: "Client", link: str) -> "LeagueView":
        view = await client.league(link, self.period, self.date)
        return await client.league(link, self.period, _before(view)) if self.previous else view

    async def tables(self, client: "Client") -> list["LeagueView"]:
        views = await client.leagues(self.period, self.date)
        if views and self.previous:
            return await client.leagues(self.period, _before(views[0]))
        return views

    def print(self, view: "LeagueView") -> None:
        from wordrace.protocol.league_viewing import league_text
        from wordrace_client.terminal.text.league_reports import league_report

        if self.as_json:
            show_json(view)
        elif self.as_text:
            tell_lines(league_text(view, self.top))
        else:
            show(league_report(view))


def _before(view: "LeagueView") -> datetime.date:
    if view.previous is None:
        raise click.ClickException(f"There were no puzzles before that {view.period}.")
    return view.previous


async def _list(connection: ConnectionOptions, asked: _Asked) -> None:
    from wordrace_client.terminal.text.league_reports import leagues_report

    if asked.as_text:
        raise click.UsageError("--text needs a league's link")
    async with visit(connection, player="if_saved") as client:
        views = await asked.tables(client) if client.player else []
        if asked.as_json:
            return show_json({"leagues": views})
        show(leagues_report(views), "")
        if views:
            link = await client.invitation(views[0].id, "league")
            return tell(f"For a whole table: wordrace league {link}")
    tell("To make one: wordrace league create NAME")
    return tell("For your leagues on another server, add --server URL.")


async def _read(connection: ConnectionOptions, link: str, asked: _Asked) -> None:
    async with visit(connection, link, player="none" if asked.as_text else "if_saved") as client:
        await _show(connection, client, link, asked)


def _join(connection: ConnectionOptions, link: str, asked: _Asked, yes: bool) -> None:
    from wordrace_cli.playing import read_link
    from wordrace_client.terminal.text.league_reports import namesake_question, numbered_note

    async def join() -> None:
        async with visit(connection, link) as client:
            joined = await client.join_league(link)
            await _show(connection, client, link, asked)
        if note := numbered_note(client, joined):
            say(note)

    if not yes:
        ask_first(connection, read_link(link), namesake_question, "needed")
    run(join())


async def _show(connection: ConnectionOptions, client: "Client", link: str, asked: _Asked) -> None:
    """The table, and what the reader can do next."""
    from wordrace_cli.local_server import is_local
    from wordrace_client.terminal.session.lookup import daily_command

    asked.print(view := await asked.table(client, link))
    if not asked.for_a_person:
        return
    invitation = await client.invitation(view.id, "league")
    if view.you and not view.locked:
        tell(f"To invite others: {invitation}")
    elif "join" in view.actions:
        tell(f"To join: wordrace league join {invitation}")
    if view.you in view.yet_to_play:
        # Only the daily of the league's own server counts.
        where = "" if is_local(client.server) else f" --server {client.server}"
        command = await daily_command(client, profile_for(connection, client.server), view)
        tell(f"To play today's: {command}{where}")


async def _create(
    connection: ConnectionOptions, name: str, dictionary: str | None, asked: _Asked
) -> None:
    import msgspec

    async with visit(connection) as client:
        dictionary = await dictionary_for(connection, client, dictionary)
        made = await client.create_league(name, dictionary=dictionary)
        invitation = await client.invitation(made.id, "league")
    if asked.as_json:
        return show_json(msgspec.to_builtins(made) | {"link": invitation.url})
    tell(invitation.url)
    if made.dictionary:
        tell(f"It follows the daily in {made.dictionary}.")
    tell(f"Others open it in a browser, or run: wordrace league join {invitation}")
    return tell(invitation.advice)


def _leave(connection: ConnectionOptions, link: str, asked: _Asked, yes: bool) -> None:
    from wordrace_client.terminal.text.league_reports import if_you_leave

    async def leave() -> "LeagueView":
        async with visit(connection, link, player="saved") as client:
            return await client.leave_league(link)

    view = run(_as_member(connection, link))
    if view.you == view.owner or (view.locked and can_ask()):
        confirm(f"{if_you_leave(view)} Leave?", yes)
    _done(run(leave()), asked, f"You have left {view.name}.")


def _kick(connection: ConnectionOptions, link: str, typed: str, asked: _Asked, yes: bool) -> None:
    async def kick(member: str) -> "LeagueView":
        async with visit(connection, link, player="saved") as client:
            return await client.kick_from_league(link, member)

    view = run(_as_member(connection, link))
    member = _member(view, typed)
    if "kick" in view.actions and member.id != view.you:  # or else the server says why not
        confirm(f"Remove {member.name} from {view.name}? They cannot join again.", yes)
    _done(run(kick(member.id)), asked, f"{member.name} is no longer in {view.name}.")


async def _change(
    connection: ConnectionOptions,
    link: str,
    asked: _Asked,
    name: str | None = None,
    locked: bool | None = None,
) -> None:
    from wordrace_client.terminal.text.league_reports import lock_news

    async with visit(connection, link, player="saved") as client:
        view = await client.change_league(link, name=name, locked=locked)
    _done(view, asked, lock_news(view) if name is None else f"The league is now {view.name}.")


async def _as_member(connection: ConnectionOptions, link: str) -> "LeagueView":
    async with visit(connection, link, player="saved") as client:
        view = await client.league(link)
    if view.you is None:
        raise click.ClickException("You are not in that league.")
    return view


def _member(view: "LeagueView", typed: str) -> "LeagueRow":
    from wordrace.rules.names import likeness
    from wordrace.text import printable

    # No two members' names look alike.
    by_name = {likeness(row.name): row for row in view.standings}
    by_id = {row.id: row for row in view.standings}
    if found := by_id.get(typed.upper()) or by_name.get(likeness(typed)):
        return found
    raise click.ClickException(printable(f"No member is called {typed}."))


def _done(view: "LeagueView", asked: _Asked, said: str) -> None:
    if asked.for_a_person:
        tell(said)
    else:
        asked.print(view)
