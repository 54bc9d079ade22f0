"""A WebSocket that costs one greenlet. The blocking client of websockets needs two, and locks."""

import socket
import ssl
from collections.abc import Iterator
from contextlib import suppress

from websockets.client import ClientProtocol
from websockets.frames import DATA_OPCODES, Frame
from websockets.protocol import State
from websockets.uri import parse_uri


class Socket:
    """Every trouble is an `OSError`. Only `messages` closes it, so that no read is left waiting."""

    def __init__(self, url: str, patience: float) -> None:
        uri = parse_uri(url)
        self._protocol = ClientProtocol(uri)
        self._socket = socket.create_connection((uri.host, uri.port), patience)
        try:
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            if uri.secure:
                context = ssl.create_default_context()
                self._socket = context.wrap_socket(self._socket, server_hostname=uri.host)
            self._protocol.send_request(self._protocol.connect())
            self._flush()
            while self._protocol.state is State.CONNECTING:
                self._receive()
        except BaseException:
            self._socket.close()
            raise
        self._socket.settimeout(None)

    def send(self, text: bytes) -> None:
        if self._protocol.state is not State.OPEN:
            raise ConnectionError("closed")
        self._protocol.send_text(text)
        self._flush()

    def messages(self) -> Iterator[bytes]:
        message = b""
        with self._socket:
            while True:
                for event in self._protocol.events_received():
                    if isinstance(event, Frame) and event.opcode in DATA_OPCODES:
                        message += event.data
                        if event.fin:
                            yield message
                            message = b""
                if close := self._protocol.close_rcvd:
                    raise ConnectionError(f"closed with {close.code}")
                self._receive()

    def drop(self) -> None:
        """Go without a closing handshake, as a phone in a tunnel does."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _receive(self) -> None:
        if not (data := self._socket.recv(2**16)):
            raise ConnectionError("the connection was lost")
        self._protocol.receive_data(data)
        if fault := self._protocol.handshake_exc or self._protocol.parser_exc:
            raise ConnectionError(str(fault))
        self._flush()  # the answer to a ping

    def _flush(self) -> None:
        if data := b"".join(self._protocol.data_to_send()):
            self._socket.sendall(data)
