"""Colours. The background and plain text are the terminal's own, so light and dark both work."""

from dataclasses import dataclass

from rich.style import Style

from wordrace.rules.marks import ABSENT, ELSEWHERE, RIGHT

FAINT = Style(dim=True)
EMPTY = Style(color="#9e9e9e", dim=True)
STRONG = Style(bold=True)
# Mid tones, which can be read on white and on black.
ACCENT = Style(color="#8b6cf0", bold=True)
GOOD = Style(color="#1a9a63", bold=True)
ALARM = Style(color="#e5484d", bold=True)
BANNER = Style(color="#ffffff", bgcolor="#c62f35", bold=True)

HIDDEN = "?"
UNTRIED = " "


@dataclass(frozen=True)
class Ink:
    """How one mark is drawn. Without a `fill`, a large tile is an outline."""

    letter: Style
    bracket: Style
    fill: str | None = None


@dataclass(frozen=True)
class Palette:
    inks: dict[str, Ink]
    coloured: bool = True

    def ink(self, mark: str) -> Ink:
        return self.inks.get(mark, self.inks[HIDDEN])


def _filled(letter: str, bracket: str, fill: str) -> Ink:
    return Ink(
        Style(color=letter, bgcolor=fill, bold=True), Style(color=bracket, bgcolor=fill), fill
    )


_GREYS = {
    ABSENT: _filled("#ffffff", "#c6c6c6", "#626262"),
    HIDDEN: _filled("#ffffff", "#ffffff", "#3b7c88"),
    UNTRIED: _filled("#1c1c1c", "#1c1c1c", "#d4d0dc"),
}
USUAL = Palette(
    _GREYS
    | {
        RIGHT: _filled("#ffffff", "#c3b2ff", "#6c46ee"),
        ELSEWHERE: _filled("#2c1023", "#8f3f33", "#ff9078"),
    }
)
HIGH_CONTRAST = Palette(
    _GREYS
    | {
        RIGHT: _filled("#000000", "#000000", "#ff8a3d"),
        ELSEWHERE: _filled("#000000", "#000000", "#85c0f9"),
    }
)
_REVERSED = Style(reverse=True, bold=True)
NO_COLOUR = Palette(
    {
        RIGHT: Ink(_REVERSED, _REVERSED),
        ELSEWHERE: Ink(STRONG, STRONG),
        ABSENT: Ink(FAINT, FAINT),
        HIDDEN: Ink(Style(), Style()),
        UNTRIED: Ink(Style(), Style()),
    },
    coloured=False,
)
