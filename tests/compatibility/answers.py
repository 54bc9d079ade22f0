"""Everything that a server will say about the data of `programs/tour.py`, and what has changed."""

import httpx

_LADDERS = ["/v1/leaderboards/people", "/v1/leaderboards/bots"]
_SHARED = [*_LADDERS, "/v1/leaderboards/daily"]
_OWN = ["/v1/me", "/v1/me/stats", "/v1/me/days", "/v1/me/games", "/v1/me/games?limit=2"]
#: The time moves on, and what a viewer may do follows today's rules.
_NOT_STORED = {"now", "actions"}


def answers(server, tour):
    paths = [
        *_OWN,
        *_SHARED,
        f"/v1/me/games?limit=2&cursor={tour['cursor']}",
        f"/v1/games/{tour['games']['german']}/review",
        f"/v1/challenges/{tour['challenge']}",
        f"/v1/dictionaries/de?length=5&hash={tour['german_hash']}",
        f"/v1/dictionaries/de/alphabet?length=5&hash={tour['german_hash']}",
        *(f"/v1/games/{id}{part}" for id in tour["games"].values() for part in ("", "/replay")),
    ]
    return replies(server, dict.fromkeys([*tour["tokens"].values(), None], paths))


def replies(server, asked):
    """By token and path. A refusal counts by its status and code, since words may change."""
    found = {}
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http:
        for number, (token, paths) in enumerate(asked.items()):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            for path in paths:
                response = http.get(path, headers=headers)
                assert response.status_code < 500, (number, path, response.text)
                body = response.json()
                if path in _LADDERS and response.is_success:
                    body = _ratings(body)
                found[f"asker {number} of {path}"] = (
                    body if response.is_success else f"{response.status_code} {body['code']}"
                )
    return found


def _ratings(board):
    """Earlier releases ranked those who are now listed as provisional."""
    rows = [*board["entries"], *board.get("provisional", ())]
    return sorted([row["id"], row["name"], row["rating"], row["games"]] for row in rows)


def changes(before, after, at=""):
    """Where `after` does not say what `before` said. It may add fields."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key in sorted(before.keys() - _NOT_STORED):
            if key in after:
                yield from changes(before[key], after[key], f"{at}.{key}")
            else:
                yield f"{at}.{key} is gone"
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for index, pair in enumerate(zip(before, after, strict=True)):
            yield from changes(*pair, f"{at}[{index}]")
    elif type(before) is not type(after) or before != after:
        yield f"{at} was {before!r} and is {after!r}"


def assert_kept(before, after):
    found = list(changes(before, after))
    assert not found, "\n".join(found[:30])
