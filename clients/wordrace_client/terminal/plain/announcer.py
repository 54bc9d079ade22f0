"""Saying what is new in a session, each thing once."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from wordrace.protocol import MatchView, View
from wordrace_client.terminal.commands import open_commands
from wordrace_client.terminal.plain import match_news, narration
from wordrace_client.terminal.session import Session, sharing
from wordrace_client.terminal.text import match_wording, wording

_WARNINGS = (60, 15)
_REMINDER_MS = 30_000
_MATCH_HINTS = {
    "join": "Type /join to play.",
    "ready": "Press Enter when you are ready. /help lists the commands.",
    "start": "Type /start to begin the round now.",
}


class Announcer:
    """`hints` adds what to type, for somebody at a keyboard."""

    def __init__(self, session: Session, say: Callable[[str], None], hints: bool) -> None:
        self._session = session
        self._say = say
        self._hints = hints
        self._view: View | None = None
        self._match: MatchView | None = None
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
        yield from self._notice()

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
        session, old, player = self._session, self._match, self._session.client.player_id
        game = None if session.phase == "gathering" else session.view
        if old is None:
            yield from self._match_opening(match, game)
        elif old is not match:
            yield from match_news.changes(old, match, player)
        self._match = match
        # The match and its round are pushed apart. A round's end is told before its points.
        ahead = game is not None and self._view is not None and game.id != self._view.id
        if game and ahead:
            yield from self._last_game()
            yield from self._points(match, game)
        if game:
            yield from self._game_news(game)
            if game.over:
                yield from self._points(match, game)
        yield from self._if_changed("position", match_wording.position(match, game, player))
        if game and game.id == match.game and not game.over:
            yield from self._threats(match, game)
        elif match.status == "lobby" or self._counted == match.round:
            yield from self._pause(match)

    def _match_opening(self, match: MatchView, game: View | None) -> Iterator[str]:
        session = self._session
        yield match_news.introduction(match)
        yield from self._notice()
        yield from filter(None, [match_wording.any_letters(match)])
        if not match.over:
            yield f"Send this link: {sharing.invitation(session).url}"
        if match.status == "lobby":
            yield f"{sharing.link_advice(session)} /invite shows the link as a QR code."
            yield from match_news.table(match, None, whole=False)
        elif not (game and game.over):
            yield from self._points(match, game)

    def _points(self, match: MatchView, game: View | None) -> Iterator[str]:
        if (counted := match_wording.rounds_counted(match)) > self._counted:
            self._counted = counted
            yield f"The table after round {counted}:"
            yield from match_news.table(match, game, whole=False)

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

    def _pause(self, match: MatchView) -> Iterator[str]:
        session, client = self._session, self._session.client
        if session.match_offers("share"):
            yield from self._once("verdict", match_wording.verdict(match))
            yield from self._once("share", f"\n{sharing.match_result(session)}\n")
        yield from self._if_changed("waiting", match_wording.waiting_for(match, client.player_id))
        if match.next_at:
            yield from self._once(str(match.next_at), match_wording.next_round(match, client.now()))
        for command, hint in _MATCH_HINTS.items():
            if self._hints and command in open_commands(session):
                yield from self._once(command, hint)

    def _last_game(self) -> Iterator[str]:
        """The next game may have been seated before the end of this one was told."""
        old, last = self._view, self._session.previous
        if old and last and last.id == old.id:
            yield from narration.changes(old, last.view, self._session.keys)
            self._view = last.view

    def _game_news(self, view: View) -> Iterator[str]:
        session, daily = self._session, self._session.daily
        old, last = self._view, session.previous.view if session.previous else None
        if old is None or old.id != view.id:
            yield from self._last_game()
            old = None
            for topic in ("waiting", "queue", "company", "waited"):
                self._latest.pop(topic, None)
            self._said.clear()
            yield narration.introduction(view, session.match.view if session.in_match else None)
            yield from self._notice()
            if view.status == "lobby":
                yield from self._lobby(view)
            if daily and not view.over:
                yield daily.summary()
        self._view = view
        if view is not old:
            yield from narration.changes(old, view, session.keys)
        if session.missed:
            yield from self._once("missed", wording.MISSED)
        if view.status == "lobby" and view.round > 1:
            yield from self._if_changed("waiting", wording.waiting_for(view, last))
        if session.may("share") and not view.match:
            yield from self._once("share", f"\n{sharing.game_result(session, view)}\n")
        if rating := wording.rating_line(view):
            yield from self._once("rating", f"{rating} {wording.UNRATED_REMATCH}")
        if view.over and "rival" in open_commands(session):
            yield from self._once("rival", "Type /rival to queue for a new rival.")
        if daily and daily.settled:
            yield from self._once("streak", "\n".join([daily.summary(), *daily.standings]))
        if "rematch" in open_commands(session) and (
            news := wording.rematch_line(view, session.following)
        ):
            yield from self._once(news, f"{news} Type /rematch.")
        if session.may("guess") and view.ends_at and view.settings.clock:
            left = wording.seconds_until(view.ends_at, session.client.now())
            if passed := [mark for mark in _WARNINGS if left <= mark < view.settings.clock]:
                yield from self._once(f"{min(passed)}", f"{wording.counted(left, 'second')} left.")
        if self._hints and session.phase != "round":
            yield from self._once(session.phase, self._hint())

    def _lobby(self, view: View) -> Iterator[str]:
        if view.player_count < (view.settings.seats or 0):
            yield f"Send this link: {sharing.invitation(self._session).url}"
            yield sharing.link_advice(self._session)
        if score := wording.score_line(view):
            yield f"{score}."

    def _hint(self) -> str:
        session = self._session
        if session.may("ready"):
            return "Press Enter when you are ready. /help lists the commands."
        if session.phase == "play":
            return "Type a word and press Enter. /help lists the commands."
        return "/help lists what you can do now, and /quit leaves."

    def _notice(self) -> Iterator[str]:
        notice, self._session.notice = self._session.notice, None
        if notice:
            yield notice.text

    def _if_changed(self, topic: str, line: str) -> Iterator[str]:
        if line and line != self._latest.get(topic):
            yield line
        self._latest[topic] = line

    def _once(self, topic: str, line: str) -> Iterator[str]:
        if topic not in self._said:
            self._said.add(topic)
            yield line
