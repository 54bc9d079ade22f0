"""Turns a socket's frame into a command, or into a refusal that names the fault."""

import msgspec

from wordrace.protocol import AboutGame, AboutMatch, Command
from wordrace.protocol.to_server import MAX_MESSAGE_BYTES, Ref
from wordrace.refusals import BadRequest
from wordrace.validation import decode, decoder, too_large

_decode_about_match, _decode_other = decoder(AboutMatch), decoder(AboutGame)


class _WithRef(msgspec.Struct):
    ref: Ref | None = None


class _WithMatch(msgspec.Struct):
    match: msgspec.Raw = msgspec.Raw()


def decode_command(text: str | None) -> Command:
    if text is None:
        raise BadRequest(
            "Send JSON as UTF-8 in text frames, not binary ones", reason="binary_frame"
        )
    if len(text) > MAX_MESSAGE_BYTES // 4 and len(text.encode()) > MAX_MESSAGE_BYTES:
        raise too_large(MAX_MESSAGE_BYTES)
    # Games and matches share commands such as `join`, and what a message names tells them apart.
    about_match = '"match"' in text and decode(text, _WithMatch).match
    command: Command = (_decode_about_match if about_match else _decode_other)(text)
    return command


def find_ref(text: str | None) -> int | None:
    """The `ref` of a message that was refused unread, so that its sender can match the error."""
    try:
        return decode(text or "", _WithRef).ref
    except BadRequest:
        return None
