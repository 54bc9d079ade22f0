"""Names that may go on a classroom's wall."""

from wordrace.refusals import BadRequest


def is_obscene(name: str) -> bool:
    return "fuck" in name.casefold()


def check_fit_for_class(name: str) -> None:
    if is_obscene(name):
        raise BadRequest("That name cannot be used in a class. Choose another", reason="name_unfit")
