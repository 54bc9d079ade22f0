from types import SimpleNamespace

from wordrace_server.store import clock


async def test_the_clock_moves_only_as_far_as_a_reply_demands(monkeypatch):
    world = SimpleNamespace(seconds=0, ahead=1000)
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: world.seconds))

    async def route(key, command):
        read = world.seconds + world.ahead
        world.seconds += world.reply_takes
        return read, 0

    redis_time = clock.Clock(SimpleNamespace(route=route), "key")
    errors = []
    for world.ahead, world.reply_takes in [(1000, 4), (1000, 0), (1000, 2), (900, 0)]:
        await redis_time.set()
        errors.append(redis_time.now() / 1000 - world.seconds - world.ahead)
    assert errors == [-2, 0, 0, 0]
