"""A line to the server whose WebSockets can go silent while they still look open."""

from tests.support.relay import Relay


class Line(Relay):
    def mute(self, direction):
        """Stop what the sockets that are open now send "up" or "down". Pages still load."""
        for pair in self._pairs:
            if pair.socket and direction == "down":
                pair.losing_replies = True
            elif pair.socket:
                pair.client.transport.pause_reading()
