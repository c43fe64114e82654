"""Past each limit of docs/limits.md is a clear refusal, under a cap on memory and CPU time."""

import re

import pytest
from inputs import SOURCES, chain_of_use, cue, laughs, launch_capped, many, run_script
from launch import FLOATS, quoted

MIB = 1024 * 1024
TONE = "tone: {freq: 440}"


def bank(sounds, reverbs=""):
    return f"bank: {{reverbs: {{{reverbs}}}, sounds: {{{sounds}}}}}\n"


def music(layers="", events=""):
    return cue(TONE) + f"music: {{layers: {{{layers}}}, events: [{events}]}}\n"


def sections(entries):
    return cue(TONE) + f"music: {{sections: {{{entries}}}}}\n"


def freq(expression):
    return cue(f'tone: {{freq: "{expression}"}}')


def reach_of_sounds(count):
    return (bank(many("s#: {duration: 0.01}", count))
            + "instruments: {any: {steps: [{switch: time, cases: {"
            + many("#: [bank: s#]", count) + "}}]}}\n"
            + f"cues: {{{many('c#: {steps: [use: any]}', count)}}}\n")


# Each is the text, and what the error must say.
ANY_FILE = {
    "size": ("#" * (4 * MIB + 1), "limit of 4 MiB"),
    "nested lists": ("[" * (4 * MIB), "limit of 64"),
    "nested maps": ("{a: " * MIB, "limit of 64"),
    "nested blocks": ("- " * (2 * MIB), "limit of 64"),
    "nested aliases": ("- &l0 []\n" + "".join(f"- &l{i + 1} [*l{i}]\n" for i in range(99)),
                       "limit of 64"),
    "nodes": (f"[{'1,' * 1_000_001}]", "limit of 1,000,000 nodes"),
    "aliased nodes": (laughs(30, "[]"), "limit of 1,000,000 nodes"),
    "aliased text": (laughs(4, "a" * 100_000), "limit of 16 MiB"),
    "one tag directive": ("%TAG !a! b\n---\n{}", "%TAG directives are not supported"),
    "tag directives": (many("%TAG !#! b\n", 250_000, "") + "---\n{}", "%TAG directives"),
    "long tag prefix": (f"%TAG ! {'a' * 2 * MIB}\n---\n[{'!a 1,' * 400_000}]", "%TAG directives"),
}

PROFILES = {
    "partials": (f"partials: [{many('[99, 1]', 4097)}]", "limit of 4096"),
    "bursts": (f"bursts: {{{many('b#: {}', 65)}}}", "limit of 64"),
    "burst partials": (f"bursts: {{b: {{partials: [{many('[99, 1]', 33)}]}}}}", "limit of 32"),
    "name": (f"name: {'a' * 257}", "256 bytes"),
    "half the rate": ("partials: [[24000, 1]]", "24000"),
}

DESIGNS = {
    "expression length": (freq("1+" * MIB + "1"), "limit of 1,024 characters"),
    "nested brackets": (freq("(" * 500 + "1" + ")" * 500), "limit of 64"),
    "nested calls": (freq("abs(" * 200 + "1" + ")" * 200), "limit of 64"),
    "nested signs": (freq("-" * 1000 + "time"), "limit of 64"),
    "nested powers": (freq("1^" * 500 + "1"), "limit of 64"),
    "name": (f"cues: {{{'a' * 257}: }}", "up to 256"),
    "cues": (f"cues: {{{many('c#: ', 10_001)}}}", "limit is 10000"),
    "params": (f"params: {{{many('p#: 1', 257)}}}", "limit is 256"),
    "arguments": (cue("", f"args: {{{many('a#: 1', 33)}}},"), "limit is 32"),
    "named values": (cue("", f"let: {{{many('v#: 1', 4097)}}},"), "limit of 4,096 named"),
    "waves": (f"waves: {{{many('w#: [1]', 129)}}}", "limit is 128"),
    "listed harmonics": (f"waves: {{w: [{many('1', 1025)}]}}", "limit is 1024"),
    "counted harmonics": ("waves: {w: {harmonics: 1025, amplitude: 1}}", "to 1024"),
    "taps": (f"space: {{taps: [{many('[1, 0]', 17)}]}}", "limit is 16"),
    "tap delay": ("space: {taps: [[4.01, 0]]}", "to 4"),
    "feedback": ("space: {feedback: 0.96}", "to 0.95"),
    "mix voices": ("mix: {voices: 1025}", "to 1024"),
    "stack count": (cue("stack: {freq: 99, count: 65}"), "to 64"),
    "voices": (cue(f"{{repeat: 1025, {TONE}}}"), "limit of 1,024 voices"),
    "repeats that multiply": (cue("{repeat: 999, steps: [" * 20 + "]}" * 20), "65,536 steps"),
    "uses that multiply voices": (chain_of_use(200, 2, TONE), "limit of 1,024 voices"),
    "uses that multiply steps": (chain_of_use(200, 2, ""), "limit of 65,536 steps"),
    "chain of use": (chain_of_use(50_000, 1, ""), "limit of 256"),
    "cycle of use": (chain_of_use(3, 2, "use: u0"), "a cycle of use"),
    "sound length": (bank("s: {duration: 60.01}"), "to 60"),
    "variants": (bank("s: {duration: 1, variants: 65}"), "to 64"),
    "all variants": (bank(many("s#: {duration: 0.001, variants: 64}", 1025)), "limit of 65,536"),
    "bank size": (bank(many("s#: {duration: 60, variants: 64}", 999)), "limit is 256 MiB"),
    "lazy bank size": (bank("s: {duration: 60, variants: 24, lazy: true}"), "limit is 256 MiB"),
    "reverbs": (bank("", many("r#: {length: 1}", 65)), "limit is 64"),
    "reverb length": (bank("", "r: {length: 20.01}"), "to 20"),
    "reverb modes": (bank("", f"room: {{modes: [{many('99', 65)}]}}"), "limit is 64"),
    "reverbs' size": (bank(many("s#: {duration: 0.001, channels: 2, reverb: r#}", 18),
                           many("r#: {length: 20}", 18)), "reverbs need 264 MiB"),
    "reach of sounds": (reach_of_sounds(4000), "limit of 16,000,000"),
    "layers": (music(layers=many("l#: {hum: }", 65)), "limit is 64"),
    "notes": (music(layers=f"l: {{drone: {{notes: [{many('0', 65)}]}}}}"), "limit is 64"),
    "events": (music(events=many("{cue: a, beats: 1}", 1025)), "limit is 1024"),
    "every": (music(events="{cue: a, every: [0.009, 1]}"), "use 0.01 to"),
    "tick": ("music: {tick: 0.009}", "use 0.01 to"),
    "buses": (f"buses: {{{many('b#: {}', 62)}}}", "limit of 64 buses"),
    "sections": (sections(many("s#: {}", 1025)), "limit is 1024"),
    "parts": (sections(f"s: {{parts: [{many('{cue: a, notes: x}', 65)}]}}"), "limit is 64"),
    "bars": (sections("s: {bars: 4097}"), "to 4096"),
    "meter": (sections("s: {meter: 65}"), "to 64"),
    "notes of sections": (
        sections(f"s: &s {{parts: [{{cue: a, notes: {'x ' * 1000}}}]}}, {many('s#: *s', 1000)}"),
        "limit of 1,000,000 notes"),
}

SCRIPTS = {
    "size": ("coin" + " " * (4 * MIB), "over 4 MiB"),
    "commands": ("coin;" * 262_145, "at most 262144 commands"),
    "values": ("set," + many("v#=1", 289, ","), "at most 288 values"),
    "visits": ("coin,delay=9;" * 130_000 + "stop,cue=lane;" * 130_000, "limit of 100,000,000"),
    "visits in a pause": ("pause-bus,bus=sfx;" + "coin;" * 10_001 + "stop,cue=lane,at=9;" * 10_000,
                          "limit of 100,000,000"),
    "visits after an update pauses": (
        "lane,delay=1;" * 10_001 + "update,cue=lane,paused=1;" + "stop,cue=lane,at=9;" * 10_000,
        "limit of 100,000,000"),
    "visits by the tempo": ("coin,quantize=4,at=1;" * 10_001 + "set,mix.tempo=9,at=2;" * 10_000,
                            "limit of 100,000,000"),
    "visits on the beat": ("coin,quantize=4,at=1;" * 10_001 + "update,tag=a,at=2;" * 10_000,
                           "limit of 100,000,000"),
}


def refusal_of(kind, text, folder):
    path = folder / "big.yaml"
    path.write_text(text)
    output = launch_capped(f"{SOURCES[kind]} duration=0.1 {kind}={quoted(path)} ! {FLOATS}"
                           " ! fakesink", succeeds=False)
    error = re.search(r"ERROR: from element .*", output)[0].replace(str(path), "")
    assert len(error) < 400
    return error


@pytest.mark.parametrize("name", [*ANY_FILE, *DESIGNS])
def test_a_design_past_a_limit_is_refused(name, tmp_path):
    text, cause = {**ANY_FILE, **DESIGNS}[name]
    assert cause in refusal_of("design", text, tmp_path)


@pytest.mark.parametrize("name", ["size", "nested lists", "aliased nodes", *PROFILES])
def test_a_profile_past_a_limit_is_refused(name, tmp_path):
    text, cause = {**ANY_FILE, **PROFILES}[name]
    assert cause in refusal_of("profile", text, tmp_path)


@pytest.mark.parametrize("kind", SOURCES)
def test_a_huge_file_is_refused_unread(kind, tmp_path):
    path = tmp_path / "sparse.yaml"
    with path.open("wb") as file:
        file.truncate(8 * 1024 * MIB)
    assert "limit of 4 MiB" in launch_capped(
        f"{SOURCES[kind]} {kind}={quoted(path)} ! fakesink", succeeds=False)


@pytest.mark.system_gstreamer
@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_past_a_limit_is_refused(name, tmp_path):
    script, cause = SCRIPTS[name]
    assert cause in run_script(tmp_path, script, succeeds=False)


@pytest.mark.parametrize("uri, cause", [
    ("woprhum://?level=-" + "0" * 4096, "longer than 4096 bytes"),
    ("gamecue://?script=" + "coin;" * 820, "longer than 4096 bytes"),
    ("gamecue://coin?samplesperbuffer=1048577", "to 1048576"),
    ("gamecue://a?design-text=" + "%5B" * 99, "limit of 64"),
], ids=["hum length", "cue length", "buffer", "design-text"])
def test_a_uri_past_a_limit_is_refused(uri, cause):
    assert cause in launch_capped(f"playbin uri={quoted(uri)} audio-sink=fakesink", succeeds=False)


@pytest.mark.parametrize("steps, within, past", [
    (f"{{repeat: c, {TONE}}}", 1024, 1025),
    ("{repeat: c, steps: []}", 65_536, 65_537),
    ("{repeat: c, steps: [{repeat: c, steps: [{repeat: c, steps: []}]}]}", 39, 65_536),
    (f"{{repeat: c, if: {many('i', 500, '+')}, steps: []}}", 3900, 4100),
    (f"{{repeat: c, steps: [{{every: 1, {TONE}}}]}}", 32, 33),
], ids=["voices", "steps", "nested steps", "arithmetic", "every"])
def test_a_play_that_passes_a_limit_as_it_runs_is_dropped(steps, within, past, tmp_path):
    path = tmp_path / "design.yaml"
    path.write_text(cue(steps, f"args: {{c: 0}}, gap: 0, held: {'every' in steps},"))
    output = launch_capped(f"-m gamecuesrc design={quoted(path)} post-messages=true duration=0.1"
                           f" is-live=false script=a,c={within};a,c={past} ! fakesink")
    assert re.findall(r"cue-started, id=\(uint\)(\d)", output) == ["1"]
    assert re.findall(r"cue-dropped, id=\(uint\)(\d).*reason=\(string\)(\w+)", output) == [
        ("2", "invalid")]
