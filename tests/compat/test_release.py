"""Today's plugin beside a release's. The stage `compat` builds that, and says where it is."""

import os
import re
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import probe
import pytest
import scenes
import sources
import yaml

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = Path(os.environ["WOPR_BUILD_DIR"])
RELEASE = Path(os.environ["WOPR_RELEASE_DIR"])  # named for its commit, and holds source and build
TREE = RELEASE / "source"
CORRECTIONS = yaml.load((HERE / "releases.yaml").read_text(), yaml.BaseLoader)[RELEASE.name]

# The fingerprints' tolerance: 54 dB under the sound, plus what two CPUs may differ by.
RELATIVE_TOLERANCE, ABSOLUTE_TOLERANCE = 2e-3, 1e-5
LOUD_DB = 10

scratch = tempfile.TemporaryDirectory()
released, today = (probe.Build(folder, scratch.name) for folder in (RELEASE / "build", BUILD))
GROUPS = dict(scenes.groups(released, TREE, Path(scratch.name)))


def losses(old, new, path=""):
    """What a dictionary no longer has, or has otherwise."""
    if not isinstance(old, dict) or not isinstance(new, dict):
        return [] if old == new else [f"{path}: was {old}, and is {new}"]
    return [loss for key in old for loss in losses(old[key], new.get(key), f"{path}/{key}")]


def rms(samples):
    return np.sqrt(np.sum(np.square(samples, dtype=float)) / max(len(samples), 1))


def octaves_db(recording):
    mono = recording.samples.reshape(-1, recording.channels).mean(axis=1)
    power = np.abs(np.fft.rfft(mono, 1 << 19)) ** 2
    return 10 * np.log10(np.add.reduceat(power, [0, *2 ** np.arange(10, 18)]) + 1e-12)


def messages_of(recording, kinds):
    # When the bank is ready depends on another thread.
    kept = [each for each in recording.messages if each["message"] in kinds - {"bank-ready"}]
    return {"messages": {"count": len(kept), **dict(enumerate(kept))}}


def sound_differences(old, new):
    if len(old.samples) != len(new.samples):
        return [f"it had {len(old.samples)} samples, and has {len(new.samples)}"]
    difference, level = rms(new.samples - old.samples), rms(old.samples)
    if difference <= RELATIVE_TOLERANCE * level + ABSOLUTE_TOLERANCE:
        return []
    return [f"its sound, of {level:.2g} RMS, differs by {difference:.2g}"]


def corrected_differences(old, new, within_db):
    before, after = octaves_db(old), octaves_db(new)
    change_db = np.abs(after - before)[before > before.max() - LOUD_DB].max()
    return [] if change_db <= within_db else [f"an octave has changed by {change_db:.1f} dB"]


def with_design(scene, text):
    return replace(scene, properties={**scene.properties, "design-text": text})


def differences(scene, kinds):
    old, new = released(probe.record, scene), today(probe.record, scene)
    if old.error or new.error:
        return [f"the release says \"{old.error}\", and today's says \"{new.error}\""]
    of_facts, of_sound = losses(old.facts, new.facts), sound_differences(old, new)
    text = scenes.design_of(scene, TREE)
    for correction in CORRECTIONS if of_sound and text else ():
        if "replace" not in correction:
            continue
        without = with_design(scene, re.sub(*correction["replace"], text))
        if sound_differences(old, released(probe.record, without)):
            # A correction does not excuse an edit of the built-in design.
            of_edits = sound_differences(today(probe.record, with_design(scene, text)), new)
            return (of_facts + of_edits + differences(without, kinds)
                    + corrected_differences(old, new, float(correction["within_db"])))
    return of_facts + of_sound + losses(messages_of(old, kinds), messages_of(new, kinds))[:3]


@pytest.fixture(scope="module")
def interface():
    return released(probe.describe)


def test_the_interface_has_only_grown(interface):
    now = today(probe.describe)
    assert {scenes.CUES, scenes.HUM} <= set(interface)
    for name, element in interface.items():
        for pad, facts in element["pads"].items():
            current = now[name]["pads"][pad]
            if today(probe.are_caps_within, facts["caps"], current["caps"]):
                current["caps"] = facts["caps"]
    assert not (lost := losses(interface, now)), "\n".join(lost)


@pytest.mark.parametrize("group", GROUPS)
def test_it_opens_and_sounds_as_it_did(group, interface):
    kinds = {signal for element in interface.values() for signal in element["signals"]}
    found = [f"{scene.name}: {difference}" for scene in GROUPS[group]
             for difference in differences(scene, kinds)]
    assert GROUPS[group] and not found, "\n".join(found)


def test_no_file_of_the_release_or_block_of_its_manual_is_left_out():
    whole = [place for place in sources.yaml_texts(TREE)
             if not re.search(r"\.(c|h|py):", place)]
    assert whole and set(whole) <= set(GROUPS)


@pytest.mark.parametrize("correction", [each for each in CORRECTIONS if "example" in each],
                         ids=lambda correction: correction["reason"])
def test_a_listed_correction_changes_the_sound(correction):
    scene = probe.Scene("", scenes.CUES, {"design-text": correction["example"], "duration": 1,
                                          "script": correction.get("script", "a")})
    old, new = released(probe.record, scene), today(probe.record, scene)
    assert not old.error and not new.error
    assert sound_differences(old, new)


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_dev_keeps_its_commands_and_their_options():
    def commands(tree):
        labels = re.findall(r"^  ([\w |-]+)\)", (tree / "dev").read_text(), re.M)
        return {word for label in labels for word in label.split(" | ")}

    def fuzz_targets(tree):
        return {path.name for path in tree.glob("tests/fuzz/corpus/*")}

    def build_options(tree):
        return set(re.findall(r"^option\('(\w+)'", (tree / "meson_options.txt").read_text(), re.M))

    for names in commands, fuzz_targets, build_options:
        assert names(TREE) and names(TREE) <= names(ROOT)
    export = "".join(path.read_text()
                     for path in sources.files(TREE, "tools/export.py", "cli/export*.c"))
    options = set(re.findall(r'(?:add\("--|^ +\{")([a-z-]+)",', export, re.M))
    offered = re.findall(r"--([a-z-]+)", output_of(BUILD / "cli/gst-wopr", "export", "--help"))
    assert options and options <= set(offered)
