"""A match's settings as its host types them. The server judges the values."""

import asyncio
import re
from typing import Any

from wordrace.protocol import NewMatch
from wordrace.rules import Options
from wordrace.text import printable
from wordrace.validation import allowed
from wordrace.words import ChoiceNeeded, WordList, WordListError
from wordrace.words.files import ENDINGS, read_at, split_choices
from wordrace_client import BadRequest
from wordrace_client.terminal.session import Session
from wordrace_client.terminal.session.lookup import find_list
from wordrace_client.terminal.text import match_wording

#: By the names of the command's flags.
_ALLOWED = {
    field.replace("_", "-"): takes
    for field, takes in (allowed(NewMatch) | allowed(Options)).items()
    if field not in ("mode", "word", "number", "language", "series")
}
_TEXTS = {
    "title": "any text",
    "words": "a file",
    "list": "the title of a saved list",
    "dictionary": "the name of one of the server's",
}
_IN_SECONDS = ("advance", "clock", "countdown")
_MAY_BE_NONE = ("title", "rounds", "advance", "words", "teams")
_DURING_A_ROUND = ("title", "advance")
_HOW = ENDINGS | {"language": "by ending the list's name with #language=CODE"}
_LANGUAGE = re.compile("#language=([^#]*)")


def changeable(session: Session) -> dict[str, str]:
    """Each setting that the viewer may change now, with its present value."""
    view = session.match.view

    def shown(name: str) -> str:
        if name == "list":
            return "use a saved one"
        field = "word_count" if name == "words" else name.replace("-", "_")
        value = getattr(view.settings if hasattr(view.settings, field) else view, field)
        if name == "teams":
            value = len(value) or None
        if isinstance(value, bool):
            return "yes" if value else "no"
        return "none" if value in (None, "") else printable(str(value))

    names = _ALLOWED if session.offers("change") else _DURING_A_ROUND
    return {name: f"{name}: {shown(name)}" for name in names}


def question(name: str) -> str:
    kind, least, most, choices = _ALLOWED[name]
    if kind is int:
        takes = f"a number{' of seconds' * (name in _IN_SECONDS)} from {least} to {most:,}"
    else:
        takes = _TEXTS.get(name) or " or ".join(choices or ("yes", "no"))
    return f"{name} takes {takes}{', or none' * (name in _MAY_BE_NONE)}"


async def change(session: Session, name: str, typed: str) -> None:
    match, field = session.match, name.replace("-", "_")
    if not (typed := typed.strip()):
        raise BadRequest(f"Nothing was changed: {question(name)}.")
    if hasattr(match.view.settings, field):
        await match.change(settings={field: _value(name, typed)})
    elif name == "list":
        saved = await find_list(session.client, typed)
        view, session.list_report = await match.change(list=saved.id), ""
        session.tell(f"The words are now {saved.title}. {match_wording.any_letters(view)}".strip())
        return
    elif typed.lower() == "none":
        await match.change(**{field: None})
    elif name == "words":
        own: dict[str, Any] = {"language": named[1]} if (named := _LANGUAGE.search(typed)) else {}
        language = own.get("language", match.view.settings.language)
        found = await asyncio.to_thread(_read, _LANGUAGE.sub("", typed), language)
        view = await match.change(words=match_wording.playable(found), **own)
        session.list_report = found.report()
        said = [*found.report().splitlines(), match_wording.any_letters(view)]
        session.tell(" ".join(filter(None, said)))
        return
    else:
        await match.change(**{field: _value(name, typed)})
    session.tell(f"Changed {changeable(session).get(name, name)}.")


def _value(name: str, typed: str) -> object:
    if name == "title":
        return typed
    kind = _ALLOWED[name].kind
    if kind is int and typed.isdecimal() and len(typed) < 10:
        return int(typed)
    answers = {"yes": True, "no": False} if kind is bool else {}
    return answers.get(typed.lower(), typed.lower())


def _read(source: str, language: str | None) -> WordList:
    try:
        path, choices = split_choices(source)
        return read_at(path, language=language, **choices)
    except ChoiceNeeded as error:
        raise BadRequest(f"{error}, {_HOW[error.choice]}") from None
    except WordListError as error:
        raise BadRequest(f"{printable(source)}: {error}") from None
