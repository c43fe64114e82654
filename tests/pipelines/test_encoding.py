"""Files of an exact length, with no converter before the encoder."""

import numpy as np
import pytest
from launch import decode, frames_of, launch, output_of, quoted, render, run
from pulse_server import RATE
from sound import assert_coin, assert_hum, error_db

# Not a whole number of buffers, nor of any encoder's blocks.
DURATION_S = 2.3456
HUM = f"woprhumsrc seed=3 duration={DURATION_S}"
COIN = f"gamecuesrc is-live=false script=coin,at=0.25 duration={DURATION_S}"

# Each with the most that it may change the hum, in dB.
ENCODERS = {
    "vorbis": ("vorbisenc ! oggmux", -20),
    "opus": ("opusenc ! oggmux", -15),
    "flac": ("flacenc", -100),
    "wav": ("wavenc", -140),
}


def through_file(source, encoder, path):
    launch(f"{source} ! {encoder} ! filesink location={quoted(path)}")
    if "vorbis" not in encoder:
        return decode(path)
    # GStreamer's own Vorbis decoding may add a frame, whatever the source.
    run("sox", "--type=ogg", path, "--type=f32", "--endian=little", path.with_name("raw"))
    return frames_of(path.with_name("raw").read_bytes())


@pytest.mark.parametrize("codec", ENCODERS)
def test_the_hum_decodes_to_its_exact_length_and_sound(codec, tmp_path):
    encoder, allowed_db = ENCODERS[codec]
    decoded = through_file(HUM, encoder, tmp_path / "hum")
    assert len(decoded) == round(DURATION_S * RATE)
    assert_hum(decoded)
    assert error_db(decoded, render(HUM)) < allowed_db


@pytest.mark.parametrize("codec", ENCODERS)
def test_a_cue_decodes_at_its_time(codec, tmp_path):
    decoded = through_file(COIN, ENCODERS[codec][0], tmp_path / "coin")
    assert len(decoded) == round(DURATION_S * RATE)
    onset_s = np.argmax(np.abs(decoded[:, 0]) > 0.05) / RATE
    assert 0.25 <= onset_s < 0.254
    assert_coin(decoded[round(0.25 * RATE):round(0.34 * RATE)])


@pytest.mark.parametrize("source", [HUM, COIN], ids=["hum", "cues"])
@pytest.mark.parametrize("codec, sample_bytes, step", [("L16", 2, 2**-15), ("L24", 3, 2**-23)])
def test_rtp_payloaders_carry_the_sound_with_no_converter(source, codec, sample_bytes, step):
    packed = f"{source} ! rtp{codec}pay ! rtp{codec}depay"
    assert len(output_of(packed)) == round(DURATION_S * RATE) * 2 * sample_bytes
    assert np.abs(render(f"{packed} ! audioconvert") - render(source)).max() <= 2 * step
