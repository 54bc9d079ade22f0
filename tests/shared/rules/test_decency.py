import subprocess
import sys
from importlib.resources import files

import pytest

from scripts.words.building import screening
from wordrace.rules.decency import is_obscene
from wordrace.words import shipped

REAL = """Scunthorpe, Dickens, Cassandra, Dick, Fanny, Hancock, Kuntz, Nazir, Yamashita, Anita,
Conor, Phuc, Regina, Pinto, Concha, Mona, Peter, Kike, Harshit, Kshitij, Supaporn,
Ufuk, Tiit, Vlado, Cono, Mose, Nigel, Niger, Analía, Titus, Essex, Cockburn,
Marschall, Saputra, Dildora, CUI, Lola Porras, Ana L., Ana1, Shi T, Phuc K,
Chris Hitchens, Jan de Cock, Mr Dick, Sam 455, Анна, 李明, محمد, 🙂"""
RUDE = """fuck, SHIT, Arschloch, Scheiße, gilipollas, coño, enculé, vaffanculo, klootzak,
caralho, nigger, bougnoule, Hijo de puta, f u c k, s.h.i.t, fu ck, fuuuuck, sh1t,
5H17, a$$, f*ck, fvck, fück, fu\u200bck, ｆｕｃｋ, 𝐟𝐮𝐜𝐤, ꜰᴜᴄᴋ, 🅵🆄🅲🅺, fuсk, сunт, bigass,
AssHat, xXslutXx, tomfuckface, putamadre, Big Dick, dickhead, Ada the cunt, cock69,
Pen 15, Scunthorpe cunt, Yamashita shit, 🖕"""


@pytest.mark.parametrize(("names", "obscene"), [(REAL, False), (RUDE, True)], ids=["real", "rude"])
def test_real_names_pass_and_rude_ones_do_not(names, obscene):
    assert [name for name in names.split(",") if is_obscene(name.strip()) != obscene] == []


def test_no_english_answer_is_refused():
    assert [*filter(is_obscene, shipped().answers)] == []


def test_the_shipped_lists_follow_their_screening_and_keep_their_credit():
    def listed(name):
        return set((files("wordrace.words") / f"obscenities/{name}.txt").read_text("utf-8").split())

    added = {word.lstrip("*=") for word in screening("obscenities", "additions")}
    rude = listed("whole") | listed("anywhere")
    assert added <= rude
    assert rude & screening("obscenities", "harmless") <= added
    for name in ("companions", "innocent"):
        assert listed(name) == screening("obscenities", name)
    assert {"Shutterstock,", "model-labelled,"} <= listed("NOTICE")


def test_the_lists_are_not_read_at_the_start():
    code = "from wordrace.rules import match, decency; print(decency._lists.cache_info().misses)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "0"
