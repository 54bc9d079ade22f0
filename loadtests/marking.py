"""Scoring written apart from the server's, so that the two cannot be wrong together."""


def expected_marks(word: str, answer: str) -> str:
    spare = [hidden for letter, hidden in zip(word, answer, strict=True) if letter != hidden]
    marks, asked = "", ""
    for letter, hidden in zip(word, answer, strict=True):
        if letter == hidden:
            marks += "G"
        else:
            asked += letter
            marks += "Y" if asked.count(letter) <= spare.count(letter) else "B"
    return marks
