"""The one place where a match becomes a view, or its results."""

from collections.abc import Container, Mapping
from typing import Any

import msgspec

from wordrace.protocol.match_view import (
    MatchResults,
    MatchView,
    PlayerResult,
    RoundResult,
    Standing,
)
from wordrace.rules.match import Match, Played, actions, ranked, waiting_for

__all__ = ["MatchViews", "match_results"]

_encode = msgspec.json.Encoder().encode


class MatchViews:
    """The views of one version of a match. Viewers share its table, made and encoded once."""

    def __init__(self, match: Match, now: int, online: Container[str] = ()) -> None:
        self._match = match
        self._now = now
        self._standings = _standings(match, online)
        self._waiting_for = tuple(waiting_for(match))
        self._encoded: msgspec.Raw | None = None

    def of(self, viewer: str | None) -> MatchView:
        return self._view(viewer, self._standings)

    def encoded(self, viewer: str | None, knows_word: bool = False) -> bytes:
        """The JSON of `of`."""
        if self._encoded is None:
            self._encoded = msgspec.Raw(_encode(self._standings))
        return _encode(self._view(viewer, self._encoded))

    def _view(self, viewer: str | None, standings: Any) -> MatchView:
        match, words = self._match, self._match.words
        return MatchView(
            id=match.id,
            title=match.title,
            status=match.status,
            host=match.host,
            you=viewer if match.is_member(viewer) else None,
            scoring=match.scoring,
            round=match.round,
            rounds=match.rounds,
            game=match.game,
            next_at=match.next_at,
            locked=match.locked,
            standings=standings,
            settings=match.settings,
            now=self._now,
            advance=match.advance,
            shuffle=match.shuffle,
            word_count=words.count if words else None,
            any_letters=bool(words and words.unlisted),
            unlisted=words.unlisted if words and words.by == viewer else None,
            kicked=viewer in match.barred,
            waiting_for=self._waiting_for,
            actions=actions(match, viewer),
        )


def match_results(
    match: Match, played: Mapping[int, Played], online: Container[str] = ()
) -> MatchResults:
    """Only the rounds that are in the table, so the two always agree."""
    names = {member.id: member.name for member in match.members}
    rounds = [
        RoundResult(
            number,
            round.game,
            round.word,
            [
                PlayerResult(p.id, names[p.id], p.status, p.guesses, p.ms, p.place, p.points)
                for p in round.placings
            ],
            round.spelling or round.word,
            round.language,
        )
        for number, round in sorted(played.items())
        if number <= match.counted
    ]
    standings = _standings(match, online)
    return MatchResults(match.id, match.title, match.status, match.scoring, standings, rounds)


def _standings(match: Match, online: Container[str]) -> list[Standing]:
    return [
        Standing(
            id=member.id,
            name=member.name,
            bot=member.bot,
            place=place,
            points=member.points,
            wins=member.wins,
            solved=member.solved,
            ready=member.ready,
            online=not member.left and (member.house is not None or member.id in online),
            away=member.left or member.id in match.away,
            out=member.out,
            gained=member.gained,
            left=member.left,
        )
        for place, member in ranked(match)
    ]
