"""Playing the client by keystrokes or through pipes, and reading what it shows."""

import asyncio

from textual import events


class Terminal:
    def __init__(self, pilot, session=None):
        self.pilot = pilot
        self.app = pilot.app
        self.session = session

    def text(self, fences=False):
        strips = self.app.screen._compositor.render_strips()
        shown = "\n".join(strip.text for strip in strips)
        return shown if fences else shown.replace("\u200e", "")

    async def sees(self, *wanted, without=()):
        """Wait until the screen holds all of `wanted`, with runs of spaces counted as one."""
        deadline = asyncio.get_running_loop().time() + 30
        while True:
            shown = " ".join(self.text().replace("│", " ").split())
            if all(part in shown for part in wanted) and not any(part in shown for part in without):
                return shown
            assert asyncio.get_running_loop().time() < deadline, f"no {wanted} in\n{self.text()}"
            await asyncio.sleep(0.03)

    async def press(self, *keys):
        """In one burst, as a fast typist's keys arrive."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await asyncio.sleep(0)

    async def type(self, text):
        await self.press(*({"\n": "enter", "<": "backspace"}.get(key, key) for key in text))

    async def click(self, label):
        """On the last place where `label` stands."""
        y, line = [(y, line) for y, line in enumerate(self.text().split("\n")) if label in line][-1]
        await self.pilot.click(offset=(line.index(label), y))


def hear(process, wanted):
    heard = ""
    while wanted not in heard:
        line = process.stdout.readline()
        assert line, f"no {wanted!r} in {heard}"
        heard += line
    return heard


def say(process, text):
    process.stdin.write(text)
    process.stdin.flush()


async def hears(process, wanted):
    """`hear`, while the test's own clients run on."""
    return await asyncio.wait_for(asyncio.to_thread(hear, process, wanted), 30)
