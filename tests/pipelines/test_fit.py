"""`gst-wopr fit` recovers what was put into a sound."""

import json
import re

import jsonschema
import numpy as np
import pytest
from fitting import (Fit, assert_is_the_machine, machine, noise, octaves_db, power_spectrum, times,
                     write_wav)
from launch import ROOT, render
from pulse_server import RATE
from pytest import approx
from sound import level_db

OCTAVES = [63, 125, 250, 500, 1000, 2000, 4000, 8000]
HISS = [[1200, 0], [12000, -6]]


@pytest.fixture
def fit_of(tmp_path):
    def fit(samples, *arguments):
        found = Fit(write_wav(tmp_path / "sound.wav", samples), *arguments)
        jsonschema.validate(
            found.profile, json.loads((ROOT / "data/schemas/profile.schema.json").read_text()))
        return found

    return fit


def wander(seconds, corner_hz, seed=9):
    """Random, smooth, and with an RMS of 1."""
    return noise(seconds, [[0.01, 0], [corner_hz, 0], [8 * corner_hz, -36]], 1, seed)


def fluctuation_db(frames, low_hz, high_hz):
    """Of the rectified left channel, over its mean."""
    envelope = np.abs(np.reshape(frames, (len(frames), -1))[:, 0])
    power = np.abs(np.fft.rfft(envelope / envelope.mean()) / len(envelope)) ** 2
    hz = np.fft.rfftfreq(len(envelope), 1 / RATE)
    return 10 * np.log10(2 * power[(hz >= low_hz) & (hz < high_hz)].sum())


def test_partials_have_their_frequencies_and_amplitudes(fit_of):
    partials = {61.7: 0.1, 247.25: 0.02, 251.9: 0.03, 1733.5: 0.01, 11517.1: 0.002}
    sound = sum(amplitude * np.sin(2 * np.pi * hz * times(6)) for hz, amplitude in partials.items())
    fit = fit_of(sound + noise(6, [[30, 0], [16000, -25]], 0.01))
    assert [hz for hz, _ in fit.profile["partials"]] == approx([*partials], abs=0.1)
    assert [fit.amplitude(amplitude) for _, amplitude in fit.profile["partials"]] == approx(
        [*partials.values()], rel=0.05)
    assert "5 of the strongest 5" in fit.report


def test_noise_is_one_plain_layer_with_its_spectrum_and_level(fit_of):
    sound = noise(10, [[30, -10], [200, 0], [900, -20], [2500, -8], [14000, -30]], 0.05)
    fit = fit_of(sound)
    [layer] = fit.profile["noise"]
    assert set(layer) == {"spectrum", "level"}
    assert not {"partials", "cycles"} & set(fit.profile)
    assert octaves_db(fit.render(), OCTAVES) == approx(octaves_db(sound, OCTAVES), abs=0.6)
    assert level_db(fit.render()) == approx(level_db(sound), abs=0.2)
    assert fit.messages == ""


def test_a_pure_tone_is_one_partial(fit_of):
    fit = fit_of(0.5 * np.sin(2 * np.pi * 440.3 * times(2)))
    assert fit.profile["partials"] == [[approx(440.3, abs=0.02), 1]]
    assert level_db(fit.render(2)) == approx(-9.03, abs=0.1)


@pytest.mark.parametrize("drift", [0, 0.002])
def test_a_buzz_is_a_cycle_that_keeps_its_waveform(fit_of, drift):
    numbers = np.arange(1, 25)
    phases = np.random.default_rng(1).random(len(numbers))
    turns = np.cumsum(83.2 * (1 + drift * wander(8, 0.3))) / RATE
    sound = sum(0.1 / k * np.sin(2 * np.pi * (k * turns + phases[k - 1])) for k in numbers)
    fit = fit_of(sound + noise(8, [[30, 0], [8000, -20]], 0.005))
    [cycle] = fit.profile["cycles"].values()
    amplitudes, found = np.transpose(cycle["harmonics"])
    assert cycle["freq"] == approx(83.2, abs=0.01 + 50 * drift)
    assert fit.amplitude(amplitudes) == approx(0.1 / numbers, rel=0.2)
    assert fit.profile["properties"]["drift"] == approx(drift, rel=0.5, abs=1e-4)

    # Where a turn starts is arbitrary, and a shift moves each phase by its harmonic's number.
    shifts = np.outer(np.arange(2000) / 2000, numbers)
    assert np.cos(2 * np.pi * (found - phases - shifts)).min(axis=1).max() > 0.95


def test_mains_hum_with_faint_odd_harmonics_has_its_true_fundamental(fit_of):
    sound = sum(0.1 / k * np.sin(2 * np.pi * 50 * k * times(5)) * (0.2 if k % 2 else 1)
                for k in [1, 3, 5, 7, 9, *range(2, 100, 2)])
    [cycle] = fit_of(sound + noise(5, [[30, 0], [8000, -20]], 0.003)).profile["cycles"].values()
    assert cycle["freq"] == approx(50, abs=0.01)


@pytest.mark.parametrize("rate_hz, drift", [(1.7, 0), (11.3, 0.005), (100, 0)])
def test_a_pulse_has_its_rate_and_shape(fit_of, rate_hz, drift):
    def shape(turns):
        # The second harmonic is the stronger, and must not be taken for the rate.
        return 1 + 0.25 * np.sin(2 * np.pi * turns) + 0.5 * np.cos(4 * np.pi * turns + 1)

    turns = np.cumsum(rate_hz * (1 + drift * wander(10, 0.15))) / RATE
    sound = noise(10, HISS, 0.05) * shape(turns)
    fit = fit_of(sound)
    [cycle] = fit.profile["cycles"].values()
    [pulse] = fit.profile["noise"][-1]["pulse"]
    assert cycle == {"freq": approx(rate_hz, rel=0.005)}
    series = np.fft.rfft(pulse["gains"]) * 2 / np.sum(pulse["gains"])
    assert np.abs(series[1:4]) == approx([0.25, 0.5, 0], abs=0.04)
    assert np.angle(series[2] / series[1] ** 2 * -np.exp(-1j)) == approx(0, abs=0.3)
    band = (0.8 * rate_hz, 2.2 * rate_hz)
    assert fluctuation_db(fit.render(), *band) == approx(fluctuation_db(sound, *band), abs=1)


@pytest.mark.parametrize("rate_hz, decay, seconds", [(0.55, 3, 10), (1, 40, 6.5)],
                         ids=["swell", "tick"])
def test_a_slow_pulse_keeps_its_rhythm(fit_of, rate_hz, decay, seconds):
    def tenths_db(frames):
        """The level of the loudest tenth of a turn, and of the median one."""
        left = np.reshape(frames, (len(frames), -1))[:, 0]
        tenths = (10 * cycle["freq"] * np.arange(len(left)) / RATE + 0.5).astype(int) % 10
        return np.quantile(10 * np.log10(np.bincount(tenths, left ** 2) / np.bincount(tenths)),
                           [1, 0.5])

    sound = noise(seconds, HISS, 0.05) * (0.1 + np.exp(-decay * (rate_hz * times(seconds) % 1)))
    fit = fit_of(sound)
    [cycle] = fit.profile["cycles"].values()
    assert cycle == {"freq": approx(rate_hz, rel=0.005)}
    assert tenths_db(fit.render()) == approx(tenths_db(sound), abs=2)


def test_a_pulse_keeps_its_place_in_the_turn_of_the_tones(fit_of):
    turns = 29.2 * times(6)
    sound = sum(0.05 / k * np.sin(2 * np.pi * k * turns) for k in range(1, 9))
    fit = fit_of(sound + noise(6, HISS, 0.02) * (1 + 0.8 * np.cos(2 * np.pi * (turns - 0.3))))
    [(name, cycle)] = fit.profile["cycles"].items()
    [pulse] = fit.profile["noise"][-1]["pulse"]
    assert pulse["cycle"] == name
    peak_turns = -np.angle(np.fft.rfft(pulse["gains"])[1]) / (2 * np.pi)
    assert (peak_turns + cycle["harmonics"][0][1]) % 1 == approx(0.3, abs=0.03)


def test_random_fluctuation_becomes_gusts(fit_of):
    sound = noise(10, HISS, 0.03) * np.exp(0.35 * wander(10, 4))
    fit = fit_of(sound)
    assert "cycles" not in fit.profile and fit.profile["noise"][-1]["gust"]
    assert fluctuation_db(fit.render(), 1, 16) == approx(fluctuation_db(sound, 1, 16), abs=2.5)


def test_deep_slow_gusts_are_kept_in_every_band(fit_of):
    sound = noise(10, [[300, 0], [12000, -20]], 0.02) * np.exp(0.5 * wander(10, 0.4, 3))
    profile = fit_of(sound).profile
    assert "cycles" not in profile
    for layer in profile["noise"]:
        if layer["level"] > -20:
            assert np.linalg.norm([gust["level"] for gust in layer["gust"]]) > 2


def test_a_swell_with_no_rhythm_is_not_a_pulse(fit_of):
    sound = noise(10, HISS, 0.02) * np.exp(0.5 * wander(10, 1.2, 0))
    assert "cycles" not in fit_of(sound).profile


def test_fluctuating_tones_shimmer(fit_of):
    sound = 0.05 * np.sin(2 * np.pi * 500 * times(10)) * np.exp(0.4 * wander(10, 1))
    heard = fit_of(sound + noise(10, [[30, 0], [8000, -20]], 0.002)).render()
    assert fluctuation_db(heard, 0.3, 8) == approx(fluctuation_db(sound, 0.3, 8), abs=2)


def test_crackle_becomes_impulses(fit_of):
    random = np.random.default_rng(2)
    clicks = (random.random(8 * RATE) < 300 / RATE) * random.normal(0, 0.2, 8 * RATE)
    assert 100 < fit_of(clicks).profile["noise"][-1]["density"] < 900


@pytest.mark.parametrize("own_share, delay_s", [(0, 0), (0.5, 0), (1, 0.0015)])
def test_the_channels_are_as_alike(fit_of, own_share, delay_s):
    def channel(side):
        return (0.05 * np.sin(2 * np.pi * 120 * (times(6) - side * delay_s))
                + np.sqrt(1 - own_share) * noise(6, [[50, 0], [5000, -15]], 0.03)
                + np.sqrt(own_share) * noise(6, [[50, 0], [5000, -15]], 0.03, 1 + side))

    sound = np.transpose([channel(0), channel(1)])
    fit = fit_of(sound)
    assert np.corrcoef(fit.render().T)[0, 1] == approx(np.corrcoef(sound.T)[0, 1], abs=0.05)
    assert not any("width" in layer for layer in fit.profile["noise"])


def test_the_wopr_is_recovered_from_its_own_render(fit_of):
    sound = render("woprhumsrc bursts=false seed=1 duration=15")
    fit = fit_of(sound)
    strongest = sorted(fit.profile["partials"], key=lambda partial: -partial[1])[:4]
    for hz in (124.942, 140.046, 121.202):
        assert approx(hz, rel=0.005) in [found for found, _ in strongest]
    assert 0.0005 < fit.profile["properties"]["drift"] < 0.008
    heard = fit.render(20)
    assert octaves_db(heard, OCTAVES[:3]) == approx(octaves_db(sound, OCTAVES[:3]), abs=1.5)
    assert np.corrcoef(heard.T)[0, 1] == approx(np.corrcoef(sound.T)[0, 1], abs=0.05)
    assert fit.messages == ""


def test_a_bang_a_cough_and_a_silent_start_are_left_out(fit_of):
    sound = machine(10)
    sound[:RATE // 2] = 0
    sound[3 * RATE:4 * RATE] += noise(1, [[30, 0], [9000, -15]], 0.5) * np.exp(-8 * times(1))
    sound[7 * RATE:7 * RATE + RATE // 3] += noise(1 / 3, [[800, 0], [5000, 0]], 0.04)
    fit = fit_of(sound)
    assert_is_the_machine(fit)
    assert "leaving out" in fit.report and fit.messages == ""
    assert not any({"gust", "density"} & set(layer) for layer in fit.profile["noise"])


@pytest.mark.parametrize("sound", [
    lambda: machine(8) * 10 ** (-times(8) / 6),
    lambda: 0.1 * np.sin(2 * np.pi * 300 * np.exp(times(8) / 2.5)),
    lambda: np.concatenate([machine(4), noise(4, HISS, 0.05)]),
], ids=["fade", "sweep", "change"])
def test_a_sound_that_is_not_steady_is_fitted_with_a_warning(fit_of, sound):
    fit = fit_of(sound())
    assert "warning" in fit.messages and "not steady" in fit.messages
    assert -50 < level_db(fit.render(2)) < -15


def test_an_offset_is_not_a_disturbance(fit_of):
    fit = fit_of(machine() / 10 + 0.3)
    assert fit.report.startswith("Fitted 0.0 to 4.0 s.\n")
    assert level_db(fit.render(4)) == approx(level_db(machine() / 10), abs=0.3)


def test_a_profile_that_would_clip_has_a_warning(fit_of):
    fit = fit_of(noise(3, HISS, 0.6))
    lower_db = int(re.search(r"clips; lower its level by (\d+) dB", fit.messages)[1])
    assert level_db(fit.render(2)) - lower_db == approx(-14, abs=1.5)


def test_one_microphone_in_a_stereo_file_is_mono(fit_of):
    fit = fit_of(np.transpose([np.zeros(4 * RATE), machine()]))
    assert "only one channel" in fit.messages
    assert_is_the_machine(fit)


def test_the_most_typical_part_of_a_long_recording_is_fitted(tmp_path):
    sound = np.concatenate([np.zeros(30 * 8000), noise(30, [[100, 0], [3000, 0]], 0.2, rate=8000),
                            machine(130, rate=8000)])
    fit = Fit(write_wav(tmp_path / "long.wav", sound, 8000))
    assert_is_the_machine(fit)
    assert "most typical part of 190.0 s" in fit.report
    assert fit.messages == "Reading: 1 min of 3 (32%)\n"


def test_a_thousand_tones_make_a_profile_of_under_20_kb(fit_of):
    random = np.random.default_rng(3)
    lines = np.zeros(2 * RATE + 1, complex)
    for fundamental_hz in (37.25, 41.5, 47.75):
        bins = np.round(4 * fundamental_hz * np.arange(1, 400)).astype(int)
        lines[bins] = random.normal(size=len(bins)) + 1j * random.normal(size=len(bins))
    sound = np.fft.irfft(lines)
    sound = sound * 0.1 / sound.std() + noise(4, [[20, 0], [20000, 0]], 0.02)
    fit = fit_of(sound)
    assert fit.path.stat().st_size < 20000
    harmonics = [harmonic for cycle in fit.profile["cycles"].values()
                 for harmonic in cycle.get("harmonics", []) if harmonic]
    assert len(harmonics) + len(fit.profile.get("partials", [])) == 360
    assert power_spectrum(fit.render()).sum() == approx(np.mean(sound ** 2), rel=0.05)
