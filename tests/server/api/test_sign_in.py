"""`--identity-header`. These tests are the proxy; the browser tests have a real one."""

import asyncio

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.servers import Server, wordrace
from wordrace.rules.names import fitted_name
from wordrace_server.settings import ServerSettings, StartupError
from wordrace_server.starting.preparing import check

HEADER = "Remote-User"
PROXY = {"identity_header": HEADER, "trusted_proxies": "127.0.0.1"}
DAILY = {"mode": "daily"}


@pytest.fixture(scope="module")
def servers(tmp_path_factory, redis_url):
    """One with a sign-in, and one on the same data as it was before that."""
    data = {"redis_url": redis_url, "key_prefix": "sign-in:"}
    proxy = PROXY | {"access_code": "sesame"}
    both = [Server(tmp_path_factory.mktemp("sign-in"), **data | more) for more in (proxy, {})]
    try:
        yield [server.start() for server in both]
    finally:
        for server in both:
            server.stop()


@pytest.fixture
def visit(wire, servers):
    async def visit(identity=None, token=None, at=servers[0], **hello):
        headers = {HEADER: identity} if identity else {}
        peer = await wire.open(at, additional_headers=headers)
        peer.http.headers.update(headers | ({"Authorization": f"Bearer {token}"} if token else {}))
        peer.welcome = await peer.ask("hello", token=token, **hello)
        peer.id = (peer.welcome.get("player") or {}).get("id")
        return peer

    return visit


@pytest.fixture
def veteran(wire, servers):
    async def veteran(name, games=2):
        peer = await wire.hello(servers[1], name)
        for _ in range(games):
            await give_up(peer, mode="solo")
        return peer

    return veteran


def admin(servers, *arguments):
    data = {name: servers[0].settings[name] for name in ("redis_url", "key_prefix")}
    done = wordrace("admin", *arguments, home=servers[0].folder, **data)
    return done.stdout + done.stderr


async def give_up(peer, **settings):
    game = await peer.do("create", settings=settings)
    view = await peer.do("guess", game["id"], word="lamps")
    return view if view["answer"] else await peer.do("resign", game["id"])


@pytest.mark.parametrize("proxies", [(), ("*",), ("0.0.0.0/0",), ("127.0.0.1", "::/0")])
def test_it_needs_a_proxy_to_trust(proxies):
    with pytest.raises(StartupError, match="--trusted-proxies"):
        check(ServerSettings(identity_header=HEADER, trusted_proxies=proxies))


def test_any_identity_gives_a_name():
    given = ["ada.l", "", "\u202e\x07 bob", "x" * 99, "deleted player", "a" + "\u0301" * 30]
    names = ["ada.l", "Player", "bob", "x" * 24, "deleted player 2", "Player"]
    assert [*map(fitted_name, given)] == names


async def test_first_requests_at_once_make_one_player(visit):
    peers = await asyncio.gather(*(visit(name) for name in ["ada@a.org", "Ada@A.org"] * 4))
    assert len({peer.id for peer in peers}) == 1
    assert await peers[0].get("/v1/me") == {"id": peers[0].id, "name": "ada", "bot": False}
    await peers[0].patch("/v1/me", name="Countess")
    again = await peers[1].post("/v1/players", 201, name="Second")
    assert (again["id"], again["name"]) == (peers[0].id, "Countess")
    assert (await visit(token=again["token"])).id == peers[0].id
    assert (await visit("ada@a.org", stranger=True)).welcome["player"] is None


@pytest.mark.parametrize(
    ("peer", "headers", "status"),
    [
        ("127.0.0.1", [(HEADER, "bea"), ("X-Forwarded-For", "192.0.2.7")], 200),
        ("127.0.0.1", [(HEADER, "bea"), ("Authorization", "Basic YmVhOng=")], 200),
        ("127.0.0.2", [(HEADER, "bea"), ("X-Forwarded-For", "127.0.0.1")], 401),
        ("127.0.0.1", [(HEADER, "")], 401),
        ("127.0.0.1", [(HEADER, "bea"), (HEADER, "bea")], 401),
        ("127.0.0.1", [(HEADER, "eve, bea")], 401),
        ("127.0.0.1", [(HEADER, "bea"), ("Origin", "https://elsewhere.example")], 401),
        ("127.0.0.1", [(HEADER, "bea"), ("Origin", "null")], 401),
        ("127.0.0.1", [(HEADER, "bea"), ("Sec-Fetch-Site", "same-site")], 401),
        ("127.0.0.1", [(HEADER, "bea"), ("Wordrace-As", "stranger")], 401),
    ],
)
def test_when_the_header_counts(servers, peer, headers, status):
    transport = httpx.HTTPTransport(local_address=peer, verify=False)
    with httpx.Client(transport=transport) as http:
        assert http.get(f"{servers[0].url}/v1/me", headers=headers).status_code == status


async def test_another_sites_socket_is_nobody(wire, start_server):
    elsewhere = "https://elsewhere.example"
    server = start_server(**PROXY, allowed_origins=elsewhere)
    for origin, known in ((elsewhere, False), (server.url, True)):
        peer = await wire.open(server, additional_headers={HEADER: "bea", "Origin": origin})
        assert bool((await peer.ask("hello"))["player"]) == known


async def test_a_token_of_somebody_else_is_refused(visit):
    cy = await visit("cy", name="Cy")
    for token in (cy.welcome["token"], f"{cy.id}.proxy"):
        dee = await visit("dee", token)
        assert dee.welcome["reason"] == "other_identity"
        assert (await dee.get("/v1/me", 401))["reason"] == "other_identity"
        dee.http.headers["Origin"] = "https://elsewhere.example"
        await dee.get("/v1/me", 401)
    assert (await visit("cy", f"{cy.id}.proxy")).id == cy.id
    assert (await visit(token=f"{cy.id}.proxy")).welcome["reason"] == "unknown_token"


async def test_no_second_player_reads_the_daily(visit, veteran):
    assert (await visit(name="Eve", access_code="sesame")).welcome["reason"] == "needs_sign_in"
    assert (await visit(name="Bot", bot=True)).welcome["reason"] == "needs_access_code"
    spare = await veteran("Spare", games=0)
    bots = [await visit("eve", name="B", bot=True)]
    bots.append(await visit(name="B", bot=True, access_code="sesame"))
    for peer in (*bots, await visit(token=spare.token)):
        assert (await peer.ask("create", settings=DAILY))["reason"] == "daily_needs_sign_in"

    eve = await visit("eve")
    assert not (await give_up(eve, **DAILY))["practice"]
    await eve.post("/v1/me/reset", all=True)
    assert (await eve.do("create", settings=DAILY))["practice"]
    for token in (None, None, spare.token):
        await eve.http.delete("/v1/me")
        before, eve = eve.id, await visit("eve", token)
        assert eve.id not in (before, None)
        if token:
            assert eve.id == spare.id
        assert (await eve.do("create", settings=DAILY))["practice"]


async def test_a_player_from_before_is_joined_with_their_streak(visit, veteran):
    old = await veteran("Fay")
    word = (await give_up(await veteran("Scout", games=0), **DAILY))["answer"]
    await old.do("guess", (await old.do("create", settings=DAILY))["id"], word=word)
    peers = await asyncio.gather(*(visit("fay", old.token) for _ in range(4)))
    phone = await visit("fay")
    assert {peer.id for peer in (*peers, phone)} == {old.id}
    assert (await phone.get("/v1/me/stats"))["current_streak"] == 1


@pytest.mark.parametrize("finished", [False, True])
async def test_the_older_player_takes_over_a_daily_as_it_stands(visit, veteran, finished):
    old, name = await veteran("Gus"), f"gus-{finished}"
    word = (await give_up(await veteran("Scout", games=0), **DAILY))["answer"]
    phone = await visit(name)
    league = await phone.post("/v1/leagues", 201, name="Office")
    game = await phone.do("create", settings=DAILY)
    for guess in ["lamps", word][: 1 + finished]:
        await phone.do("guess", game["id"], word=guess)

    laptop, _ = await asyncio.gather(visit(name, old.token), visit(name, old.token))
    assert laptop.id == (await visit(name)).id == old.id
    with pytest.raises(ConnectionClosed, match="4401"):
        await phone.pushed(lambda _: False)
    game = await laptop.do("create", settings=DAILY)
    assert (game["players"][0]["rows"][0]["word"], game["practice"]) == ("lamps", False)
    if not finished:
        await laptop.do("guess", game["id"], word=word)
    stats = await laptop.get("/v1/me/stats")
    assert (stats["played"], stats["current_streak"], stats["distribution"]["2"]) == (3, 1, 1)
    board = str(await laptop.get("/v1/leaderboards/daily"))
    assert (old.id in board, phone.id in board) == (True, False)
    assert league["id"] in str(await laptop.get("/v1/me/leagues"))


async def test_a_player_with_more_to_lose_stays(visit, veteran):
    old, hal, ivy = await veteran("Old", games=1), await visit("hal"), await visit("ivy")
    for _ in range(2):
        await give_up(hal, mode="solo")
    await ivy.post("/v1/lists", 201, title="Week 1", words=["crane"])
    pupil, teacher = await visit("pupil"), await visit("class-teacher")
    homework = await (await visit("teacher")).post("/v1/challenges", 201, words=["crane", "slate"])
    await pupil.post(f"/v1/challenges/{homework['id']}/play", 201)
    await teacher.post("/v1/matches", 201, words=["crane"])
    for name, peer in {"hal": hal, "ivy": ivy, "pupil": pupil, "class-teacher": teacher}.items():
        assert (await visit(name, old.token)).welcome["reason"] == "player_stays"
        assert (await visit(name)).id == peer.id


async def test_a_removed_identity_stays_out(visit, servers):
    jo = await visit("jo@a.org")
    terminal = await visit("jo@a.org", name="Jo")
    bot = await visit("jo@a.org", name="Jobot", bot=True)
    code = (await jo.post("/v1/me/recovery-code", 201))["code"]
    listed = admin(servers, "list", "jo@")
    assert "jo  <jo@a.org>" in listed
    assert "Jobot  <made by jo@a.org>" in listed

    assert "jo@a.org stays out" in admin(servers, "remove", jo.id, "--yes")
    for peer in (jo, terminal, bot):
        with pytest.raises(ConnectionClosed, match="4401"):
            await peer.receive()
    for peer in (terminal, bot):
        assert (await visit(token=peer.welcome["token"])).welcome["reason"] == "unknown_token"
    await (await visit()).post("/v1/sessions", 401, code=code)
    for hello in ({}, {"name": "Jo"}, {"name": "B", "bot": True, "access_code": "sesame"}):
        assert (await visit("JO@a.org", **hello)).welcome["reason"] == "barred"

    assert "Nobody has signed in" in admin(servers, "readmit", "joe@a.org")
    assert "can sign in again" in admin(servers, "readmit", "Jo@a.org")
    assert (await visit("jo@a.org")).id not in (jo.id, None)


async def test_identities_survive_a_backup(visit, servers, start_server, own_redis, tmp_path):
    kim, lou, _ = [await visit(name) for name in ("kim", "lou", "max")]
    await visit("kim", name="Kimbot", bot=True)
    await give_up(lou, **DAILY)
    play = f"/v1/challenges/{(await kim.post('/v1/challenges', 201, word='crane'))['id']}/play"
    await lou.post(play, 201)
    await lou.http.delete("/v1/me")
    admin(servers, "remove", "max", "--yes")
    data = {name: servers[0].settings[name] for name in own_redis}
    assert wordrace("backup", file := tmp_path / "kept", home=tmp_path, **data).returncode == 0
    assert wordrace("restore", file, home=tmp_path, **own_redis).returncode == 0

    restored = start_server(**own_redis | PROXY)
    assert (await visit("kim", at=restored)).id == kim.id
    assert (await (await visit("lou", at=restored)).do("create", settings=DAILY))["practice"]
    await (await visit("lou", at=restored)).post(play, 403)
    assert (await visit("max", at=restored)).welcome["reason"] == "barred"
    assert "Kimbot  <made by kim>" in admin([restored], "list")


@pytest.mark.parametrize("words", [["crane"], ["crane", "slate"]])
async def test_a_person_has_one_try_at_a_challenge(visit, words):
    made = await (await visit("teacher")).post("/v1/challenges", 201, words=words)
    play, ned, oz = f"/v1/challenges/{made['id']}/play", f"ned{len(words)}", f"oz{len(words)}"

    async def is_refused(peer):
        assert (await peer.post(play, 403))["reason"] == "had_a_try"

    async def bot_of(identity):
        return await visit(token=(await visit(identity, name="B", bot=True)).welcome["token"])

    first = await visit(ned)
    game = await first.post(play, 201)
    await is_refused(await bot_of(ned))
    await first.do("resign", game["id"])
    await first.post(play, 201 if words[1:] else 200)
    for _ in range(2):
        await (await visit(ned)).http.delete("/v1/me")
        await is_refused(await visit(ned))

    for _ in range(2):
        await (await bot_of(oz)).post(play, 201)
    await is_refused(await visit(oz))


async def test_a_new_player_keeps_a_locked_name(visit, veteran, servers):
    pat, spare = await visit("pat"), await veteran("Rude")
    admin(servers, "rename", pat.id, "Patricia")
    for token in (None, spare.token):
        await pat.http.delete("/v1/me")
        pat = await visit("pat", token)
        assert (await pat.get("/v1/me"))["name"] == "Patricia"
        assert (await pat.patch("/v1/me", 403, name="Rude"))["reason"] == "name_locked"
    admin(servers, "unlock", pat.id)
    await pat.http.delete("/v1/me")
    await (await visit("pat")).patch("/v1/me", name="Pat")


async def test_the_older_player_takes_the_same_place_in_a_league(visit, veteran):
    old, phone, other = await veteran("Quin"), await visit("quin"), await visit("rae")
    league = f"/v1/leagues/{(await phone.post('/v1/leagues', 201, name='Office'))['id']}"
    await other.post(f"{league}/join")
    await phone.patch(league, locked=True)
    laptop = await visit("quin", old.token)
    view = await laptop.get(league)
    assert {row["id"] for row in view["standings"]} == {old.id, other.id}
    await laptop.patch(league, locked=False)
    assert view["id"] in str(await laptop.get("/v1/me/leagues"))
