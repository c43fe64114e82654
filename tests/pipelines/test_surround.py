"""5.1 and 7.1, with no converter, come out with each channel in its place."""

import re

import numpy as np
import pytest
from launch import launch, output_of, quoted, run
from pulse_server import RATE, pulse_server, recording
from real_time import repeated_if_late
from sound import audible, error_db, level_db

# PulseAudio's names, in GStreamer's order, which is also FLAC's.
SPEAKERS = ["front-left", "front-right", "front-center", "lfe", "rear-left", "rear-right",
            "side-left", "side-right"]
MASKS = {6: "0x3f", 8: "0xc3f"}
VORBIS_ORDER = {6: [0, 2, 1, 4, 5, 3], 8: [0, 2, 1, 6, 7, 4, 5, 3]}

# Each with the channels that it leaves silent.
SOURCES = {
    "hum": ("woprhumsrc seed=3 width=1 duration=1", {3}),
    "cues": ("gamecuesrc is-live=false script='engine,pan=-1; win,pan=1' duration=1",
             {2, 3, 4, 5, 6, 7}),
}

each_case = pytest.mark.parametrize(
    "source, channels", [(source, channels) for source in SOURCES for channels in MASKS])


def frames_of(data, channels):
    return np.frombuffer(data, "<f4", len(data) // (4 * channels) * channels).reshape(-1, channels)


def render(source, channels):
    return frames_of(output_of(f"{source} ! audio/x-raw,format=F32LE,rate={RATE},"
                               f"channel-mask=(bitmask){MASKS[channels]}"), channels)


def surround(source, channels):
    """As a user would ask for it: with no mask."""
    return f"{SOURCES[source][0]} ! audio/x-raw,channels={channels}"


def assert_in_place(heard, source, channels):
    """Each channel is far more like its own than like any other."""
    made = render(SOURCES[source][0], channels)[:len(heard)]
    for channel in range(channels):
        if channel in SOURCES[source][1]:
            assert level_db(heard[:, channel]) < -80
        else:
            errors = [level_db(heard[:len(made), channel] - other) for other in made.T]
            own = errors.pop(channel)
            assert own < min(errors) - 6
            assert error_db(heard[:len(made), channel], made[:, channel]) < -12


def read_with_sox(path, channels):
    run("sox", path, "--type=f32", "--endian=little", path.with_name("raw"))
    return frames_of(path.with_name("raw").read_bytes(), channels)


def through_flac(source, channels, path):
    launch(f"{source} ! flacenc ! filesink location={quoted(path.with_suffix('.flac'))}")
    return read_with_sox(path.with_suffix(".flac"), channels)


def through_vorbis(source, channels, path):
    launch(f"{source} ! vorbisenc quality=0.8 ! oggmux"
           f" ! filesink location={quoted(path.with_suffix('.ogg'))}")
    return read_with_sox(path.with_suffix(".ogg"), channels)[:, np.argsort(VORBIS_ORDER[channels])]


def through_opus(source, channels, path):
    launch(f"{source} ! opusenc bitrate=640000 ! oggmux ! filesink location={quoted(path)}")
    header = path.read_bytes().partition(b"OpusHead")[2]
    assert (header[1], header[10]) == (channels, 1), "mapping family 1 is the one with positions"
    return render(f"filesrc location={quoted(path)} ! oggdemux ! opusdec ! audioconvert", channels)


def order_of_7_1(through, path):
    """Where the channels of another source come out: one tone each, from 40 Hz in tens."""
    tones = np.sin(2 * np.pi * np.outer(np.arange(RATE) / RATE, 40 + 10 * np.arange(8)))
    path.write_bytes((8000 * tones).astype("<i2").tobytes())
    heard = through(f"filesrc location={quoted(path)} ! rawaudioparse num-channels=8"
                    f" sample-rate={RATE} ! audioconvert", 8, path.with_name("encoded"))
    return np.argsort(np.abs(np.fft.rfft(heard, RATE, axis=0)).argmax(axis=0))


def has_misordered_7_1(through):
    """These two encoders were mended for 1.28, and in some releases of older series."""
    minor = int(re.search(r"GStreamer 1\.(\d+)", run("gst-launch-1.0", "--version"))[1])
    return through in (through_flac, through_opus) and minor < 28


@each_case
@pytest.mark.parametrize("through", [through_flac, through_vorbis, through_opus])
def test_an_encoder(through, source, channels, tmp_path):
    heard = through(surround(source, channels), channels, tmp_path / "encoded")
    if channels == 8 and has_misordered_7_1(through):
        heard = heard[:, order_of_7_1(through, tmp_path / "tones")]
    assert_in_place(heard, source, channels)


@each_case
@repeated_if_late
def test_a_sound_server(source, channels, tmp_path):
    # In another order, so that only the positions can put a channel right.
    speakers = SPEAKERS[:channels][::-1]
    with pulse_server(speakers) as client, recording(client, tmp_path / "heard", speakers):
        launch(f"{surround(source, channels)} ! pulsesink", env=client)
    heard = frames_of((tmp_path / "heard").read_bytes(), channels)[:, ::-1]
    made = render(SOURCES[source][0], channels)
    assert np.abs(audible(heard)[:RATE // 2] - audible(made)[:RATE // 2]).max() < 1e-6
