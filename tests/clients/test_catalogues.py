"""The browser client's catalogues agree with each other, with its code and with the server."""

import inspect
import json
import re
import subprocess

import pytest

from tests.shared.test_refusals import raised
from tests.support.catalogues import CATALOGUES, CLIENT, ENGLISH, STATIC, forms, placeholders
from tests.support.programs import need
from wordrace.rules.marks import score
from wordrace.words import shipped
from wordrace_server.api import previews
from wordrace_server.services.reports import workbook

COMMENT = re.compile(r"^ *(?://.*|/\*(?:(?!\*/)[\s\S])*\*/)$", re.MULTILINE)
CODE = {
    path.relative_to(CLIENT).as_posix(): COMMENT.sub("", path.read_text("utf-8"))
    for path in sorted(CLIENT.glob("js/**/*.js"))
}
# Only a program can meet these, and the page would show the server's English for them.
FOR_PROGRAMS = {
    *("bad_cursor", "binary_frame", "challenge_from_game", "foreign_setting"),
    *("hash_of_other_length", "hello_first", "hello_twice", "list_too_long", "malformed"),
    *("missing_field", "no_such_file", "no_such_hash", "no_such_route", "not_a_date"),
    *("not_a_number", "not_a_switch", "not_an_object", "not_bearer", "not_for_a_match"),
    *("not_http", "not_text", "qr_too_long", "repeated_field", "reset_what", "short_key"),
    *("token_and_name", "unknown_command", "unknown_field", "wrong_request"),
    *("key_reused", "language_without_words", "not_your_language"),
    *("bot_needs_maker", "unclaimed"),
}
# js/lists/source.js words these itself.
ABOUT_A_LIST = {"choice_needed", "column_needed", "unreadable_list"}
# Strings in the code that begin like a sentence, but name a product, a key or an API, or
# are the server's own.
NAMES = {
    "Removed player",
    *("Wordrace", "Word", "Markdown"),
    *("Enter", "Backspace", "Escape", "Home", "End", "Key", "Authorization", "Segmenter"),
}
PLURAL_FORMS = """
const forms = (locale, type) => {
    const rules = new Intl.PluralRules(locale, {type});
    const usual = Array.from({length: 1000}, (_, count) => rules.select(count));
    return [[...new Set([...usual, "other"])], rules.resolvedOptions().pluralCategories];
};
const both = (locale) => [forms(locale, "cardinal"), forms(locale, "ordinal")];
console.log(JSON.stringify(process.argv.slice(1).map(both)));
"""


@pytest.mark.parametrize("code", CATALOGUES)
def test_a_catalogue_has_the_english_keys_and_placeholders(code):
    entries = CATALOGUES[code]
    assert entries.keys() == ENGLISH.keys()
    wrong = [key for key in entries if placeholders(entries[key]) != placeholders(ENGLISH[key])]
    assert not wrong, wrong
    sentences = [sentence for entry in entries.values() for sentence in forms(entry).values()]
    assert [s for s in sentences if not re.fullmatch(r"(?:[^{}]|\{\w+\})+", s)] == []
    assert entries["catalogue.locale"].partition("-")[0] == code
    origins = {"original"} if code == "en" else {"model-translated", "human-translated"}
    assert entries["catalogue.origin"] in origins


@pytest.mark.parametrize("code", CATALOGUES)
def test_the_first_screen_shows_words_of_its_language_with_their_true_marks(code):
    guess, answer = (CATALOGUES[code][f"welcome.demo{kind}"] for kind in ("Guess", "Answer"))
    assert {guess, answer} <= set(shipped(code).answers)
    marks = score(guess=guess, answer=answer)
    assert f'demoGuess"), marks: "{marks}"' in CODE["js/player/welcome.js"]


def test_each_catalogue_has_the_plural_forms_of_its_language():
    locales = [entries["catalogue.locale"] for entries in CATALOGUES.values()]
    answer = subprocess.check_output([need("node"), "-e", PLURAL_FORMS, *locales])
    wrong = []
    for code, (cardinal, ordinal) in zip(CATALOGUES, json.loads(answer), strict=True):
        for key, entry in CATALOGUES[code].items():
            needed, possible = ordinal if key == "number.ordinal" else cardinal
            if isinstance(entry, str):
                right = key == "number.ordinal" or isinstance(ENGLISH[key], str)
            else:
                counted = isinstance(ENGLISH[key], dict) or "count" in placeholders(entry)
                right = counted and set(needed) <= set(entry) <= set(possible)
            if not right:
                wrong.append((code, key, needed))
    assert not wrong, wrong


def test_the_code_uses_every_key_and_no_other():
    code = "\n".join(CODE.values())
    areas = "|".join({key.partition(".")[0] for key in ENGLISH})
    used = {
        *re.findall(r'\b(?:t|rich)\(\s*"(.*?)"', code),
        *re.findall(rf'"((?:{areas})\.[\w.]+)"', code),
        *re.findall(
            r"\{(page\.\w+)\}", "".join(f.read_text("utf-8") for f in STATIC.glob("*.html"))
        ),
        *re.findall(r'text\["(.*?)"\]', inspect.getsource(previews)),
        *re.findall(rf'"((?:{areas})\.\w+)"', inspect.getsource(workbook)),
    }
    missing = used - ENGLISH.keys()
    assert not missing, " ".join(sorted(missing))
    unused = [
        key for key in ENGLISH.keys() - used if not key.startswith(("refusal.", "catalogue."))
    ]
    assert not unused, " ".join(sorted(unused))


def test_a_call_names_each_value_of_its_entry():
    lacking = []
    for name, code in CODE.items():
        for key, values in re.findall(r'\b(?:t|rich)\(\s*"([\w.]+)"(?=(\)|,\s*\{[^;]*))', code):
            entry = ENGLISH.get(key, "")
            needed = placeholders(entry) | ({"count"} if isinstance(entry, dict) else set())
            if "..." not in values and not needed <= set(re.findall(r"\w+", values)):
                lacking.append((name, key))
    assert lacking == []


def test_no_sentence_is_left_in_the_code():
    """This finds what begins with a capital. web/test_page_language.py looks at the screens."""
    left = {
        (name, text)
        for name, code in CODE.items()
        for _, text in re.findall(r'(?<!Error\()(["`])([A-Z][a-z]+(?:[ ,.:!?…\'].*?)?)\1', code)
        if text not in NAMES and not text.startswith(("Bearer ", "Wordrace "))
    }
    assert not left, "\n".join(map(str, sorted(left)))


def test_the_page_words_each_refusal_with_values_that_the_server_sends():
    sent = {}
    for _, call in raised():
        given = {keyword.arg: keyword.value for keyword in call.keywords}
        reason, values = given.pop("reason").value, set(given)
        if len(call.args) > 1 or "retry_after" in given:
            values.add("inTime")
        sent[reason] = sent.get(reason, values) & values
    worded = {
        key.removeprefix("refusal."): placeholders(entry)
        for key, entry in ENGLISH.items()
        if key.startswith("refusal.")
    }
    assert worded.keys() ^ FOR_PROGRAMS ^ ABOUT_A_LIST == sent.keys()
    assert [reason for reason, values in worded.items() if not values <= sent[reason]] == []
