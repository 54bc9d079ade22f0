"""Runs the solver in another process, so that it never holds up a guess."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from cachetools import LRUCache

from wordrace.refusals import RateLimited, Unavailable
from wordrace.words import Dictionary
from wordrace_server.services.worker import Worker

_DICTIONARIES_KEPT = 8


class SolverPool(Worker):
    async def run(
        self, owners: Sequence[str], function: str, dictionary: Dictionary, **arguments: Any
    ) -> Any:
        """Call `wordrace.solver.FUNCTION(dictionary=dictionary, **arguments)`."""
        async with self._turn_of(owners):
            return await self._run(function, dictionary, arguments)

    async def _run(self, function: str, dictionary: Dictionary, arguments: dict[str, Any]) -> Any:
        call = partial(_solve, function, dictionary.hash, arguments)
        try:
            return await self._call(call)
        except _NeedsDictionary:
            return await self._call(partial(call, dictionary))

    def _busy(self) -> RateLimited:
        return RateLimited(
            "The solver is busy. Try again in a few seconds", 3, reason="solver_busy"
        )

    def _stopped(self) -> Unavailable:
        return Unavailable("The solver has stopped. Try again", reason="solver_stopped")


class _NeedsDictionary(Exception):
    pass


_dictionaries: LRUCache[str, Dictionary] = LRUCache(_DICTIONARIES_KEPT)


def _solve(
    function: str, hash: str, arguments: dict[str, Any], dictionary: Dictionary | None = None
) -> Any:
    from wordrace import solver

    if dictionary:
        _dictionaries.setdefault(hash, dictionary)
    if hash not in _dictionaries:
        raise _NeedsDictionary
    return getattr(solver, function)(dictionary=_dictionaries[hash], **arguments)
