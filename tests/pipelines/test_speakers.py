"""autoaudiosink into a real PulseAudio.

With no device it plays into a fake sink and succeeds, so only the recording proves anything.
"""

import json
import os
import re
import signal
import statistics
import sys
from pathlib import Path

import pytest
from launch import ROOT, decode, frames_of, launch, render, run
from pulse_server import PATIENCE_S, RATE, pulse_server, recording, running, wait_until
from real_time import repeated_if_late
from sound import assert_coin, assert_hum, audible, level_db


@pytest.fixture(scope="module")
def only_pulsesink(tmp_path_factory):
    """An environment that hides every other audio sink, so that no real device can be reached."""
    folder = tmp_path_factory.mktemp("plugins")
    for name in ("coreelements", "autodetect", "pulseaudio", "vorbis", "ogg"):
        plugin = Path(re.search(r"/.*\.so$", run("gst-inspect-1.0", "--plugin", name), re.M)[0])
        (folder / plugin.name).symlink_to(plugin)
    return {"GST_PLUGIN_SYSTEM_PATH_1_0": str(folder),
            "GST_REGISTRY_1_0": str(folder / "registry.bin")}


@pytest.fixture
def client(only_pulsesink):
    with pulse_server() as environment:
        yield {**environment, **only_pulsesink}


def heard(path):
    return audible(frames_of(path.read_bytes()))


@repeated_if_late
def test_the_hum_reaches_the_speakers(client, tmp_path):
    with recording(client, tmp_path / "heard"):
        launch("woprhumsrc duration=2 ! autoaudiosink", env=client)
    sound = heard(tmp_path / "heard")
    assert_hum(sound)
    assert level_db(sound) == pytest.approx(level_db(render("woprhumsrc duration=2")), abs=1)


@repeated_if_late
def test_a_script_plays_its_coin_and_exits(client, tmp_path):
    with recording(client, tmp_path / "heard"):
        launch("gamecuesrc script=coin ! autoaudiosink", env=client)
    assert_coin(heard(tmp_path / "heard"))


@repeated_if_late
def test_dev_play_hums_from_any_folder_until_interrupted(client, tmp_path):
    path = tmp_path / "heard"
    with recording(client, path):
        with running([ROOT / "dev", "play", "level=-30"], env=client, cwd=tmp_path) as player:
            wait_until(lambda: len(heard(path)) > 1.5 * RATE, "the hum")
            player.send_signal(signal.SIGINT)
            assert player.wait(PATIENCE_S) == 0
    assert_hum(heard(path), level=-30)


def sink_of_the_manual():
    page = (ROOT / "docs/music.md").read_text(encoding="utf-8")
    return re.search(r"pulsesink buffer-time.*", page)[0]


@pytest.mark.system_gstreamer
@pytest.mark.parametrize("sink, most_ms", [
    ("pulsesink buffer-time=40000 latency-time=10000", 45), (sink_of_the_manual(), 12),
], ids=["short buffer", "with its tolerances"])
@repeated_if_late
def test_a_beat_is_heard_when_the_manual_says(client, sink, most_ms):
    said = run(sys.executable, Path(__file__).with_name("beat_listener.py"), sink, 16, env=client)
    settled_ms = json.loads(said.splitlines()[-1])[8:]
    print(f"{sink}: {statistics.median(settled_ms):.1f} ms late")
    assert -10 < statistics.median(settled_ms) < most_ms


def test_dev_play_with_no_device_offers_a_command_that_works(only_pulsesink, tmp_path):
    deaf = {**os.environ, **only_pulsesink, "PULSE_SERVER": f"unix:{tmp_path}/nobody"}
    said = run(ROOT / "dev", "play", env=deaf, succeeds=False)
    assert "no sound device" in said

    (tmp_path / "dev").symlink_to(ROOT / "dev")
    run("sh", "-c", re.search(r"\./dev run .*", said)[0], env=deaf, cwd=tmp_path)
    assert_hum(decode(tmp_path / "hum.ogg"))
