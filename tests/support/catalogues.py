"""The browser client's catalogues, as they are in their files."""

import json
import re
from importlib.resources import files
from pathlib import Path

CLIENT = Path(files("wordrace_web"))
STATIC = CLIENT / "static"


def _without_repeats(pairs):
    keys = [key for key, _ in pairs]
    assert not {key for key in keys if keys.count(key) > 1}, "A key is given twice"
    return dict(pairs)


CATALOGUES = {
    path.stem: json.loads(path.read_bytes(), object_pairs_hook=_without_repeats)
    for path in sorted(STATIC.glob("text/*.json"))
}
ENGLISH = CATALOGUES["en"]


def forms(entry):
    """An entry's sentences by plural form."""
    return entry if isinstance(entry, dict) else {"other": entry}


def placeholders(entry):
    return set(re.findall(r"\{(\w+)\}", " ".join(forms(entry).values())))


def said(language, key, **values):
    """What a page in this language says for an entry that has no plural forms."""
    return CATALOGUES[language][key].format(**values)
