"""How a session finds its game or match: by resuming one, making one, or following a link."""

from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from wordrace.protocol import Entry, ListedBot, MatchView, PlayerView, Standing, View
from wordrace.rules import Options, Settings
from wordrace.rules.languages import spelling_of
from wordrace_client import (
    AlreadyStarted,
    BadRequest,
    Client,
    Forbidden,
    Game,
    GameFull,
    Link,
    Match,
    NotFound,
    NotInWordList,
    Refusal,
)
from wordrace_client.terminal.session import Session
from wordrace_client.terminal.session.bots import find_bots, require_free
from wordrace_client.terminal.session.lookup import DailyLink, locate
from wordrace_client.terminal.text import homework

_HINT = "For another game, add --new."
_PRACTICE = "Practice: this game counts for nothing."
# Each costs a request, and older ones have been passed over many times.
_LATEST_TRIED = 12


async def play(session: Session, options: Options, new: bool) -> None:
    if options.mode == "daily":
        await session.sit(await _create(session, options))
        view = session.view
        if view.over:
            session.tell("You have played this puzzle already.")
        elif view.practice:
            session.tell(_PRACTICE)
        elif options.difficulty not in (None, view.settings.difficulty):
            session.tell(f"Resumed in {view.settings.difficulty} mode, as it began.")
        elif view.me and view.me.rows:
            session.tell("Resumed.")
    elif new or not await _resume(session, lambda view: _fits(view, options)):
        await session.sit(await _create(session, options))


async def race(session: Session, options: Options, bots: Sequence[str], new: bool) -> None:
    rivals = await find_bots(session.client, bots)

    def same(view: View) -> bool:
        return _fits(view, options) and _has_bots(view.players, rivals)

    if not new and await _resume(session, same):
        return
    require_free(rivals)
    if bots and options.seats is None:
        seats = max(len(bots) + (options.host_plays is not False), 2)
        options = msgspec.structs.replace(options, seats=seats)
    game = await _create(session, options)
    await _seat(game, rivals)
    # With every other seat taken by a bot, there is nobody to wait for.
    if "ready" in game.view.actions and "add_bot" not in game.view.actions:
        await game.ready()
    await session.sit(game)


async def match(session: Session, fields: dict[str, Any], bots: Sequence[str], new: bool) -> None:
    """`fields` are those of `Client.create_match` that were asked for, with `settings`."""
    client = session.client
    rivals = await find_bots(client, bots)
    for view in () if new else await client.matches():
        if _has_bots(view.standings, rivals) and await _is_mine(client, view, fields):
            await session.enter(await client.join_match(view.id))
            _resumed(session, "For another match, add --new.")
            return
    require_free(rivals)
    made = await client.create_match(**fields)
    await _seat(made, rivals)
    await session.enter(made)


async def quick_match(
    session: Session, bots: bool, new: bool, dictionary: str | None = None
) -> None:
    def same(view: View) -> bool:
        return view.quick and dictionary in (None, view.settings.dictionary)

    if new or not await _resume(session, same):
        session.queueing.dictionary = dictionary
        await session.queue(bots)


async def join(session: Session, link: Link, name: str | None = None) -> None:
    """A `name` is for a class or homework alone."""
    if isinstance(link, DailyLink):
        daily = Options(mode="daily", number=link.number, dictionary=link.dictionary)
        return await play(session, daily, new=False)
    client, given = session.client, link
    link = await locate(client, given)
    if link.kind == "match":
        return await _enter(session, link, name)
    if link.kind == "challenge":
        return await _take_up(session, await client.play_challenge(link.id, name=name))
    # A rival may have asked for the next round while this player's board is still open.
    if link.id != given.id and await _resume(session, lambda view: view.rematch == link.id, ""):
        return None
    try:
        game = await client.join(link)
    except (GameFull, AlreadyStarted) as refusal:
        if (view := await client.rest.view(link.id)).status == "cancelled":
            raise Forbidden(refusal.detail) from None
        if session.from_home and not view.over:
            await session.sit(await client.watch(link))
            return session.tell(f"{refusal.detail}. You can watch.")
        where = f"{link.server}/g/{link.id}" if link.server else link.id
        raise Forbidden(f"{refusal.detail}. To watch it: wordrace watch {where}") from None
    await session.sit(game)
    view = game.view
    if view.status == "lobby" and view.host == client.player_id and view.round == 1:
        session.tell("This is your own race. To be a second player here, add --profile NAME.")
    elif session.phase == "play" and view.me and view.me.rows:
        session.tell("Resumed.")


async def _take_up(session: Session, game: Game) -> None:
    """A game of a challenge."""
    await session.sit(game)
    view = game.view
    if of := session.homework:
        session.tell(f"{homework.progress(of.done, of.word_count)} {homework.closing(of)}".strip())
    elif session.phase == "play" and view.me and view.me.rows:
        session.tell("Resumed.")
    elif session.phase == "play" and view.challenge:
        session.tell(f"{(await session.client.challenge(view.challenge)).by.name} set this word.")


async def watch(session: Session, link: Link) -> None:
    client = session.client
    if (link := await locate(client, link)).kind == "match":
        await session.enter(await client.watch_match(link))
    elif link.kind in ("league", "challenge"):
        raise BadRequest(f"That is a {link.kind}. To see it, run `wordrace {link.kind} LINK`")
    else:
        await session.sit(await client.watch(link))


async def return_to(session: Session, view: View | MatchView) -> None:
    if match := view.id if isinstance(view, MatchView) else view.match:
        await _enter(session, Link(match))
    else:
        await session.sit(await session.client.watch(view.id))


async def unfinished(client: Client) -> AsyncIterator[View]:
    """The games that wait for the player, newest first."""
    for id in reversed(client.unfinished[-_LATEST_TRIED:]):
        with suppress(NotFound):
            if _awaits_me(view := await client.rest.view(id)):
                yield view


async def _enter(session: Session, link: Link, name: str | None = None) -> None:
    """Whoever may not play watches, and the match's view tells them why."""
    try:
        match = await session.client.join_match(link, name=name)
    except (Forbidden, GameFull, AlreadyStarted) as refusal:
        if refusal.reason == "name_locked":
            raise
        match = await session.client.watch_match(link)
    await session.enter(match)


async def _is_mine(client: Client, view: MatchView, fields: dict[str, Any]) -> bool:
    """Whether it is unfinished, hosted by this player, and as they ask for it now."""
    compared_apart = {"settings", "words", "list", "language", "teams"}
    plain = {name: fields[name] for name in fields.keys() - compared_apart}
    if view.over or (view.stands_in_for or view.host) != client.player_id:
        return False
    if fields.get("teams") not in (None, len(view.teams)):
        return False
    if not _has(view.settings, fields["settings"]):
        return False
    if any(getattr(view, name) != value for name, value in plain.items()):
        return False
    if "language" in fields and spelling_of(fields["language"]).language != view.settings.language:
        return False
    words = (
        (await client.saved_list(fields["list"])).words if "list" in fields else fields.get("words")
    )
    if words is None:
        return True
    with suppress(Forbidden):
        return _as_played(await client.match_entries(view.id)) == _as_played(words)
    return False


def _as_played(words: Iterable[str | Entry]) -> list[tuple[str, str | None]]:
    entries = (Entry(one) if isinstance(one, str) else one for one in words)
    return list(dict.fromkeys((entry.word.casefold(), entry.clue) for entry in entries))


async def _seat(lobby: Game | Match, bots: Sequence[ListedBot]) -> None:
    """A lobby that cannot have its bots is called off, which frees those that it has."""
    try:
        for bot in bots:
            await lobby.add_bot(bot.id)
    except Refusal:
        await (lobby.end() if isinstance(lobby, Match) else lobby.resign())
        await lobby.leave()
        raise


async def _create(session: Session, options: Options) -> Game:
    try:
        return await session.client.create(options)
    except NotInWordList:
        raise NotInWordList("The word given with --word is not in the word list") from None


async def _resume(session: Session, wanted: Callable[[View], bool], hint: str = _HINT) -> bool:
    async for view in unfinished(session.client):
        if wanted(view):
            await return_to(session, view)
            _resumed(session, hint)
            return True
    return False


def _resumed(session: Session, hint: str) -> None:
    """The hint names a flag, and the home takes none."""
    session.tell("Resumed." if session.from_home else f"Resumed. {hint}".strip())


def _awaits_me(view: View) -> bool:
    """A rematch seats everybody, also those who never wanted it."""
    me = view.me
    if view.over or me is None:
        return not view.over and view.settings.host_plays is False
    return "resign" in view.actions and (view.status != "lobby" or view.round == 1 or me.ready)


def _fits(view: View, options: Options) -> bool:
    """Whether it has every setting that was asked for. A hidden word cannot be compared."""
    chosen = view.challenge or view.quick or options.word is not None
    return not chosen and _has(view.settings, options)


def _has(settings: Settings, options: Options) -> bool:
    asked = msgspec.structs.asdict(options).items()
    return all(value is None or getattr(settings, name) == value for name, value in asked)


def _has_bots(players: Sequence[PlayerView | Standing], bots: Sequence[ListedBot]) -> bool:
    """A house bot's second seat has a number after its id."""
    ids = (player.id for player in players if player.bot)
    seated = sorted(id.rstrip("-0123456789") if id.startswith("house-") else id for id in ids)
    return not bots or seated == sorted(bot.id for bot in bots)
