from contextlib import suppress
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.commands.admin import reports
from wordrace_cli.hosting import with_storage
from wordrace_cli.options.server import server_options
from wordrace_cli.output import confirm, tell, yes_option

if TYPE_CHECKING:
    from wordrace_server.node import Node
    from wordrace_server.services.oversight.leagues import ListedLeague
    from wordrace_server.services.oversight.live_things import LiveThing
    from wordrace_server.store.records import StoredPlayer

# Removing a player ends their games, which are then kept for as long as these settings say.
_options = server_options("redis_url", "key_prefix", "data_dir", "game_days", "player_days")
_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group()
def admin() -> None:
    """See a server's state, games, players and leagues, and act on them. It may be running."""


@admin.command()
@click.option("--check", is_flag=True, help="Exit with 1 if there is a problem.")
@_json_option
@_options
def status(check: bool, as_json: bool, **options: Any) -> None:
    """Show the nodes, Redis, what is live, what is wrong, and what could not be checked."""
    from wordrace_server.services.oversight.status import status

    found = with_storage(options, lambda node: status(node.store, node.live_things))
    click.echo(reports.as_json(found) if as_json else reports.status(found))
    if check and found.problems:
        raise click.exceptions.Exit(1)


@admin.command()
@_json_option
@_options
def games(as_json: bool, **options: Any) -> None:
    """List the games and matches that are not over, the most recently active first."""
    things = with_storage(options, lambda node: node.live_things.listing())
    click.echo(reports.as_json(things) if as_json else reports.live_things(things))


@admin.command()
@click.argument("id")
@_json_option
@_options
def end(id: str, as_json: bool, **options: Any) -> None:
    """End the game or match ID, which may be a link. Open boards fail, and a lobby is cancelled."""
    from wordrace_server.services.oversight.leagues import find_league

    async def work(node: "Node") -> "LiveThing":
        if league := await find_league(node.store, code := _code(id)):
            raise click.ClickException(
                f"{league.id} is the league {league.name}, and a league has no end."
                f" To delete it, run `wordrace admin remove {league.id}`"
            )
        return await node.live_things.end(code)

    thing = with_storage(options, work)
    click.echo(
        reports.as_json(thing) if as_json else f"The {thing.kind} {thing.id} is {thing.status}"
    )


@admin.command("list")
@click.argument("text", default="")
@_options
def list_players(text: str, **options: Any) -> None:
    """List the players, or those with TEXT in their name or identity, the latest seen first."""
    from wordrace_server.services.codes import digest

    players = with_storage(options, lambda node: node.players.everyone())
    makers = {digest(one.identity): f"made by {one.identity}" for one in players if one.identity}
    click.echo(f"{'ID':12}  {'SEEN':10}  {'KIND':6}  {'LOCKED':6}  NAME")
    for player in sorted(players, key=lambda player: -player.seen_at):
        who = player.identity or makers.get(player.made_by or "")
        name = f"{player.name}  <{who}>" if who else player.name
        if text.casefold() in name.casefold():
            seen = datetime.fromtimestamp(player.seen_at / 1000, UTC).date()
            kind, locked = "bot" if player.bot else "person", "name" * player.name_locked
            tell(f"{player.id}  {seen}  {kind:6}  {locked:6}  {name}")


@admin.command()
@click.argument("text", default="")
@_json_option
@_options
def leagues(text: str, as_json: bool, **options: Any) -> None:
    """List the leagues, or those with TEXT in their name, the largest first."""
    from wordrace_server.services.oversight.leagues import all_leagues

    every = with_storage(options, lambda node: all_leagues(node.store))
    found = [league for league in every if text.casefold() in league.name.casefold()]
    if as_json:
        return click.echo(reports.as_json(found))
    for line in reports.leagues(found):
        tell(line)


@admin.command()
@click.argument("id")
@click.argument("name")
@_options
def rename(id: str, name: str, **options: Any) -> None:
    """Give the player or league ID a NAME that nobody else can change. ID may be a link."""

    async def work(node: "Node") -> str:
        found = await _find(node, id)
        if _is_league(found):
            now = (await node.rosters.lock_name(found.id, name)).league.name
        else:
            now = (await node.rename(found.id, name, by_admin=True)).name
        return f"{found.name} is now {now}, and that is locked until `admin unlock {found.id}`"

    tell(with_storage(options, work))


@admin.command()
@click.argument("id")
@_options
def unlock(id: str, **options: Any) -> None:
    """Let the player ID, or the owner of the league ID, change its name again."""

    async def work(node: "Node") -> str:
        found = await _find(node, id)
        await (node.rosters if _is_league(found) else node.players).unlock_name(found.id)
        return f"The name {found.name} can be changed again"

    tell(with_storage(options, work))


@admin.command()
@click.argument("id")
@yes_option
@_options
def remove(id: str, yes: bool, **options: Any) -> None:
    """Delete the player ID and resign their open games, or delete the league ID.

    Somebody whom a proxy has signed in stays out, and their bots go too. ID may be their identity.
    """

    async def question(node: "Node") -> str:
        if identity := await _identity(node, id):
            return f"Keep {identity} out, and remove their player and their bots for good?"
        if _is_league(found := await _find(node, id)):
            return f"Remove the league {found.name} for good? Its members keep their results."
        return f"Remove the player {found.name}, with all that is theirs, for good?"

    async def work(node: "Node") -> str:
        if identity := await _identity(node, id):
            names = ", ".join(player.name for player in await node.persons.remove(identity))
            return f"Removed {names or 'no player'}. {identity} stays out until `admin readmit`"
        if _is_league(found := await _find(node, id)):
            await node.rosters.remove(found.id)
            return f"Removed the league {found.name}"
        await node.deletion.delete(found.id)
        return f"Removed {found.name}"

    if not yes:
        confirm(with_storage(options, question), yes)
    tell(with_storage(options, work))


@admin.command()
@click.argument("identity")
@_options
def readmit(identity: str, **options: Any) -> None:
    """Let a removed IDENTITY, as the proxy sends it, sign in again as a new player."""

    async def work(node: "Node") -> str:
        if (known := await _identity(node, identity)) is None:
            raise click.ClickException("Nobody has signed in with that identity")
        await node.persons.readmit(known)
        return f"{known} can sign in again"

    tell(with_storage(options, work))


@admin.command("accept-loss")
@_options
def accept_loss(**options: Any) -> None:
    """Go on without the data that Redis has lost, which ends the servers' warning."""
    from wordrace_server.store import continuity

    with_storage(options, lambda node: continuity.accept_loss(node.store))
    click.echo(
        "The servers will go on with the data that is there now. Move your backups of the lost"
        " data away, because `wordrace backup` will not replace them without --force."
    )


def _code(typed: str) -> str:
    from wordrace_client import BadLink, Link

    with suppress(BadLink):
        return Link.parse(typed).id
    return typed


async def _identity(node: "Node", typed: str) -> str | None:
    """That of the player with this id, or this very one if it has ever signed in."""
    from wordrace_server.services.players.persons import read_identity

    if player := await node.players.find(typed):
        return player.identity
    identity = read_identity(typed.encode(errors="surrogateescape"))
    return identity if identity and await node.persons.knows(identity) else None


async def _find(node: "Node", id: str) -> "StoredPlayer | ListedLeague":
    from wordrace_server.services.oversight.leagues import find_league

    if found := await node.players.find(id) or await find_league(node.store, _code(id)):
        return found
    raise click.ClickException(
        "No player or league has that id. See them with `wordrace admin list` and `admin leagues`"
    )


def _is_league(found: "StoredPlayer | ListedLeague") -> bool:
    from wordrace_server.services.oversight.leagues import ListedLeague

    return isinstance(found, ListedLeague)
