"""The JSON Schemas take every file that we ship or show, and refuse what the elements refuse."""

import json

import pytest
import yaml
from jsonschema.validators import validator_for
from launch import ROOT, launch, quoted
from manual import blocks_in

ELEMENTS = {"profile": "woprhumsrc", "design": "gamecuesrc"}

SHIPPED = sorted([*ROOT.glob("dsp/**/*.yaml"), *ROOT.glob("examples/**/*.yaml")])


def kind_of(path):
    return "profile" if path.parent.name in ("machines", "profiles") else "design"


def mistakes_in(text, kind):
    schema = json.loads((ROOT / f"data/schemas/{kind}.schema.json").read_text())
    validator = validator_for(schema)(schema)
    return [f"{list(error.absolute_path)}: {error.message}"
            for error in validator.iter_errors(yaml.safe_load(text))]


def load(path, kind, **options):
    launch(f"{ELEMENTS[kind]} {kind}={quoted(path)} is-live=false num-buffers=1 ! fakesink",
           **options)


@pytest.mark.parametrize("kind", ELEMENTS)
def test_the_schema_is_a_schema(kind):
    schema = json.loads((ROOT / f"data/schemas/{kind}.schema.json").read_text())
    validator_for(schema).check_schema(schema)
    assert kind in map(kind_of, SHIPPED)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.name)
def test_a_shipped_file_is_valid_and_loads(path):
    assert mistakes_in(path.read_text(), kind_of(path)) == []
    load(path, kind_of(path))


@pytest.mark.parametrize("block", blocks_in("yaml"), ids=lambda block: block.place)
def test_a_block_of_the_manual_is_valid(block):
    assert mistakes_in(block.text, block.yaml_kind()) == []


@pytest.mark.parametrize("kind, right, slip", [
    ("profile", "partials: [[50, 1]]", ("partials", "partails")),
    ("profile", "partials: [[50, 1]]", ("50", "-50")),
    ("profile", "partials: [[50, 1]]", ("[[50, 1]]", "[50, 1]")),
    ("profile", "{version: 1, partials: [[50, 1]]}", ("version: 1", "version: 2")),
    ("profile", "{partials: [[A1, -6dB], [0.1 kHz, 1]], tone_level: -3dB}", ("-6dB", "loud")),
    ("profile", "base: fan", ("fan", "fun")),
    ("profile", "properties: {speed: 4}", ("4", "5")),
    ("profile", "cycles: {a: {freq: 50, harmonics: [1, [1, 0.5]]}}", ("0.5", "90")),
    ("profile", "cycles: {a: {freq: 50, harmonics: [1]}}", ("freq: 50, ", "")),
    ("profile", "noise: [{spectrum: [[50, 0], [90, 0]]}]", (", [90, 0]", "")),
    ("profile", "noise: [{spectrum: [[50, 0], [90, 0]], gust: [{level: 3}]}]", ("3", "30")),
    ("design", "cues: {a: {steps: [{tone: {freq: 440}}]}}", ("freq", "frq")),
    ("design", "cues: {a: {steps: [{tone: {freq: 440}}]}}", ("tone", "tune")),
    ("design", "cues: {a: {steps: [{tone: {freq: 440}}]}}", ("440", "[440]")),
    ("design", "cues: {a: {steps: [{zzfx: '[,,440]', gain: 2}]}}", ("'[,,440]'", "{freq: 440}")),
    ("design", "bank: {sounds: {a: {sfxr: {wave_type: 1}}}}", ("sfxr", "duration: 1, sfxr")),
    ("design", "space: {feedback: 0.5}", ("0.5", "1.5")),
    ("design", "music: {layers: {a: {hum: {hiss: true}, gain: 1}}}", ("hiss", "his")),
    ("design", "music: {layers: {a: {hum: {hiss_level: -20}}}}", ("hiss_", "his_")),
    ("design", "music: {layers: {a: {hum: {echo_delay-left: 1}}}}", ("left", "lift")),
])
def test_the_schema_and_the_element_refuse_the_same_slip(kind, right, slip, tmp_path):
    for text, is_right in (right, True), (right.replace(*slip), False):
        assert (mistakes_in(text, kind) == []) == is_right
        (tmp_path / "file.yaml").write_text(text)
        load(tmp_path / "file.yaml", kind, succeeds=is_right)
