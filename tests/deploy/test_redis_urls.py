"""TLS, passwords and Unix sockets in the Redis URL, and that no secret reaches a log."""

import tempfile
from contextlib import ExitStack
from urllib.parse import quote

import pytest
import trustme

from tests.deploy.playing import finish, guess_and_see, racing
from tests.support.cluster import Cluster
from tests.support.long_run import long_only
from tests.support.ports import free_port
from tests.support.servers import Redis, wordrace
from tests.support.waiting import eventually
from wordrace_server.store.keys import Keys
from wordrace_server.store.records import GAME
from wordrace_server.store.redis.shards import Shards

pytestmark = pytest.mark.xdist_group("redis-urls")

# Any piece of it that got out would hold the word.
PASSWORD = "otter@otter/otter:otter#otter?otter%41otter+é"
QUOTED = quote(PASSWORD, safe="")
USER = ("--user", "game", "on", f">{PASSWORD}", "~wordrace:*", "&wordrace:*", "+@all")
RIGHTS = ("-@dangerous", "+info")


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """One Redis with every kind of door. TLS asks for a client certificate too."""
    folder, authority = tmp_path_factory.mktemp("guarded"), trustme.CA()
    pem, ca, tls_port = folder / "key.pem", folder / "ca.pem", free_port()
    authority.cert_pem.write_to_path(ca)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    with tempfile.TemporaryDirectory(dir="/tmp") as short, ExitStack() as running:
        redis = Redis(
            folder,
            *("--requirepass", PASSWORD, *USER, *RIGHTS, "--unixsocket", f"{short}/redis.sock"),
            *("--tls-port", tls_port, "--tls-ca-cert-file", ca),
            *("--tls-cert-file", pem, "--tls-key-file", pem),
        )
        running.callback(redis.stop)
        redis.places = {
            "plain": f"127.0.0.1:{redis.port}",
            "tls": f"127.0.0.1:{tls_port}",
            "socket": f"{short}/redis.sock",
            "certificates": f"ssl_ca_certs={ca}&ssl_certfile={pem}&ssl_keyfile={pem}",
            "closed": f"127.0.0.1:{free_port()}",
            "password": QUOTED,
        }
        yield redis.start()


async def race_leaves_no_secret(server):
    async with racing(server.url) as (hers, his, clients):
        await guess_and_see(his, hers, "slate")
        assert await finish(hers, his) == [["crane"], ["slate", "crane"]]
        await clients[0].stats()
    server.stop()
    assert "refused a command" not in server.log
    for secret in ("otter", *(client.identity.token for client in clients)):
        assert secret not in server.log


@pytest.mark.parametrize(
    "url",
    [
        "redis://game:{password}@{plain}/3",
        "rediss://:{password}@{tls}?{certificates}",
        long_only("unix://{socket}?password={password}&db=2"),
    ],
)
async def test_a_race(guarded, start_server, url):
    server = start_server(redis_url=url.format(**guarded.places), log_level="debug")
    await race_leaves_no_secret(server)


async def test_a_cluster_with_a_password_entered_by_a_unix_socket(start_server, tmp_path):
    cluster = Cluster(tmp_path, password=PASSWORD)
    with tempfile.TemporaryDirectory(dir="/tmp") as short:
        cluster.nodes[0].options += ("--unixsocket", f"{short}/redis.sock")
        with cluster:
            url = f"unix://game:{QUOTED}@{short}/redis.sock"
            for node in cluster.nodes:
                cluster.run(node, "ACL", "SETUSER", *USER[1:], *RIGHTS)
            await race_leaves_no_secret(start_server(redis_url=url, log_level="debug"))


@pytest.mark.parametrize("host", [long_only("127.0.0.1"), "localhost"])
async def test_a_cluster_that_speaks_only_tls(start_server, tmp_path, host):
    """The certificate is for the name or for the address, and each member announces that one."""
    authority, pem, ca = trustme.CA(), tmp_path / "key.pem", tmp_path / "ca.pem"
    authority.cert_pem.write_to_path(ca)
    authority.issue_cert(host).private_key_and_cert_chain_pem.write_to_path(pem)
    options = ["--tls-cluster", "yes", "--tls-ca-cert-file", ca]
    options += ["--tls-cert-file", pem, "--tls-key-file", pem]
    if host == "localhost":
        options += ["--cluster-announce-hostname", host]
        options += ["--cluster-preferred-endpoint-type", "hostname"]
    cluster = Cluster(tmp_path, *options, password=PASSWORD)
    certificates = f"ssl_ca_certs={ca}&ssl_certfile={pem}&ssl_keyfile={pem}"
    for node in cluster.nodes:
        node.options += ("--port", 0, "--tls-port", node.port)
        node.url = f"rediss://:{QUOTED}@{host}:{node.port}?{certificates}"
    with cluster:
        server = start_server(redis_url=cluster.nodes[0].url, log_level="debug")
        async with racing(server.url) as (hers, his, _):
            await guess_and_see(his, hers, "slate")
            cluster.move(GAME.key(Keys("wordrace:"), hers.id))
            assert await finish(hers, his) == [["crane"], ["slate", "crane"]]
        await race_leaves_no_secret(server)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("redis://:otter@{plain}", "invalid username-password pair"),
        long_only("unix://{socket}?password=otter", "invalid username-password pair"),
        ("rediss://:{password}@{tls}", "certificate verify failed"),
        ("redis://:{password}@{closed}", "Cannot use Redis at redis://127.0.0.1"),
        ("redis://{plain}?password=otter@otter", "percent-encoded"),
    ],
)
def test_a_failure_names_its_cause_and_not_the_password(guarded, tmp_path, url, cause):
    url = url.format(**guarded.places)
    done = wordrace("serve", home=tmp_path, port=0, redis_url=url, log_level="debug")
    assert done.returncode == 1
    assert cause in done.stderr and done.stderr.count("\n") == 1
    assert "otter" not in done.stdout + done.stderr


def test_a_redis_that_quotes_the_password_back(tmp_path):
    redis = Redis(tmp_path, "--rename-command", "AUTH", "").start()
    try:
        url = redis.url.replace("//", "//:otter@")
        done = wordrace("serve", home=tmp_path, port=0, redis_url=url)
    finally:
        redis.stop()
    assert "unknown command" in done.stderr
    assert "otter" not in done.stdout + done.stderr


async def test_losing_redis_logs_no_password(guarded, start_server):
    url = "redis://:{password}@{plain}".format(**guarded.places)
    server = start_server(redis_url=url, log_level="debug", log_format="json")
    guarded.kill()
    try:
        await eventually(lambda: "lost redis" in server.log)
    finally:
        guarded.start()
    await eventually(server.ready)
    await race_leaves_no_secret(server)


@pytest.mark.parametrize("password", ["12/otter", "#otter", "?otter", "/otter"])
def test_a_password_that_would_pass_for_another_address_is_refused(password):
    with pytest.raises(ValueError, match="percent-encoded"):
        Shards(f"redis://:{password}@redis.example")
