import asyncio

from wordrace_server.realtime.inbox import Inbox


async def test_a_reader_that_gave_up_loses_no_event():
    inbox = Inbox(asyncio.get_running_loop())
    inbox.arrival().cancel()
    inbox.put_nowait("first")
    arrival = inbox.arrival()
    assert not arrival.done()
    inbox.put_nowait("second")
    inbox.put_nowait("third")
    assert arrival.done()
    assert inbox.events == ["first", "second", "third"]
