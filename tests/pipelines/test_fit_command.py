"""gst-wopr as a command: formats, options, file names and errors."""

import os
import re
import resource
import signal
import socket
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from fitting import Fit, assert_is_the_machine, gst_wopr, machine, noise, write_wav
from launch import ROOT, frames_of, launch, quoted
from pulse_server import PATIENCE_S, RATE
from pytest import approx
from sound import level_db

SVG = "{http://www.w3.org/2000/svg}"
VIDEO = "videotestsrc num-buffers=20 ! video/x-raw,width=64,height=48,framerate=5/1 ! vp8enc"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def recording(tmp_path):
    return write_wav(tmp_path / "machine.wav", machine())


def encode(recording, name, encoder):
    launch(f"filesrc location={quoted(recording)} ! wavparse ! audioconvert ! audioresample"
           f" ! {encoder} ! filesink location={name}")
    return recording.with_name(name)


def refusal(path, *arguments, **options):
    """The one line that is said of a bad input."""
    result = gst_wopr("fit", path, "-o", "out.yaml", *arguments, status=1, **options)
    assert result.stdout == "" and not os.path.exists("out.yaml")
    [line] = result.stderr.splitlines()
    return line


@pytest.mark.parametrize("name, encoder", [
    pytest.param("phone.m4a", "voaacenc ! mp4mux", marks=pytest.mark.system_gstreamer),
    ("high.flac", "audio/x-raw,rate=96000,channels=2 ! flacenc"),
    ("odd.ogg", "audio/x-raw,rate=22050 ! vorbisenc ! oggmux"),
])
def test_a_format(recording, name, encoder):
    assert_is_the_machine(Fit(encode(recording, name, encoder)))


def test_8_khz_mono(tmp_path):
    fit = Fit(write_wav(tmp_path / "phone.wav", machine(rate=8000), 8000))
    assert_is_the_machine(fit)
    assert fit.profile["noise"][-1]["spectrum"][-1][0] < 4500


def test_a_videos_sound_is_fitted_and_its_picture_not_decoded(recording):
    video = encode(recording, "video.webm", f"vorbisenc ! mux. {VIDEO} ! webmmux name=mux")
    fit = Fit(video, env={**os.environ, "GST_DEBUG": "GST_ELEMENT_FACTORY:4"})
    assert_is_the_machine(fit)
    assert "vorbisdec" in fit.messages and "vp8dec" not in fit.messages


def test_5_1_has_the_level_of_its_speakers_and_no_lfe(tmp_path):
    channels = [machine(seed=seed) for seed in range(6)]
    channels[3] = noise(4, [[30, 0], [100, 0]], 0.2)
    fit = Fit(write_wav(tmp_path / "surround.wav", np.transpose(channels)))
    assert level_db(fit.render()) == approx(level_db(machine()), abs=0.3)
    assert [hz for hz, _ in fit.profile["partials"]] == approx([118.3, 604], abs=0.2)


def test_twelve_channels(tmp_path):
    path = write_wav(tmp_path / "array.wav", np.transpose([machine()] * 12))
    assert_is_the_machine(Fit(path))


def test_floats_that_are_not_numbers_are_ignored(tmp_path):
    sound = machine().astype("<f4")
    sound[[1000, 70000, 150000]] = np.nan, np.inf, 1e30
    sound.tofile("floats")
    launch(f"filesrc location=floats ! audio/x-raw,format=F32LE,rate={RATE},channels=1,"
           "layout=interleaved ! wavenc ! filesink location=floats.wav")
    assert_is_the_machine(Fit(tmp_path / "floats.wav"))


def test_start_and_length_pick_a_part(tmp_path):
    other = noise(3.5, [[1000, 0], [9000, 0]], 0.1)
    path = write_wav(tmp_path / "parts.wav", np.concatenate([other, machine(), other]))
    fit = Fit(path, "--start", "3.5", "--length=4")
    assert_is_the_machine(fit)
    assert fit.report.startswith("Fitted 3.5 to 7.5 s.\n")


def test_the_plot_lays_one_spectrum_over_the_other(recording):
    Fit(recording, "--plot", "plot.svg")
    recorded, rendered = (
        np.array([point.split(",") for point in line.get("points").split()], float)
        for line in ElementTree.parse("plot.svg").iter(f"{SVG}polyline"))
    for x, y in recorded.T, rendered.T:
        assert 20 * 1000 ** ((x[np.argmin(y)] - 60) / 820) == approx(118.3, abs=1.5)
    assert 0 < np.median(np.abs(recorded - rendered)[:, 1]) < 10


@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
@pytest.mark.parametrize("name, title", [
    ("-my fridge's \"hum\" ! $HOME #1: <a>&\\ 100%", None),
    ("冷蔵庫 9.41\u202fAM \U0001f468\u200d\U0001f527", None),
    ("caf\udce9\n\uffff\u2028\ufeff", "caf\ufffd????"),
], ids=["marks", "kanji", "bytes"])
def test_any_file_name_stays_text_and_the_printed_command_plays(
        recording, recorder, name, title, locale):
    environment = {**recorder, "LC_ALL": locale}
    recording.rename(f"{name}.wav")
    said = gst_wopr("fit", f"--output={name}.yaml", "--plot=plot.svg", "--", f"{name}.wav",
                    env=environment).stdout
    assert (title or name) in [text.text for text in ElementTree.parse("plot.svg").iter()]
    os.link(f"{name}.yaml", "plain.yaml")
    tags = launch("-t woprhumsrc profile=plain.yaml num-buffers=1 ! fakesink")
    assert f"title: {title or name}\n" in tags

    if title is None:
        command = said.partition("Play it with:\n")[2].replace("humsrc", "humsrc duration=1")
        subprocess.run(["sh", "-c", command], env=recorder, check=True, timeout=PATIENCE_S)
        heard = frames_of(recording.with_name("heard").read_bytes())
        assert level_db(heard) == approx(level_db(machine()), abs=1)


@pytest.mark.parametrize("name", ["out.yaml", "plot.svg"])
def test_it_replaces_a_file_only_with_force(recording, name):
    recording.with_name(name).write_text("mine")
    arguments = ["fit", recording, "-o", "out.yaml", "--plot", "plot.svg"]
    assert f"{name}: already exists; use --force" in gst_wopr(*arguments, status=1).stderr
    assert sorted(os.listdir()) == ["machine.wav", name]
    assert recording.with_name(name).read_text() == "mine"
    gst_wopr(*arguments, "--force")
    assert "machine" in recording.with_name(name).read_text()


def test_it_never_replaces_the_recording(recording):
    os.symlink(recording, "link.svg")
    before = recording.read_bytes()
    gst_wopr("fit", recording, "-o", "link.svg", "--force", status=2)
    gst_wopr("fit", recording, "-o", "out.yaml", "--plot", "link.svg", "--force", status=2)
    assert recording.read_bytes() == before


@pytest.mark.parametrize("output, cause", [
    ("nowhere/out.yaml", "No such file"), (".", "Is a directory"),
    ("x" * 300, "File name too long")])
def test_a_profile_that_cannot_be_written(recording, output, cause):
    said = gst_wopr("fit", recording, "-o", output, "--force", status=1).stderr
    assert said.startswith(f"gst-wopr: {output}: cannot write it: {cause}")


def test_a_full_disk_leaves_the_old_profile_whole(recording):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    before = Fit(recording).path.read_bytes()
    for output in "machine.yaml", "new.yaml":
        said = gst_wopr("fit", recording, "-fo", output, status=1, preexec_fn=limit_files).stderr
        assert "File too large" in said
    assert sorted(os.listdir()) == ["machine.wav", "machine.yaml"]
    assert recording.with_suffix(".yaml").read_bytes() == before


def test_a_link_or_a_pipe_is_not_replaced(recording):
    os.symlink("elsewhere", "link")
    os.mkfifo("pipe")
    for output in "link", "pipe":
        assert "an ordinary file" in gst_wopr("fit", recording, "-fo", output, status=1).stderr
        assert not os.path.isfile(output)


@pytest.mark.parametrize("samples, cause", [
    (np.zeros(3 * RATE), "silent"),
    (np.full(3 * RATE, 0.25), "silent"),
    (np.random.default_rng(0).triangular(-1, 0, 1, 3 * RATE) / 32767, "silent"),
    (np.concatenate([machine(0.5), np.zeros(4 * RATE)]), "silent"),
    (machine(1.9), "too short: there is 1.90 s"),
    (machine(0.01), "too short: there is 0.01 s"),
], ids=["zeros", "offset", "dither", "blip", "short", "tiny"])
def test_too_little_sound(tmp_path, samples, cause):
    assert f"bad.wav: {cause}" in refusal(write_wav(tmp_path / "bad.wav", samples))


def test_a_part_with_too_little_sound(recording):
    assert "ends at 4.00 s, before the --start of 9 s" in refusal(recording, "--start=9")
    assert "too short: there is 1.00 s" in refusal(recording, "--start=3")


@pytest.mark.parametrize("content", [b"", b"partials: [[50, 1]]\n" * 9, bytes(range(256)) * 99])
def test_a_file_that_is_not_sound(tmp_path, content):
    (tmp_path / "bad.wav").write_bytes(content)
    assert refusal("bad.wav") == "gst-wopr: bad.wav: GStreamer finds no sound in this file"


def test_a_picture_or_a_video_with_no_sound():
    launch(f"{VIDEO} ! webmmux ! filesink location=mute.webm")
    assert "no sound" in refusal("mute.webm")
    assert "no sound" in refusal(ROOT / "docs/images/hum.png")


def test_a_recording_that_was_cut_off_before_its_index(recording):
    path = encode(recording, "cut.mov", "qtmux")
    path.write_bytes(path.read_bytes()[:100000])
    assert "cannot decode it" in refusal(path)


def test_a_missing_decoder_is_named(recording):
    assert "no decoder for its audio/x-vorbis" in refusal(
        encode(recording, "sound.ogg", "vorbisenc ! oggmux"),
        env={**os.environ, "GST_PLUGIN_FEATURE_RANK": "vorbisdec:0,vorbisparse:0,ivorbisdec:0"})


def test_a_file_that_is_missing_or_a_folder():
    assert refusal("none.wav") == "gst-wopr: none.wav: No such file or directory"
    assert refusal(".") == "gst-wopr: .: Is a directory"


@pytest.mark.system_gstreamer
@pytest.mark.parametrize("name, text", [
    ("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\n{url}\n#EXT-X-ENDLIST\n"),
    ("dash.mpd", '<?xml version="1.0"?><MPD xmlns="urn:mpeg:dash:schema:mpd:2011" type="static"'
     ' mediaPresentationDuration="PT4S" profiles="urn:mpeg:dash:profile:isoff-on-demand:2011">'
     '<Period><AdaptationSet mimeType="audio/mp4"><Representation id="1" bandwidth="1">'
     "<BaseURL>{url}</BaseURL></Representation></AdaptationSet></Period></MPD>"),
], ids=["hls", "dash"])
def test_nothing_is_fetched(tmp_path, name, text):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        url = f"http://127.0.0.1:{port}/sound.mp4"
        (tmp_path / name).write_text(text.format(url=url))
        assert "a playlist or a stream's description" in refusal(name)
        assert "not a URI" in refusal(url)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("arguments, cause", [
    ("", "give a command"),
    ("fitt", 'no command "fitt"'),
    ("fit", "one recording"),
    ("fit a b -o c", "one recording"),
    ("fit a", "-o PROFILE"),
    ("fit a -o", "-o"),
    ("fit a -o b --loud", "--loud"),
    ("fit a -o b --start soon", "soon"),
    ("fit a -o b --start=-1", "--start"),
    ("fit a -o b --start=nan", "--start"),
    ("fit a -o b --length=1.5", "--length"),
    ("fit a -o -", "-o PROFILE"),
    ("fit a -o b --plot b.png", ".svg"),
    ("fit a -o b.svg --plot ./b.svg", "different files"),
])
def test_bad_usage(arguments, cause):
    result = gst_wopr(*arguments.split(), status=2)
    assert cause in result.stderr and "--help" in result.stderr
    assert result.stdout == "" and os.listdir() == []


def test_the_manual_page_has_every_command_and_option():
    page = (ROOT / "cli/gst-wopr.1").read_text().replace("\\-", "-")
    commands = re.findall(r"^  (\w+)  ", gst_wopr("--help").stdout, re.M)
    assert "fit" in commands
    for command in commands:
        options = re.findall(r"--\w+", gst_wopr(command, "--help").stdout)
        assert f"gst-wopr {command}" in page and len(options) > 1
        assert [option for option in options if option not in page] == []


def test_the_version_is_the_projects():
    version = re.search(r"\bversion: '(.*)'", (ROOT / "meson.build").read_text())[1]
    assert gst_wopr("--version").stdout == f"gst-wopr {version}\n"
