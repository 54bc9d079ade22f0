"""Another player, who guesses all the time and prints when each guess was sent and answered."""

import json
import sys
import time
from itertools import count
from typing import Any

from websockets.sync.client import connect

from loadtests.bench.duels import ANSWER, MISSES, MOST_ROWS

_PAUSE_SECONDS = 0.05


def main(url: str) -> None:
    with connect(f"ws{url.removeprefix('http')}/v1/ws", proxy=None, ping_interval=None) as socket:
        refs = count(1)

        def call(type: str, **fields: object) -> Any:
            began, ref = time.monotonic(), next(refs)
            socket.send(json.dumps({"type": type, "ref": ref, **fields}))
            while (reply := json.loads(socket.recv())).get("ref") != ref:
                pass
            assert reply["type"] != "error", reply
            print(began, time.monotonic(), flush=True)
            return reply

        call("hello", name="Guesser")
        while True:
            game = call("create", settings={"word": ANSWER, "max_guesses": MOST_ROWS})["game"]["id"]
            for word in MISSES[:MOST_ROWS]:
                time.sleep(_PAUSE_SECONDS)
                call("guess", game=game, word=word)
            call("unwatch", game=game)


if __name__ == "__main__":
    main(sys.argv[1])
