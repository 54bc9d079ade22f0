"""A TCP proxy on loopback that can damage each connection in its own way.

In front of the nodes it is also their load balancer: it takes its targets in turn, and passes over
one that refuses.
"""

import asyncio
import itertools
from contextlib import suppress


class Connection:
    def __init__(self, caller, target):
        self._caller, self._target = caller, target
        self.caller_port = caller.get_extra_info("peername")[1]
        self.target_port = target.get_extra_info("peername")[1]
        self.websocket = self.subscriber = False
        self.caller_gone = self.target_gone = False
        self.deaf = self._mute = False
        #: What the target sent and the caller never got.
        self.swallowed = bytearray()
        #: What the caller has sent since the target last said anything.
        self.unanswered = bytearray()

    def cut(self):
        self._caller.transport.abort()
        self._target.transport.abort()

    def silence(self):
        """Nothing passes either way, not even the news that one end has closed."""
        self.deaf = self._mute = True

    def strand(self):
        """The caller sees the connection end. The target goes on believing in it."""
        self.silence()
        self._caller.transport.abort()

    def release(self):
        """Deliver what was swallowed after all, as a line that was only slow would."""
        self._caller.write(bytes(self.swallowed))
        self.deaf = False

    def inject(self, data):
        """Send this to the caller, as if the target had."""
        self._caller.write(data)

    async def carry_up(self, reader, proxy):
        with suppress(OSError):
            while data := await reader.read(2**16):
                self.websocket |= data.startswith(b"GET /v1/ws ")
                self.subscriber |= b"SSUBSCRIBE" in data
                self.unanswered += data
                proxy.inspect(self, data)
                if not self._mute:
                    self._target.write(data)
        self.caller_gone = True
        if not self._mute:
            self._target.close()

    async def carry_down(self, reader, proxy):
        with suppress(OSError):
            while data := await reader.read(2**16):
                self.unanswered.clear()
                proxy.inspect(self, data)
                if self.deaf:
                    self.swallowed += data
                else:
                    self._caller.write(data)
        self.target_gone = True
        if not self.deaf:
            self._caller.close()


class Proxy:
    def __init__(self, *targets):
        self.targets = targets
        self.connections = set()
        self._turns = itertools.count()
        self._trap = None

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()

    @property
    def websockets(self):
        return [c for c in self.connections if c.websocket and not (c.caller_gone or c.target_gone)]

    def cut(self):
        for connection in self.connections:
            connection.cut()

    def carrying(self, needle):
        """On how many connections a request that holds `needle` awaits its answer."""
        return sum(needle in connection.unanswered for connection in self.connections)

    def deafen_at(self, *needles):
        """From the next request or reply that holds all `needles`, its connection loses replies.

        Returns a future of that connection.
        """
        self._trap = needles, asyncio.get_running_loop().create_future()
        return self._trap[1]

    def inspect(self, connection, data):
        if self._trap and all(needle in data for needle in self._trap[0]):
            connection.deaf = True
            self._trap[1].set_result(connection)
            self._trap = None

    async def _serve(self, from_caller, caller):
        first = next(self._turns) % len(self.targets)
        for port in self.targets[first:] + self.targets[:first]:
            with suppress(OSError):
                from_target, target = await asyncio.open_connection("127.0.0.1", port)
                if target.get_extra_info("peername"):
                    break
        else:
            caller.transport.abort()
            return
        connection = Connection(caller, target)
        self.connections.add(connection)
        try:
            await asyncio.gather(
                connection.carry_up(from_caller, self), connection.carry_down(from_target, self)
            )
        finally:
            self.connections.discard(connection)
            connection.cut()
