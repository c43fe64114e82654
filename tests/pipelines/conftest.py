import os
import sys
from pathlib import Path

import pytest

# pytest.ini could say this, but not to the pytest 6 of Ubuntu 22.04.
sys.path.insert(0, str(Path(__file__).parents[1] / "support"))
from pulse_server import pulse_server  # noqa: E402

# So that an assertion in a helper shows its values.
pytest.register_assert_rewrite("fitting", "launch", "sound", "terminal")


@pytest.fixture
def speakers():
    """The environment of a program that plays into a private PulseAudio."""
    with pulse_server() as environment:
        yield environment


@pytest.fixture
def recorder(tmp_path):
    """The environment of a program whose autoaudiosink writes all its sound to `heard`."""
    (tmp_path / "heard").touch()
    return {**os.environ, "GST_PLUGIN_FEATURE_RANK": "woprrecorder:MAX",
            "WOPR_RECORDING": str(tmp_path / "heard"), "PULSE_SERVER": f"unix:{tmp_path}/nobody"}


def pytest_sessionfinish(session, exitstatus):
    """With another GStreamer, `-m` may leave a whole file out."""
    if exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED and session.config.option.markexpr:
        session.exitstatus = pytest.ExitCode.OK
