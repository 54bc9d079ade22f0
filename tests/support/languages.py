"""Right values for each language, which Python and the browser must both give."""

from typing import NamedTuple


class Case(NamedTuple):
    language: str
    #: As it is listed, and as it is revealed.
    answer: str
    tiles: str
    typed: str
    marks: str

    def __str__(self):
        return f"{self.language}-{self.marks}-{len(self.typed)}"


CASES = [
    Case("fr", "élève", "eleve", "ecole", "GBBYG"),
    Case("fr", "cœur", "coeur", "coupe", "GGYBY"),
    Case("fr", "reçue", "recue", "REÇUE", "GGGGG"),
    Case("es", "árbol", "arbol", "labor", "YYGGY"),
    Case("es", "sueño", "sueño", "suena", "GGGBB"),
    Case("pt", "barão", "barao", "carta", "BGGBY"),
    Case("pt", "braço", "braco", "braco", "GGGGG"),
    Case("it", "città", "citta", "citta", "GGGGG"),
    Case("nl", "prijs", "prijs", "prĳs", "GGGGG"),
    Case("nl", "ruïne", "ruine", "ruine", "GGGGG"),
    Case("de", "größe", "größe", "grüße", "GGBGG"),
    Case("fi", "pöllö", "pöllö", "pallo", "GBGGB"),
    Case("sv", "många", "många", "manga", "GBGGG"),
    Case("da", "bølge", "bølge", "bolig", "GBGBY"),
    Case("nb", "væske", "væske", "vaske", "GBGGG"),
    Case("pl", "łąka", "łąka", "laka", "BBGG"),
    Case("cs", "kůže", "kuže", "kuze", "GGBG"),
    Case("uk", "їжаки", "їжаки", "іжаки", "BGGGG"),
    Case("tr", "kadın", "kadın", "KADIN", "GGGGG"),
    Case("tr", "kadın", "kadın", "kitap", "GBBYB"),
    Case("tr", "kitap", "kitap", "KİTAP", "GGGGG"),
    Case("ru", "актёр", "актер", "ветер", "BBGGG"),
    Case("ru", "герой", "герой", "герои", "GGGGB"),
    Case("el", "λόγος", "λογοσ", "λογος", "GGGGG"),
    Case("he", "מוגדר", "מוגדר", "לבנים", "BBBBY"),
    Case("he", "לבנים", "לבנימ", "לְבָנִים", "GGGGG"),
    Case("ar", "أسنان", "اسنان", "اسنان", "GGGGG"),
    Case("ar", "أسنان", "اسنان", "أَسْنَان", "GGGGG"),
    Case("fa", "ایران", "ایران", "ايران", "GGGGG"),
    Case("fa", "کتاب", "کتاب", "كتاب", "GGGG"),
    Case("en", "crane", "crane", "ｃｒａｎｅ", "GGGGG"),
    Case("de", "größe", "größe", "ｇｒößｅ", "GGGGG"),
]
