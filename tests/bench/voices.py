"""The cost of gamecuesrc's voices, and of its silence."""

import math
import re
from pathlib import Path

import numpy as np
import scenes
from harness import (FLOATS, Trial, costs_of, figure, gst_launch, output, require, simd_paths,
                     source_trial, speed_table, table, times)
from pulse_server import RATE

COUNT = 256
# Every voice is still falling when the run ends.
SECONDS = 20
DECAY_S = 5

ORCHESTRA = f"""
sr = {RATE}
ksmps = 64
nchnls = 2
0dbfs = 1

instr 1
  kenv = linseg:k(0, {scenes.ATTACK_S}, 1) * expon:k({1 / COUNT}, {DECAY_S}, {1 / COUNT / math.e})
  asig = butterlp(vco2(kenv, p4), 1400)
  outs asig * p5, asig * p6
endin
"""


def chord(voice, count):
    """A source of that many voices, once it is seen to sound every one."""
    source = f"gamecuesrc is-live=false {scenes.chord(voice, count, DECAY_S)} duration={SECONDS}"
    said = output(*gst_launch(f"-m {source} post-messages=true num-buffers=20 ! fakesink"))
    # The end of the stream finishes whatever still sounds.
    ends_ns = re.findall(r"cue-finished,.*? time=\(guint64\)(\d+)", said)
    lasted = sum(int(end_ns) >= 0.2e9 for end_ns in ends_ns)
    require(lasted == count, f"only {lasted} of {count} voices kept sounding")
    return source


def chord_trial(voice, count, **options):
    # Fewer seconds of more voices, to keep the wait even.
    seconds = min(SECONDS, SECONDS * COUNT / count)
    return source_trial(chord(voice, count), seconds=seconds, **options)


def csound(seconds, *destination):
    angles = [(hz, (pan + 1) * math.pi / 4) for hz, pan in scenes.notes(COUNT)]
    Path("chord.orc").write_text(ORCHESTRA)
    Path("chord.sco").write_text("".join(
        f"i1 0 {seconds} {hz} {2**0.5 * math.cos(angle)} {2**0.5 * math.sin(angle)}\n"
        for hz, angle in angles))
    return ["csound", "--nodisplays", "--messagelevel=0", *destination, "chord.orc", "chord.sco"]


def octave_levels_db(path, first_frame=0):
    """Of each channel, in the octaves from 100 Hz to 6.4 kHz."""
    frames = np.fromfile(path, "<f4").reshape(-1, 2)[first_frame:first_frame + 2 * RATE]
    power = np.abs(np.fft.rfft(frames, axis=0)) ** 2
    hz = np.fft.rfftfreq(len(frames), 1 / RATE)
    return 10 * np.log10([power[(hz >= low) & (hz < 2 * low)].sum(axis=0) + 1e-30
                          for low in 100 * 2 ** np.arange(6)])


def difference_from_csound_db():
    output(*csound(2, "--format=raw:float", "--output=csound.raw"))
    output(*gst_launch(f"{chord(scenes.SAWTOOTH, COUNT)} num-buffers=200 ! {FLOATS}"
                       " ! filesink location=wopr.raw"))
    ours, theirs = octave_levels_db("wopr.raw"), octave_levels_db("csound.raw")
    require(min(ours.min(), theirs.min()) > 0, "one of the two is silent")
    return np.abs(ours - theirs).max()


def beside_csound():
    """256 voices beside Csound."""
    difference_db = difference_from_csound_db()
    require(difference_db < 2, f"the two sounds are {difference_db:.1f} dB apart in one octave")
    print("Enveloped, panned sawtooths through a 1,400 Hz Butterworth low-pass, at 48 kHz."
          " Csound runs `vco2` into `butterlp` with ksmps 64, a k-rate envelope and `-n`."
          f" The two sounds are within {difference_db:.1f} dB in each octave of each channel.\n")
    speed_table({
        "Csound": Trial(lambda seconds: csound(seconds, "-n"), seconds=SECONDS / 4),
        "`gamecuesrc`": chord_trial(scenes.SAWTOOTH, COUNT),
        **{f"`WOPR_SIMD={path}`": chord_trial(scenes.SAWTOOTH, COUNT, simd=path)
           for path in simd_paths()},
    }, "Csound")


def record(source, seconds):
    output(*gst_launch(f"{source} samplesperbuffer={RATE} num-buffers={seconds} ! {FLOATS}"
                       " ! filesink location=heard.raw"))
    return np.fromfile("heard.raw", "<f4").reshape(-1, 2)


def centroid_hz(source, second):
    left = record(source, second + 1)[-RATE:, 0]
    power = np.abs(np.fft.rfft(left * np.hanning(RATE))) ** 2
    return power @ np.arange(len(power)) / power.sum()


def sweeping():
    """256 voices that sweep, beside steady ones."""
    steady = {**scenes.SAWTOOTH["tone"], "count": 1}
    pitch = {"to": "f * 2", "glide": SECONDS}
    cutoff = {"lowpass_to": 2 * steady["lowpass"], "sweep": SECONDS}
    voices = {"Nothing": steady, "Pitch": {**steady, **pitch}, "Filter": {**steady, **cutoff},
              "Pitch and filter": {**steady, **pitch, **cutoff}}
    before, after = (centroid_hz(chord({"stack": voices[name]}, COUNT), SECONDS - 1)
                     for name in ("Nothing", "Pitch and filter"))
    require(1.8 < after / before < 2.2, f"the sweep went from {before:.0f} to {after:.0f} Hz")
    print(f"The sawtooths of `csound`, rising by an octave through all {SECONDS} s of the run. With"
          f" both sweeps, the spectrum's centroid ends {after / before:.2f} times as high.\n")
    costs = costs_of({name: chord_trial({"stack": keys}, COUNT) for name, keys in voices.items()})
    table(["What sweeps", "CPU ms a second", "Cost beside steady"],
          ([name, figure(spent * 1e3), times(spent / costs["Nothing"])]
           for name, spent in costs.items()))


def voice_table(heading, rows):
    """From names, each with its voice and count."""
    costs = costs_of({"sine": source_trial("audiotestsrc"),
                      **{name: chord_trial(*row) for name, row in rows.items()}})
    table([heading, "Real time", "ns a voice and frame", "Voices for one `audiotestsrc` sine"],
          ([name, times(1 / costs[name]), figure(costs[name] / count / RATE * 1e9),
            figure(costs["sine"] * count / costs[name])] for name, (_, count) in rows.items()))


def by_type():
    """256 voices of each type."""
    voice_table("Voice", {name: (voice, COUNT) for name, voice in scenes.VOICES.items()})


def by_count():
    """16 to 4,096 filtered sawtooths."""
    voice_table("Voices", {f"{count:,}": (scenes.SAWTOOTH, count)
                           for count in (16, 64, 256, 1024, 4096)})


def idle():
    """Idle, and silent music layers."""
    source = "gamecuesrc is-live=false"
    costs = costs_of({
        "`audiotestsrc wave=silence`": source_trial("audiotestsrc wave=silence"),
        "`gamecuesrc`, built-in design": source_trial(source),
        "An empty design": source_trial(f"{source} {scenes.properties({})}"),
        "3 silent layers": source_trial(f"{source} {scenes.silent_layers(1)}"),
        "12 silent layers": source_trial(f"{source} {scenes.silent_layers(4)}"),
    })
    floor = costs["`audiotestsrc wave=silence`"]
    table(["Source", "CPU µs a second", "Cost beside silence"],
          ([name, figure(spent * 1e6), times(spent / floor)] for name, spent in costs.items()))
