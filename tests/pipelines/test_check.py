"""gst-wopr check. A @ in a file marks where a message must point."""

import os
import re

import pytest
from damaged import write_damaged_flac
from launch import BUILD, ROOT, run
from pytest import approx

BEEP = "steps: [{tone: {freq: 1000, attack: 0.001, hold: 0.099, decay: 0.01}}]"  # 0.16 s


@pytest.fixture
def check(tmp_path):
    def check(text, *options, succeeds):
        (tmp_path / "my: game.yaml").write_text(text.replace("@", ""))
        return run(BUILD / "cli/gst-wopr", "check", "my: game.yaml", *options, cwd=tmp_path,
                   succeeds=succeeds)
    return check


def assert_says(said, text, severity, causes):
    places = [f"my: game.yaml:{row}:{mark.start() - before + 1}: {severity}: "
              for row, line in enumerate(text.splitlines(), 1)
              for before, mark in enumerate(re.finditer("@", line))]
    assert len(said.splitlines()) == len(places) == len(causes), said
    for line, place, cause in zip(said.splitlines(), places, causes):
        assert line.startswith(place) and cause in line, said


@pytest.mark.parametrize("text, causes", [
    ("""\
mix: {@mastr: 0.5, tempo: @0}
cues:
  a:
    gain: @loud
    steps:
      - tone: {@frq: 440, decay: @50Hz, wave: @sqare, q: @1000}
      - {tone: {freq: 1}, @noise: {freq: 1}}
      - use: @nothing
  b: {steps: [{fm: @{ratio: 2}}, {bank: @thud}]}
music:
  events: [{cue: @c, beats: 1}]
""",
     ["master", "out of range", '"loud"', '"freq"', "a time", '"square"', "out of range", "both",
      '"nothing"', 'no "freq"', '"thud"', '"c"']),
    ("""\
tables: {scale: @5}
params: {danger: @high}
instruments:
  pluck: @[1, 2]
cues:
  a:
    let: {f: @2 *}
    near: [100, @far]
    steps: [{use: pluck}, {tone: {freq: "f * danger + scale[0]", hold: @-1}}]
""", ["a list", "word", "under steps", "ends too soon", '"far"', "out of range"]),
    ("cues:\n  a: &same {steps: [{tone: {freq: @0}}]}\n  b: *same\n  c: {<<: *same, pan: @2}\n",
     ["freq is 0", "pan is 2"]),
    ("""\
base: none
properties: {level: @3, @drif: 0}
partials: [[@-50, 1], @[60], [70, @much]]
""", ["out of range", '"drift"', "more than 0", "two values", '"much"']),
    ("""\
buses: {ui: {lowpass: @50ms}}
bank:
  sounds:
    theme: {file: @gone.ogg, loop: [4.2, 68.2], stream: true}
cues:
  a:
    bus: @iu
    steps:
      - {file: @gone.wav, loop: true, gain: 2}
      - {sfxr: @"https://sfxr.me/#zzz", send: 1}
      - {bank: @thud, gain: 2}
      - {bank: theme}
      - {each: @nothing, at: it, tone: {freq: 100 * i}}
      - tone: {wave: @pulse, duty: 0.2, freq: @0}
""", ["a time", "gone.ogg", '"iu"', "gone.wav", "too short", '"thud"', '"nothing"', '"pulse"',
      "freq is 0"]),
    ("@cuse: {a: {steps: [{tone: {freq: @0}}]}}\n", ['"cues"', "freq is 0"]),
    ("""\
cycles: {@shaft: {harmonics: [1]}}
noise: [{spectrum: [[100, 0], [900, 0]], pulse: {cycle: shaft, gains: [1]}}]
""", ["has no freq"]),
], ids=["design", "no-echoes", "aliases", "profile", "sources", "first-key", "only-cycle"])
def test_every_mistake_is_reported_once_at_its_place(check, text, causes):
    assert_says(check(text, succeeds=False), text, "error", causes)


@pytest.mark.parametrize("text, causes", [
    (f"cues: {{a: {{lowpass: @[500, 900], {BEEP}}}}}", ["only on bank parts"]),
    ("cues: {a: {gain: @-6, steps: [{tone: {freq: 440, gain: @-3.5}}]}}", ["-6dB", "-3.5dB"]),
    (f"cues: {{@a: {{args: {{v: 0}}, gain: v, {BEEP}}}, @b: {{}}}}",
     ["a is silent", "b is silent"]),
    (f"mix: {{sfx: 0}}\ncues: {{@a: {{{BEEP}}}}}", ['dropped as "muted"']),
    (f"cues: {{@a: {{args: {{v: 0}}, pan: 1 / v, {BEEP}}}}}", ["not finite"]),
    ("cues: {a: {args: {v: 0, w: sqare}, steps: [{tone: {freq: 440}}, @{tone: {freq: 1 / v}},"
     " @{tone: {freq: 440, wave: w}}]}}", ["not finite", "no wave"]),
    ("cues: {a: {steps: [@{tone: {freq: 30}}, @{noise: {freq: 15kHz}}]}}",
     ["highpass at 80 Hz takes 16 dB", "lowpass at 9000 Hz takes 13 dB"]),
], ids=["lowpass", "gain", "silent", "muted", "key", "voice", "chain"])
def test_what_is_surely_not_meant_is_a_warning(check, text, causes):
    assert_says(check(text, succeeds=True), text, "warning", causes)
    check(text, "--strict", succeeds=False)


@pytest.mark.parametrize("text", [
    "cues: {a: {gain: -6dB, steps: [{tone: {freq: 30, wave: sawtooth}}]}}",
    "chain: {highpass: 20}\ncues: {a: {steps: [{tone: {freq: 30}}]}}",
    "chain: false\ncues: {a: {steps: [{tone: {freq: 15000}}]}}",
    "cues: {a: {steps: [{if: 'rand(0, 1) < 0.5', tone: {freq: 440}}]}, dip: {duck: {to: 0.2}}}",
    "instruments: {i: {args: {gain: -6}, steps: [{tone: {freq: 440, gain: db(gain)}}]}}",
])
def test_what_may_be_meant_passes(check, text):
    assert check(text, "--strict", succeeds=True) == ""


def test_the_shipped_files_pass():
    paths = [*ROOT.glob("dsp/**/*.yaml"), *ROOT.glob("examples/**/*.yaml")]
    assert len(paths) > 10
    assert run(BUILD / "cli/gst-wopr", "check", "--strict", *paths) == ""


def test_each_file_is_checked_whatever_the_others_are(check, tmp_path):
    (tmp_path / "broken.yaml").write_text("cues: {a: [}\n")
    (tmp_path / "big.yaml").write_text(
        "bank: {sounds: {a: {duration: 60, variants: 64, steps: [{tone: {freq: 1, hold: 60}}]}}}")
    said = check("cues: 3", "missing.yaml", "broken.yaml", "big.yaml", succeeds=False)
    assert re.findall(r"^(.*):\d+:\d+: error: ", said, re.M) == [
        "my: game.yaml", "missing.yaml", "broken.yaml", "big.yaml"]


def test_a_sound_file_that_is_damaged_in_the_middle_is_an_error(check, tmp_path):
    write_damaged_flac(tmp_path / "bad.flac")
    text = "bank: {sounds: {a: {file: @bad.flac, lazy: true}, b: {file: @bad.flac, stream: true}}}"
    assert_says(check(text, succeeds=False), text, "error", ["damaged"] * 2)


def test_a_path_keeps_its_letters_in_the_c_locale(tmp_path):
    (tmp_path / "café.yaml").write_text("cues: 3")
    said = run(BUILD / "cli/gst-wopr", "check", "café.yaml", cwd=tmp_path, succeeds=False,
               env={**os.environ, "LC_ALL": "C"})
    assert said.startswith("café.yaml:1:7: error: ")


def test_it_stops_at_a_hundred_errors(check):
    text = "cues:\n" + "".join(f"  a{i}: {{pan: 2}}\n" for i in range(150))
    assert len(check(text, succeeds=False).splitlines()) == 100


def test_it_stops_at_a_thousand_warnings(check):
    text = "cues:\n" + "".join(f"  a{i}: {{}}\n" for i in range(1001))
    assert len(check(text, succeeds=True).splitlines()) == 1000


def test_the_list_has_lengths_and_arguments(check):
    said = check(f"chain: false\ncues:\n  beep: {{args: {{ground: Wood, f: 2kHz}}, {BEEP}}}\n"
                 f"  late: {{steps: [{{at: 3, use: beep}}]}}\n  beam: {{held: true, {BEEP}}}\n",
                 "--list", succeeds=True)
    beep, late, beam = (line.split() for line in said.splitlines()[1:])
    assert [float(beep.pop(1)), float(late.pop(1))] == approx([0.16, 3.16], abs=0.011)
    assert [beep, late, beam] == [
        ["beep", "s", "ground=Wood,", "f=2000"], ["late", "s"], ["beam", "held"]]


def test_it_needs_a_file():
    assert "--help" in run(BUILD / "cli/gst-wopr", "check", succeeds=False)


def test_it_finds_each_wrong_note_bar_line_and_section(check):
    text = f"""\
cues: {{a: {{args: {{freq: A4}}, {BEEP}}}}}
music:
  start: @clam
  sections:
    calm:
      parts:
        - {{cue: a, notes: "A4 @H4 . ."}}
        - cue: a
          notes: |
            A4 . . . |
            A4 . . @|
      next: @nowhere
"""
    assert_says(check(text, succeeds=False), text, "error",
                ['did you mean "calm"', '"H4" is not a note', "bar line", "unknown section"])


def test_it_warns_of_music_that_is_surely_not_meant(check):
    text = f"""\
cues: {{a: {{held: true, {BEEP}}}}}
music:
  sections: {{calm: {{bars: 1, parts: [{{cue: @a, notes: A4}}, {{cue: a, notes: @x . . . x}}]}}}}
"""
    assert_says(check(text, succeeds=True), text, "warning", ["no freq", "more bars"])


def test_the_list_has_the_sections(check):
    text = "music: {start: b, sections: {a: {tempo: 90, meter: 3, bars: 2, next: none}, b: }}"
    said = check(text, "--list", succeeds=True)
    assert [" ".join(line.split()) for line in said.splitlines()] == [
        "Sections of my: game.yaml",
        "a 4.00 s tempo=90, meter=3, bars=2, next=none",
        "b 2.00 s tempo=120, meter=4, bars=1, next=b; it plays at the start"]
