"""The same sound on other CPUs, under qemu. CI's `cpus` stage makes the builds that this uses."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from launch import FLOATS, frames_of, render, run

WRITE_SCENARIOS = "tests/dsp/engine/write-scenarios"
SOURCES = ["woprhumsrc hiss=true duration=1",
           "gamecuesrc is-live=false duration=1 script=engine;crash;explosion"]


def scenarios(folder, *command):
    folder.mkdir()
    simd = run(*command, cwd=folder, timeout=600).strip()
    return simd, {path.name: np.fromfile(path, "<f4") for path in folder.iterdir()}


def test_neon_sounds_as_x86_does(tmp_path):
    _, here = scenarios(tmp_path / "x86", Path(os.environ["WOPR_BUILD_DIR"], WRITE_SCENARIOS))
    simd, there = scenarios(tmp_path / "aarch64", "qemu-aarch64", "-L", os.environ["WOPR_SYSROOT"],
                            Path(os.environ["WOPR_AARCH64_BUILD_DIR"], WRITE_SCENARIOS))
    assert simd == "baseline"
    assert there and there.keys() == here.keys()
    differences = {name: float(np.abs(there[name] - here[name]).max()) for name in here}
    print(differences)
    assert all(difference < 1e-5 for difference in differences.values()), differences


def render_without_avx(source, simd, path):
    run("qemu-x86_64", "-cpu", "Nehalem", shutil.which("gst-launch-1.0"),
        *f"{source} ! {FLOATS} ! filesink".split(), f"location={path}",
        env=os.environ | {"WOPR_SIMD": simd})
    return frames_of(path.read_bytes())


@pytest.mark.parametrize("source", SOURCES)
def test_without_avx2_the_plugin_picks_the_baseline_path(source, tmp_path):
    here = render(source)
    picked, baseline, plain = (
        render_without_avx(source, simd, tmp_path / "sound") for simd in ["", "baseline", "c"])
    assert np.array_equal(picked, baseline)
    assert not np.array_equal(picked, plain)
    assert here.std() > 0.01
    assert np.abs(picked - here).max() < 1e-5
