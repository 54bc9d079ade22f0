import codecs
import contextlib
import itertools
import json
import string
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordrace.rules import score, tiles
from wordrace.words import WordListError, read_words, shipped

WORDS = ("crane", "größe", "niño", "slate", "because")
LINES = "\n".join(WORDS) + "\n"
SCRABBLE_TITLE = "Collins Scrabble Words (2019). 279,496 words. Words only."


def table(header, row):
    return header + "".join(row.format(w=word, n=90 - n) for n, word in enumerate(WORDS))


TEXTS = {
    "clean": LINES,
    "scrabble": f"{SCRABBLE_TITLE}\r\n\r\nCRANE\r\nGRÖẞE\r\nNIÑO\r\nSLATE\r\nBECAUSE\r\n",
    "title with commas": "Birds, rocks, others\n\n" + LINES,
    "title without a blank line": "My own words\n" + LINES,
    "two-line title": "Spelling list\nfor Monday\n\n" + LINES,
    "one-column header": "wordlist\n" + LINES,
    "first word above a blank line": LINES.replace("\n", "\n\n", 1),
    "double spaced": LINES.replace("\n", "\n\n"),
    "old mac line ends": LINES.replace("\n", "\r"),
    "decomposed": unicodedata.normalize("NFD", LINES),
    "messy": "# mine, all, mine\n#too\n crane \n\n\tgröße\t\nCrane\nniño # child\nslate\nbecause",
    "pasted": "crane\u200b\ngrö\u00adße\n\ufeffniño\u00a0\n“slate”\nbecause",
    "numbered": table("", "{n}. {w}\n"),
    "bullets": table("", "- {w}\n"),
    "commas": table("word,count\n", "{w},{n}\n"),
    "tabs": table("word\tcount\n", "{w}\t{n}\n"),
    "semicolons": table("Vokabel;Häufigkeit\n", "{w};{n},5\n"),
    "spaces": table("word count\n", "{w} {n}\n"),
    "no header": table("", "{w},{n}\n"),
    "quoted": table('"word","count"\n', '"{w}","1,0{n}"\n'),
    "second column": table("#,language,word\n", "{n},en,{w}\n"),
    "unnamed second column": table("", "en,{w},{n}\n"),
    "spreadsheet title": table("Frühling;\n;\nWort;Anzahl\n", "{w};{n}\n"),
    "two header rows": table("Lexicon,Corpus\nword,count\n", "{w},{n}\n"),
    "total row": table("word,count\n", "{w},{n}\n") + "Total,440\n",
    "definitions": table(f"{SCRABBLE_TITLE}\n\n", "{w}\ta thing, or two\n"),
    "one label all the way down": table("word,meaning\n", "{w},noun\n"),
    "json": json.dumps(WORDS),
    "json in a fence": f"```json\n// mine\n{json.dumps(WORDS, indent=1)}\n```",
    "json objects": json.dumps([{"word": word, "count": 1} for word in WORDS]),
    "json counts": json.dumps(dict.fromkeys(WORDS, 1)),
    "json wrapped": json.dumps({"title": "mine", "words": WORDS}),
    "json with other values": json.dumps([None, True, 7, *WORDS]),
    "one line": ", ".join(WORDS),
    "one line under a title": "Spelling, week three\n\n" + ",".join(WORDS),
    "wrapped line": "crane, größe, niño,\nslate, because\n",
}
FILES = {name: text.encode() for name, text in TEXTS.items()} | {
    "utf-8 bom": codecs.BOM_UTF8 + LINES.encode(),
    "utf-16": codecs.BOM_UTF16_LE + LINES.encode("utf-16-le"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + LINES.encode("utf-16-be"),
    "utf-32": LINES.encode("utf-32"),
    "utf-16 without a mark": LINES.encode("utf-16-le"),
}
COLUMNS = {"unnamed second column": 2, "second column": 3, "one label all the way down": 1}


@pytest.mark.parametrize("name", FILES)
def test_every_form_gives_the_same_words(name):
    assert read_words(FILES[name], COLUMNS.get(name), language="none").words == WORDS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("guess\ncrane\nslate", "guess crane slate"),
        ("word,world,would", "word world would"),
        ("word,count\nword,9\ncount,4\ntotal,2", "word count total"),
        ("word,count\ncrane,\nslate,4\nadieu,2", "crane slate adieu"),
        ('word,count\n"crane,9\nslate,4\nadieu,2', "slate adieu"),
        ("crane,ice cream,b52,7,slate", "crane slate"),
        ("crane", "crane"),
        ("Schmetterling\n\nHund\n\nKatze\n\nMaus", "schmetterling hund katze maus"),
        ("because\n\ncrane\nslate\nadieu", "because crane slate adieu"),
        ("İZMİR\nΛΌΓΟΣ\nλόγος\nСЛОВО\nनमस्ते\n단어", "izmir λόγοσ слово नमस्ते 단어"),
    ],
)
def test_look_alikes(text, words):
    assert read_words(text.encode(), language="none").words == tuple(words.split())


@pytest.mark.parametrize("title", ["Deutsche Wörter\r\n", "Lernwörter\r\n\r\n", "Wörterliste\r\n"])
def test_a_short_german_list_from_windows(title):
    words = read_words(f"{title}Größe\r\nGrüße\r\nÄpfel\r\n".encode("cp1252"), language="de").words
    assert words == ("größe", "grüße", "äpfel")
    assert len(tiles(words[0])) == 5
    assert score(guess=words[1], answer=words[0]) == "GGBGG"


def test_the_report_says_what_was_skipped_and_why():
    text = f"A title\n\ncrane\nCRANE\nb52\nx-ray\ndon't\nice cream\na\n{'z' * 16}\n{'z' * 15}\nox"
    assert read_words(text.encode()).report().splitlines() == [
        "Read 3 words (UTF-8, one per line).",
        "Skipped 1 (title, header or total): 'A title'",
        "Skipped 1 (duplicate): 'CRANE'",
        "Skipped 1 (has a digit): 'b52'",
        "Skipped 1 (has a hyphen): 'x-ray'",
        'Skipped 1 (has an apostrophe): "don\'t"',
        "Skipped 1 (has a space): 'ice cream'",
        "Skipped 1 (shorter than 2 letters): 'a'",
        "Skipped 1 (longer than 15 letters): 'zzzzzzzzzzzzzzzz'",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["été\nforêt", "à;été;élève\n", "ÇA, DÉJÀ, ÉLÈVE, OÙ"])
def test_a_list_full_of_accents_is_not_taken_for_noise(text, encoding):
    assert (
        read_words(text.encode(encoding), language="fr").words
        == read_words(text, language="fr").words
    )


def test_pasted_text_gives_its_words_in_order_and_what_was_skipped():
    found = read_words("Week 3\n\nBecause, ox\nx-ray # hard\n\nfriend\nOX\nnecessary\n")
    assert found.words == ("because", "ox", "friend", "necessary")
    assert found.skipped == {
        "title, header or total": ("Week 3",),
        "comment": ("# hard",),
        "has a hyphen": ("x-ray",),
        "duplicate": ("OX",),
    }


def test_the_report_is_short_and_safe_for_a_terminal():
    found = read_words(
        ("crane\nab\u202ecd\na\u3164\n" + f"\x1b[2J{'x' * 999}\n" * 99), language="none"
    )
    assert found.words == ("crane",)
    assert len(found.report()) < 400
    assert all(line.isprintable() for line in found.report().split("\n"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (codecs.BOM_UTF8 + b" \r\n", "empty"),
        (b"\n<!DOCTYPE html>\n<p>\nSorry\n</p>", "HTML"),
        (b"404: Not Found", "no usable word.*404"),
        (b"# only a comment", "no usable word"),
        (b"word,count\n", "no usable word"),
        (b"word,count\n,1\n,2", "no usable word"),
        (b"count\n1\n2", "no usable word"),
        (b"Error: forbidden", "no usable word"),
        (b"Service Unavailable", "no usable word"),
        (b"Internal Server Error", "no usable word"),
        (b"The server is down for maintenance", "no usable word"),
        (b'a = ["crane"]\nb = ["slate"]', "script with several arrays"),
        (b'["crane",', "JSON is not valid"),
        (b'# Mine\n["crane",\n"slate" "house"]', "JSON is not valid at line 3, character 9; write"),
        (b"[" * 100_000, "JSON is not valid"),
        (b'{"status": 404}', "without a .words. array"),
        (b"PK\x03\x04\x14\x00\x00", "not a spreadsheet that can be read"),
        (b"%PDF-1.7\nstream\nendobj", "document or binary data"),
        (b"{\\rtf1 crane}", "document or binary data"),
        ("слово\nбуква\n".encode("cp1251"), "Save it as UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(WordListError, match=cause):
        read_words(data)


def test_a_list_over_the_limit_is_refused():
    with pytest.raises(WordListError, match="larger than 50 MB"):
        read_words(bytes(50_000_001))


@pytest.mark.parametrize("between", ["\n", "\r", ",", ", ", " "])
def test_millions_of_words_are_refused_before_they_fill_the_memory(between):
    with pytest.raises(WordListError, match="too large"):
        read_words(f"crane{between}" * 7_000_000)


def test_a_long_list_is_read_whole():
    words = tuple(map("".join, itertools.product(string.ascii_lowercase, repeat=3)))
    assert read_words("\n".join(words).encode()).words == words


PIECES = ["crane", "word", "Total", "ö", "\u0301", "12", "# ", *'\n\n\r\t ,;|"[]{}#-']


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join).map(str.encode) | st.binary())
def test_any_bytes_give_playable_words_or_a_refusal(data):
    with contextlib.suppress(WordListError):
        words = read_words(data, language="none").words
        assert len(set(words)) == len(words) > 0
        assert all(2 <= len(tiles(word)) <= 15 and word[0].isalpha() for word in words)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.lists(
        st.sampled_from(["\n", "\n", "\n\n", ",", ", ", "\t", ";", " ", " - ", ",7\n", " # "])
    ),
    st.sampled_from([str.lower, str.title]),
    st.sampled_from([None, 1, 2, "all"]),
)
def test_no_word_is_lost_without_an_entry_that_says_so(gaps, case, column):
    words = [case(word) for word in shipped().answers[: len(gaps)]]
    with contextlib.suppress(WordListError):
        found = read_words("".join(map(str.__add__, words, gaps)), column)
        skipped = " ".join(text for texts in found.skipped.values() for text in texts)
        skipped += " ".join(entry.clue or "" for entry in found.entries)
        assert [w for w in words if w.lower() not in found.words and w not in skipped] == []


@pytest.mark.parametrize("counts", [("9.0E+01", "5.00E+02"), ("9e-06", "1.2e-05")])
def test_a_count_with_an_exponent_chooses_the_spelling(counts):
    text = "word,count\nélève,{}\nélevé,{}\n".format(*counts)
    assert read_words(text, language="fr").spellings == {"eleve": "élevé"}
