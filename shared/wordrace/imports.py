"""Importing only what is needed, which shortens every start."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module


@contextmanager
def without(*modules: str) -> Iterator[None]:
    """Meanwhile, on every thread, those that are not yet imported seem not to be installed."""
    hidden = [name for name in modules if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            sys.modules.pop(name, None)


def on_first_use(package: str, modules: Mapping[str, str]) -> Callable[[str], object]:
    """A package's `__getattr__`, which takes each name from its entry in `modules`."""

    def load(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{modules[name]}"), name)

    return load
