"""Saying what is new in a sitting, each thing once."""

from collections.abc import Callable, Iterator

from wordrace.protocol import View
from wordrace_client.terminal import wording
from wordrace_client.terminal.moves import open_moves
from wordrace_client.terminal.plain import narration
from wordrace_client.terminal.sitting import Sitting

_WARNINGS = (60, 15)


class Announcer:
    """`hints` adds what to type, for somebody at a keyboard."""

    def __init__(self, sitting: Sitting, say: Callable[[str], None], hints: bool) -> None:
        self._sitting = sitting
        self._say = say
        self._hints = hints
        self._view: View | None = None
        self._waiting = ""
        self._connected = True
        self._said: set[str] = set()

    def catch_up(self) -> None:
        for line in self._news():
            self._say(line)

    def _news(self) -> Iterator[str]:
        sitting = self._sitting
        if sitting.connected != self._connected and not sitting.ended:
            self._connected = sitting.connected
            yield "Connected again." if sitting.connected else "Connection lost. Reconnecting."
        if sitting.phase == "queue":
            yield from self._once("queue", f"{wording.searching(sitting.meets_bots)}.")
            if sitting.offer:
                yield from self._once("offer", wording.offer_line(sitting.offer))
                yield from self._once("accept", "Type /accept to race it, or keep waiting.")
        else:
            yield from self._game_news(sitting.view)
        yield from self._notice()

    def _game_news(self, view: View) -> Iterator[str]:
        sitting, daily = self._sitting, self._sitting.daily
        old, last = self._view, sitting.previous.view if sitting.previous else None
        self._view = view
        if old is None or old.id != view.id:
            if old and last and last.id == old.id:
                yield from narration.changes(old, last, sitting.keys)
            old, self._waiting = None, ""
            self._said.clear()
            yield narration.introduction(view)
            yield from self._notice()
            if view.status == "lobby":
                yield from self._lobby(view)
            if daily and not view.over:
                yield daily.summary()
        if view is not old:
            yield from narration.changes(old, view, sitting.keys)
        if sitting.missed:
            yield from self._once("missed", wording.MISSED)
        if view.status == "lobby" and view.round > 1:
            waiting, self._waiting = self._waiting, wording.waiting_for(view, last)
            if self._waiting not in (waiting, ""):
                yield self._waiting
        if sitting.may("share"):
            yield from self._once("share", f"\n{sitting.share_text(view)}\n")
        if daily and daily.settled:
            yield from self._once("streak", daily.summary())
        if "rematch" in open_moves(sitting) and (
            news := wording.rematch_line(view, sitting.following)
        ):
            yield from self._once(news, f"{news} Type /rematch.")
        if sitting.may("guess") and view.ends_at and view.settings.clock:
            left = wording.seconds_until(view.ends_at, sitting.client.now())
            if passed := [mark for mark in _WARNINGS if left <= mark < view.settings.clock]:
                yield from self._once(f"{min(passed)}", f"{wording.counted(left, 'second')} left.")
        if self._hints:
            yield from self._once(sitting.phase, self._hint())

    def _lobby(self, view: View) -> Iterator[str]:
        if view.player_count < (view.settings.seats or 0):
            yield f"Send this link: {self._sitting.invitation().url}"
            yield self._sitting.link_advice()
        if score := wording.score_line(view):
            yield f"{score}."

    def _hint(self) -> str:
        sitting = self._sitting
        if sitting.may("ready"):
            return "Press Enter when you are ready. /help lists the commands."
        if sitting.phase == "play":
            return "Type a word and press Enter. /help lists the commands."
        return "/help lists what you can do now, and /quit leaves."

    def _notice(self) -> Iterator[str]:
        notice, self._sitting.notice = self._sitting.notice, None
        if notice:
            yield notice.text

    def _once(self, topic: str, line: str) -> Iterator[str]:
        if topic not in self._said:
            self._said.add(topic)
            yield line
