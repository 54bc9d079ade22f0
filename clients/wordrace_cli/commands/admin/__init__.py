from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.commands.admin import reports
from wordrace_cli.hosting import with_storage
from wordrace_cli.options.server import server_options

if TYPE_CHECKING:
    from wordrace_server.node import Node
    from wordrace_server.store.records import StoredPlayer

# Removing a player ends their games, which are then kept for as long as these settings say.
_options = server_options("redis_url", "key_prefix", "data_dir", "game_days", "player_days")
_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group()
def admin() -> None:
    """See a server's state, games and players, and act on them. It may be running."""


@admin.command()
@_json_option
@_options
def status(as_json: bool, **options: Any) -> None:
    """Show the nodes, Redis, what is live, what is wrong, and what could not be checked."""
    from wordrace_server.services.oversight.status import status

    found = with_storage(options, lambda node: status(node.store, node.live_things))
    click.echo(reports.as_json(found) if as_json else reports.status(found))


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
    code = id.rstrip("/").rpartition("/")[2]
    thing = with_storage(options, lambda node: node.live_things.end(code))
    click.echo(
        reports.as_json(thing) if as_json else f"The {thing.kind} {thing.id} is {thing.status}"
    )


@admin.command("list")
@click.argument("text", default="")
@_options
def list_players(text: str, **options: Any) -> None:
    """List the players, or those with TEXT in their name, the most recently seen first."""
    players = with_storage(options, lambda node: node.players.everyone())
    click.echo(f"{'ID':12}  {'SEEN':10}  {'KIND':6}  NAME")
    for player in sorted(players, key=lambda player: -player.seen_at):
        if text.casefold() in player.name.casefold():
            seen = datetime.fromtimestamp(player.seen_at / 1000, UTC).date()
            click.echo(f"{player.id}  {seen}  {'bot' if player.bot else 'person':6}  {player.name}")


@admin.command()
@click.argument("id")
@click.argument("name")
@_options
def rename(id: str, name: str, **options: Any) -> None:
    """Give the player ID a new NAME."""

    async def work(node: "Node") -> str:
        player = await _find(node, id)
        return f"{player.name} is now {(await node.rename(player.id, name)).name}"

    click.echo(with_storage(options, work))


@admin.command()
@click.argument("id")
@click.confirmation_option(prompt="Remove this player, with all that is theirs, for good?")
@_options
def remove(id: str, **options: Any) -> None:
    """Delete the player ID, and resign their open games."""

    async def work(node: "Node") -> str:
        player = await _find(node, id)
        await node.deletion.delete(player.id)
        return f"Removed {player.name}"

    click.echo(with_storage(options, work))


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


async def _find(node: "Node", id: str) -> "StoredPlayer":
    if player := await node.players.find(id):
        return player
    raise click.ClickException("No player has that id. See them with `wordrace admin list`")
