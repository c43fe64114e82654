"""The costliest inputs within the limits fit under a cap on memory and CPU time, and nothing that
they start holds up a stop."""

import itertools
import re

import pytest
from inputs import COSTLY_STEP, LOUD_STEP, SOURCES, cue, host, launch_capped, many, run_script
from launch import FLOATS, quoted

pytestmark = pytest.mark.system_gstreamer

LONGEST_BUFFER = "samplesperbuffer=1048576"
HELD = "held: true, priority: true, args: {c: 1},"


def colliding(pieces, length):
    """The pieces have one value under a polynomial hash, so all these names have one too."""
    return ["".join(name) for name in itertools.product(pieces, repeat=length)]


def events(event):
    return f"music: {{events: [&e {event}, {many('*e', 1023)}]}}\n"


def parts(part):
    section = f"{{tempo: 1000, parts: [&p {part}, {many('*p', 63)}]}}"
    return f"music: {{start: s, sections: {{s: {section}}}}}\n"


def stats_of(output):
    return {name: int(value) for name, value in re.findall(r"(\w+)=\(g?uint\d*\)(\d+)", output)}


# "Az", "BY" and "C8" collide under GLib's g_str_hash (), and fractions under g_double_hash ().
NAMES = colliding(["Az", "BY", "C8"], 11)[:110_000]
DESIGNS = {
    "colliding keys": f"tables: {{{', '.join(f'{name}: [1]' for name in NAMES)}}}",
    "colliding anchors": f"tables: {{t: [{', '.join(f'&{name} 1' for name in NAMES)}]}}",
    "colliding cases": cue(f"{{switch: time, cases: {{{many('0.#1: []', 150_000)}}}}}"),
    "empty documents": "---\n" * 500_000 + "{}",
    "waves": f"waves: {{w: &w {{harmonics: 1024, amplitude: 1}}, {many('w#: *w', 127)}}}",
    "costly events": cue(COSTLY_STEP) + events("{cue: a, every: [0.01, 0.01]}"),
    "fastest events": cue("") + "mix: {tempo: 1000}\n" + events("{cue: a, beats: 1 / 64}"),
    "fastest notes": cue("") + parts(f"{{cue: a, step: 1/64, notes: '[{'A4 ' * 32}]'}}"),
    "hum layers": f"music: {{layers: {{{many('l#: {hum: {hiss: true}}', 64)}}}}}",
    "machine layers": f"music: {{layers: {{{many('l#: {hum: {machine: rain, speed: 4}}', 64)}}}}}",
    "fastest repeats": cue("{repeat: 32, steps: [{every: 0.01, tone: {freq: 99}}]}", HELD)
    + events("{cue: a, every: [0.01, 0.01], length: 9}"),
    "nested reverbs": "buses: {b61: {}, " + ", ".join(
        f"b{i}: {{to: b{i + 1}, reverb: {{decay: 30, wet: 1}}}}" for i in range(1, 61)) + "}\n"
    + cue("tone: {freq: 99}", "bus: b1,") + events("{cue: a, every: [0.01, 0.01]}"),
}


@pytest.mark.parametrize("name", DESIGNS)
def test_a_costly_design_plays(name, tmp_path):
    path = tmp_path / "design.yaml"
    path.write_text(DESIGNS[name])
    assert "Got EOS" in launch_capped(
        f"{SOURCES['design']} design={quoted(path)} duration=0.2 ! {FLOATS} ! fakesink")


def test_a_profile_at_every_limit_of_noise_plays_on_every_speaker(tmp_path):
    pulse = f"{{cycle: c#, gains: [{many('#', 256)}]}}"
    noise = (f"{{spectrum: [{many('[1#, 0]', 256)}], pulse: [{many(pulse, 4)}],"
             f" gust: [{many('{time: 1, level: 12, pitch: 2}', 4)}]}}")
    cycle = f"c#: {{freq: 20, harmonics: [{many('1', 256)}]}}"
    path = tmp_path / "profile.yaml"
    path.write_text(f"cycles: {{{many(cycle, 16)}}}\nnoise: [{many(noise, 16)}]")
    assert "Got EOS" in launch_capped(
        f"woprhumsrc profile={quoted(path)} speed=4 duration=0.1"
        " ! audio/x-raw,channels=16,channel-mask=(bitmask)0 ! fakesink")


def test_a_suggestion_does_not_search_without_end(tmp_path):
    stem = "a" * 56
    path = tmp_path / "design.yaml"
    path.write_text(f"instruments: {{{many(stem + '#: ', 60_000)}}}\n" + cue(f"use: {stem}1000x"))
    assert f'did you mean "{stem}1000"' in launch_capped(
        f"{SOURCES['design']} design={quoted(path)} ! fakesink", succeeds=False)


def test_updates_by_tag_do_not_search_the_cues(tmp_path):
    design = (f"cues: {{c: &c {{args: {{{many('a#: 1', 32)}}}}}, {many('c#: *c', 9998)},"
              " last: {held: true, args: {a99: 1}}}")
    output = run_script(tmp_path, "last,tag=t;" + "update,tag=t,a99=2;" * 100_000, design=design)
    assert stats_of(output)["played"] == 1


def test_only_stops_that_come_while_a_play_waits_are_counted(tmp_path):
    script = many("a,at=#e-3,delay=5e-4;stop,at=#e-3", 20_000, ";")
    assert stats_of(run_script(tmp_path, script, design=cue("")))["dropped"] == 20_000


def test_many_settings_at_once_update_each_play_once(tmp_path):
    script = "a;" * 4096 + "set,listener-x=1;" * 240_000
    output = run_script(tmp_path, script, design=cue("tone: {freq: 99}", HELD),
                        properties="duration=0.01")
    assert stats_of(output)["played"] == 4096


def test_a_play_past_the_limit_of_virtual_plays_is_dropped(tmp_path):
    design = "world: {far: 9}\n" + cue("tone: {freq: 99}", HELD)
    stats = stats_of(run_script(tmp_path, "a,x=99;" * 4097, design=design,
                                properties="duration=0.01"))
    assert (stats["played"], stats["dropped"]) == (4096, 1)


def test_each_cue_waits_once_for_its_sounds(tmp_path):
    design = (f"bank: {{sounds: {{{many('s#: {duration: 0.001, variants: 1}', 10_000)}}}}}\n"
              + cue(f"{{switch: time, cases: {{{many('#: [bank: s#]', 10_000)}}}}}"))
    assert stats_of(run_script(tmp_path, "a;" * 200_000, design=design))["played"] == 1


def test_long_reverbs_are_made_once(tmp_path):
    """Live, so that the sounds take turns."""
    sound = "s#: {duration: 0.01, variants: 32, reverb: r#, steps: [tone: {freq: 99}]}"
    (tmp_path / "design.yaml").write_text(
        f"bank: {{reverbs: {{{many('r#: {length: 20}', 12)}}}, sounds: {{{many(sound, 12)}}}}}")
    assert "bank-ready" in host(f"gamecuesrc design=design.yaml post-messages=true ! {FLOATS}"
                                " ! fakesink", cwd=tmp_path)


def test_planning_drops_what_passes_its_budget_and_then_recovers(tmp_path):
    """Each play takes 3,900 passes of 999 operations and a step of 16, out of 50,000,000."""
    output = run_script(tmp_path, "a;" * 10_000 + "a,at=0.1",
                        design=cue(COSTLY_STEP, "priority: true, gap: 0,"))
    assert stats_of(output)["played"] == 50_000_000 // (3900 * (999 + 16)) + 1 + 1


def test_held_plays_share_the_budget_when_a_param_moves(tmp_path):
    design = "params: {p: 0}\n" + cue(f"{COSTLY_STEP}, tone: {{freq: 99 + p}}", HELD)
    script = "a;" * 12 + many("set,p=#,at=#e-3", 2000, ";")
    assert stats_of(run_script(tmp_path, script, design=design))["played"] == 12


LOUD_BANK = f"bank: {{sounds: {{s: {{duration: 60, variants: 20, steps: [{LOUD_STEP}]}}}}}}\n"
ENDLESS = {
    "voices": (cue(LOUD_STEP, HELD), "a;a;a;a", LONGEST_BUFFER),
    "commands": (cue("tone: {freq: 99}", HELD), "a;" * 4096 + "update,cue=a,c=2;" * 100_000, ""),
    "bank": (LOUD_BANK + cue("bank: s"), "a", ""),
    "dry run": (cue(LOUD_STEP, HELD), "a;stop,at=1e9", "fade-out=9"),
    "notifications": (cue("") + "mix: {tempo: 1000}\n" + events("{cue: a, beats: 1 / 64}"),
                      "a,at=1e9", LONGEST_BUFFER),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_a_stop_does_not_wait_for_the_work_in_hand(name, tmp_path):
    design, script, properties = ENDLESS[name]
    assert "interrupted" in run_script(tmp_path, script, "--interrupt-after=0.6", design=design,
                                       properties=properties)


def test_a_stop_does_not_wait_for_a_long_buffer_of_hum(tmp_path):
    (tmp_path / "dense.yaml").write_text(f"partials: [{many('[9000.#, 1]', 4096)}]")
    assert "interrupted" in host(f"woprhumsrc profile=dense.yaml {LONGEST_BUFFER} ! {FLOATS}"
                                 " ! fakesink", "--interrupt-after=0.05", cwd=tmp_path)


def test_a_duration_query_does_not_wait_for_the_bank(tmp_path):
    assert "duration: -1" in run_script(tmp_path, "a", "--interrupt-after=0.3", "--query",
                                        design=LOUD_BANK + cue("bank: s"))
