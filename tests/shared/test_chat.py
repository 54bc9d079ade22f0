import pytest
from markdown_it import MarkdownIt

from tests.support.chat_names import SAFE
from wordrace.chat import chat_length, chat_message, chat_text


@pytest.mark.parametrize(("text", "safe"), SAFE.items())
def test_a_name_stays_a_name_in_a_chat(text, safe):
    assert chat_text(text) == safe
    (line,) = MarkdownIt("gfm-like").parse(safe)[1:-1]
    assert [(part.type, part.content) for part in line.children] == [("text", safe)]


def test_a_message_has_the_rows_that_fit_and_counts_the_rest():
    assert (chat_length("é"), chat_length("🎉"), chat_length("👨‍👩‍👧‍👦")) == (1, 2, 11)
    rows = ["🎉" * 49] * 30
    assert chat_message(["a"], rows, ["z"]).split("\n") == ["a", *rows[:19], "and 11 more", "z"]
    assert chat_message(["a"], rows[:20], ["z"]).split("\n") == ["a", *rows[:20], "z"]
    assert chat_message([], rows, top=29).split("\n") == [*rows[:29], "and 1 more"]
    assert chat_message([], rows, top=99).split("\n") == rows
