"""The same bytes where the decimal mark is a comma, and where the capital of i is not I."""

import os
import sys

import pytest
from fitting import Fit, machine, write_wav
from launch import frames_of, launch, output_of, quoted, run
from sound import level_db

PROFILE = """\
version: 1
partials: [[50.5, 1.0], [100.25, .6], [149.7, 2e-1]]
bursts:
  tick: {partials: [[1900.5, 1]], level: -20.5, attack: 0.001, hold: 0.01, release: 0.02}
timing: {gap: [0.08, 0.12], rest: [0.2, 0.3]}
"""

DESIGN = """\
cues:
  chime:
    args: {size: 1.5}
    priority: TRUE
    steps:
      - tone: {freq: 440.5 * size, wave: SINE, decay: 0.05, gain: .5}
      - tone: {freq: "min(660.25, 1e3)", wave: TRIANGLE, decay: 5e-2}
      - noise: {filter: HIGHPASS, freq: 2000.5, gain: 0.25}
"""

PRESET = """\
[_presets_]
version=1.0
element-name=GstWoprHumSrc

[faint]
level=-30.5
width=0.25
"""
FAINT = "woprhumsrc level=-30.5 width=0.25"

SAVE_PRESET = f"""\
import locale, gi
gi.require_version("Gst", "1.0")
from gi.repository import Gst
locale.setlocale(locale.LC_ALL, "")
Gst.init(None)
assert Gst.parse_launch("{FAINT}").save_preset("saved")
"""


@pytest.fixture(scope="module", params=["de_DE", "tr_TR"])
def abroad(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    name = f"{request.param}.UTF-8"
    run("localedef", "--inputfile", request.param, "--charmap", "UTF-8", folder / name)
    environment = {**os.environ, "LOCPATH": str(folder), "LC_ALL": name}

    # A locale that does not load falls back to C without a word, and would prove nothing.
    progress = launch("audiotestsrc num-buffers=1 ! progressreport format=percent ! fakesink",
                      env=environment)
    assert ",0 %" in progress
    capital = run("bash", "-c", 'letter=i; echo "${letter^}"', env=environment).strip()
    assert capital == {"de_DE": "I", "tr_TR": "İ"}[request.param]
    return environment


def assert_same_sound(pipeline, environment, at_home=None):
    expected = output_of(at_home or pipeline, env={**os.environ, "LC_ALL": "C"})
    assert level_db(frames_of(expected)) > -50
    assert output_of(pipeline, env=environment) == expected


def test_a_profile(abroad, tmp_path):
    path = tmp_path / "maschine-ü-İ.yaml"
    path.write_text(PROFILE, encoding="utf-8")
    (tmp_path / "plain.yaml").write_text(PROFILE)
    assert_same_sound(f"woprhumsrc duration=1.5 profile={quoted(path)}", abroad,
                      f"woprhumsrc duration=1.5 profile={quoted(tmp_path / 'plain.yaml')}")


def test_a_fit(abroad, tmp_path):
    def fit(folder, environment):
        folder.mkdir()
        recording = write_wav(folder / "Kühlschrank-İ.wav", machine())
        Fit(recording, "--start=0.5", "--plot", folder / "plot.svg", env=environment)
        return [path.read_bytes() for path in sorted(folder.iterdir())]

    assert fit(tmp_path / "abroad", abroad) == fit(tmp_path / "home", {**os.environ, "LC_ALL": "C"})


def test_a_design(abroad, tmp_path):
    path = tmp_path / "design.yaml"
    path.write_text(DESIGN)
    assert_same_sound(f"gamecuesrc is-live=false design={quoted(path)} script=chime", abroad)


def test_a_script(abroad):
    script = quoted("coin,at=0.25,gain=.5,pitch=1.25; crash,at=5e-1,pan=-0.75")
    assert_same_sound(f"gamecuesrc is-live=false script={script}", abroad)


@pytest.mark.parametrize("uri", ["woprhum://?level=-24.5&width=0.25&duration=0.75&hiss=TRUE",
                                 "gamecue://coin?combo=2.5&gain=0.75&level=-1.5"])
def test_a_uri(abroad, uri):
    assert_same_sound(f"urisourcebin uri={uri}", abroad)


def test_loading_a_preset(abroad, tmp_path):
    (tmp_path / "GstWoprHumSrc.prs").write_text(PRESET)
    assert_same_sound("woprhumsrc @preset=faint num-buffers=50",
                      {**abroad, "GST_PRESET_PATH": str(tmp_path)}, f"{FAINT} num-buffers=50")


@pytest.mark.system_gstreamer
def test_a_preset_saved_abroad_loads_at_home(abroad, tmp_path):
    run(sys.executable, "-c", SAVE_PRESET, env={**abroad, "XDG_DATA_HOME": str(tmp_path)})
    assert_same_sound("woprhumsrc @preset=saved num-buffers=50",
                      {**os.environ, "XDG_DATA_HOME": str(tmp_path)}, f"{FAINT} num-buffers=50")


def test_an_error_shows_numbers_as_the_file_has_them(abroad, tmp_path):
    path = tmp_path / "shrill.yaml"
    path.write_text("partials: [[5000.5, 1]]\n")
    said = launch(f"woprhumsrc profile={quoted(path)} ! audio/x-raw,rate=8000 ! fakesink",
                  env=abroad, succeeds=False)
    assert "5000.5" in said
