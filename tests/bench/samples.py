"""The cost of voices that play a sample, beside OpenAL Soft."""

import wave
from pathlib import Path

import numpy as np
import scenes
from crowd import TICKS_A_SECOND
from harness import (Trial, gst_launch, output, program, require, simd_paths, source_trial,
                     speed_table)
from pulse_server import RATE
from voices import COUNT, octave_levels_db, record

# Plays that started together would read the same memory together.
START_TICKS = 30
SOUNDS = {
    "bank sound": {"duration": 1, "loop": True, "steps": [
        {"tone": {"freq": 200, "to": 300, "glide": 1, "wave": "sawtooth", "lowpass": 1400,
                  "hold": 1, "gain": 0.5}}]},
    "file": {"file": "sample.wav", "loop": True},
}
RESAMPLERS = {"linear": "Linear", "12-tap sinc": "11th order Sinc"}


def plays(octaves):
    """(First tick, pitch, pan), with pitches up to `octaves` each way."""
    return [(index % START_TICKS, round(2 ** (octaves * (2 * (index + 0.5) / COUNT - 1)), 4), pan)
            for index, (_, pan) in enumerate(scenes.notes(COUNT))]


def ours(sound, its_plays):
    design = {"mix": {"master": 1, "sfx": 1}, "chain": False, "space": False,
              "bank": {"sounds": {"sample": sound}},
              "cues": {"n": {"held": True, "gain": 1 / len(its_plays), "priority": True, "gap": 0,
                             "spread": 0, "steps": [{"bank": "sample"}]}}}
    script = [f"n,at={tick / TICKS_A_SECOND},pitch={pitch},pan={pan}"
              for tick, pitch, pan in sorted(its_plays)]
    return f"gamecuesrc is-live=false duration=10000 {scenes.properties(design, script)}"


def openal(resampler, its_plays):
    return lambda seconds, *options: [
        program("crowd-openal"), "--sample=sample.raw", f"--resampler={resampler}",
        f"--ticks={round(seconds * TICKS_A_SECOND)}", *options,
        *(",".join(map(str, play)) for play in its_plays)]


def write_sample():
    """The bank sound, as a WAV file and as floats for OpenAL."""
    left = record(ours(SOUNDS["bank sound"], [(0, 1, 0)]), 1)[:, 0]
    Path("sample.raw").write_bytes(left.tobytes())
    with wave.open("sample.wav", "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(np.round(left * 32767).astype("<i2").tobytes())


def spectrum_shape_db():
    """Of heard.raw, without each channel's level, which the two pan laws set differently."""
    levels = octave_levels_db("heard.raw", RATE)[1:]
    require(levels.min() > -100, "one of the two is silent")
    return levels - levels.mean(axis=0)


def compare_sounds(its_plays):
    output(*openal("Linear", its_plays)(3, "--output=heard.raw"))
    peer, apart_db = spectrum_shape_db(), 0
    for sound in SOUNDS.values():
        source = ours(sound, its_plays)
        said = output(*gst_launch(f"-m {source} post-messages=true num-buffers=100 ! fakesink"))
        require(said.count("cue-started") == COUNT, "some plays did not start")
        record(source, 3)
        apart_db = max(apart_db, np.abs(spectrum_shape_db() - peer).max())
    require(apart_db < 2, f"the two sounds are {apart_db:.1f} dB apart in one octave")
    return f"The spectra are within {apart_db:.1f} dB in each octave from 200 Hz to 6.4 kHz."


def beside_openal():
    """256 sample voices beside OpenAL Soft."""
    write_sample()
    print("Panned plays loop one second of a rising sawtooth, mono at 48 kHz, into stereo at"
          " 48 kHz. OpenAL Soft is on its loopback device, with no HRTF, sends or limiter.")
    for heading, octaves in {"At pitches from 0.5 to 2": 1, "At pitch 1": 0}.items():
        its_plays = plays(octaves)
        print(f"\n{heading}. {compare_sounds(its_plays)}\n")
        speed_table({
            **{f"OpenAL Soft, {name}": Trial(openal(resampler, its_plays), seconds=30)
               for name, resampler in RESAMPLERS.items() if octaves or name == "linear"},
            **{f"`gamecuesrc`, {name}": source_trial(ours(sound, its_plays), seconds=30)
               for name, sound in SOUNDS.items()},
            **{f"{name.capitalize()}, `WOPR_SIMD=avx2`":
               source_trial(ours(sound, its_plays), seconds=30, simd="avx2")
               for name, sound in SOUNDS.items() if "avx512" in simd_paths()},
        }, "linear")
