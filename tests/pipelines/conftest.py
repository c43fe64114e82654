import pytest
from pulse_server import pulse_server

# So that an assertion in a helper shows its values.
pytest.register_assert_rewrite("launch", "sound", "terminal")


@pytest.fixture
def speakers():
    """The environment of a program that plays into a private PulseAudio."""
    with pulse_server() as environment:
        yield environment


def pytest_sessionfinish(session, exitstatus):
    """With another GStreamer, `-m` may leave a whole file out."""
    if exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED and session.config.option.markexpr:
        session.exitstatus = pytest.ExitCode.OK
