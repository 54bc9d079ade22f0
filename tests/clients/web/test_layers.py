import re
from importlib.resources import files
from pathlib import Path

MODULES = Path(files("wordrace_web") / "js")
LAYERS = [
    "bots",
    "homework",
    "class",
    "lists",
    "home",
    "match",
    "game",
    "lobby",
    "report",
    "league",
    "player",
    "boards",
    "widgets",
    "server",
    "browser",
    "text",
]


def test_a_folder_imports_only_from_those_below_it():
    imports = {
        (module.parent.name, folder)
        for module in MODULES.glob("*/*.js")
        for folder in re.findall(r'from "\.\./(\w+)/', module.read_text("utf-8"))
    }
    assert {folder for pair in imports for folder in pair} == set(LAYERS)
    assert [pair for pair in imports if LAYERS.index(pair[0]) > LAYERS.index(pair[1])] == []
