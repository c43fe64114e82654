"""The examples that need no terminal."""

import re
import subprocess

import numpy as np
import pytest
from launch import BUILD, ROOT, decode, frames_of, held_port, quoted, render, run
from pulse_server import RATE, running, wait_until
from real_time import repeated_if_late
from sound import assert_hum, audible, band_share, error_db, level_db, peak_hz, windows

EXAMPLES = ROOT / "examples"


def heard(path):
    return audible(frames_of(path.read_bytes()))


def between(frames, start_s, end_s):
    return frames[round(start_s * RATE):round(end_s * RATE)]


def band_db(frames, low_hz, high_hz):
    share = band_share(frames * np.hanning(len(frames))[:, None], low_hz, high_hz)
    return level_db(frames) + 10 * np.log10(share)


def test_the_c_hum_fades_and_tells_of_its_bursts(recorder, tmp_path):
    said = run(BUILD / "examples/hum", env=recorder)
    sound = frames_of((tmp_path / "heard").read_bytes())
    steady = render("woprhumsrc duration=6 burst-rate=180")

    assert len(sound) == 6 * RATE
    for middle_s, fade_db in (0.5, -27), (1.5, -9), (3, 0), (4.5, -9), (5.5, -27):
        window = (middle_s - 0.25, middle_s + 0.25)
        assert level_db(between(sound, *window)) - level_db(between(steady, *window)) == (
            pytest.approx(fade_db, abs=2))

    bursts = render("woprhumsrc duration=6 burst-rate=180 echo=false")
    bursts = bursts - render("woprhumsrc duration=6 bursts=false")
    told_s = [int(ms) / 1000 for ms in re.findall(r"^p[io]ng at (\d+) ms$", said, re.M)]
    sounding_s = np.flatnonzero(np.abs(bursts[:, 0]) > 1e-3) / RATE
    assert len(told_s) > 5
    assert all(level_db(between(bursts, time_s, time_s + 0.03)) > -70 for time_s in told_s)
    assert all(any(0 <= time_s - start_s < 0.3 for start_s in told_s)
               for time_s in sounding_s[::99])


def test_the_installation_starts_works_harder_and_runs_down_on_four_speakers(tmp_path):
    run(BUILD / "examples/installation",
        f"audio/x-raw,format=F32LE,rate={RATE} ! filesink location=heard", cwd=tmp_path)
    sound = np.fromfile(tmp_path / "heard", "<f4").reshape(-1, 4)
    speakers = [sound[:, [channel]] for channel in range(4)]

    assert len(sound) == 18 * RATE
    assert not between(sound, 0, 0.09).any()
    assert level_db(between(sound, 17, 18)) < -60
    for speaker in speakers:
        assert level_db(between(speaker, 5, 6)) == pytest.approx(-23.4, abs=3)
    for middle_s, speed in (1.1, 1 - 1 / np.e), (5.5, 1), (11.5, 1.5), (13, 1.5 / np.e):
        window = between(speakers[0], middle_s - 0.15, middle_s + 0.15)
        assert peak_hz(window, 70 * speed, 120 * speed) == pytest.approx(96 * speed, abs=4)

    knocks_db = [[band_db(between(speaker, at_s - 0.04, at_s + 0.1), 1350, 1450)
                  for speaker in speakers] for at_s in (8, 9, 10, 11)]
    assert list(np.argmax(knocks_db, axis=1)) == [0, 1, 3, 2]
    assert (np.ptp(knocks_db, axis=1) > 10).all()


@pytest.mark.system_gstreamer
@repeated_if_late
def test_the_python_race_revs_pans_and_plays_music(recorder, tmp_path):
    started = run(EXAMPLES / "race.py", env=recorder, cwd=tmp_path).split()
    assert [cue for cue in started if cue != "pulse"] == [
        "engine", *["checkpoint"] * 4, "horn", "horn", "crash"]
    assert "pulse" in started

    # A busy machine stretches the race, so each event is found by its sound and not by its time.
    sound = heard(tmp_path / "heard")
    moments = windows(sound, 0.2, 0.05)
    assert peak_hz(moments[3], 40, 250) < 110
    assert sum(abs(peak_hz(moment, 40, 250) - 5960 / 30) < 6 for moment in moments) > 10
    horn_leftness_db = [band_db(moment[:, :1], 510, 535) - band_db(moment[:, 1:], 510, 535)
                        for moment in moments if band_db(moment, 510, 535) > -40]
    assert max(horn_leftness_db) > 6 and min(horn_leftness_db) < -6
    assert np.argmax(horn_leftness_db) < np.argmin(horn_leftness_db)
    assert band_share(sound[-RATE // 4:], 85, 170) > 0.5


def test_the_race_design_plays_the_manuals_script():
    sound = render(f"gamecuesrc is-live=false design={quoted(EXAMPLES / 'race.yaml')} script="
                   "'engine; update,at=1,cue=engine,rpm=5000; set,at=1,danger=0.8;"
                   " duck,at=2,to=0.5,hold=1; stop,at=3,cue=engine; set,at=5,danger=0.8'")
    assert peak_hz(between(sound, 0.3, 1), 40, 250) == pytest.approx(2000 / 30, abs=2)
    assert peak_hz(between(sound, 2, 3), 40, 200) == pytest.approx(5000 / 30, abs=2)
    assert peak_hz(between(sound, 4, 5), 180, 280) == pytest.approx(220, abs=2)


def test_the_rendered_ogg_fades_and_the_loop_has_no_click(tmp_path):
    run(EXAMPLES / "render.sh", 4, cwd=tmp_path)
    ogg, loop = decode(tmp_path / "hum.ogg"), decode(tmp_path / "hum-loop.wav")
    assert len(loop) == 4 * RATE
    # GStreamer's Vorbis decoder can round the end up by a frame.
    assert len(ogg) == pytest.approx(4 * RATE, abs=1)
    assert_hum(between(ogg, 1, 3))
    assert level_db(ogg[:RATE // 10]) < -45 and level_db(ogg[-RATE // 10:]) < -45

    # Across the loop point it goes on as the endless hum would have.
    assert_hum(loop)
    joined = np.concatenate([loop[-480:], loop[:480]])
    assert error_db(joined, between(render("woprhumsrc duration=5"), 3.99, 4.01)) < -30


@pytest.fixture
def port():
    with held_port() as number:
        yield number


def sending(port):
    return running([EXAMPLES / "rtp/send.sh", "127.0.0.1", port], stdout=subprocess.DEVNULL)


@repeated_if_late
def test_the_rtp_receiver_plays_what_the_sender_sends(recorder, port, tmp_path):
    path = tmp_path / "heard"
    with sending(port):
        with running([EXAMPLES / "rtp/receive.sh", "127.0.0.1", port], env=recorder):
            wait_until(lambda: len(heard(path)) > 1.5 * RATE, "the hum")
    assert_hum(heard(path))


@pytest.mark.system_gstreamer
def test_the_sdp_file_is_enough_to_decode_the_stream(port, tmp_path):
    import gi
    gi.require_versions({"Gst": "1.0", "GstSdp": "1.0"})
    from gi.repository import Gst, GstSdp

    Gst.init(None)
    result, sdp = GstSdp.SDPMessage.new_from_text((EXAMPLES / "rtp/hum.sdp").read_text())
    assert result == GstSdp.SDPResult.OK
    media = sdp.get_media(0)
    for script in "send.sh", "receive.sh":
        assert re.findall(r"\$\{\d:-(.*?)\}", (EXAMPLES / "rtp" / script).read_text()) == [
            sdp.get_connection().address, str(media.get_port())]
    assert f"pt={media.get_format(0)} " in (EXAMPLES / "rtp/send.sh").read_text()

    caps = media.get_caps_from_media(int(media.get_format(0))).to_string()
    with sending(port):
        assert_hum(render(f"udpsrc address=127.0.0.1 port={port} num-buffers=50"
                          f" caps={quoted(caps.replace('x-unknown', 'x-rtp'))}"
                          " ! decodebin ! audioconvert"))
