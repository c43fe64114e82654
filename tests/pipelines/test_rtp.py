"""A sender and a receiver in two processes, over 127.0.0.1.

Each stream fits in a socket's buffer, so a receiver that is kept waiting loses nothing.
"""

import re
import shlex

from launch import FLOATS, frames_of, launch, output_of, quoted, render
from manual import blocks_in
from pulse_server import PATIENCE_S, RATE, running, wait_until
from pytest import approx
from sound import assert_hum, level_db

LIVE_HUM = "woprhumsrc seed=5 is-live=true max-lateness=0"


def count_packets(sender):
    return launch(f"-v {sender} ! fakesink silent=false").count("last-message = chain")


def stream(sender, caps, receiver, folder):
    log, received = folder / "receiver.log", folder / "received"
    listen = (f"gst-launch-1.0 -v udpsrc address=127.0.0.1 port=0 caps=application/x-rtp,{caps}"
              f" num-buffers={count_packets(sender)} ! {receiver}"
              f" ! filesink location={quoted(received)}")

    def port():
        return re.search(r"udpsrc0: port = (\d+)\n", log.read_text())

    with log.open("w") as file, running(shlex.split(listen), stdout=file) as listener:
        wait_until(port, "the receiver's port")
        launch(f"{sender} ! udpsink host=127.0.0.1 port={port()[1]}")
        assert listener.wait(PATIENCE_S) == 0
    return received.read_bytes()


def caps_of(sdp):
    media, payload = re.search(r"^m=(\w+) \d+ RTP/AVP (\d+)$", sdp, re.M).groups()
    name, rate, channels = re.search(rf"^a=rtpmap:{payload} (.*)", sdp, re.M)[1].split("/")
    return (f"media={media},payload={payload},encoding-name={name},clock-rate={rate}"
            f",channels={channels}")


def test_l16_arrives_byte_for_byte_as_the_manuals_sdp_describes_it(tmp_path):
    [sdp] = blocks_in("sdp")
    caps = caps_of(sdp.text)
    received = stream(f"{LIVE_HUM} duration=0.3 ! rtpL16pay", caps, "rtpL16depay", tmp_path)
    sent = launch(f"-v {LIVE_HUM} num-buffers=1 ! rtpL16pay ! fakesink")
    assert set(caps.split(",")) <= set(re.split(", |\n", re.sub(r"\(\w+\)", "", sent)))
    assert len(received) == 0.3 * RATE * 4
    assert level_db(render("woprhumsrc seed=5 duration=0.3")) > -30
    assert received == output_of("woprhumsrc seed=5 duration=0.3 ! audio/x-raw,format=S16BE")


def test_opus_arrives_as_the_hum(tmp_path):
    received = frames_of(stream(f"{LIVE_HUM} duration=1.5 ! opusenc ! rtpopuspay",
                                f"media=audio,encoding-name=OPUS,clock-rate={RATE}",
                                f"rtpopusdepay ! opusdec ! audioconvert ! {FLOATS}", tmp_path))
    # RTP does not say how much of the last 20 ms packet is padding.
    assert len(received) / RATE == approx(1.5, abs=0.021)
    assert_hum(received)
    assert level_db(received) == approx(level_db(render("woprhumsrc seed=5 duration=1.5")), abs=0.5)
