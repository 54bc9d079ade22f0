"""Turns what a client sent into a typed value, or into a refusal that names the fault."""

from typing import TypeVar

import msgspec

from wordrace.protocol import MAX_MESSAGE_BYTES, Command
from wordrace.protocol.to_server import Ref
from wordrace.refusals import BadRequest, TooLarge
from wordrace.rules import printable

T = TypeVar("T")

TOO_LARGE = f"A message may have at most {MAX_MESSAGE_BYTES} bytes"
_FAULTS = (msgspec.DecodeError, UnicodeError, RecursionError)


class _WithRef(msgspec.Struct):
    ref: Ref | None = None


_decode_command = msgspec.json.Decoder(Command).decode


def decode_command(text: str | None) -> Command:
    if text is None:
        raise BadRequest("Send JSON as UTF-8 in text frames, not binary ones")
    if len(text) > MAX_MESSAGE_BYTES // 4 and len(text.encode()) > MAX_MESSAGE_BYTES:
        raise TooLarge(TOO_LARGE)
    try:
        command: Command = _decode_command(text)
    except _FAULTS as error:
        raise _refusal(error) from None
    return command


def decode_body(body: bytes, type: type[T]) -> T:
    try:
        return msgspec.json.decode(body or b"{}", type=type)
    except _FAULTS as error:
        raise _refusal(error) from None


def find_ref(text: str | None) -> int | None:
    """The `ref` of a message that was refused unread, so that its sender can match the error."""
    try:
        return msgspec.json.decode(text or "", type=_WithRef).ref
    except _FAULTS:
        return None


def _refusal(error: Exception) -> BadRequest:
    known = isinstance(error, msgspec.DecodeError)
    return BadRequest(printable(str(error))[:200] if known else "JSON is malformed")
