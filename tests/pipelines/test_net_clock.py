"""Processes that share a GstNetClientClock, as computers would."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from launch import FLOATS, frames_of
from pulse_server import FRAME_BYTES, RATE, running, wait_until
from sound import assert_hum

pytestmark = pytest.mark.system_gstreamer

SECOND = 10**9
HUM = f"woprhumsrc is-live=true origin=clock seed=9 fade-in=0 max-lateness=0 ! {FLOATS}"


@pytest.fixture
def provider():
    """Serves a clock that reads 4e9 s, as NTP's does."""
    import gi
    gi.require_version("Gst", "1.0")
    gi.require_version("GstNet", "1.0")
    from gi.repository import Gst, GstNet

    Gst.init(None)
    clock = Gst.SystemClock()
    clock.set_calibration(clock.get_internal_time(), 4 * 10**9 * SECOND, 1, 1)
    return GstNet.NetTimeProvider.new(clock, "127.0.0.1", 0)


@contextmanager
def playing(provider, path):
    """Yields the frame of the clock at which the recording starts."""
    command = [sys.executable, Path(__file__).with_name("net_player.py"), provider.props.port, HUM,
               path]
    with running(command, stdout=subprocess.PIPE) as player:
        yield (int(player.stdout.readline()) * RATE + SECOND // 2) // SECOND


def wait_for_frames(path, frames):
    wait_until(lambda: path.stat().st_size >= frames * FRAME_BYTES, path.name)


def test_two_that_start_seconds_apart_make_the_same_samples_at_the_same_time(provider, tmp_path):
    early, late = tmp_path / "early", tmp_path / "late"
    with playing(provider, early) as early_start:
        wait_for_frames(early, 2 * RATE)
        with playing(provider, late) as late_start:
            apart = late_start - early_start
            wait_for_frames(late, RATE)
        wait_for_frames(early, apart + RATE)

    assert early_start >= 4 * 10**9 * RATE - RATE
    assert apart > 1.5 * RATE
    sound = frames_of(late.read_bytes())[:RATE]
    assert_hum(sound)
    assert np.abs(sound - frames_of(early.read_bytes())[apart:apart + RATE]).max() < 1e-5
