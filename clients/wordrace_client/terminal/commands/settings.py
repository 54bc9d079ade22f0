"""A match's settings as its host types them. The server judges the values."""

import asyncio
import re
from typing import Any

from wordrace.rules import printable
from wordrace.words import ChoiceNeeded, WordList, WordListError
from wordrace.words.files import ENDINGS, read_at, split_choices
from wordrace_client import BadRequest
from wordrace_client.terminal.session import Session
from wordrace_client.terminal.text import match_wording

#: What each takes. The names are those of the command's flags.
_TAKES = {
    "title": "any text, or none",
    "rounds": "a number, or none",
    "advance": "the seconds between rounds, or none",
    "scoring": "points, wins or knockout",
    "words": "a file, or none to draw them",
    "shuffle": "yes or no",
    "length": "a number of letters",
    "max-guesses": "a number",
    "difficulty": "normal, hard or ultra",
    "dictionary": "the name of one of the server's",
    "clock": "a number of seconds",
    "countdown": "a number of seconds",
    "win": "first, fewest or fewest_tied",
    "rivals": "marks or count",
    "seats": "a number",
    "host-plays": "yes or no",
}
_DURING_A_ROUND = ("title", "advance")
_HOW = ENDINGS | {"language": "by ending the list's name with #language=CODE"}
_LANGUAGE = re.compile("#language=([^#]*)")


def changeable(session: Session) -> dict[str, str]:
    """Each setting that the viewer may change now, with its present value."""
    view = session.match.view
    during = _DURING_A_ROUND if session.match_offers("end_round") else ()

    def shown(name: str) -> str:
        field = "word_count" if name == "words" else name.replace("-", "_")
        value = getattr(view.settings if hasattr(view.settings, field) else view, field)
        if isinstance(value, bool):
            return "yes" if value else "no"
        return "none" if value in (None, "") else printable(str(value))

    names = _TAKES if session.match_offers("change") else during
    return {name: f"{name}: {shown(name)}" for name in names}


def question(name: str) -> str:
    return f"{name} takes {_TAKES[name]}"


async def change(session: Session, name: str, typed: str) -> None:
    match, field = session.match, name.replace("-", "_")
    if not (typed := typed.strip()):
        raise BadRequest(f"Nothing was changed: {question(name)}.")
    if hasattr(match.view.settings, field):
        await match.change(settings={field: _value(name, typed)})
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
    if typed.isdecimal() and len(typed) < 10 and name != "dictionary":
        return int(typed)
    answers = {"yes": True, "no": False} if _TAKES[name] == "yes or no" else {}
    return answers.get(typed.lower(), typed.lower())


def _read(source: str, language: str | None) -> WordList:
    try:
        path, choices = split_choices(source)
        return read_at(path, language=language, **choices)
    except ChoiceNeeded as error:
        raise BadRequest(f"{error}, {_HOW[error.choice]}") from None
    except WordListError as error:
        raise BadRequest(f"{printable(source)}: {error}") from None
