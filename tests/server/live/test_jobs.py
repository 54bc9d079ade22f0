from wordrace_server.store.records import JOB
from wordrace_server.store.stamps import ABSENT, next_stamp


async def test_a_job_that_only_a_newer_node_knows_is_left_for_it(node):
    stored = next_stamp(ABSENT) + b' 1 {"type":"later"}'
    await node.store.call(JOB, "J", "SET", stored)
    await node.jobs.run("J")
    assert await node.store.call(JOB, "J", "GET") == stored
