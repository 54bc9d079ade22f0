"""Every way to say no. The rules raise these, the server sends their codes, the SDK raises them."""

from typing import Any, ClassVar

from wordrace.english import sentence


class Refusal(Exception):
    """A command was refused. `code` is stable, and `detail` is fit to show a player.

    `reason` is as stable and tells apart the sentences of one code. `params` holds the values
    in the sentence, so a client can word it in another language. Given a reason, `detail` is a
    template of those and `retry_after`.
    """

    code: str = "refused"
    status: ClassVar[int] = 400

    def __init__(
        self, detail: str, retry_after: float | None = None, *, reason: str = "", **params: Any
    ) -> None:
        self.detail = sentence(detail, params | {"retry_after": retry_after}) if reason else detail
        self.retry_after = retry_after
        self.reason = reason or self.code
        self.params = params
        super().__init__(self.detail)

    @property
    def fields(self) -> dict[str, Any]:
        """What an error message says of it. `refusal_for` takes the same names."""
        names = ("code", "detail", "retry_after", "reason", "params")
        return {name: getattr(self, name) for name in names}


class BadRequest(Refusal):
    """The message is malformed, or a value is out of range."""

    code, status = "bad_request", 400


class Unauthorized(Refusal):
    """The token or access code is missing or unknown."""

    code, status = "unauthorized", 401


class NotInGame(Refusal):
    """The command needs a seat in the game."""

    code, status = "not_in_game", 403


class NotHost(Refusal):
    """Only the host may do this."""

    code, status = "not_host", 403


class Forbidden(Refusal):
    """It would spoil a word, the host keeps the caller out, or the feature is turned off."""

    code, status = "forbidden", 403


class NotFound(Refusal):
    """No such game, code or route."""

    code, status = "not_found", 404


class NotStarted(Refusal):
    """The game has not begun, or cannot begin yet."""

    code, status = "not_started", 409


class AlreadyStarted(Refusal):
    """The command belongs in the lobby."""

    code, status = "already_started", 409


class NotFinished(Refusal):
    """The command needs a closed board or a finished game."""

    code, status = "not_finished", 409


class GameFull(Refusal):
    """Every seat is taken."""

    code, status = "game_full", 409


class BoardClosed(Refusal):
    """The board takes no more guesses."""

    code, status = "board_closed", 409


class WrongRow(Refusal):
    """The row holds another word, or lies past the next one."""

    code, status = "wrong_row", 409


class WrongRound(Refusal):
    """The command names another round than the one that the match has reached."""

    code, status = "wrong_round", 409


class TooLarge(Refusal):
    """The message is over the size limit."""

    code, status = "too_large", 413


class WrongLength(Refusal):
    """The guess has too few or too many tiles."""

    code, status = "wrong_length", 422


class NotInWordList(Refusal):
    """The dictionary does not allow the guess."""

    code, status = "not_in_word_list", 422


class HardMode(Refusal):
    """The guess ignores a hint that the difficulty makes binding."""

    code, status = "hard_mode", 422


class RateLimited(Refusal):
    """Too much, too fast. Nothing was done; try again after `retry_after` seconds."""

    code, status = "rate_limited", 429


class Unavailable(Refusal):
    """The server cannot answer now. Whether the command took effect is unknown."""

    code, status = "unavailable", 503


_BY_CODE = {kind.code: kind for kind in Refusal.__subclasses__()}
CODES = tuple(_BY_CODE)


def refusal_for(
    code: str,
    detail: str,
    retry_after: float | None = None,
    reason: str | None = None,
    params: dict[str, Any] | None = None,
) -> Refusal:
    """The exception for an error code. A code from a newer server gives a plain `Refusal`."""
    refusal = _BY_CODE.get(code, Refusal)(detail, retry_after)
    refusal.code, refusal.reason, refusal.params = code, reason or code, params or {}
    return refusal
