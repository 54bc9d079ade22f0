"""Saying what is new in a session, each thing once."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from wordrace.protocol import MatchView, View
from wordrace_client.terminal.commands import open_commands
from wordrace_client.terminal.plain import narration
from wordrace_client.terminal.session import Session, sharing
from wordrace_client.terminal.text import homework, match_wording, wording
from wordrace_client.terminal.text.lobby import Lobby, changes, waiting_for, who_hosts

_WARNINGS = (60, 15)
_REMINDER_MS = 30_000
_LOBBY_HINTS = {
    "again": "Press Enter to play again, or type /quit.",
    "join": "Type /join to play.",
    "team": "Type /team and a colour to change your team.",
    "ready": "Press Enter when you are ready. /help lists the commands.",
    "start": "Type /start to begin now.",
}


class Announcer:
    """`hints` adds what to type, for somebody at a keyboard."""

    def __init__(self, session: Session, say: Callable[[str], None], hints: bool) -> None:
        self._session = session
        self._say = say
        self._hints = hints
        self._view: View | None = None
        self._lobby: Lobby | None = None
        self._match: str | None = None
        self._host: tuple[str, str | None] | None = None
        self._counted = 0
        self._latest: dict[str, str] = {}
        self._connected = True
        self._said: set[str] = set()

    def catch_up(self) -> None:
        for line in self._news():
            self._say(line)

    def _news(self) -> Iterator[str]:
        session = self._session
        if session.connected != self._connected and not session.ended:
            self._connected = session.connected
            yield "Connected again." if session.connected else "Connection lost. Reconnecting."
        if session.phase == "queue":
            yield from self._queue_news()
        elif session.in_match:
            yield from self._match_news(session.match.view)
        else:
            yield from self._game_news(session.view)
        if session.phase != "queue":
            yield from self._host_news(session.lobby)
        yield from self._notice()

    def _host_news(self, lobby: Lobby) -> Iterator[str]:
        old, self._host = self._host, (lobby.host, lobby.stands_in_for)
        if self._host != (old or (lobby.host, None)):
            yield who_hosts(lobby)

    def _queue_news(self) -> Iterator[str]:
        queueing = self._session.queueing
        if refusal := queueing.refusal:
            # By its reason, because the seconds in its sentence change with every try.
            line = f"{wording.NOT_QUEUED}. {wording.queue_refusal(refusal)}"
            yield from self._once(f"refused {refusal.reason}", line)
            return
        yield from self._if_changed("queue", f"{wording.searching(queueing.meets_bots)}.")
        company = wording.company_line(queueing.company, queueing.meets_bots)
        yield from self._if_changed("company", company)
        if reminders := queueing.waited_ms // _REMINDER_MS:
            waited = wording.waited_line(reminders * _REMINDER_MS)
            yield from self._if_changed("waited", f"{waited} {company}".strip())
        if queueing.offer:
            yield from self._once("offer", wording.offer_line(queueing.offer))
        if queueing.offer or queueing.meets_bots:
            yield from self._once("bot rule", wording.BOT_RULE)
        if queueing.offer:
            yield from self._once("accept", "Type /accept to race it, or keep waiting.")

    def _match_news(self, match: MatchView) -> Iterator[str]:
        session = self._session
        game, lobby = session.shown, session.lobby
        if match.id != self._match:
            self._match, self._view, self._lobby, self._counted = match.id, None, None, 0
            self._latest.clear()
            self._said.clear()
            yield from self._match_opening(match, lobby, game)
        yield from self._comings_and_goings(lobby)
        # The match and its round are pushed apart. A round's end is told before its points.
        ahead = game is not None and self._view is not None and game.id != self._view.id
        if game and ahead:
            yield from self._last_game()
            yield from self._points(lobby, game)
        if game:
            yield from self._game_news(game)
            if game.over:
                yield from self._points(lobby, game)
        yield from self._if_changed("position", lobby.position)
        # Its seconds run down, so it is said again only when the wait is another.
        wait = f"{session.connected} {match.held_for} {match.held_until}"
        if list(self._if_changed("hold", wait)) and session.hold:
            yield session.hold
        if game and game.id == match.game and not game.over:
            yield from self._threats(match, game)
        elif not match.round or self._counted == match.round:
            yield from self._pause(match, lobby)

    def _match_opening(self, match: MatchView, lobby: Lobby, game: View | None) -> Iterator[str]:
        title, rules = ", ".join(match_wording.title(match, 0)), ", ".join(lobby.rules)
        yield f"Wordrace: {title}. {rules[0].upper()}{rules[1:]}."
        yield from self._notice()
        yield from filter(None, [match_wording.any_letters(match)])
        yield from self._welcome(lobby, gathering=match.status == "lobby")
        if not (game and game.over):
            yield from self._points(lobby, game)

    def _welcome(self, lobby: Lobby, gathering: bool = True) -> Iterator[str]:
        if lobby.invites:
            yield f"Send this link: {sharing.invitation(self._session).url}"
            if gathering:
                yield f"{sharing.link_advice(self._session)} /invite shows the link as a QR code."
        if gathering:
            yield from [lobby.headline + "." * (lobby.kind == "race")] * bool(lobby.headline)
            yield from narration.roster(lobby, None, whole=False)

    def _comings_and_goings(self, lobby: Lobby) -> list[str]:
        old, self._lobby = self._lobby, lobby
        return changes(old, lobby) if old else []

    def _waiting(self, lobby: Lobby) -> Iterator[str]:
        yield from self._if_changed("waiting", waiting_for(lobby))
        if not self._hints:
            return
        if lobby.lone:
            yield from self._once("invite", "Invite people first. Enter shows the link again.")
        for command, hint in _LOBBY_HINTS.items():
            if command in open_commands(self._session) and not (lobby.lone and command == "ready"):
                yield from self._once(command, hint)

    def _points(self, lobby: Lobby, game: View | None) -> Iterator[str]:
        if lobby.counted > self._counted:
            self._counted = lobby.counted
            yield f"The table after round {lobby.counted}:"
            yield from narration.roster(lobby, game, whole=False)

    def _threats(self, match: MatchView, game: View) -> Iterator[str]:
        """Who is stuck, for a host who does not play, and who is in danger."""
        self._latest.pop("waiting", None)
        client = self._session.client
        if match.host == client.player_id and game.field and not game.me:
            game = replace(game, now=client.now())
            for row in match.standings:
                if wording.is_stuck(game, row.id):
                    yield from self._once(row.id, f"{wording.name_of(match, row)} is stuck.")
        line = match_wording.danger(match, game)
        # In a crowd it changes with every solve, so each kind of sentence is said once a round.
        crowd = game.player_count > narration.ROWS_ANNOUNCED_UP_TO
        yield from self._once(line[:8] if crowd else line, line) if line else ()

    def _pause(self, match: MatchView, lobby: Lobby) -> Iterator[str]:
        session = self._session
        if match.over:
            yield from self._once("verdict", lobby.headline)
        if session.offers("share"):
            yield from self._once("share", f"\n{sharing.match_result(session)}\n")
        yield from self._if_changed("again", match_wording.playing_again(match))
        yield from self._if_changed("tie", match_wording.tie_ahead(match))
        looks = [f"/{name}" for name in ("review", "replay") if name in open_commands(session)]
        if self._hints and looks:
            yield from self._once("look back", f"To look back at the round: {' or '.join(looks)}.")
        yield from self._waiting(lobby)
        if match.next_at:
            countdown = match_wording.next_round(match, session.client.now())
            yield from self._once(str(match.next_at), countdown)

    def _race_news(self, view: View, fresh: bool) -> Iterator[str]:
        """About its roster, which stops changing when it begins."""
        lobby = self._session.lobby
        if fresh:
            self._lobby = None
            yield from self._welcome(lobby) if lobby.paused else ()
        # A big race that has begun lists only its leaders.
        if (self._lobby or lobby).paused and len(view.players) == view.player_count:
            yield from self._comings_and_goings(lobby)
        self._lobby = lobby
        yield from self._if_changed("position", lobby.position)
        yield from self._waiting(lobby)

    def _last_game(self) -> Iterator[str]:
        """The next game may have been seated before the end of this one was told."""
        old, last = self._view, self._session.previous
        if old and last and last.id == old.id:
            yield from narration.changes(old, last.view, self._session.keys)
            self._view = last.view

    def _game_news(self, view: View) -> Iterator[str]:
        session, daily = self._session, self._session.daily
        old = self._view
        if old is None or old.id != view.id:
            yield from self._last_game()
            old = None
            for topic in ("waiting", "queue", "company", "waited"):
                self._latest.pop(topic, None)
            self._said.clear()
            if session.homework and not session.previous:
                yield f"{homework.label(session.homework)}."
            yield narration.introduction(view, session.match.view if session.in_match else None)
            yield from self._notice()
            if daily and not view.over:
                yield daily.summary()
        self._view = view
        if not session.in_match:
            yield from self._race_news(view, fresh=old is None)
        if view is not old:
            yield from narration.changes(old, view, session.keys)
        if session.may("share") and not (view.match or view.word_count):
            result = sharing.game_result(session, view)
            yield from self._once(result, f"\n{result}\n")
        if rating := wording.rating_line(view):
            yield from self._once("rating", f"{rating} {wording.UNRATED_REMATCH}")
        if view.over and "rival" in open_commands(session):
            yield from self._once("rival", "Type /rival to queue for a new rival.")
        if daily and daily.settled:
            yield from self._once("streak", "\n".join([daily.summary(), *daily.standings]))
        if "rematch" in open_commands(session) and (news := wording.rematch_line(view)):
            yield from self._once(news, f"{news} Type /rematch.")
        if session.may("guess") and view.ends_at and view.settings.clock:
            left = wording.seconds_until(view.ends_at, session.client.now())
            if passed := [mark for mark in _WARNINGS if left <= mark < view.settings.clock]:
                yield from self._once(f"{min(passed)}", f"{wording.counted(left, 'second')} left.")
        if self._hints and session.phase not in ("lobby", "round"):
            yield from self._once(session.phase, self._hint())

    def _hint(self) -> str:
        session = self._session
        if session.phase == "play":
            return "Type a word and press Enter. /help lists the commands."
        if session.words_left:
            return "Press Enter for your next word. /quit stops for now."
        return "/help lists what you can do now, and /quit leaves."

    def _notice(self) -> Iterator[str]:
        notice, self._session.notice = self._session.notice, None
        if notice:
            yield notice.text + f" /readmit {notice.undo} undoes that." * bool(notice.undo)

    def _if_changed(self, topic: str, line: str) -> Iterator[str]:
        if line and line != self._latest.get(topic):
            yield line
        self._latest[topic] = line

    def _once(self, topic: str, line: str) -> Iterator[str]:
        if topic not in self._said:
            self._said.add(topic)
            yield line
