import pytest

from wordrace.words import read_words

GERMAN = "die Lampe, -n\tlamp\nder Tisch, -e\ttable\ndas Fenster\twindow\nlaufen\tto run"
ANKI = (
    '#separator:tab\n#html:true\n"<b style=""color: #f00;"">fuego</b>"\tfire\n'
    "queso&nbsp;\tcheese\nperro[sound:perro.mp3]\tdog<br><img src='dog.png'>"
)


@pytest.mark.parametrize(
    ("text", "column", "language", "words"),
    [
        (GERMAN, 1, "de", "lampe tisch fenster laufen"),
        (GERMAN, 2, "en", "lamp table window run"),
        (GERMAN.replace("\t", ";"), 1, "de", "lampe tisch fenster laufen"),
        (GERMAN.replace("\t", " - "), 1, "de", "lampe tisch fenster laufen"),
        ("die Lampe, -n\nder Apfel, ¨\ndie Frau, en\nrot", None, "de", "lampe apfel frau rot"),
        ("das Haus, Häuser\nder Baum, die Bäume\ndas Kind (-er)", None, "de", "haus baum kind"),
        ("der Hund, die Katze, das Pferd", None, "de", "hund katze pferd"),
        ("der/die Kranke\nsich freuen", None, "de", "kranke freuen"),
        ("Hund, der\nKatze, die", None, "de", "hund katze"),
        ("Hund, der, -e\tdog\nKatze, die, -n\tcat", 1, "de", "hund katze"),
        ("perro\tdog;gato\tcat;casa\thouse", 1, "es", "perro gato casa"),
        ("[sound:perro.mp3]perro\tdog\ngato\tcat", 1, "es", "perro gato"),
        ("<div>perro</div>\tdog\n<div>gato</div>\tcat", 1, "es", "perro gato"),
        ("ANIMALS\ncat\ndog\n\nColours\nred\nblue", None, None, "cat dog red blue"),
        ("2024\nbusy/business\nto run", None, None, "busy run"),
        ("كتاب، قلم، بيت", None, "ar", "كتاب قلم بيت"),
        ("Hund,der\nKatze,die", None, "de", "hund katze"),
        ("der\ndie\nHund", None, "de", "der die hund"),
        ("le jardin\nla pomme\nl'école\nun cheval", None, "fr", "jardin pomme école cheval"),
        ("l’été\nde la farine\nchien (m.)\nmaison nf", None, "fr", "été farine chien maison"),
        ("el perro\n¿dónde?\namigo/a", None, "es", "perro dónde amigo"),
        (ANKI, 1, "es", "fuego queso perro"),
        (ANKI, 2, "en", "fire cheese dog"),
        ("<b>fuego</b>\nqueso&nbsp;", None, "es", "fuego queso"),
        ("accident(ally)\nbusy/business\nforward(s)", None, None, "accident busy forward"),
        ("a, be, sea\nhop, mop, top | fan, pan, van\nox, up, us", None, None,
         "be sea hop mop top fan pan van ox up us"),
        ("hop, mop, top | fan, pan, van", None, None, "hop mop top fan pan van"),
        ("Spelling words: because, friend, people.", None, None, "because friend people"),
        ("This week's words are: because, friend, people and school.", None, None,
         "because friend people school"),
        ("Spelling words: because, friend, people, and school.", None, None,
         "because friend people school"),
        ("Week 1: ox, cat and dog\nWeek 2: hen, pig & cow", None, None, "ox cat dog hen pig cow"),
        ("der Hund, die Katze und das Pferd", None, "de", "hund katze pferd"),
        ("chien; chat et cheval", None, "fr", "chien chat cheval"),
        ("but, or, and", None, None, "but or and"),
        ("salt and pepper\ncat\ndog", None, None, "cat dog"),
        ("amigo/a\nniño/a", None, "es", "amigo niño"),
        ("Animals:\ncat\ndog\n\nColours:\nred", None, None, "cat dog red"),
        ("1.crane\n2.slate", None, None, "crane slate"),
        ("a) crane\nb) slate", None, None, "crane slate"),
        ("(i)\tcrane\n(ii)\tslate", None, None, "crane slate"),
        ("- [ ] crane\n•slate\n**adieu**", None, None, "crane slate adieu"),
        ("\uf0b7\técole\n\uf0b7\télève\n\uf0b7\tlivre", None, "fr", "école élève livre"),
    ],
)  # fmt: skip
def test_an_entry_gives_the_word_that_was_meant(text, column, language, words):
    assert read_words(text.encode(), column, language=language).written == words.split()


def test_a_form_that_is_left_out_is_reported():
    found = read_words("busy/business\nrun, to\nice cream")
    assert found.skipped == {
        "note or other form": ("business", "to"),
        "has a space": ("ice cream",),
    }
