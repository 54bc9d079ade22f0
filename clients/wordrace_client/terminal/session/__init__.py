"""One session at the terminal, in either mode: a game and its rematches, or a match."""

from wordrace_client.terminal.session.session import Opening, Session

__all__ = ["Opening", "Session"]
