"""Measurements of stereo frames."""

import wave

import numpy as np
from pulse_server import RATE
from pytest import approx


def level_db(frames):
    return 10 * np.log10(np.mean(np.square(frames, dtype=float)) + 1e-30)


def error_db(frames, reference):
    """The difference between two sounds, relative to the second."""
    return level_db(frames - reference) - level_db(reference)


def band_share(frames, low_hz, high_hz):
    power = np.abs(np.fft.rfft(frames.mean(axis=1))) ** 2
    hz = np.fft.rfftfreq(len(frames), 1 / RATE)
    return power[(hz >= low_hz) & (hz <= high_hz)].sum() / power.sum()


def peak_hz(frames, low_hz=0, high_hz=RATE / 2):
    """The strongest frequency in a band."""
    power = np.abs(np.fft.rfft(frames.mean(axis=1) * np.hanning(len(frames))))
    hz = np.fft.rfftfreq(len(frames), 1 / RATE)
    return hz[np.argmax(power * ((hz >= low_hz) & (hz <= high_hz)))]


def windows(frames, length_s, step_s):
    """Those that are not silent."""
    length = round(length_s * RATE)
    starts = range(0, len(frames) - length, round(step_s * RATE))
    return [window for start in starts if (window := frames[start:start + length]).any()]


def audible(frames):
    """Without the silence around a sound, or that a busy machine left inside it."""
    return frames[np.abs(frames).max(axis=1) > 1e-4]


def assert_hum(frames, level=-18):
    """Its level over a second or two is loose: the partials beat."""
    assert len(frames) > RATE / 2
    assert level_db(frames) == approx(level, abs=3)
    assert band_share(frames, 85, 170) > 0.9


def assert_coin(frames):
    """A triangle that sweeps from 900 to 1,350 Hz in 85 ms, as it fades."""
    sound = audible(frames)
    assert 0.06 < len(sound) / RATE < 0.1
    assert 0.1 < np.abs(sound).max() < 0.5
    assert band_share(sound, 800, 1400) > 0.7


def read_wav(path):
    """The frames as floats, and the rate."""
    with wave.open(str(path)) as file:
        width = file.getsampwidth()
        data = np.frombuffer(file.readframes(file.getnframes()), np.uint8).reshape(-1, width)
        samples = np.pad(data, ((0, 0), (4 - width, 0))).view("<i4") / 2**31
        return samples.reshape(-1, file.getnchannels()), file.getframerate()
