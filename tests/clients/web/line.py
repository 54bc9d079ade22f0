"""A line to the server whose WebSockets can go silent while they still look open."""

from tests.support.relay import Relay


class Line(Relay):
    def mute(self, direction):
        """Stop what the sockets that are open now send "up" or "down". Pages still load."""
        if direction == "down":
            self.lose_replies(b'"type":"game"')
            return
        for pair in self._pairs:
            if pair.socket:
                pair.client.transport.pause_reading()
