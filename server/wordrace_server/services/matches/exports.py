"""What a match gives out besides its view: its results, and the words to come."""

from dataclasses import dataclass

from wordrace.protocol import MatchResults, MatchWords, match_results
from wordrace.refusals import Forbidden
from wordrace.tables import csv_file, markdown_table, markdown_text
from wordrace_server.services.caller import Caller
from wordrace_server.services.matches.commands import Matches
from wordrace_server.store.commits import Store
from wordrace_server.store.records import ROUNDS, SUPPLY

_CSV_HEADER = "round,word,player_id,name,status,guesses,seconds,place,points".split(",")  # noqa: SIM905


@dataclass
class Exports:
    _store: Store
    _matches: Matches

    async def results(self, caller: Caller, typed: str) -> MatchResults:
        live = await self._matches.read(caller, typed)
        # The table is taken first: a round that ends meanwhile is then in neither.
        match, online = live.state, set(live.online())
        return match_results(match, await ROUNDS.all(self._store, match.id), online)

    async def words_to_come(self, caller: Caller, typed: str) -> MatchWords:
        id = (await self._matches.read(caller, typed)).id
        supply = await self._store.read(SUPPLY, id)
        if supply is None or not supply.own or supply.by != caller.player.id:
            raise Forbidden(
                "Only whoever gave a match its words can see them", reason="not_your_words"
            )
        return MatchWords([word for word in supply.own if word not in supply.used])


def as_csv(results: MatchResults) -> bytes:
    """A row for each player in each round."""
    rows = (
        (r.round, r.word, p.id, p.name, p.status, p.guesses, _seconds(p.ms), p.place, p.points)
        for r in results.rounds
        for p in r.players
    )
    return csv_file(_CSV_HEADER, rows)


def as_markdown(results: MatchResults) -> str:
    """The standings."""
    count = len(results.rounds)
    rows = ((s.place, s.name, s.points, s.wins, s.solved) for s in results.standings)
    return (
        f"# {markdown_text(results.title or f'Wordrace match {results.id}')}\n\n"
        f"After {count} round{'' if count == 1 else 's'}.\n\n"
        + markdown_table(("Place", "Name", "Points", "Wins", "Solved"), rows)
    )


def _seconds(ms: int | None) -> float | None:
    return None if ms is None else ms / 1000
