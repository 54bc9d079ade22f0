import asyncio

import pytest

from tests.deploy.playing import finish, guess_and_see, racing
from tests.support.ports import free_port
from tests.support.sentinels import SERVICE, Replicated
from tests.support.servers import wordrace
from tests.support.waiting import eventually

pytestmark = pytest.mark.xdist_group("sentinel")


@pytest.fixture(scope="module")
def replicated(tmp_path_factory):
    with Replicated(tmp_path_factory.mktemp("sentinel"), password="otter") as replicated:
        yield replicated


async def test_a_race_goes_on_through_a_failover_while_a_sentinel_is_down(replicated, start_server):
    server = start_server(redis_url=replicated.url, log_level="debug")
    async with racing(server.url) as (hers, his, _):
        await guess_and_see(his, hers, "slate")
        replicated.sentinels[0].kill()
        replicated.kill_primary()
        assert await finish(hers, his) == [["crane"], ["slate", "crane"]]
    await asyncio.to_thread(replicated.await_promotion)
    replicated.sentinels[0].start()
    await asyncio.to_thread(replicated.revive)
    assert "redis has a new primary" in server.log
    assert (
        "otter" not in server.log
        and "retto" not in server.log
        and "lost its data" not in server.log
    )


async def test_a_node_leaves_a_primary_that_is_replaced_while_it_still_runs(
    replicated, start_server
):
    server = start_server(redis_url=replicated.url)
    async with racing(server.url) as (hers, his, _):
        replicated.run(replicated.sentinels[1], "SENTINEL", "FAILOVER", SERVICE)
        await asyncio.to_thread(replicated.await_promotion)
        await eventually(lambda: "redis has a new primary" in server.log)
        await guess_and_see(his, hers, "slate")
        assert await finish(hers, his) == [["crane"], ["slate", "crane"]]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda url: url.replace(SERVICE, "other"), "No such master"),
        (lambda url: url.replace("retto", "wrong"), "invalid username-password pair"),
        (lambda url: url.replace(f"/{SERVICE}/2", ""), "redis+sentinel://HOSTS/SERVICE"),
        (
            lambda url: f"redis+sentinel://127.0.0.1:{free_port()}/{SERVICE}",
            "no sentinel names a primary",
        ),
    ],
)
def test_a_wrong_url_names_its_cause(replicated, tmp_path, mistake, cause):
    done = wordrace("serve", home=tmp_path, port=0, redis_url=mistake(replicated.url))
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr and "otter" not in done.stderr and "retto" not in done.stderr
