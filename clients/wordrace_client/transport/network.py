"""What the socket and the REST calls have in common: TLS, proxies, encoding and causes."""

import os
import re
import socket
import ssl
from functools import cache

import msgspec

from wordrace.protocol import Error, Problem
from wordrace.protocol.lists import MAX_LIST_BODY_BYTES
from wordrace.protocol.to_server import MAX_MESSAGE_BYTES
from wordrace.proxies import BadProxy, proxy_for
from wordrace.refusals import BadRequest, Refusal, TooLarge, Unavailable, refusal_for
from wordrace.text import printable
from wordrace.validation import decode
from wordrace_client.errors import BadReply, Unreachable


@cache
def tls() -> ssl.SSLContext:
    """Trusts the system's authorities and httpx's, since some Pythons cannot see the system's."""
    import httpx

    context = httpx.create_ssl_context()
    context.load_default_certs()
    return context


def proxy(server: str) -> str | None:
    try:
        return proxy_for(server)
    except BadProxy as error:
        raise Unreachable(f"Cannot reach {server}: {error}") from None


def proxy_tls(proxy: str | None) -> ssl.SSLContext | None:
    return tls() if proxy and proxy.startswith("https") else None


def encode(message: msgspec.Struct) -> bytes:
    """Refuses here what the server could not answer with the command's `ref`."""
    try:
        data = msgspec.json.encode(message)
    except (msgspec.EncodeError, TypeError) as error:
        raise BadRequest(str(error)) from None
    except UnicodeError:
        raise BadRequest("The text is not valid Unicode") from None
    decode(data, type(message))
    most = MAX_LIST_BODY_BYTES if hasattr(message, "words") else MAX_MESSAGE_BYTES
    if len(data) > most:
        raise TooLarge(f"A message cannot be over {most} bytes")
    return data


def refusal(sent: Error | Problem) -> Refusal:
    detail = printable(sent.detail)
    return refusal_for(sent.code, detail, sent.retry_after, sent.reason, sent.params)


def unanswered() -> Unavailable:
    return Unavailable("The connection was lost before the server answered")


def unreachable(server: str, error: BaseException) -> Unreachable:
    way = proxy(server)
    through = f" through the proxy {re.sub('//.*@', '//', way)}" if way else ""
    return Unreachable(printable(f"Cannot reach {server}{through}: {_cause(error)}"))


def not_wordrace(server: str, status: int, location: str | None) -> BadReply:
    ask = "ask its host for the address for terminals and bots"
    if location:
        return BadReply(
            f"{server} redirects to {printable(location)}: use that server's address."
            f" If that is a sign-in page, {ask}"
        )
    if status == 401:
        return BadReply(f"{server} wants a sign-in that only a browser can give: {ask}")
    return BadReply(f"{server} does not answer like a Wordrace server (HTTP {status})")


def _cause(error: BaseException) -> str:
    if isinstance(error, socket.gaierror):
        return "no such host"
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({error.verify_message})"
    if isinstance(error, ssl.SSLError):
        return "it does not speak https"
    if isinstance(error, TimeoutError):
        return "no answer"
    if isinstance(error, OSError) and getattr(error, "winerror", None):
        # Windows's own sentence, since its `errno` mostly means "invalid argument".
        return str(error.strerror).lower()
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno).lower()
    if isinstance(error, ExceptionGroup):
        return _cause(error.exceptions[0])
    if deeper := error.__cause__ or error.__context__:
        return _cause(deeper)
    # asyncio joins the failures of a name's addresses into one message.
    return (
        "connection refused" if "Connect call failed" in str(error) else str(error) or "no answer"
    )
