"""The languages that the browser client speaks, and which of them a visitor gets."""

import html
import json
import re
from pathlib import Path
from typing import Any

Catalogue = dict[str, Any]

ENGLISH = "en"
# The page writes this cookie when a player chooses a language in the settings.
COOKIE = "wordrace_language"
#: The text of the page itself and of a workbook, which no script needs.
_FOR_SERVER = ("page.", "sheet.")


def read_catalogues(folder: Path) -> dict[str, Catalogue]:
    """Each catalogue by its language's code, with English wherever it lacks an entry."""
    found = {path.stem: json.loads(path.read_bytes()) for path in sorted(folder.glob("*.json"))}
    return {code: found[ENGLISH] | entries for code, entries in found.items()}


def choose_language(offered: dict[str, Catalogue], chosen: str, accept_language: str) -> str:
    """The player's choice, or else the first of the browser's languages that is offered."""
    # Browsers list their languages best first, as in "pt-BR,pt;q=0.9,en;q=0.8".
    wanted = re.findall(r"(?:^|,)\s*([a-z]+)", accept_language.lower())
    return next((code for code in (chosen, *wanted) if code in offered), ENGLISH)


def in_language(template: str, catalogues: dict[str, Catalogue], code: str) -> str:
    """The page with its own text filled in."""
    entries = catalogues[code]
    page = re.sub(r"\{(page\.\w+)\}", lambda key: html.escape(entries[key[1]]), template)
    return page.replace("{language}", code)


def for_script(catalogues: dict[str, Catalogue], code: str) -> bytes:
    """The rest of a catalogue, as a statement to put before the page's script."""
    names = {other: catalogue["catalogue.name"] for other, catalogue in catalogues.items()}
    rest = {key: e for key, e in catalogues[code].items() if not key.startswith(_FOR_SERVER)}
    data = json.dumps(
        {"entries": rest, "languages": names}, ensure_ascii=False, separators=(",", ":")
    )
    return f"const CATALOGUE={data};".encode()
