"""Bad input stops gst-launch-1.0 with the place and the cause."""

import re

import pytest
from launch import launch, quoted

SOURCES = {"profile": "woprhumsrc duration=1", "design": "gamecuesrc is-live=false duration=1"}


def error_of(pipeline):
    """The line that a user reads, without the debug text that follows it."""
    return re.search(r"ERROR: from element .*", launch(pipeline, succeeds=False))[0]


@pytest.mark.parametrize("kind, text, place, cause", [
    ("profile", "version: 1\npartials:\n  - [-50, 1]\n", "3:6", "-50"),
    ("profile", "version: 1\npartails: [[50, 1]]\n", "2:1", "partials"),
    ("profile", "version: 1\ngap: [1, 2]\n", "2:1", "it belongs in timing"),
    ("profile", "timing: {tilt: 9}\n", "1:10", "it belongs in hiss or rumble"),
    ("profile", "hiss: {tilt: “200”}\n", "1:14", "curly quote"),
    ("profile", "hiss:\n\ttilt: 200\n", "2:1", "tab"),
    ("design", "cues:\n  beep:\n    steps:\n      - tone: {frq: 440}\n", "4:16", "freq"),
    ("design", "cues:\n  beep:\n    steps:\n      - use: nothing\n", "4:14", "nothing"),
    ("design", "cues:\n  a: {steps: [{tone: {freq: rand(1, 2)}}]}\n", "2:", "quote"),
])
def test_a_bad_file_is_refused_with_its_line(kind, text, place, cause, tmp_path):
    path = tmp_path / "my sounds.yaml"
    path.write_text(text)
    error = error_of(f"{SOURCES[kind]} {kind}={quoted(path)} ! fakesink")
    assert f"{path}:{place}" in error
    assert cause in error.partition(str(path))[2]


@pytest.mark.parametrize("kind", SOURCES)
def test_a_missing_file_is_named(kind, tmp_path):
    error = error_of(f"{SOURCES[kind]} {kind}={quoted(tmp_path / 'absent.yaml')} ! fakesink")
    assert "absent.yaml" in error
    assert "No such file" in error


@pytest.mark.parametrize("script, cause", [
    ("start; cion", "cion"),
    ("start; coin,at=soon", "soon"),
    ("start; coin,colour=2", "colour"),
])
def test_a_bad_script_is_refused_with_its_place(script, cause):
    error = error_of(f"gamecuesrc script={quoted(script)} ! fakesink")
    assert re.search(r"script:1:\d+", error)
    assert cause in error


@pytest.mark.parametrize("uri, cause", [
    ("woprhum://?colour=red", "colour"),
    ("woprhum://?profile=machine.yaml", "profile"),
    ("woprhum://?profile-text=base:", "profile-text"),
    ("woprhum://frige", "fridge"),
    ("woprhum://?preset=loud", "busy-room"),
    ("woprhum://?level=%E2%88%9240", "U+2212 is a typographic dash"),
    ("woprhum://?le%E2%80%8Bvel=-40", "U+200B is an invisible character"),
    ("gamecue://coin?at=%E2%80%9C1%E2%80%9D", "U+201C is a curly quote"),
    ("gamecue://?script=%3B", "the script has no command"),
    ("gamecue://coin,at=1", "options as in gamecue://coin?"),
    ("gamecue://cion", "cion"),
    ("gamecue://coin?design=sounds.yaml", "design"),
])
def test_a_bad_uri_is_refused_with_its_cause(uri, cause):
    error = error_of(f"playbin uri={uri} audio-sink=fakesink")
    assert cause in error.replace(uri, "")


@pytest.mark.parametrize("folder", ["проект2", "My–game"])
def test_a_missing_path_is_not_blamed_on_its_letters(folder, tmp_path):
    error = error_of(f"woprhumsrc profile={tmp_path}/{folder}/hum.yaml ! fakesink")
    assert "No such file" in error and "U+" not in error
