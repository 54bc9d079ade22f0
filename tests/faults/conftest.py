import asyncio
import threading

import pytest

#: More at once would starve each other on two cores.
_AT_ONCE = 3


@pytest.fixture(scope="session")
def overlap(request, tmp_path_factory):
    """Begins every selected `overlapped` test, and gives a function that waits for one of them."""
    loop, room, running = asyncio.new_event_loop(), asyncio.Semaphore(_AT_ONCE), {}
    thread = threading.Thread(target=loop.run_forever, daemon=True)

    async def run(scenario, folder):
        try:
            async with room, asyncio.timeout(scenario.seconds):
                await scenario(folder)
        except TimeoutError as error:
            # On its way out of this thread, a TimeoutError would lose the line where it waited.
            raise AssertionError("The scenario timed out") from error

    async def stop():
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await loop.shutdown_default_executor()

    def begin(scenario):
        if scenario not in running:
            work = run(scenario, tmp_path_factory.mktemp(scenario.__name__[:30]))
            running[scenario] = asyncio.run_coroutine_threadsafe(work, loop)
        return running[scenario]

    thread.start()
    # xdist keeps these tests on one worker only with `--dist loadgroup`.
    if not hasattr(request.config, "workerinput") or request.config.getoption("loadgroup", False):
        selected = (
            getattr(getattr(i, "obj", None), "scenario", None) for i in request.session.items
        )
        for scenario in sorted(filter(None, selected), key=lambda scenario: -scenario.seconds):
            begin(scenario)
    yield lambda scenario: begin(scenario).result()
    asyncio.run_coroutine_threadsafe(stop(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()
