"""Solo games over REST."""

from typing import Any

from loadtests.users.player import Player
from loadtests.users.rest import Rest
from wordrace.protocol import View


class SoloPlayer(Player):
    """Each request goes to the next node, as behind a proxy without sticky routing."""

    weight = 4
    protocol = "REST"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._rest = Rest(self.next_host, self.options.patience)

    def play_game(self) -> None:
        rest = self._rest
        if (me := rest.me) is None:
            with self.step("new player"):
                me = rest.sign_up("Soloist")
        board = self.new_board(me.id)
        with self.step("create"):
            game = rest.ask("/v1/games", View, {}).id
        while board.open:
            self.think()
            word = board.next_word()
            with self.step("guess to reply"):
                body = {"word": word, "row": len(board.words) + 1}
                board.accept(word, rest.ask(f"/v1/games/{game}/guesses", View, body))
        with self.step("final view"):
            board.check_final(rest.ask(f"/v1/games/{game}", View))

    def on_stop(self) -> None:
        self._rest.close()
