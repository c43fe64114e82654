"""Our sounds beside those of sfxr-qt, jsfxr and ZzFX, which CI's `retro` stage fetches."""

import json
import os
import random
import struct
from pathlib import Path

import numpy as np
import pytest
from launch import output_of, quoted, run
from pytest import approx
from sound import level_db, read_wav
from unpacked import search_path

N_SOUNDS = 240  # for each tool
RATE = 44100
HEADROOM = 128  # so that the output's ceiling is never reached
PLAIN = {"mix": {"master": 1 / HEADROOM, "sfx": 1}, "chain": False, "space": False}

# jsfxr's name, sfxr-qt's, and a range. They are in the order of a binary file of version 102.
SLIDERS = [
    ("sound_vol", "volume", 0.2, 1),
    ("p_base_freq", "baseFrequency", 0.05, 1),
    ("p_freq_limit", "minFrequency", 0, 0.2),
    ("p_freq_ramp", "slide", -0.4, 0.4),
    ("p_freq_dramp", "deltaSlide", -0.4, 0.4),
    ("p_duty", "squareDuty", -0.2, 0.9),
    ("p_duty_ramp", "dutySweep", -1, 0.5),
    ("p_vib_strength", "vibratoDepth", -0.2, 1),
    ("p_vib_speed", "vibratoSpeed", -1, 1),
    ("p_vib_delay", "unused", 0, 1),
    ("p_env_attack", "attackTime", -0.2, 0.4),
    ("p_env_sustain", "sustainTime", 0.05, 0.5),
    ("p_env_decay", "decayTime", 0.05, 0.6),
    ("p_env_punch", "sustainPunch", 0, 1),
    ("p_lpf_resonance", "lpFilterResonance", -1, 1),
    ("p_lpf_freq", "lpFilterCutoff", 0.2, 1),
    ("p_lpf_ramp", "lpFilterCutoffSweep", -0.2, 1),
    ("p_hpf_freq", "hpFilterCutoff", 0, 0.7),
    ("p_hpf_ramp", "hpFilterCutoffSweep", -1, 1),
    ("p_pha_offset", "phaserOffset", -1, 1),
    ("p_pha_ramp", "phaserSweep", -0.5, 0.5),
    ("p_repeat_speed", "repeatSpeed", -0.2, 1),
    ("p_arp_speed", "changeSpeed", 0.3, 1),
    ("p_arp_mod", "changeAmount", -0.7, 1),
]
DEFAULTS = {"sound_vol": 0.5, "p_base_freq": 0.3, "p_env_sustain": 0.3, "p_env_decay": 0.4,
            "p_lpf_freq": 1}
WAVES = ["Square", "Sawtooth", "Sine", "Noise", "Triangle"]
PRESETS = ["pickupCoin", "laserShoot", "explosion", "powerUp", "hitHurt", "jump", "blipSelect",
           "synth", "tone", "click", "random"]

# A range for each of ZzFX's numbers. Randomness is 0, and the shape is the sound's number.
ZZFX_RANGES = [(0.3, 3), (0, 0), (40, 2000), (0, 0.1), (0, 0.3), (0.02, 0.4), (0, 5), (0, 1.9),
               (-9, 9), (-40, 40), (-500, 500), (0, 0.2), (0.01, 0.2), (0, 2), (-90, 90), (0, 0.3),
               (0, 0.2), (0.3, 1), (0, 0.2), (0, 0.6), (-2500, 1500)]
RANDOMNESS, SHAPE = 1, 6


def is_set(dice, number):
    """One sound in seven sets everything, and the others about half."""
    return number % 7 == 0 or dice.random() < 0.5


def draw_sliders(tool, number):
    dice = random.Random(f"{tool} {number}")
    return {name: dice.uniform(low, high) if is_set(dice, number) else DEFAULTS.get(name, 0)
            for name, _, low, high in SLIDERS}


def jsfxr_job(number):
    """Half come from jsfxr's own generators."""
    job = {"name": f"jsfxr{number}", "seed": number, "as_base58": number % 3 == 0}
    if number % 2:
        return job | {"preset": PRESETS[number % len(PRESETS)], "sound": {}}
    rate = [RATE, RATE, RATE, RATE // 2, RATE // 4][number % 5]
    return job | {"sound": draw_sliders("jsfxr", number)
                  | {"wave_type": number // 2 % 4, "sample_rate": rate}}


def zzfx_job(number):
    dice = random.Random(f"zzfx {number}")
    values = [round(dice.uniform(*limits), 2) if is_set(dice, number) else None
              for limits in ZZFX_RANGES]
    values[RANDOMNESS], values[SHAPE] = 0, number % 6
    return {"name": f"zzfx{number}", "list": values}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """With what jsfxr and ZzFX made."""
    path = tmp_path_factory.mktemp("retro")
    jobs = [make(number) for make in (jsfxr_job, zzfx_job) for number in range(N_SOUNDS)]
    (path / "jobs.json").write_text(json.dumps(jobs))
    run("node", Path(__file__).with_name("retro_tools.mjs"), os.environ["WOPR_NPM_DIR"], path,
        timeout=1200)
    return path


def save_binary(sliders, shape, version):
    newer = {100: ["sound_vol", "p_freq_dramp", "p_arp_speed", "p_arp_mod"], 101: ["sound_vol"]}
    data = struct.pack("<2i", version, shape)
    for name, value in sliders.items():
        if name not in newer.get(version, []):
            data += struct.pack("<f", value) + b"\0" * (name == "p_env_punch")
    return data


def save_sfxj(sliders, shape):
    properties = {theirs: sliders[name] for name, theirs, _, _ in SLIDERS}
    properties["waveForm"] = WAVES[shape]
    return json.dumps({"version": 1, "properties": properties}).encode()


def play(folder, step, rate):
    design = folder / "design.json"
    design.write_text(json.dumps(PLAIN | {"cues": {"a": {"gain": 1, "steps": [step]}}}))
    data = output_of(f"gamecuesrc is-live=false design={quoted(design)} script=a"
                     f" ! audio/x-raw,format=F32LE,rate={rate},channels=2")
    return np.trim_zeros(np.frombuffer(data, "<f4")[::2].astype(float) * HEADROOM, "b")


def octave_levels(samples, rate):
    power = np.abs(np.fft.rfft(samples)) ** 2
    octaves = np.log2(np.fft.rfftfreq(len(samples), 1 / rate).clip(44) / 44).astype(int)
    return 10 * np.log10(np.bincount(octaves, power) + 1e-30)


def envelope_levels(samples, rate):
    length = min(round(0.02 * rate), len(samples))
    return np.array([level_db(samples[start:start + length])
                     for start in range(0, len(samples) - length + 1, length)])


def assert_alike(ours, theirs, rate, rounding=np.array):
    """`rounding` is how the tool makes 16 bits, which matters in the quietest sounds."""
    # Ours has lost any silence at its end, which a filter can leave. A WAV rounds that down to -1.
    sounding = len(np.trim_zeros(np.abs(theirs) > 1 / 32768, "b"))
    assert sounding / rate - 0.002 <= len(ours) / rate <= len(theirs) / rate + 0.002
    ours = rounding(np.pad(ours, (0, len(theirs)))[:len(theirs)] * 32768) / 32768
    if sounding == 0:
        assert np.abs(ours).max(initial=0) <= 2 / 32768
        return
    # Noise too must correlate, since we draw the tools' own numbers.
    assert ours @ theirs / np.sqrt((ours @ ours) * (theirs @ theirs)) > 0.99
    assert level_db(ours) == approx(level_db(theirs), abs=1)
    for measure in octave_levels, envelope_levels:
        expected = measure(theirs, rate)
        heard = expected > expected.max() - 40
        assert measure(ours, rate)[heard] == approx(expected[heard], abs=2)


@pytest.mark.parametrize("number", range(N_SOUNDS))
def test_sfxr_qt(number, tmp_path):
    sliders, shape = draw_sliders("sfxr-qt", number), number % 5
    version = [100, 101, 102, None][number % 4]
    path = tmp_path / ("sound.sfxr" if version else "sound.sfxj")
    path.write_bytes(save_binary(sliders, shape, version) if version else save_sfxj(sliders, shape))
    run("sfxr-qt", "--export", "--bits=16", f"--rate={RATE}", path,
        env=os.environ | {"PATH": search_path()})
    theirs, rate = read_wav(tmp_path / "sound.wav")
    assert_alike(play(tmp_path, {"sfxr": path.name}, rate), theirs.ravel(), rate, np.trunc)


@pytest.mark.parametrize("number", range(N_SOUNDS))
def test_jsfxr(number, folder):
    job = jsfxr_job(number)
    path = folder / f"{job['name']}.txt"
    text = path.read_text()
    if job["as_base58"]:
        sound = text if number % 2 else f"https://sfxr.me/#{text}"
    else:
        sound = [path.name, text, json.loads(text)][number // 3 % 3]
    theirs, rate = read_wav(path.with_suffix(".wav"))
    assert_alike(play(folder, {"sfxr": sound}, rate), theirs.ravel(), rate, np.floor)


@pytest.mark.parametrize("number", range(N_SOUNDS))
def test_zzfx(number, folder):
    values = zzfx_job(number)["list"]
    text = ",".join("" if value is None else str(value) for value in values)
    sound = [values, f"[{text}]", f"zzfx(...[{text}]); // Sound {number}"][number // 6 % 3]
    theirs = np.fromfile(folder / f"zzfx{number}.f32", "<f4").astype(float)
    assert_alike(play(folder, {"zzfx": sound}, RATE), theirs, RATE)
