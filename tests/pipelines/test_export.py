"""gst-wopr export, run from a folder of the user's own."""

import os

import numpy as np
import pytest
import yaml
from damaged import write_damaged_flac
from launch import BUILD, ROOT, render, run
from pytest import approx
from sound import read_wav

PLAIN = "mix: {master: 1, sfx: 1, music: 1}\nchain: false\n"
BEEP = "steps: [{tone: {freq: 1000, attack: 0.001, hold: 0.099, decay: 0.01}}]"  # 0.16 s


@pytest.fixture
def export(tmp_path):
    def export(design, *arguments, **options):
        if design is not None:
            (tmp_path / "my game.yaml").write_text(PLAIN + design)
            arguments = ("my game.yaml", *arguments)
        return run(BUILD / "cli/gst-wopr", "export", *arguments, cwd=tmp_path, **options)
    return export


def seconds(path):
    frames, rate = read_wav(path)
    return len(frames) / rate


def names(folder):
    return {path.name for path in folder.iterdir()}


LOOP = """
params: {level: 0.5}
cues:
  pad: {args: {freq: A4}, held: true, pitch: "PITCH", gain: 0.2 * level,
        steps: [{tone: {freq: freq, attack: 0.05, decay: 0.3, send: 0.3}}]}
music:
  layers: {floor: {drone: {notes: [0]}, gain: 0.2}}
  sections:
    a: {tempo: 133, next: b, parts: [{cue: pad, notes: "A3 . C4 E4"}]}
    b: {next: none, parts: [{cue: pad, notes: "A3 . . ."}]}
"""


def roughness(frames):
    return np.abs(np.diff(frames, 3, axis=0)).max()


@pytest.mark.parametrize("pitch", ["1", "rand(0.9, 1.1)"])
def test_a_section_is_a_loop_with_no_seam(export, tmp_path, pitch):
    export(LOOP.replace("PITCH", pitch), "out", "--section", "a,level=1", "--bits", "24")
    assert names(tmp_path / "out") == {"a,level=1.wav"}
    loop, rate = read_wav(tmp_path / "out/a,level=1.wav")
    assert len(loop) == round(4 * 60 / 133 * rate)
    assert roughness(np.concatenate([loop[-2000:], loop[:2000]])) < 2e-4
    # The last note is still at its full level as the loop starts again.
    assert np.abs(loop[:200]).max() > 0.12


def test_a_loop_is_what_the_element_plays_once_it_repeats(export, tmp_path):
    export(None, "out/", "--section", "title", "--bits", "24")
    loop, rate = read_wav(tmp_path / "out/title.wav")
    played = render("gamecuesrc is-live=false script=set-section,name=title duration=41")
    assert np.abs(loop - played[20 * rate:40 * rate]).max() < 1e-4


def test_a_section_that_ends_the_music_keeps_its_echoes(export, tmp_path):
    said = export(LOOP.replace("PITCH", "1"), "out", "--section", "b", "--section", "c",
                  "--cue", "pad", succeeds=False)
    assert 'c: unknown section "c"' in said
    assert names(tmp_path / "out") == {"b.wav", "pad.wav"}
    frames, rate = read_wav(tmp_path / "out/b.wav")
    assert len(frames) > 2.2 * rate
    assert np.abs(frames[:5]).max() < 1e-3 > np.abs(frames[-5:]).max()


def test_by_default_it_writes_every_built_in_cue_as_the_element_plays_it(export, tmp_path):
    export(None)
    folder = tmp_path / "builtin-wav"
    cues = yaml.safe_load((ROOT / "dsp/cue/design/builtin.yaml").read_bytes())["cues"]
    assert names(folder) == {f"{cue}.wav" for cue in cues}
    for cue in ("coin", "door", "win", "music_bell"):
        frames, _ = read_wav(folder / f"{cue}.wav")
        played = render(f"gamecuesrc is-live=false script={cue},pan=0")
        assert np.abs(frames - played[:len(frames)]).max() < 2**-15
        assert np.abs(played[len(frames):]).max() <= 1e-4 < np.abs(played[len(frames) - 1]).max()


def test_a_held_cue_is_released_and_a_long_one_is_not_cut(export, tmp_path):
    export(f"cues: {{beam: {{held: true, {BEEP}}}, short: {{{BEEP}}},"
           " late: {steps: [{at: 3, use: short}]}}", "out", "--hold", "0.5")
    assert [seconds(tmp_path / f"out/{cue}.wav") for cue in ("beam", "short", "late")] == approx(
        [0.56, 0.16, 3.16], abs=0.01)


def test_music_and_distance_are_left_out_but_music_cues_are_not(export, tmp_path):
    export(f"cues: {{near: {{{BEEP}}}, far: {{x: 9000, {BEEP}}}, sting: {{music: true, {BEEP}}}}}\n"
           "music: {layers: {pad: {drone: {notes: [0]}}}, events: [{cue: near, beats: 1}]}")
    for cue in ("near", "far", "sting"):
        frames, rate = read_wav(tmp_path / f"my game-wav/{cue}.wav")
        assert len(frames) / rate == approx(0.16, abs=0.01)
        assert frames.max() == approx(0.3, abs=0.005)


def test_the_format_is_as_asked(export, tmp_path):
    export(f"cues: {{beep: {{{BEEP}}}}}", "--rate", "22050", "a/b", "--channels=1", "--bits=24")
    frames, rate = read_wav(tmp_path / "a/b/beep.wav")
    assert (rate, frames.shape[1]) == (22050, 1)
    assert np.abs(np.fft.rfft(frames[:, 0], rate)).argmax() == 1000
    assert np.any(frames * 2**15 % 1)


def test_a_take_depends_on_the_seed_and_the_arguments_alone(export, tmp_path):
    export(None, "a/", "--cue", "footstep", "--cue", "footstep, ground=wood")
    export(None, "b/", "--cue", "tap", "--cue", "footstep")
    export(None, "c/", "--cue", "footstep", "--seed", "1")
    a, wood, b, c = ((tmp_path / f"{name}.wav").read_bytes() for name in (
        "a/footstep", "a/footstep,ground=wood", "b/footstep", "c/footstep"))
    assert wood != a == b != c


def test_takes_differ_and_the_first_is_the_plain_export(export, tmp_path):
    design = ("bank: {sounds: {hit: {duration: 0.2, variants: 2,"
              " steps: [{tone: {freq: 500 + 500 * variant}}]}}}\n"
              "cues: {hit: {spread: 0, steps: [{bank: hit}]},"
              " pip: {steps: [{tone: {freq: 'rand(500, 2500)'}}]}}")
    export(design, "one")
    export(design, "many", "--takes", "6")
    takes = {cue: [tmp_path / f"many/{cue}-{take}.wav" for take in range(1, 7)]
             for cue in ("hit", "pip")}
    assert names(tmp_path / "many") == {path.name for paths in takes.values() for path in paths}
    assert takes["pip"][0].read_bytes() == (tmp_path / "one/pip.wav").read_bytes()
    hits, pips = ([np.abs(np.fft.rfft(read_wav(path)[0][:, 0], 48000)).argmax() for path in paths]
                  for paths in takes.values())
    assert np.abs(np.diff(hits)) == approx([500] * 5, abs=5)
    assert len(set(pips)) == 6 and np.ptp(pips) > 500


def test_a_design_finds_its_files_from_any_folder(export, tmp_path):
    export(f"cues: {{beep: {{{BEEP}}}}}", "game/")
    (tmp_path / "game/again.yaml").write_text(
        PLAIN + "cues: {again: {gain: 1, steps: [{file: beep.wav}]}}")
    export(None, "game/again.yaml")
    again = read_wav(tmp_path / "again-wav/again.wav")[0]
    beep = read_wav(tmp_path / "game/beep.wav")[0]
    assert np.abs(again[:7000] - beep[:7000]).max() < 2**-14


def test_a_stereo_file_stays_stereo_unless_its_cue_has_a_position(export, tmp_path):
    export(f"cues: {{left: {{{BEEP}}}}}", "./", "--cue", "left,pan=-1")
    step = "gain: 1, steps: [{file: 'left,pan=-1.wav'}]"
    export(f"cues: {{wide: {{{step}}}, panned: {{pan: 1, {step}}}, far: {{x: 9000, {step}}}}}",
           "out")
    source = read_wav(tmp_path / "left,pan=-1.wav")[0].max(axis=0)
    wide, panned, far = (
        read_wav(tmp_path / f"out/{cue}.wav")[0].max(axis=0) for cue in ("wide", "panned", "far"))
    assert source[0] > 0.3 and source[1] == 0
    assert wide == approx(source, abs=1e-4) and panned == approx(source, abs=1e-4)
    assert far[0] == far[1] > 0.1


def test_the_tail_of_a_bus_reverb_is_kept(export, tmp_path):
    export(f"buses: {{cave: {{reverb: {{decay: 3}}}}}}\ncues: {{a: {{bus: cave, {BEEP}}}}}", "out",
           "--hold", "0.1")
    assert 2 < seconds(tmp_path / "out/a.wav") < 4


def test_a_file_that_the_design_plays_is_never_replaced(export, tmp_path):
    export(f"cues: {{beep: {{{BEEP}}}}}", "./")
    recording = (tmp_path / "beep.wav").read_bytes()
    said = export("cues: {beep: {steps: [{file: beep.wav}]}}", ".", "--force", succeeds=False)
    assert "own sounds" in said and (tmp_path / "beep.wav").read_bytes() == recording


def test_a_damaged_file_is_reported_and_not_written_in_part(export, tmp_path):
    write_damaged_flac(tmp_path / "bad.flac")
    said = export("cues: {a: {steps: [{file: bad.flac, stream: true}]}}", "out", succeeds=False)
    assert "bad.flac: it is cut short or damaged" in said and not (tmp_path / "out").exists()


def test_dev_export_runs_it_in_the_current_folder(tmp_path):
    run(ROOT / "dev", "export", "out/", "--cue", "coin", cwd=tmp_path)
    assert names(tmp_path / "out") == {"coin.wav"}


def test_nothing_is_replaced_without_force(export, tmp_path):
    design = f"cues: {{first: {{{BEEP}}}, second: {{{BEEP}}}}}"
    (tmp_path / "recording").write_text("precious")
    (tmp_path / "out").mkdir()
    (tmp_path / "out/second.wav").symlink_to(tmp_path / "recording")
    said = export(design, "out", succeeds=False)
    assert "out/second.wav" in said and "--force" in said
    assert names(tmp_path / "out") == {"second.wav"}

    export(design, "out", "--force")
    assert seconds(tmp_path / "out/second.wav") > 0.1
    assert (tmp_path / "recording").read_text() == "precious"


def test_file_names_work_on_any_system(export, tmp_path):
    cues = ["boom", "Boom", "aux", "no", "n" * 255 + "a", "n" * 255 + "b"]
    export("cues:\n" + "".join(f"  {cue}: {{{BEEP}}}\n" for cue in cues), "out")
    assert names(tmp_path / "out") == {f"{stem}.wav" for stem in (
        "boom", "Boom~2", "aux~2", "no", "n" * 200, "n" * 200 + "~2")}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_design_saved_on_windows_gives_the_same_file(export, tmp_path, encoding):
    design = f"# Café\ncues:\n  beep: {{gain: .5, {BEEP}}}\n"
    (tmp_path / "café.yaml").write_text(PLAIN + design, encoding, newline="\r\n")
    export(design, "clean")
    export(None, "café.yaml", "saved")
    assert (tmp_path / "saved/beep.wav").read_bytes() == (tmp_path / "clean/beep.wav").read_bytes()


def test_any_yaml_that_the_element_takes_is_exported(export, tmp_path):
    export("music: {layers: {pad: {drone: {notes: [0]}, gain: &level 0.5}}}\n"
           f"cues:\n  a: {{args: , gain: *level, {BEEP}}}\n"
           f"  b:\n    gain: &level min(0.25, 1)\n    {BEEP}\n---\n", "out")
    assert [read_wav(tmp_path / f"out/{cue}.wav")[0].max() for cue in "ab"] == approx(
        [0.5, 0.25], abs=0.005)


def test_a_cue_that_cannot_be_written_is_reported_and_the_rest_are_written(export, tmp_path):
    said = export(f"cues: {{mute: {{gain: 0, {BEEP}}}, slow: {{steps: [{{at: 3000, use: beep}}]}},"
                  f" beep: {{{BEEP}}}}}", "out", "--rate=8000", succeeds=False)
    assert "mute: it is silent" in said and "slow: it is longer than" in said
    assert names(tmp_path / "out") == {"beep.wav"}


def test_a_cue_may_last_300_s_and_be_held_for_120(export, tmp_path):
    said = export(f"cues: {{beam: {{held: true, {BEEP}}}, beep: {{{BEEP}}},"
                  " long: {steps: [{at: 298, use: beep}]},"
                  " over: {steps: [{at: 300, use: beep}]}}",
                  "out", "--rate=8000", "--channels=1", "--hold=120", succeeds=False)
    assert "over: it is longer than the limit of 300 s" in said
    assert [seconds(tmp_path / f"out/{cue}.wav") for cue in ("beam", "long")] == approx(
        [120.06, 298.16], abs=0.02)


@pytest.mark.parametrize("design, arguments, cause", [
    ("cues:\n  beep: {stpes: []}", [], "my game.yaml:4:10: "),
    ("", [], "has no cues"),
    (None, ["missing.yaml", "out"], "missing.yaml"),
    (None, ["out"], "end it with /"),
    (None, ["caf\udce9.yaml", "out"], "No such file"),
    (None, ["--takes", "0"], "whole number from 1"),
    (None, ["--takes", "1001"], "to 1000"),
    (None, ["--hold", "120.01"], "to 120"),
    (None, ["--bits", "20"], "neither 16 nor 24"),
    (f"cues: {{beep: {{{BEEP}}}}}", ["my game.yaml"], "is not a folder"),
    (None, ["--cue", "con"], "coin"),
    (None, ["--cue", "stop"], "not a cue"),
    (None, ["--cue", "../coin"], "is not a cue"),
    (None, ["--rate", "44.1"], "whole number from 8000"),
    (None, ["--hold", "nan"], "number from 0.01"),
])
def test_a_mistake_is_named_and_leaves_nothing_behind(export, tmp_path, design, arguments, cause):
    said = export(design, *arguments, succeeds=False)
    assert cause in said and "Traceback" not in said
    assert names(tmp_path) <= {"my game.yaml"}


def test_paths_keep_their_letters_in_the_c_locale(export):
    env = {**os.environ, "LC_ALL": "C"}
    assert "café/beep.wav" in export(f"cues: {{beep: {{{BEEP}}}}}", "café", env=env)
    assert "thé.yaml" in export(None, "thé.yaml", "out", env=env, succeeds=False)
