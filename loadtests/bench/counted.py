"""`wordrace`, counting the Python frames that it enters between SIGUSR1 and SIGUSR2.

A frame is entered when a function is called, and again whenever a coroutine is resumed. The counts
are written to a file in WORDRACE_HOME.
"""

import json
import os
import signal
import sys
from collections import Counter
from pathlib import Path
from types import CodeType, FrameType

from wordrace_cli.main import main

_entered: Counter[CodeType] = Counter()


def counts_file(folder: Path, pid: int) -> Path:
    return folder / f"frames-{pid}.json"


def _count(frame: FrameType, event: str, _: object) -> None:
    if event == "call":
        _entered[frame.f_code] += 1


def _begin(*_: object) -> None:
    _entered.clear()
    sys.setprofile(_count)


def _end(*_: object) -> None:
    sys.setprofile(None)
    counts: Counter[str] = Counter()
    for code, count in _entered.items():
        counts[f"{'/'.join(Path(code.co_filename).parts[-2:])} {code.co_qualname}"] += count
    file = counts_file(Path(os.environ["WORDRACE_HOME"]), os.getpid())
    file.with_suffix(".part").write_text(json.dumps(counts))
    file.with_suffix(".part").replace(file)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, _begin)
    signal.signal(signal.SIGUSR2, _end)
    main()
