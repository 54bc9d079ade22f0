"""Draws the browser client's icons for a home screen, and its picture for chats, in Chromium."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

_STATIC = Path(__file__).parents[1] / "clients/wordrace_web/static"
_SHEETS = ("theme", "pages")
# A phone may crop an icon to a circle of four fifths of its width.
_ICON = f'<div style="width: 60vw">{(_STATIC / "icon.svg").read_text()}</div>'
# The tiles have no letters, so that nobody takes the picture for a clue.
_LOOKS = {
    "B": "border-radius: 20%; background: var(--line)",
    "Y": "border-radius: 50%; background: var(--near)",
    "G": "border-radius: 20%; background: var(--right)",
}
_TILES = "".join(f'<i style="height: 88px; {_LOOKS[mark]}"></i>' for mark in "BYBBYYBGYBGGGGG")
# Some chats show only a square from the middle.
_PREVIEW = f"""<div style="display: grid; gap: 40px; justify-items: center">
<h1 class="wordmark" style="font-size: 92px">Word<span>race</span></h1>
<div style="display: grid; grid-template-columns: repeat(5, 88px); gap: 12px">{_TILES}</div>
</div>"""
_PICTURES = {
    "icon-192": (192, 192, _ICON),
    "icon-512": (512, 512, _ICON),
    "preview": (1200, 630, _PREVIEW),
}


def main() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, (width, height, content) in _PICTURES.items():
            page.set_viewport_size({"width": width, "height": height})
            page.set_content(
                f'<body style="display: grid; place-items: center; height: 100vh">{content}'
            )
            for sheet in _SHEETS:
                page.add_style_tag(path=_STATIC.parent / f"css/{sheet}.css")
            page.screenshot(path=_STATIC / f"{name}.png")


if __name__ == "__main__":
    main()
