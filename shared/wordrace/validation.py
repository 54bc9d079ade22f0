"""Typed values from what somebody sent, or a refusal that names the fault in a player's words.

msgspec decides what is valid. Only when it refuses is the value walked again, field by field,
and the first wrong field is described from its declared type.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast, get_args

import msgspec
from msgspec import inspect

from wordrace.refusals import BadRequest, TooLarge
from wordrace.text import printable

T = TypeVar("T")

_LONGEST_QUOTE = 40


def decode(data: bytes | str, type: type[T]) -> T:
    """Decode JSON strictly, or raise `BadRequest`."""
    value: T = decoder(cast("Any", type))(data)
    return value


@cache
def decoder(type: Any) -> Callable[[bytes | str], Any]:
    """`decode` for one type. Looking up a large union takes longer than decoding a guess."""
    strict = msgspec.json.Decoder(type).decode

    def decode(data: bytes | str) -> Any:
        try:
            try:
                return strict(data)
            except msgspec.ValidationError:
                raise _fault(msgspec.json.decode(data), type) from None
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise BadRequest("This is not valid JSON", reason="malformed") from None

    return decode


def checked(value: Any, type: type[T]) -> T:
    """Convert plain values, or check a Struct that was built in Python, or raise `BadRequest`."""
    plain = msgspec.to_builtins(value, enc_hook=repr)
    try:
        return msgspec.convert(plain, type)
    except msgspec.ValidationError:
        raise _fault(plain, type) from None


def one_of(*sets: Any) -> msgspec.Meta:
    """Lists a string's values in the schemas, from `Literal`s or tuples, without enforcing them.

    So a client can still read a value that a newer server has added.
    """
    values = [value for one in sets for value in get_args(one) or one]
    return msgspec.Meta(extra_json_schema={"enum": values})


class Allowed(NamedTuple):
    """What a field takes. `least` and `most` bound a number, or the length of a text or a list."""

    kind: type
    least: int | None = None
    most: int | None = None
    choices: tuple[str, ...] = ()


@cache
def allowed(struct: type[msgspec.Struct]) -> dict[str, Allowed]:
    """The range or the choices of each field, as declared, for flags and forms to offer."""
    found = {}
    for field in msgspec.structs.fields(struct):
        match _alternatives(inspect.type_info(field.type))[0]:
            case inspect.IntType(ge=least, le=most):
                found[field.name] = Allowed(int, least, most)
            case inspect.BoolType():
                found[field.name] = Allowed(bool)
            case inspect.LiteralType():
                found[field.name] = Allowed(str, choices=_literals(field.type))
            case inspect.StrType(min_length=least, max_length=most):
                found[field.name] = Allowed(str, least, most)
            case inspect.ListType(min_length=least, max_length=most):
                found[field.name] = Allowed(list, least, most)
    return found


def wrong_value(field: str, type: Any) -> BadRequest:
    """The refusal that says what `field` must be."""
    match _alternatives(inspect.type_info(type))[0]:
        case inspect.IntType(ge=int(least), le=int(most)):
            return BadRequest(
                'The value of "{field}" must be a whole number from {least} to {most}',
                reason="out_of_range",
                field=field,
                least=least,
                most=most,
            )
        case inspect.IntType(ge=int(least)):
            return BadRequest(
                'The value of "{field}" must be a whole number, {least} or more',
                reason="too_small",
                field=field,
                least=least,
            )
        case inspect.IntType() | inspect.FloatType():
            return BadRequest(
                'The value of "{field}" must be a number', reason="not_a_number", field=field
            )
        case inspect.StrType(max_length=int(most), pattern=None):
            return BadRequest(
                'The value of "{field}" must be text of at most {most} characters',
                reason="text_too_long",
                field=field,
                most=most,
            )
        case inspect.StrType(pattern=None):
            return BadRequest('The value of "{field}" must be text', reason="not_text", field=field)
        case inspect.BoolType():
            return BadRequest(
                'The value of "{field}" must be true or false', reason="not_a_switch", field=field
            )
        case inspect.DateType():
            return BadRequest(
                'The value of "{field}" must be a date such as 2025-03-31',
                reason="not_a_date",
                field=field,
            )
        case inspect.LiteralType(values=choices):
            return not_a_choice(field, choices)
        case inspect.CollectionType(max_length=int(most)):
            return BadRequest(
                'The value of "{field}" must be a list of at most {most} entries',
                reason="list_too_long",
                field=field,
                most=most,
            )
    return BadRequest('The value of "{field}" has the wrong form', reason="wrong_form", field=field)


def too_large(most: int) -> TooLarge:
    return TooLarge("A message may have at most {most} bytes", reason="too_large", most=most)


def unknown_field(name: str) -> BadRequest:
    return BadRequest('There is no field "{field}"', reason="unknown_field", field=quoted(name))


def quoted(text: object) -> str:
    """Somebody's own text, made short and harmless enough to repeat in a refusal."""
    return printable(str(text))[:_LONGEST_QUOTE]


def _fault(value: Any, type: Any, name: str = "") -> BadRequest:
    kinds = _alternatives(inspect.type_info(type))
    structs = {kind.tag: kind for kind in kinds if isinstance(kind, inspect.StructType)}
    if not structs or not isinstance(value, dict):
        if name:
            return wrong_value(name, type)
        return BadRequest("The message must be a JSON object", reason="not_an_object")
    struct = next(iter(structs.values()))
    if struct.tag_field:
        tag = value.get(struct.tag_field, None if len(structs) > 1 else struct.tag)
        if tag is None:
            return _missing(struct.tag_field)
        if not isinstance(tag, str) or tag not in structs:
            return BadRequest(
                'There is no command "{command}"', reason="unknown_command", command=quoted(tag)
            )
        struct = structs[tag]
    fields = {field.encode_name: field for field in msgspec.structs.fields(struct.cls)}
    for key, given in value.items():
        if key in fields:
            try:
                msgspec.convert(given, fields[key].type)
            except msgspec.ValidationError:
                return _fault(given, fields[key].type, key)
        elif struct.forbid_unknown_fields and key != struct.tag_field:
            return unknown_field(key)
    absent = (key for key, field in fields.items() if field.required and key not in value)
    if (first := next(absent, None)) is not None:
        return _missing(first)
    # Only a field that is given twice, first wrongly, gets this far.
    return BadRequest("A field is given twice", reason="repeated_field")


def _alternatives(kind: inspect.Type) -> list[inspect.Type]:
    """What a type may be besides null."""
    if isinstance(kind, inspect.Metadata):
        return _alternatives(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [one for part in kind.types for one in _alternatives(part)]
    return [] if isinstance(kind, inspect.NoneType) else [kind]


def _literals(hint: object) -> tuple[str, ...]:
    """In the order of their declaration, which `inspect` does not keep."""
    return (hint,) if isinstance(hint, str) else sum(map(_literals, get_args(hint)), ())


def not_a_choice(field: str, choices: tuple[Any, ...]) -> BadRequest:
    return BadRequest(
        'The value of "{field}" must be one of {choices}',
        reason="not_a_choice",
        field=field,
        choices=list(choices),
    )


def _missing(field: str) -> BadRequest:
    return BadRequest('The field "{field}" is missing', reason="missing_field", field=field)
