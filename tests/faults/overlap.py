"""These tests mostly wait, each on processes of its own, so they run side by side."""

import pytest


def overlapped(seconds):
    """Makes a test of a coroutine that takes a folder, and fails it after `seconds`.

    All that are selected begin with the first, the longest first. Each reports in its own name.
    """

    def decorate(scenario):
        @pytest.mark.xdist_group("faults")
        @pytest.mark.timeout(0)
        def test(overlap):
            overlap(scenario)

        test.scenario, scenario.seconds = scenario, seconds
        return test

    return decorate
