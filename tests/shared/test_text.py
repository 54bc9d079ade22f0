import pytest

from wordrace.chat import chat_text
from wordrace.tables import markdown_text
from wordrace.text import fenced, for_console


@pytest.mark.parametrize(
    "line",
    [
        "1st Zoë 12",
        "1st <דני כהן> 12",
        "<דני>, <نورُ> and <ד. כהן2> (you)",
        "<דני>  <רות>",
        "[<ل>] (<ا>)  <م> ",
        "<می\u200cرود> 3/6",
    ],
)
def test_each_right_to_left_name_and_tile_is_fenced_once(line):
    bare, marked = (line.replace("<", sign).replace(">", sign) for sign in ("", "\u200e"))
    assert fenced(bare) == fenced(marked) == marked


def test_copied_text_and_the_console_are_fenced():
    assert chat_text("רות") == markdown_text("רות") == "\u200eרות\u200e"
    assert for_console("רות 3", "utf-8") == "\u200eרות\u200e 3"
    assert for_console("\u200eרות\u200e 3", "ascii") == "??? 3"
