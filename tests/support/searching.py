"""Looking for a text in everything that a server answers."""

import re

PAGES = {"games": "/g/{id}", "challenges": "/c/{id}", "matches": "/m/{id}", "leagues": "/l/{id}"}


async def answers(peer, **ids):
    """What each GET route and page answers. `ids` lists the records of each kind to ask for.

    The routes come from the server's own description, so a new one is asked too.
    """
    routes = (await peer.get("/docs/openapi.json"))["paths"]
    ids |= {"codes": [id for some in ids.values() for id in some], "dictionaries": []}
    ids = {"lists": [], "bots": []} | ids
    paths = ["/", *(PAGES[kind].format(id=id) for kind in PAGES for id in ids.get(kind, ()))]
    for route in (route for route, methods in routes.items() if "get" in methods):
        if "{" not in route:
            paths.append(route)
        else:
            paths += [re.sub(r"\{\w+\}", id, route) for id in ids[route.split("/")[2]]]
    return {path: await peer.http.get(path) for path in paths}


async def showing(text, peer, **ids):
    """The addresses whose answers hold `text`."""
    found = await answers(peer, **ids)
    assert [path for path, answer in found.items() if answer.status_code >= 500] == []
    return {path for path, answer in found.items() if text in answer.text}
