"""A Hunspell dictionary's stems. Its `.aff` file says which of them are no words."""

import re

from wordrace.words.wordlist import Entry

_FIELD = r"[ \t][a-z]{2}:\S"
_ENTRY = re.compile(rf"(?m)^([^\s/#][^/\t\n]*?)(?:/(\S*).*|(?:\t|{_FIELD}).*)?$")


def is_hunspell(text: str) -> bool:
    """Its entries have fields such as `po:adv`, or it begins with their number and has flags."""
    top = text[:200_000].lstrip()
    count = re.match(r"(\d{1,9})\s*\n", top)
    counted = count and int(count[1]) < 2 * text.count("\n") + 2
    if counted and re.search(rf"(?m)^[^\W\d]+(?:/\S|{_FIELD})", top):
        return True
    return bool(re.match(rf"(?:\d+\s*\n)?\S+{_FIELD}", top))


def code_page(affixes: bytes | None) -> str | None:
    """The encoding that the `.aff` file names for both files, unless that is Unicode."""
    found = re.search(
        rb"(?m)^SET\s+(?:microsoft-)?(ISO8859-(?:[1-9]|1[035])|KOI8-[RU]|cp1251)\b", affixes or b""
    )
    return found[1].decode() if found else None


def stems(text: str, affixes: str) -> list[Entry]:
    lines = [line for line in map(str.split, affixes.splitlines()) if len(line) > 1]
    settings = {name: value for name, value, *_ in lines}
    aliases = [value for name, value, *_ in lines if name == "AF"]
    one_flag = re.compile({"long": "..", "num": r"\d+"}.get(settings.get("FLAG", ""), "."))

    def flags(written: str) -> set[str]:
        aliased = written.isdecimal() and int(written[:9]) < len(aliases)
        return set(one_flag.findall(aliases[int(written[:9])] if aliased else written))

    never = {settings.get("FORBIDDENWORD"), settings.get("ONLYINCOMPOUND")}
    bound = settings.get("NEEDAFFIX")
    # A stem that needs an affix is still a word if one of its affixes changes nothing.
    rules = ((line[1], line[2], *line[3].partition("/")) for line in lines if line[4:])
    idle = {flag for flag, old, new, _, more in rules if old == new and not flags(more) & never}
    entries = []
    for stem, written in _ENTRY.findall(text.lstrip().lstrip("0123456789")):
        own = flags(written)
        no_word = own & never or (bound in own and not own & idle)
        entries.append(Entry(stem.strip(), "no word by its .aff file" if no_word else None))
    return entries
