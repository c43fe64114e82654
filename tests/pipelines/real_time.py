"""For the tests that measure a recording of the speakers."""

import functools
import warnings

ATTEMPTS = 5


def repeated_if_late(test):
    """Speakers do not wait, so a process that is kept off the CPU leaves a gap in the recording.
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
