"""The bottom line of every screen."""

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.widgets import Footer
from textual.widgets._footer import FooterKey

#: Help and the way out, which every screen lists last.
_ALWAYS = 2


class KeyBar(Footer):
    """Where the keys do not all fit, it drops whole ones, and never the last two."""

    def compose(self) -> ComposeResult:
        keys = [key for key in super().compose() if isinstance(key, FooterKey)]
        while len(keys) > _ALWAYS and _width(keys) > self.app.size.width:
            del keys[-_ALWAYS - 1]
        yield from keys

    def on_resize(self) -> None:
        self.bindings_changed(self.screen)


def _width(keys: list[FooterKey]) -> int:
    return cell_len(" ".join(f" {key.key_display} {key.description}" for key in keys))
