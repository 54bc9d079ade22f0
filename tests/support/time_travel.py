"""A real server whose clock the test sets. Run as a program, this is `wordrace` with that clock.

Redis keeps its own time, so only dates in the future will do, and no key expires by them.
"""

import sys
import time
from pathlib import Path


class Calendar:
    def __init__(self, file, moment):
        self._file = file
        self.program = (sys.executable, __file__, str(file))
        self.go_to(moment)

    def go_to(self, moment):
        """The server's clock runs on from there."""
        draft = self._file.with_suffix(".new")
        draft.write_text(str(moment.timestamp() - time.time()))
        draft.replace(self._file)


if __name__ == "__main__":
    from wordrace_cli.main import main
    from wordrace_server.store.clock import Clock

    ahead = Path(sys.argv.pop(1))
    Clock.now = lambda _: int((time.time() + float(ahead.read_text())) * 1000)
    main()
