"""Due times and to-do records, which are written in the same commit as their cause."""

from wordrace.rules import Game, due_at
from wordrace_server.store.commits import Commit
from wordrace_server.store.documents import ABSENT
from wordrace_server.store.keys import Keys, partition
from wordrace_server.store.records import GAME, JOB, Job, StoredGame


def set_due(commit: Commit, keys: Keys, kind: str, id: str, at: int | None) -> None:
    if at is None:
        commit.run("ZREM", keys.due(partition(id)), f"{kind}:{id}")
    else:
        commit.run("ZADD", keys.due(partition(id)), at, f"{kind}:{id}")


def add_game(commit: Commit, keys: Keys, game: Game, expires_at: int | None = None) -> None:
    """Create a game, unless its id is taken."""
    stored = StoredGame(game, expires_at=expires_at)
    commit.put(keys.of(GAME.name, game.id), ABSENT, stored, expires_at)
    set_due(commit, keys, GAME.name, game.id, due_at(game))


def add_job(commit: Commit, keys: Keys, id: str, job: Job, now: int) -> None:
    """Its maker does it at once. If that node dies, any other finds it due two seconds later."""
    commit.put(keys.of(JOB.name, id), ABSENT, job)
    set_due(commit, keys, JOB.name, id, now + 2000)
