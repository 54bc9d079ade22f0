"""`python -m tests.faults.broken_node DEFECT serve`: a real node with a store that is wrong."""

import hashlib
import itertools
import sys

from wordrace_cli.main import main
from wordrace_server.live.jobs import Jobs
from wordrace_server.services.results import ratings
from wordrace_server.services.results import statistics as tallies
from wordrace_server.store import commits


def skips_the_stamp_check():
    assert commits.SCRIPT.count(b"return 0") == 1
    # Only changes to a game go unchecked, so that what the auditor finds has one cause.
    commits.SCRIPT = commits.SCRIPT.replace(
        b"return 0",
        b"if ARGV[3 * i - 1] == '' or not string.find(KEYS[i], ':game:') then return 0 end",
    )
    commits.SCRIPT_SHA = hashlib.sha1(commits.SCRIPT).hexdigest().encode()


def acknowledges_without_writing():
    commit, guesses = commits.Store.commit, itertools.count(1)

    async def forgetful(store, writes):
        keys, arguments = writes.arguments()
        guess = ":game:" in keys[0] and b'"marks"' in arguments[2]
        return (guess and next(guesses) % 5 == 0) or await commit(store, writes)

    commits.Store.commit = forgetful


def applies_results_twice():
    apply_result = Jobs._apply_result

    async def unmarked(store, applied, game):
        return ()

    async def twice(jobs, game):
        await apply_result(jobs, game)
        await apply_result(jobs, game)

    tallies.mark = ratings.mark = unmarked
    Jobs._apply_result = twice


if __name__ == "__main__":
    globals()[sys.argv.pop(1)]()
    main()
