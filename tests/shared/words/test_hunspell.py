import pytest

from wordrace.words import read_words
from wordrace.words.files import read_at


@pytest.mark.parametrize("text", ["demain po:adv", "1\ndemain po:adv\n", "1\ndemain/S. po:adv\n"])
def test_the_fields_of_an_entry_are_no_part_of_it(text):
    assert read_words(text, language="fr").words == ("demain",)


@pytest.mark.parametrize(
    ("stems", "affixes"),
    [
        ("Feler/d\nFehler/NS\nArbeits/oj\nHaus", "FORBIDDENWORD d\nONLYINCOMPOUND o"),
        ("Feler/Fw\nFehler/xFwy\nHaus", "FLAG long\nFORBIDDENWORD Fw"),
        ("Feler/7,12\nFehler/112\nHaus", "FLAG num\nFORBIDDENWORD 12"),
        ("Feler/2\nFehler/1\nHaus", "AF 2\nAF NS\nAF Sd\nFORBIDDENWORD d"),
        ("Feler/hA\nFehler/hB\nHaus", "NEEDAFFIX h\nSFX A 0 s .\nSFX B 0 0 ."),
    ],
)
def test_a_stem_that_its_affix_file_rules_out_is_no_word(tmp_path, stems, affixes):
    (tmp_path / "de.dic").write_text(f"3\n\tA licence\n{stems}\n")
    assert "Without its .aff file" in read_at(str(tmp_path / "de.dic"), language="de").report()
    (tmp_path / "de.aff").write_text(affixes)
    found = read_at(str(tmp_path / "de.dic"), language="de")
    assert (found.words, found.warning) == (("fehler", "haus"), "")
    assert "Feler" in found.skipped["no word by its .aff file"]


def test_the_affix_file_names_the_encoding():
    stems = "2\nłąka/M\nśnieg".encode("iso8859-2")
    assert read_words(stems, language="pl", affixes=b"SET ISO8859-2").words == ("łąka", "śnieg")
