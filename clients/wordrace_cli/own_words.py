"""A teacher's words on the command line: from a file, or from a saved list."""

from typing import TYPE_CHECKING, Any

import click

from wordrace_cli.options.game import LIST_FLAGS, refuse_flags

if TYPE_CHECKING:
    from wordrace_client import Client


class OwnWords:
    """Takes the flags of `own_words_options` out of `flags`. It is false if they name no words.

    A file is read at once if it can be, so that a bad one makes no player.
    """

    def __init__(self, flags: dict[str, Any]) -> None:
        self.report = ""
        """What was read and skipped. It quotes no word that is played, so it suits a projector."""
        self._file, self._saved = flags.pop("words"), flags.pop("saved", None)
        self._choices = {name: flags.pop(name) for name in LIST_FLAGS}
        language = flags["language"]
        order = {name: flags.pop(name, None) for name in ("shuffle", "clues")}
        self._fields = {name: value for name, value in order.items() if value}
        if not self:
            refuse_flags(order, "goes only with --words or --saved")
        if self._file is None:
            headless = {"no-header": self._choices["header"] is False}
            refuse_flags(self._choices | headless, "goes only with a file of words")
        elif self._saved is not None:
            raise click.UsageError("Give --words or --saved, not both")
        if self and language:
            self._fields["language"] = language
        # Without a language of their own, the words have the dictionary's, which the server knows.
        if self._file is not None and (language or not flags.get("dictionary")):
            self._read(language)

    def __bool__(self) -> bool:
        return self._file is not None or self._saved is not None

    async def fields(self, client: "Client", dictionary: str | None = None) -> dict[str, Any]:
        """For a match, a challenge or a list to be made of them."""
        import asyncio

        from wordrace_client.terminal.session.lookup import find_list

        if self._saved is not None:
            self._fields["list"] = (await find_list(client, self._saved)).id
        elif self._file is not None and not self.report:
            alphabet = await client.alphabet(dictionary or "en")
            await asyncio.to_thread(self._read, alphabet.spelling.language)
        return self._fields

    def _read(self, language: str | None) -> None:
        from wordrace.refusals import BadRequest
        from wordrace.words import WordListError
        from wordrace_client.terminal.text.match_wording import playable
        from wordrace_server.services.words.sources import read_source

        try:
            found = read_source(self._file, how=LIST_FLAGS, language=language, **self._choices)
            self._fields["words"] = playable(found)
        except (WordListError, BadRequest) as error:
            raise click.ClickException(str(error)) from None
        click.echo(found.report("with --header", quote=True), err=True)
        self.report = found.report("with --header")


def checked_title(text: str) -> str:
    from wordrace.refusals import BadRequest
    from wordrace.rules.names import MAX_TITLE, clean_title

    try:
        title = clean_title(text)
    except BadRequest as refusal:
        raise click.UsageError(refusal.detail) from None
    if len(title) > MAX_TITLE:
        raise click.UsageError(f"A title takes at most {MAX_TITLE} characters")
    return title
