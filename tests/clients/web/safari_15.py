"""Chromium without the APIs and the CSS that Safari 15.0 lacks. The engine is still Chromium's."""

import re
import subprocess
from functools import cache
from pathlib import Path

from tests.support.programs import need

_REMOVE = """
for (const path of %s) {
    const owner = path.slice(0, -1).reduce((found, name) => found?.[name], globalThis);
    for (const holder of owner === Window ? [globalThis] : [owner, owner?.prototype])
        if (holder) Reflect.deleteProperty(holder, path[path.length - 1]);
}
{
    const supports = CSS.supports;
    CSS.supports = (...what) => !/dvh/.test(what) && supports(...what);
}
"""
#: A prefix makes each of these unknown, also where `@supports` asks about it.
_NEWER_CSS = re.compile(
    r"(?<=\d)(?=dvh|cqw)|(?<=:)(?=has\(|focus-visible|backdrop)|(?<=@)(?=container)"
    r"|\b(?=color-mix|sqrt\(|anywhere|(?:contain|container-type|content-visibility|accent-color"
    r"|field-sizing|text-box|text-wrap):)"
)
#: Undoes the browser's own style sheet.
_NO_DIALOG = ":where(dialog){all:unset}"


@cache
def _newer_apis():
    script = Path(__file__).with_name("newer_than_safari_15.js")
    return subprocess.check_output([need("node"), script], text=True)


async def as_safari_15(context):
    async def older_styles(route):
        response = await route.fetch()
        styles = _NO_DIALOG + _NEWER_CSS.sub("x", await response.text())
        await route.fulfill(response=response, body=styles)

    await context.add_init_script(_REMOVE % _newer_apis())
    await context.route("**/static/page.*.css", older_styles)
