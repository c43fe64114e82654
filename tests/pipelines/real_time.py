"""For the tests of what cannot be made to wait: PulseAudio, a jitter buffer, a program's timers."""

import functools
import warnings

ATTEMPTS = 5


def repeated_if_late(test):
    """A process that is kept off the CPU for long loses sound, or misses what was on a screen.
    The test must play the same thing each time, so that a real fault fails every attempt."""
    @functools.wraps(test)
    def repeat(*arguments, **fixtures):
        for _ in range(ATTEMPTS - 1):
            try:
                return test(*arguments, **fixtures)
            except AssertionError as failure:
                warnings.warn(f"playing it again, after: {failure}")
        return test(*arguments, **fixtures)

    return repeat
