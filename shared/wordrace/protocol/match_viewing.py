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
    TeamStanding,
)
from wordrace.protocol.viewing import removed
from wordrace.refusals import Forbidden
from wordrace.rules.match import teams
from wordrace.rules.match.actions import actions
from wordrace.rules.match.scoring import LEVEL_ROUNDS, ranked
from wordrace.rules.match.state import Match, Played
from wordrace.rules.match.timing import waiting_for
from wordrace.rules.names import REMOVED

_encode = msgspec.json.Encoder().encode


class MatchViews:
    """The views of one version of a match. Viewers share its table, made and encoded once."""

    def __init__(
        self, match: Match, now: int, online: Container[str] = (), expires_at: int | None = None
    ) -> None:
        self._match = match
        self._now = now
        self._online = online
        self._expires_at = expires_at
        self._waiting_for = tuple(waiting_for(match))
        self._teams, self._expected = _teams(match), len(match.expected)
        self._encoded: msgspec.Raw | None = None

    def of(self, viewer: str | None) -> MatchView:
        return self._view(viewer, _standings(self._match, viewer, self._online))

    def encoded(self, viewer: str | None, knows_word: bool = False) -> bytes:
        """The JSON of `of`."""
        if self._match.roster.barred and self._match.roster.is_host(viewer):
            return _encode(self.of(viewer))
        if self._encoded is None:
            self._encoded = msgspec.Raw(_encode(_standings(self._match, None, self._online)))
        return _encode(self._view(viewer, self._encoded))

    def _view(self, viewer: str | None, standings: Any) -> MatchView:
        match, words = self._match, self._match.words
        given = words if words and words.unlisted and words.by == viewer else None
        return MatchView(
            id=match.id,
            title=match.title,
            status=match.status,
            host=match.roster.host,
            you=viewer if match.roster.is_member(viewer) else None,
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
            unlisted=given.unlisted if given else None,
            kicked=viewer in match.roster.barred,
            waiting_for=self._waiting_for,
            actions=actions(match, viewer),
            expires_at=self._expires_at,
            needs_owner=match.needs_owner and not match.over,
            teams=self._teams,
            stands_in_for=match.roster.stands_in_for,
            removed=removed(match.roster, viewer),
            again=match.again,
            asked_again=match.asked_again,
            previous=match.previous,
            expected=self._expected,
            held_for=match.held_for,
            held_until=max(match.held.values()) if match.held_for else None,
            rounds_to_tie=_rounds_to_tie(match),
            clues=match.clues,
            unlisted_because=given.unlisted_because if given else None,
            is_class=match.is_class,
            date=match.began_at or match.active_at,
        )


def match_table(
    match: Match,
    online: Container[str] = (),
    viewer: str | None = None,
    expires_at: int | None = None,
) -> MatchResults:
    """The results without their rounds. Raises `Forbidden` if they are private to somebody else."""
    if match.overseer not in (None, viewer):
        raise Forbidden("Only the host can read these results", reason="private_results")
    return MatchResults(
        id=match.id,
        title=match.title,
        status=match.status,
        scoring=match.scoring,
        standings=_standings(match, viewer, online),
        expires_at=expires_at,
        teams=_teams(match),
        date=match.began_at or match.active_at,
        rounds=[],
    )


def round_result(number: int, round: Played, names: Mapping[str, str]) -> RoundResult:
    """`names` are those of the table."""
    players = [
        PlayerResult(p.id, names[p.id], p.status, p.guesses, p.ms, p.place, p.points, p.team)
        for p in round.placings
    ]
    word = round.word
    return RoundResult(
        number, round.game, word.tiles, players, word.spelt, round.language, word.clue
    )


def _rounds_to_tie(match: Match) -> int | None:
    left = LEVEL_ROUNDS - match.level
    return left if match.level and not (match.over and left) else None


def _teams(match: Match) -> tuple[TeamStanding, ...]:
    return tuple(
        TeamStanding(team, teams.NAMES[team - 1], place, points, gained)
        for place, team, points, gained in teams.ranked(match)
    )


def _standings(match: Match, viewer: str | None, online: Container[str]) -> list[Standing]:
    kicked, hosting = set(match.roster.barred), match.roster.is_host(viewer)
    return [
        Standing(
            id=member.id,
            name=member.name if hosting or member.id not in kicked else REMOVED,
            bot=member.bot,
            place=place,
            points=member.points,
            wins=member.wins,
            solved=member.solved,
            ready=member.ready,
            online=not member.left and (member.house is not None or member.id in online),
            away=member.left or member.id in match.roster.away,
            out=member.out,
            gained=member.gained,
            left=member.left,
            kicked=member.id in kicked,
            team=member.team,
            out_because=member.out_because,
            resident=member.resident,
        )
        for place, member in ranked(match)
    ]
