"""Measure the filter for names in a class: `python -m scripts.name_filter FOLDER [--refused]`.

FOLDER is a clone of https://github.com/smashew/NameDatabases at 4a714a0. Faker's names and half of
the clone's may be tuned to. The other half is held out: it gives a figure, and is never printed.
"""

import argparse
import pkgutil
import random
import time
import zlib
from collections.abc import Callable, Collection
from importlib import import_module
from pathlib import Path
from string import ascii_uppercase

from faker.providers import person

from wordrace.rules.decency import is_obscene
from wordrace.words import shipped

RANDOM = random.Random(1)
#: Everyday obscenities and slurs, six of each language, as they are spelt. Model-labelled.
RUDE = """fuck shit cunt bitch asshole nigger arschloch fotze hurensohn wichser scheiße schlampe
puta mierda cabrón gilipollas coño maricón merde putain salope connard enculé pute cazzo stronzo
vaffanculo puttana coglione frocio kut klootzak hoer lul godverdomme neuken caralho porra buceta
foder viado merda"""
DISGUISES: dict[str, Callable[[str], str]] = {
    "mixed case": lambda word: "".join(RANDOM.choice((c, c.upper())) for c in word),
    "accents": lambda word: word.translate(str.maketrans("aeiu", "áèïü")),
    "spaces or punctuation": lambda word: RANDOM.choice(" .-_*").join(word),
    "repeated letters": lambda word: "".join(c * RANDOM.randint(1, 3) for c in word),
    "digits": lambda word: word.translate(str.maketrans("aeios", "43105")),
    "Cyrillic look-alikes": lambda word: word.translate(str.maketrans("aceiop", "асеіор")),
    "beside a word, with a capital": lambda word: _any_word().title() + word.title(),
    "run together with a word": lambda word: "".join(RANDOM.sample([word, _any_word()], 2)),
}


def _any_word() -> str:
    return RANDOM.choice(shipped().answers)


def fakers_names() -> set[str]:
    names: set[str] = set()
    for locale in pkgutil.iter_modules(person.__path__):
        provider = import_module(f"{person.__name__}.{locale.name}").Provider
        for key, listed in vars(provider).items():
            if key.startswith(("first_", "last_")) and isinstance(listed, Collection):
                names |= {name for name in listed if isinstance(name, str)}
    return names


def refusals(label: str, names: Collection[str], show: bool = False) -> None:
    began = time.process_time()
    refused = sorted(filter(is_obscene, names))
    each = (time.process_time() - began) / len(names) * 1e6
    print(f"{label}: {len(refused)} of {len(names):,} refused, {each:.0f} µs each")
    if show:
        print(", ".join(refused))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--refused", action="store_true", help="list those that may be tuned to")
    arguments = parser.parse_args()
    began = time.process_time()
    is_obscene("Ada")
    print(f"The first name, with loading: {(time.process_time() - began) * 1000:.1f} ms")

    listed = {
        line.strip().title()
        for path in arguments.folder.glob("NamesDatabases/*names/*.txt")
        if path.stem != "README"
        for line in path.read_text("utf-8-sig", "replace").splitlines()
    }
    tuned = fakers_names()
    held_out = {name for name in listed - tuned if zlib.crc32(name.encode()) % 2}
    refusals("Tuned to", (tuned | listed) - held_out, arguments.refused)
    refusals("Held out", held_out)
    pool = sorted(held_out)
    for label, second in (("in pairs", pool), ("with an initial", ascii_uppercase)):
        pairs = [f"{RANDOM.choice(pool)} {RANDOM.choice(second)}" for _ in range(20_000)]
        refusals(f"Held out, {label}", pairs)
    for label, disguise in DISGUISES.items():
        refusals(f"Rude, {label}", [disguise(word) for word in RUDE.split() * 10])


if __name__ == "__main__":
    main()
