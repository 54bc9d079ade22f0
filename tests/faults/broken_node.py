"""`python -m tests.faults.broken_node DEFECT serve`: a real node with a store that is wrong."""

import hashlib
import itertools
import sys
from collections import Counter

from msgspec.structs import replace

from wordrace.rules.match import teams
from wordrace_cli.main import main
from wordrace_server.local_redis import embedded
from wordrace_server.local_redis.contents import Contents
from wordrace_server.services.matches.commands import Matches
from wordrace_server.services.matches.rounds import Rounds
from wordrace_server.services.results import ratings, statistics
from wordrace_server.services.results.counting import Results
from wordrace_server.store import commits
from wordrace_server.store.records import ROUNDS


def skips_the_stamp_check():
    assert b"GETRANGE" in commits.SCRIPT.partition(b"return 0")[0]
    # Only a game with a solved board goes unchecked. What the auditor finds then has one cause, and
    # no `ready` is overwritten, which would leave the race in its lobby.
    commits.SCRIPT = commits.SCRIPT.replace(
        b"return 0",
        b"if not (string.find(KEYS[i], ':game:') and string.find(ARGV[3 * i], 'GGGGG'))"
        b" then return 0 end",
        1,
    )
    commits.SCRIPT_SHA = hashlib.sha1(commits.SCRIPT).hexdigest().encode()


def acknowledges_without_writing():
    commit, guesses = commits.Store._commit, itertools.count(1)

    async def forgetful(store, change):
        count, key, *rest = change.arguments()
        guess = ":game:" in key and b'"marks"' in rest[count + 1]
        return (guess and next(guesses) % 5 == 0) or await commit(store, change)

    commits.Store._commit = forgetful


def saves_after_acknowledging():
    """The embedded store saves only when it tidies, and the next time is an hour away."""
    save, Contents.save = Contents.save, lambda contents: None
    Contents.drop_expired, embedded.TIDY_SECONDS = save, 3600


def applies_results_twice():
    apply_result = Results._apply

    async def unmarked(store, applied, game):
        return ()

    async def twice(results, job):
        await apply_result(results, job)
        await apply_result(results, job)

    statistics.mark = ratings.mark = unmarked
    Results._apply = twice


def counts_rounds_twice():
    count = Rounds.count

    def twice(rounds, change, match, game):
        once = count(rounds, change, match, game)
        again = match.with_roster(once.roster)
        return match if once is match else count(rounds, change, again, game)

    Rounds.count = twice


def gives_everybody_their_own_next_match():
    ask = Matches._again

    async def afresh(matches, caller, live, match, change):
        return await ask(matches, caller, live, replace(match, again=None), change)

    Matches._again = afresh


def sums_a_teams_points():
    count = teams.counted

    def summed(match, placings):
        sizes = Counter(placing.team for placing in placings)
        return count(match, [replace(p, points=p.points * sizes[p.team]) for p in placings])

    teams.counted = summed


def drops_a_result():
    store = ROUNDS.set
    ROUNDS.set = lambda change, id, round, played: round == 1 or store(change, id, round, played)


if __name__ == "__main__":
    globals()[sys.argv.pop(1)]()
    main()
