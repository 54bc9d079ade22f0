"""The raw protocol, with none of the SDK's forgiveness."""

import asyncio
import itertools
import json
import ssl
from contextlib import AsyncExitStack

import httpx
from websockets.asyncio.client import connect

_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # loading them costs 20 ms a client


class Peer:
    """One player, or a stranger, on one server: a socket and a REST client."""

    def __init__(self, socket, http):
        self.socket, self.http = socket, http
        self.pushes = []
        self._refs = itertools.count(1)

    async def receive(self):
        return json.loads(await asyncio.wait_for(self.socket.recv(), 30))

    async def ask(self, type, **fields):
        """The reply to a command. Pushes that come first are kept."""
        ref = next(self._refs)
        await self.socket.send(json.dumps({"type": type, "ref": ref, **fields}))
        while (message := await self.receive()).get("ref") != ref:
            assert "ref" not in message
            self.pushes.append(message)
        return message

    async def do(self, type, game=None, **fields):
        """The view that a command is answered with."""
        reply = await self.ask(type, **fields | ({"game": game} if game else {}))
        kind = "match" if "match" in fields else "game"
        assert reply["type"] == kind, reply
        return reply[kind]

    async def refused(self, type, game=None, **fields):
        reply = await self.ask(type, **fields | ({"game": game} if game else {}))
        assert reply["type"] == "error", reply
        return reply["code"]

    async def pushed(self, condition=bool, type="game"):
        """The next push whose view, or whose whole message for other types, meets `condition`."""
        while True:
            message = self.pushes.pop(0) if self.pushes else await self.receive()
            if message["type"] == type and condition(found := message.get(type, message)):
                return found

    async def get(self, path, status=200):
        return _body(await self.http.get(path), status)

    async def post(self, path, status=200, **body):
        return _body(await self.http.post(path, json=body), status)

    async def patch(self, path, status=200, **body):
        return _body(await self.http.patch(path, json=body), status)


class Wire(AsyncExitStack):
    async def open(self, server, **options):
        """A socket that has not said `hello`."""
        socket = await self.enter_async_context(
            connect(server.ws_url, proxy=None, max_size=None, max_queue=None, **options)
        )
        http = httpx.AsyncClient(
            base_url=server.url, trust_env=False, verify=_NO_CERTIFICATES, timeout=60
        )
        return Peer(socket, await self.enter_async_context(http))

    async def hello(self, server, name=None, **fields):
        peer = await self.open(server)
        peer.welcome = await peer.ask("hello", **fields | ({"name": name} if name else {}))
        assert peer.welcome["type"] == "welcome", peer.welcome
        if peer.welcome["player"]:
            peer.id = peer.welcome["player"]["id"]
            peer.token = peer.welcome.get("token") or fields["token"]
            peer.http.headers["Authorization"] = f"Bearer {peer.token}"
        return peer


async def start_race(host, *guests, **settings):
    """The id of a race that has just begun. Its word is `crane` unless `word` says otherwise."""
    usual = {"mode": "race", "word": "crane", "countdown": 0, "seats": len(guests) + 1}
    game = (await host.do("create", settings=usual | settings))["id"]
    for guest in guests:
        await guest.do("join", game)
    await host.do("start", game)
    return game


async def open_match(host, *guests, **fields):
    """The id of a match in its lobby, which everybody follows. Its rounds have no countdown."""
    fields["settings"] = {"countdown": 0} | fields.get("settings", {})
    id = (await host.post("/v1/matches", 201, **fields))["id"]
    for peer in (host, *guests):
        await peer.do("join", match=id)
    return id


async def play_round(id, number, host, word, *solvers):
    """The host begins a round, and everybody seated solves it in this order. Gives the match."""
    game = (await host.do("next", match=id, round=number))["game"]
    for peer in solvers:
        await peer.do("guess", game, word=word)
    return await host.do("watch", match=id)


def table(match, field="points"):
    return {row["name"]: row[field] for row in match["standings"]}


def finished(view):
    return view["status"] == "finished"


def _body(response, status):
    assert response.status_code == status, response.text
    if status >= 400:
        assert response.headers["content-type"] == "application/problem+json"
    return response.json()
