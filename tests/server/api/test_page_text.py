import json

import pytest

from wordrace_server.api.page_text import choose_language, for_script, in_language, read_catalogues


@pytest.mark.parametrize(
    ("chosen", "accept_language", "expected"),
    [
        ("", "", "en"),
        ("", "*", "en"),
        ("", "pt-BR,pt;q=0.9,en;q=0.8", "pt"),
        ("", "ja, DE-ch;q=0.9, en;q=0.5", "de"),
        ("", "en-DE,de;q=0.9", "en"),
        ("", "ja-PT,del", "en"),
        ("en", "de", "en"),
        ("pt", "de", "pt"),
        ("gone", "de", "de"),
    ],
)
def test_a_choice_comes_before_the_browsers_languages(chosen, accept_language, expected):
    assert choose_language({"de": {}, "en": {}, "pt": {}}, chosen, accept_language) == expected


def test_a_file_adds_a_language_whose_text_stays_text_and_whose_gaps_are_english(tmp_path):
    english = {"catalogue.name": "English", "page.loading": "Loading", "a.b": "</script>"}
    swedish = {"catalogue.name": "Svenska", "page.loading": 'Läser "</script>"'}
    (tmp_path / "en.json").write_text(json.dumps(english))
    (tmp_path / "sv.json").write_text(json.dumps(swedish, ensure_ascii=False), "utf-8")
    catalogues = read_catalogues(tmp_path)
    page = in_language("{language} <p>{page.loading}</p>", catalogues, "sv")
    assert page == "sv <p>Läser &quot;&lt;/script&gt;&quot;</p>"
    assert json.loads(for_script(catalogues, "sv").removeprefix(b"const CATALOGUE=")[:-1]) == {
        "entries": {"catalogue.name": "Svenska", "a.b": "</script>"},
        "languages": {"en": "English", "sv": "Svenska"},
    }
