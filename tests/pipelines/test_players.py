"""woprhum:// and gamecue:// in the programs that take a URI."""

import re
import subprocess
import warnings

import numpy as np
import pytest
from launch import FLOATS, decode, frames_of, render, run
from pulse_server import PATIENCE_S, RATE
from sound import assert_coin, assert_hum, error_db

PLAYERS = {
    "playbin": lambda uri, sink: ["gst-launch-1.0", "playbin", f"uri={uri}", f"audio-sink={sink}"],
    "playbin3": lambda uri, sink: ["gst-launch-1.0", "playbin3", f"uri={uri}",
                                   f"audio-sink={sink}"],
    "gst-play": lambda uri, sink: ["gst-play-1.0", "--no-interactive", f"--audiosink={sink}", uri],
}


@pytest.fixture(params=PLAYERS)
def play(request, tmp_path):
    def frames_from(uri, most_buffers=-1):
        sink = (f"identity eos-after={most_buffers} ! capsfilter caps={FLOATS}"
                " ! filesink location=played")
        command = PLAYERS[request.param](uri, sink)
        try:
            run(*command, cwd=tmp_path)
        except subprocess.TimeoutExpired:
            # On a busy machine playbin3 can hang with any raw source: see docs/streaming.md.
            # Newer versions of gst-play use it too.
            if request.param == "playbin":
                raise
            warnings.warn(f"{request.param} hung, and is run again", stacklevel=1)
            run(*command, cwd=tmp_path)
        return frames_of((tmp_path / "played").read_bytes())
    return frames_from


def test_a_hum_uri_sets_properties(play):
    played = play("woprhum://?seed=7&level=-24&duration=2")
    assert_hum(played, level=-24)
    np.testing.assert_array_equal(played, render("woprhumsrc seed=7 level=-24 duration=2"))


def test_a_bare_hum_uri_plays_the_defaults(play):
    # identity may let a stray buffer through after it has ended the stream.
    played = play("woprhum://", most_buffers=220)[:2 * RATE]
    assert_hum(played)
    np.testing.assert_array_equal(played, render("woprhumsrc num-buffers=200"))


def test_a_cue_uri_plays_once_and_ends(play):
    assert_coin(play("gamecue://coin"))


def test_a_cue_uri_passes_arguments(play):
    played = play("gamecue://coin?combo=3")
    np.testing.assert_array_equal(played, render("gamecuesrc is-live=false script=coin,combo=3"))
    assert not np.array_equal(played, render("gamecuesrc is-live=false script=coin"))


# Not playbin3, which can lose an item this short from any raw source: see docs/streaming.md.
@pytest.mark.system_gstreamer
def test_playbin_plays_a_list_of_short_uris_with_no_gap(tmp_path):
    import gi
    gi.require_version("Gst", "1.0")
    from gi.repository import Gst

    Gst.init(None)
    seeds = 1, 2, 3
    uris = [f"woprhum://?seed={seed}&duration=0.2" for seed in seeds]
    player = Gst.parse_launch(f"playbin uri={uris.pop(0)}")
    player.props.audio_sink = Gst.parse_bin_from_description(
        f'capsfilter caps={FLOATS} ! filesink location="{tmp_path}/played"', True)
    player.connect("about-to-finish", lambda _: uris and player.set_property("uri", uris.pop(0)))
    # playbin 1.22 logs a critical if any item, even a WAV file, ends while its state is changing.
    player.set_state(Gst.State.PAUSED)
    player.get_state(PATIENCE_S * Gst.SECOND)
    player.set_state(Gst.State.PLAYING)
    end = player.get_bus().timed_pop_filtered(
        PATIENCE_S * Gst.SECOND, Gst.MessageType.EOS | Gst.MessageType.ERROR)
    player.set_state(Gst.State.NULL)

    assert end.type == Gst.MessageType.EOS
    np.testing.assert_array_equal(
        frames_of((tmp_path / "played").read_bytes()),
        np.concatenate([render(f"woprhumsrc seed={seed} duration=0.2") for seed in seeds]))


def discover(uri):
    said = run("gst-discoverer-1.0", "--verbose", "--timeout=60", uri)
    assert re.search(r"Channels: 2.*\n\s*Sample rate: 48000", said), said
    assert "Seekable: yes" in said and "Live: no" in said
    hours, minutes, seconds = re.search(r"Duration: (\d+):(\d+):([\d.]+)", said).groups()
    return int(hours) * 3600 + int(minutes) * 60 + float(seconds)


def test_the_discoverer_finds_the_hums_duration():
    assert discover("woprhum://?duration=61.5") == 61.5


def test_the_discoverer_finds_a_cues_duration():
    rendered_s = len(render("gamecuesrc is-live=false script=coin")) / RATE
    assert discover("gamecue://coin") == pytest.approx(rendered_s, abs=0.001)


def edit(timeline, folder):
    run("ges-launch-1.0", *timeline.split(), "--track-types=audio",
        f"--format=audio/x-wav:{FLOATS}", f"--outputuri={(folder / 'edit.wav').as_uri()}")
    return decode(folder / "edit.wav")


@pytest.mark.system_gstreamer
def test_ges_cuts_a_clip_from_the_hum(tmp_path):
    edited = edit("+clip woprhum:// inpoint=10.0 duration=2.0", tmp_path)
    # GES resamples, and loses a frame of any clip.
    assert len(edited) == pytest.approx(2 * RATE, abs=1)
    assert_hum(edited)
    middle = slice(RATE // 2, 3 * RATE // 2)
    assert error_db(edited[middle], render("woprhumsrc duration=12")[10 * RATE:][middle]) < -30


@pytest.mark.system_gstreamer
def test_ges_places_a_cue(tmp_path):
    edited = edit("+clip gamecue://coin start=0.5", tmp_path)
    assert not edited[:RATE // 2].any()
    assert_coin(edited[RATE // 2:round(0.6 * RATE)])
