"""What can go wrong besides a refusal. Each one's `str()` is a line fit to show a player."""


class ClientError(Exception):
    """The server did not say no: it was not reached, not understood, or never asked."""


class Unreachable(ClientError):
    """No connection could be made, or a lost one did not come back within the patience."""


class BadReply(ClientError):
    """Whatever answers at that address does not speak the protocol."""


class Closed(ClientError):
    """The client was closed, the game left, or the place in the queue given up."""


class BadLink(ClientError, ValueError):
    """The text is no link, code or server address."""


class ProfileError(ClientError):
    """A saved identity cannot be read or written. Its file is left as it was."""
