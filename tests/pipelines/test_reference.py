"""docs/reference.md is what the built plugin says of itself."""

import os
import re

import pytest
from launch import BUILD, ROOT, run

PAGE = (ROOT / "docs/reference.md").read_text()


def generate(**options):
    return run(BUILD / "tools/reference", BUILD / "gst/libgstwopr.so", **options)


def test_the_page_is_not_stale():
    assert PAGE.splitlines() == generate().splitlines(), "run ./dev reference"


def test_the_writers_own_presets_stay_out_of_it(tmp_path):
    folder = tmp_path / "gstreamer-1.0/presets"
    folder.mkdir(parents=True)
    (folder / "GstWoprHumSrc.prs").write_text(
        "[_presets_]\nversion=1.0\nelement-name=GstWoprHumSrc\n[private]\nlevel=-30\n")
    writer = {**os.environ, "XDG_DATA_HOME": str(tmp_path), "GST_PRESET_PATH": str(folder)}
    assert '"private"' in run("gst-inspect-1.0", "woprhumsrc", env=writer)
    assert "`private`" not in generate(env=writer)


@pytest.mark.parametrize("element", ["woprhumsrc", "gamecuesrc"])
def test_it_lists_all_that_gst_inspect_does(element):
    def names_in(name):
        said = run("gst-inspect-1.0", name).partition("Element Properties:")[2]
        said = said.partition("Presets:")[0]
        return set(re.findall(r'^  "?([a-z][a-z-]*)"? *(?::|->)', said, re.M))

    section = PAGE.partition(f"## {element}\n")[2].partition("\n## ")[0].partition("| Preset")[0]
    listed = set(re.findall(r"^\| `([a-z-]+)", section, re.M))
    inherited = names_in("fakesrc") & names_in("filesrc")
    assert listed == names_in(element) - inherited
