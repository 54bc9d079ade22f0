from wordrace_server.store.kinds import Document


async def add_one(change, count):
    change.put(count, "a", (await change.read(count, "a") or 0) + 1)


async def test_a_change_reads_its_own_writes(node, new_kinds):
    count = Document("count", int)

    async def twice(change):
        await add_one(change, count)
        await add_one(change, count)

    await node.store.update(twice)
    assert await node.store.read(count, "a") == 2


async def test_reading_again_does_not_hide_a_rivals_write(node, new_kinds):
    count = Document("count", int)

    async def slow(change):
        first = await change.read(count, "a") or 0
        if not change.is_retry:
            await node.store.update(lambda rival: add_one(rival, count))
        await change.read(count, "a")
        change.put(count, "a", first + 1)

    await node.store.update(slow)
    assert await node.store.read(count, "a") == 2


async def test_the_timer_follows_the_last_of_two_writes(node, new_kinds):
    alarm = Document("alarm", int, due=lambda at: at)
    await node.store.write(lambda change: change.put(alarm, "a", 5))

    async def back_again(change):
        await change.read(alarm, "a")
        change.put(alarm, "a", 9)
        change.put(alarm, "a", 5)

    await node.store.update(back_again)
    assert await node.store.due(5, 10) == [("alarm", "a")]
