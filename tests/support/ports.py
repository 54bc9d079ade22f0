"""Loopback ports that no other test is given, in this process or in another."""

import atexit
import random
import socket
import threading
from contextlib import suppress

BLOCK = 50
#: Below the range of outgoing connections, so that a port stays free while its server restarts.
_FIRSTS = range(10_000, 30_000, BLOCK)


def free_port():
    """It stays the caller's, though nothing may listen on it until much later, or ever."""
    with _turn:
        return next(_ports)


def listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
        return True
    return False


def _claimed():
    """A process owns a block of ports for as long as it listens on the first of them."""
    for first in random.SystemRandom().sample(_FIRSTS, len(_FIRSTS)):
        if claim := _listen(first):
            atexit.register(claim.close)
            for port in range(first + 1, first + BLOCK):
                if probe := _listen(port):
                    probe.close()
                    yield port


def _listen(port):
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError:
        return None


_ports, _turn = _claimed(), threading.Lock()
