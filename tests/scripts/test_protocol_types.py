import datetime
from typing import Annotated, Any, Literal

import pytest
from msgspec import Meta, Struct

from scripts.protocol_types import declarations, generated
from wordrace.validation import one_of


def test_the_browsers_types_and_options_are_current():
    for path, text in generated().items():
        assert path.read_text("utf-8") == text, "Run `make types`"


class Cell(Struct):
    day: datetime.date
    count: Annotated[int, Meta(ge=0, description="Any")] = 0


class Move(Struct, tag_field="type", tag="move", omit_defaults=True):
    cells: tuple[Cell | None, ...]
    way: Literal["down", "up"] = "up"


class Error(Struct, tag_field="type", tag="error"):
    params: dict[str, Any]
    code: Annotated[str, one_of(Literal["b"], ("a",))]


def test_a_field_is_optional_only_where_its_default_is_left_out():
    assert declarations([Move], {"Either": [Move, Error]}).splitlines() == [
        "type Cell = { day: string; count: number };",
        "type Either = Move | ErrorMessage;",
        'type ErrorMessage = { type: "error"; params: Record<string, unknown>; code: "b" | "a" };',
        'type Move = { type: "move"; cells: (Cell | null)[]; way?: "down" | "up" };',
    ]


def test_a_type_that_it_cannot_write_is_named():
    class Photo(Struct):
        content: bytes

    with pytest.raises(TypeError, match="no TypeScript for BytesType"):
        declarations([Photo], {})
