import subprocess
import sys

import httpx
import pytest

from tests.support.servers import environment


@pytest.mark.long
@pytest.mark.timeout(900)
def test_a_ladder_over_two_nodes_rates_bots_in_the_order_of_their_skill(
    start_server, redis_url, tmp_path
):
    """It takes this many games for a third of a guess a game to stand out from luck."""
    nodes = [start_server(redis_url=redis_url, key_prefix="ladder:") for _ in range(2)]
    names = ["expert", "frequency", "random"]
    command = [sys.executable, "-m", "wordrace_cli", "bot", "--queue", "--games", "1500"]
    bots = [
        subprocess.Popen(
            [*command, name, "--name", name, "--parallel", "2", "--server", nodes[n % 2].url],
            env=environment(tmp_path),
            stdout=subprocess.DEVNULL,
        )
        for n, name in enumerate(names)
    ]
    try:
        assert [bot.wait(850) for bot in bots] == [0, 0, 0]
    finally:
        for bot in bots:
            bot.kill()
    entries = httpx.get(f"{nodes[0].url}/v1/leaderboards/bots", trust_env=False).json()["entries"]
    print(*(f"{e['name']} {e['rating']} ({e['games']} games)" for e in entries), sep="\n")
    ours = [(entry["name"], entry["games"]) for entry in entries if entry["name"] in names]
    assert ours == [(name, 1500) for name in names]
