from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.hosting import with_storage
from wordrace_cli.options.server import server_options

if TYPE_CHECKING:
    from wordrace_server.node import Node
    from wordrace_server.store.records import StoredPlayer

# Removing a player ends their games, which are then kept for as long as these settings say.
_options = server_options("redis_url", "key_prefix", "data_dir", "game_days", "player_days")


@click.group()
def admin() -> None:
    """List, rename or remove a server's players. The server may be running."""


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
        return f"{player.name} is now {(await node.players.rename(player.id, name)).name}"

    click.echo(with_storage(options, work))


@admin.command()
@click.argument("id")
@click.confirmation_option(prompt="Remove this player, with their statistics and rating, for good?")
@_options
def remove(id: str, **options: Any) -> None:
    """Delete the player ID, and resign their open games."""

    async def work(node: "Node") -> str:
        player = await _find(node, id)
        await node.history.delete(player.id)
        return f"Removed {player.name}"

    click.echo(with_storage(options, work))


async def _find(node: "Node", id: str) -> "StoredPlayer":
    if player := await node.players.find(id):
        return player
    raise click.ClickException("No player has that id. See them with `wordrace admin list`")
