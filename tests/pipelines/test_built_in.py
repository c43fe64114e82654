"""The built-in design as an example of the format, and its page and pictures in the manual."""

import re

import numpy as np
import pytest
import yaml
from launch import ROOT, run

DESIGN = yaml.safe_load((ROOT / "dsp/cue/design/builtin.yaml").read_bytes())
PAGE = (ROOT / "docs/built-in-cues.md").read_text(encoding="utf-8")


def steps_within(steps):
    for step in steps:
        yield step
        for inner in (step.get("steps", []), step.get("else", []), *step.get("cases", {}).values()):
            yield from steps_within(inner)


def test_it_uses_every_voice_and_step_form():
    recipes = [*DESIGN["instruments"].values(), *DESIGN["cues"].values()]
    used = {key for recipe in recipes for step in steps_within(recipe["steps"]) for key in step}
    assert used >= {"layer", "tone", "noise", "fm", "stack", "bank", "use", "with", "steps",
                    "switch", "cases", "else", "at", "if", "let", "repeat", "each", "held"}


def test_the_page_gives_each_cue_its_arguments():
    rows = re.findall(r"^\| `([a-z]\w*)` \|([^|]*)\|[^|]*\|$", PAGE, re.MULTILINE)
    assert {name: re.findall(r"`(.*?)`", arguments) for name, arguments in rows} == {
        name: [f"{key}={value}" for key, value in cue.get("args", {}).items()]
        for name, cue in DESIGN["cues"].items()}


def test_the_page_lists_every_ground():
    [switch] = [step for step in DESIGN["instruments"]["sole"]["steps"] if "switch" in step]
    [row] = re.findall(r"^\| `footstep` \|.*?\|(.*)", PAGE, re.MULTILINE)
    assert set(re.findall(r"`(\w+)`", row)) == {"stone", *switch["cases"]}


@pytest.mark.system_gstreamer
def test_the_plugin_has_the_cues_of_the_file():
    import gi
    gi.require_version("Gst", "1.0")
    from gi.repository import Gst
    Gst.init(None)
    assert Gst.ElementFactory.make("gamecuesrc").props.cues == list(DESIGN["cues"])


@pytest.mark.system_gstreamer
def test_the_manuals_pictures_are_what_the_script_draws(tmp_path):
    """Loosely, as fonts and palettes differ between machines."""
    from PIL import Image

    def thumbnail(path):
        with Image.open(path) as picture:
            return np.asarray(picture.convert("L").reduce(10), float)

    run(ROOT / "dev", "pictures", tmp_path)
    for name in ("hum.png", "cues.png"):
        drawn, shipped = thumbnail(tmp_path / name), thumbnail(ROOT / "docs/images" / name)
        assert drawn.shape == shipped.shape
        assert np.corrcoef(drawn.flat, shipped.flat)[0, 1] > 0.9
    assert (tmp_path / "fit.svg").read_text().count("<polyline") == 2
