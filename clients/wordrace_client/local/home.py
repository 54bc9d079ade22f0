"""Where local files live. `WORDRACE_HOME` moves them all."""

import os
from pathlib import Path

import platformdirs


def _under_home(name: str, usual: Path) -> Path:
    home = os.environ.get("WORDRACE_HOME")
    return Path(home).expanduser().absolute() / name if home else usual


def data_dir() -> Path:
    """The local server's data."""
    return _under_home("data", platformdirs.user_data_path("wordrace", appauthor=False) / "data")


def profiles_dir() -> Path:
    return _under_home(
        "profiles", platformdirs.user_config_path("wordrace", appauthor=False) / "profiles"
    )


def cache_dir() -> Path:
    """Whatever can be computed or fetched again."""
    return _under_home("cache", platformdirs.user_cache_path("wordrace", appauthor=False))
