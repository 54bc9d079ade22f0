"""Who a request or a socket is: by its token, by what the host's proxy says, or as a newcomer."""

from contextlib import suppress
from dataclasses import dataclass

from wordrace.protocol import Credentials, NewPlayer
from wordrace.refusals import Forbidden, Unauthorized
from wordrace_server.services.caller import Caller
from wordrace_server.services.codes import digest
from wordrace_server.services.players.accounts import Players
from wordrace_server.services.players.persons import Persons
from wordrace_server.settings import ServerSettings

#: After a player's id, it stands in for a token. It is no secret, and counts only beside that
#: player's identity, so a shared browser keeps nothing with which to become them.
_BY_PROXY = ".proxy"


@dataclass
class Entrance:
    _settings: ServerSettings
    _players: Players
    _persons: Persons

    async def admit(self, caller: Caller, token: str | None, *, claimed: bool = False) -> None:
        """Sign the caller in, if they have a token or an identity. A bad token is refused.

        A player from before the sign-in is joined to the identity, in a browser only if `claimed`.
        """
        if (vouched := caller.vouched) is None:
            if token is not None:
                await self._players.authenticate(caller, token)
            return None
        identity = vouched.identity
        if token is not None and not (vouched.meant and token.endswith(_BY_PROXY)):
            await self._persons.check_admitted(identity)
            await self._players.authenticate(caller, token)
            if caller.player.bot or caller.player.identity == identity:
                return None
            if vouched.in_browser and not (claimed or caller.player.identity):
                # The token is still good, and a client forgets one that is `unauthorized`.
                raise Forbidden(
                    "This player is from before the sign-in. Reload the page to claim them",
                    reason="unclaimed",
                )
        if vouched.meant:
            offered = caller.signed_in
            player = await self._persons.player_of(identity, caller.address, offered)
            if token is None or token.partition(".")[0] == player.id:
                return caller.sign_in(await self._players.keep_alive(player), caller.token)
            if offered and not offered.identity:
                raise Unauthorized(
                    "Your present player stays, because it is over a week old or has more to lose",
                    reason="player_stays",
                )
        if token is not None:
            raise Unauthorized(
                "That player is not the one that you are signed in as", reason="other_identity"
            )

    async def recall(self, caller: Caller, token: str | None) -> Credentials:
        """For a browser whose visitor has an identity. The token of its cookie may be anybody's."""
        try:
            with suppress(Forbidden):  # the page will ask whose that player is
                await self.admit(caller, token)
        except Unauthorized:
            caller.signed_in = None
        if caller.signed_in is None or caller.player.bot:
            caller.signed_in, caller.token = None, ""
            await self.admit(caller, None)
        player = caller.player
        token = token if token and caller.token else player.id + _BY_PROXY
        return Credentials(player.id, player.name, player.bot, token)

    async def register(self, caller: Caller, request: NewPlayer) -> Credentials:
        """A new player. Behind a sign-in, a person gets a token of their one player instead.

        A caller who is signed in already is the maker of the bot that they ask for.
        """
        if not self._settings.identity_header:
            return await self._players.register(caller, request)
        if caller.signed_in is None:
            await self.admit(caller, None)
        identity = caller.signed_in and caller.signed_in.identity
        if identity and not request.bot and caller.vouched and caller.vouched.meant:
            return await self._players.another_token(caller)
        if not request.bot:
            raise Unauthorized(
                "Only somebody who has signed in to this server in a browser can be a player",
                reason="needs_sign_in",
            )
        if not (identity or self._settings.access_code):
            raise Unauthorized(
                "Only somebody who has signed in to this server can make a bot",
                reason="bot_needs_maker",
            )
        return await self._players.register(caller, request, digest(identity) if identity else None)

    async def redeem(self, caller: Caller, code: str) -> Credentials:
        """Beside an identity, the code's player is joined to it, or else refused.

        A browser claims the player that is saved in it by giving their token as the code.
        """
        if caller.vouched and "." in code:
            await self.admit(caller, code, claimed=True)
            return Credentials(caller.player.id, caller.player.name, caller.player.bot, code)
        found = await self._players.sign_in(caller, code)
        if caller.vouched:
            await self.admit(caller, found.token, claimed=True)
        return found
