import asyncio
from types import SimpleNamespace

from wordrace_server.realtime.inbox import Inbox


async def test_a_reader_that_gave_up_loses_no_event():
    inbox = Inbox(SimpleNamespace(loop=asyncio.get_running_loop(), read_paused=False, unread=b""))
    inbox.get().cancel()
    inbox.put_nowait("first")
    assert await inbox.get() == "first"
    second = inbox.get()
    assert not second.done()
    inbox.put_nowait("second")
    inbox.put_nowait("third")
    assert [await second, await inbox.get()] == ["second", "third"]
