"""One sitting at the terminal, in either mode: a game and its rematches, or a match."""

from wordrace_client.terminal.sitting.sitting import Opening, Sitting

__all__ = ["Opening", "Sitting"]
