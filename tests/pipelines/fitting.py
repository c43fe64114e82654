"""Makes recordings for `gst-wopr fit`, runs it, and plays what it writes."""

import subprocess
import wave

import numpy as np
import yaml
from launch import BUILD, quoted, render
from pulse_server import PATIENCE_S, RATE

GST_WOPR = BUILD / "cli/gst-wopr"


def gst_wopr(*arguments, status=0, **options):
    result = subprocess.run([GST_WOPR, *arguments], stdin=subprocess.DEVNULL, capture_output=True,
                            text=True, errors="surrogateescape", timeout=PATIENCE_S, **options)
    assert result.returncode == status, result.stdout + result.stderr
    return result


class Fit:
    """Fits a recording, with the profile beside it."""

    def __init__(self, recording, *arguments, **options):
        self.path = recording.with_suffix(".yaml")
        result = gst_wopr("fit", recording, "-o", self.path, *arguments, **options)
        self.report, self.messages = result.stdout, result.stderr
        self.profile = yaml.safe_load(self.path.read_bytes())

    def render(self, seconds=10):
        return render(f"woprhumsrc profile={quoted(self.path)} seed=5 duration={seconds}")

    def amplitude(self, relative):
        """Of a tone, at full scale 1."""
        amplitudes = [amplitude for _, amplitude in self.profile.get("partials", [])]
        for cycle in self.profile.get("cycles", {}).values():
            amplitudes += [harmonic[0] for harmonic in cycle.get("harmonics", []) if harmonic]
        level_db = self.profile["properties"]["level"] + self.profile["tone_level"]
        return relative * 10 ** (level_db / 20) * np.sqrt(2) / np.linalg.norm(amplitudes)


def write_wav(path, samples, rate=RATE):
    """`samples` is one channel, or has a column for each."""
    columns = np.reshape(samples, (len(samples), -1))
    with wave.open(str(path), "wb") as file:
        file.setparams((columns.shape[1], 2, rate, 0, "NONE", ""))
        file.writeframes(np.round(np.clip(columns, -1, 1) * 32767).astype("<i2").tobytes())
    return path


def times(seconds, rate=RATE):
    return np.arange(round(seconds * rate)) / rate


def noise(seconds, spectrum, rms, seed=0, rate=RATE):
    """`spectrum` is as a profile's."""
    length = round(seconds * rate)
    hz, (corners_hz, levels_db) = np.fft.rfftfreq(length, 1 / rate), np.transpose(spectrum)
    gains_db = np.interp(np.log(hz + 1e-9), np.log(corners_hz), levels_db, -200, -200)
    white = np.fft.rfft(np.random.default_rng(seed).standard_normal(length))
    shaped = np.fft.irfft(white * 10 ** (gains_db / 20), length)
    return shaped * rms / shaped.std()


def machine(seconds=4, seed=0, rate=RATE):
    """Two tones over noise, at -25.2 dBFS."""
    turns = 2 * np.pi * times(seconds, rate)
    return (0.06 * np.sin(118.3 * turns) + 0.025 * np.sin(604 * turns)
            + noise(seconds, [[40, 0], [300, 0], [3000, -20]], 0.03, seed, rate))


def power_spectrum(frames, rate=RATE):
    """In bins of 1 Hz, which add up to the mean square."""
    columns = np.reshape(frames, (len(frames), -1))
    window = np.hanning(rate)[:, None]
    spectra = [np.abs(np.fft.rfft(columns[start:start + rate] * window, axis=0)) ** 2
               for start in range(0, len(columns) - rate + 1, rate // 2)]
    return np.mean(spectra, axis=(0, 2)) * 2 / (rate * np.sum(window ** 2))


def octaves_db(frames, centres_hz, rate=RATE):
    power = power_spectrum(frames, rate)
    return np.array([10 * np.log10(power[round(hz / 2 ** 0.5):round(hz * 2 ** 0.5)].sum())
                     for hz in centres_hz])


def assert_is_the_machine(fit):
    """That of machine (), whose sound lies in these octaves."""
    octaves = [63, 125, 250, 500, 1000, 2000]
    errors_db = octaves_db(fit.render(), octaves) - octaves_db(machine(10), octaves)
    assert np.abs(errors_db).max() < 1, errors_db
    strongest = sorted(fit.profile["partials"], key=lambda partial: -partial[1])[:2]
    assert np.allclose([hz for hz, _ in strongest], [118.3, 604], atol=0.2)
