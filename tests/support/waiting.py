"""Waiting for a condition, never for a fixed time."""

import asyncio
import inspect
import time


def until(condition, timeout=30, what=None):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what or condition}"
        time.sleep(0.02)
    return value


async def eventually(condition, timeout=30, what=None):
    """The first true value of `condition()`, which may be async."""
    deadline = time.monotonic() + timeout
    while True:
        value = condition()
        if value := (await value if inspect.isawaitable(value) else value):
            return value
        assert time.monotonic() < deadline, f"timed out waiting for {what or condition}"
        await asyncio.sleep(0.02)
