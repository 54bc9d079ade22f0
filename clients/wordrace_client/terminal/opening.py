"""How a sitting finds its game: by resuming one, making one, or following a link."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import msgspec

from wordrace.protocol import BotName, View
from wordrace.rules import Options
from wordrace_client import AlreadyStarted, Forbidden, Game, GameFull, Link, NotFound, NotInWordList
from wordrace_client.terminal.locating import locate
from wordrace_client.terminal.sitting import Sitting

_HINT = "For another game, add --new."
_PRACTICE = "Practice: this game counts for nothing."
# Each costs a request, and older ones have been passed over many times.
_LATEST_TRIED = 12


async def play(sitting: Sitting, options: Options, new: bool) -> None:
    if options.mode == "daily":
        await sitting.sit(await _create(sitting, options))
        view = sitting.view
        if view.over:
            sitting.tell("You have played this puzzle already.")
        elif view.practice:
            sitting.tell(_PRACTICE)
        elif options.difficulty not in (None, view.settings.difficulty):
            sitting.tell(f"Resumed in {view.settings.difficulty} mode, as it began.")
        elif view.me and view.me.rows:
            sitting.tell("Resumed.")
    elif new or not await _resume(sitting, lambda view: _fits(view, options)):
        await sitting.sit(await _create(sitting, options))


async def race(sitting: Sitting, options: Options, bots: Sequence[BotName], new: bool) -> None:
    def same(view: View) -> bool:
        seated = sorted(p.name.lower().rstrip(" 0123456789") for p in view.players if p.bot)
        return _fits(view, options) and (not bots or seated == sorted(bots))

    if not new and await _resume(sitting, same):
        return
    if bots and options.seats is None:
        seats = max(len(bots) + (options.host_plays is not False), 2)
        options = msgspec.structs.replace(options, seats=seats)
    game = await _create(sitting, options)
    for bot in bots:
        await game.add_bot(bot)
    # With every other seat taken by a bot, there is nobody to wait for.
    if "ready" in game.view.actions and "add_bot" not in game.view.actions:
        await game.ready()
    await sitting.sit(game)


async def quick_match(sitting: Sitting, bots: bool, new: bool) -> None:
    if new or not await _resume(sitting, lambda view: view.quick):
        await sitting.queue(bots)


async def join(sitting: Sitting, link: Link) -> None:
    client, given = sitting.client, link
    link = await locate(client, given)
    # A rival may have asked for the next round while this player's board is still open.
    if link.id != given.id and await _resume(sitting, lambda view: view.rematch == link.id, ""):
        return
    try:
        game = await client.join(link)
    except (GameFull, AlreadyStarted) as refusal:
        if (await client.rest.view(link.id)).status == "cancelled":
            raise Forbidden(refusal.detail) from None
        where = f"{link.server}/g/{link.id}" if link.server else link.id
        raise Forbidden(f"{refusal.detail}. To watch it: wordrace watch {where}") from None
    await sitting.sit(game)
    view = game.view
    if view.status == "lobby" and view.host == client.player_id and view.round == 1:
        sitting.tell("This is your own race. To be a second player here, add --profile NAME.")
    elif sitting.phase == "play" and view.me and view.me.rows:
        sitting.tell("Resumed.")
    elif sitting.phase == "play" and view.challenge:
        sitting.tell(f"{(await client.challenge(view.challenge)).by.name} set this word.")


async def watch(sitting: Sitting, link: Link) -> None:
    await sitting.sit(await sitting.client.watch(await locate(sitting.client, link)))


async def _create(sitting: Sitting, options: Options) -> Game:
    try:
        return await sitting.client.create(options)
    except NotInWordList:
        raise NotInWordList("The word given with --word is not in the word list") from None


async def _resume(sitting: Sitting, wanted: Callable[[View], bool], hint: str = _HINT) -> bool:
    client = sitting.client
    for id in reversed(client.unfinished[-_LATEST_TRIED:]):
        with suppress(NotFound):
            view = await client.rest.view(id)
            if _awaits_me(view) and wanted(view):
                await sitting.sit(await client.watch(id))
                sitting.tell(f"Resumed. {hint}".strip())
                return True
    return False


def _awaits_me(view: View) -> bool:
    """A rematch seats everybody, also those who never wanted it."""
    me = view.me
    if view.over or me is None:
        return not view.over and view.settings.host_plays is False
    return "resign" in view.actions and (view.status != "lobby" or view.round == 1 or me.ready)


def _fits(view: View, options: Options) -> bool:
    """Whether it has every setting that was asked for. A hidden word cannot be compared."""
    if view.challenge or view.quick or options.word is not None:
        return False
    asked = msgspec.structs.asdict(options).items()
    return all(value is None or getattr(view.settings, name) == value for name, value in asked)
