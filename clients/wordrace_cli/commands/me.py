"""`wordrace me`: one identity on every device."""

from dataclasses import replace
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from wordrace_cli.connecting import asynchronous, profile_for, run, visit
from wordrace_cli.options.connection import ConnectionOptions, connection_options
from wordrace_cli.output import confirm, json_option, show_json, tell, yes_option
from wordrace_cli.spoilers import ask_secret

if TYPE_CHECKING:
    from wordrace_client import Client, Identity


@click.group(invoke_without_command=True)
@json_option
@connection_options
def me(connection: ConnectionOptions, as_json: bool) -> None:
    """Show who you are, or rename, move or delete yourself."""

    async def main() -> None:
        async with visit(connection, player="if_saved") as client:
            player, profile = client.player, profile_for(connection, client.server)
        if as_json:
            id, name = (player.id, player.name) if player else ("", "")
            show_json({"id": id, "name": name, "server": client.server})
            return
        if player:
            tell(f"Name     {player.name}")
            tell(f"Id       {player.id}")
        else:
            tell("You have no player here yet. Playing makes one, as does `wordrace me rename`.")
        tell(f"Server   {client.server}")
        tell(f"Profile  {profile.name}, {'saved' if player else 'to be saved'} in {profile.path}")
        if aside := profile.aside():
            tell(f"Aside    {aside[-1].name}, whom `wordrace me switch` brings back")

    context = click.get_current_context()
    if context.invoked_subcommand is None:
        run(main())
        return
    for option in context.command.params:
        # The subcommand would not see it, and would act on another player.
        if context.get_parameter_source(option.name or "") == ParameterSource.COMMANDLINE:
            raise click.UsageError(f"Put {option.opts[0]} after `{context.invoked_subcommand}`")


@me.command()
@click.argument("new_name", metavar="NAME")
@connection_options
@asynchronous
async def rename(connection: ConnectionOptions, new_name: str) -> None:
    """Change the name that others see."""
    async with visit(replace(connection, name=new_name), must_rename=True) as client:
        tell(f"You are now {(await client.me()).name}.")


@me.command()
@connection_options
@asynchronous
async def transfer(connection: ConnectionOptions) -> None:
    """Get a one-time code that signs another device in."""
    async with visit(connection, player="saved") as client:
        code = (await client.transfer_code()).code
        tell(f"Transfer code: {code}")
        tell("It works once, for 10 minutes, and cancels any earlier transfer code.")
        tell("Enter it in the other device's browser, or run:")
        tell(f"  {await _sign_in_command(client, code)}")


@me.command()
@connection_options
@asynchronous
async def recovery(connection: ConnectionOptions) -> None:
    """Get a lasting code for when every device is lost."""
    async with visit(connection, player="saved") as client:
        code = (await client.recovery_code()).code
        tell(f"Recovery code: {code}")
        tell("Keep it secret: whoever has it can be you. Any earlier one has stopped working.")
        tell(f"To use it: {await _sign_in_command(client, 'CODE')}")


@me.command("sign-in")
@click.argument("code", required=False)
@connection_options
def sign_in(connection: ConnectionOptions, code: str | None) -> None:
    """Become the player of a transfer or recovery code.

    Whoever you were is kept aside. Without CODE it asks, so that your shell does not record it.
    """
    typed = code or ask_secret("code", "wordrace me sign-in CODE")

    async def main() -> None:
        from wordrace_client import NotFound, Unauthorized

        async with visit(connection, player="none") as client:
            profile = profile_for(connection, client.server)
            # Read first: a damaged file must not use up a code that works once.
            before, key = profile.load(), await profile.sign_in_key()
            try:
                identity = await client.redeem(typed.strip(), key=key)
            except (NotFound, Unauthorized) as refusal:
                if refusal.reason in ("other_identity", "player_stays", "barred"):
                    raise
                raise click.ClickException(
                    "That code is wrong, used or expired. Get another with `wordrace me transfer`."
                ) from None
        await profile.save(identity)
        _announce(identity, before)

    run(main())


@me.command()
@connection_options
@asynchronous
async def switch(connection: ConnectionOptions) -> None:
    """Bring back a player who was kept aside."""
    from wordrace_client import Client, Unauthorized

    async with visit(connection, player="none") as client:
        profile = profile_for(connection, client.server)
        before = profile.load()
        # Oldest first, so that switching again and again reaches them all.
        for identity in profile.aside():
            try:
                async with Client(client.server, token=identity.token):
                    await profile.save(identity)
            except Unauthorized:
                continue
            _announce(identity, before)
            return
    raise click.ClickException("No player is kept aside here. For another, add --profile NAME.")


@me.command("sign-out")
@yes_option
@connection_options
def sign_out(connection: ConnectionOptions, yes: bool) -> None:
    """Sign this profile out. The player stays on the server."""

    async def question() -> str:
        async with visit(connection, player="saved") as client:
            name, devices = (await client.me()).name, await client.devices()
        if devices.has_recovery_code:
            return f"Sign out {name}? Your recovery code signs you back in."
        risk = (
            "only a device that is still signed in can let you back in"
            if devices.others
            else "there is no way back in, and your statistics and streak are lost"
        )
        return f"Without a code from `wordrace me recovery`, {risk}. Sign out {name}?"

    async def main() -> None:
        async with visit(connection, player="saved") as client:
            player = await client.me()
            await client.sign_out()
            await profile_for(connection, client.server).forget(player.id)
        tell(f"{player.name} is signed out here.")

    confirm(run(question()), yes)
    run(main())


@me.command("sign-out-others")
@connection_options
@asynchronous
async def sign_out_others(connection: ConnectionOptions) -> None:
    """Sign out every device but this one."""
    async with visit(connection, player="saved") as client:
        await client.sign_out_others()
    tell("Your other devices are signed out.")
    tell("A recovery code still works: `wordrace me recovery` replaces it.")


@me.command()
@yes_option
@connection_options
def delete(connection: ConnectionOptions, yes: bool) -> None:
    """Delete yourself from the server, for good."""

    async def question() -> str:
        async with visit(connection, player="saved") as client:
            name = (await client.me()).name
        return f"Delete {name} from {client.server}, with all statistics and lists, for good?"

    async def main() -> None:
        async with visit(connection, player="saved") as client:
            player = await client.me()
            await client.delete_me()
            await profile_for(connection, client.server).forget(player.id)
        tell(f"{player.name} is deleted.")

    confirm(run(question()), yes)
    run(main())


def _announce(identity: "Identity", before: "Identity | None") -> None:
    tell(f"You are signed in as {identity.name}.")
    if before and before.id != identity.id:
        tell(f"{before.name} is kept aside: `wordrace me switch` brings that player back.")


async def _sign_in_command(client: "Client", code: str) -> str:
    server = (await client.invitation("")).url.removesuffix("/g/")
    return f"wordrace me sign-in {code} --server {server}"
