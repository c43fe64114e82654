"""The cost of many held plays that move, and of many more that cannot be heard."""

import re
import shlex

import numpy as np
import scenes
from harness import (FLOATS, Trial, costs_of, figure, output, program, require, speed_table, table,
                     times)
from pulse_server import RATE
from voices import octave_levels_db

TICKS_A_SECOND = 60
MOVING = 256
HEARD = 32
HELD = 4000
DESIGN = {
    "mix": {"master": 1, "sfx": 1, "voices": MOVING, "gap": 0}, "chain": False, "space": False,
    "world": {"near": 1, "far": 60, "speed_of_sound": 343.3},
    "cues": {"car": {"held": True, "args": {"f": 110}, "gain": 0.05,
                     "steps": [{"tone": {"freq": "f", "wave": "sawtooth"}}]}},
}


def ours(near, far=0, options=()):
    """A function from seconds, and a file to write or None, to a command."""
    design = scenes.properties(DESIGN)
    return lambda seconds, path=None: [
        program("crowd"), f"--near={near}", f"--far={far}", *options, *shlex.split(
            f"gamecuesrc name=source is-live=false {design}"
            f" samplesperbuffer={RATE // TICKS_A_SECOND}"
            f" num-buffers={round(seconds * TICKS_A_SECOND)} ! {FLOATS}"
            f" ! {f'filesink location={path}' if path else 'fakesink'}")]


def openal(near, options=()):
    return lambda seconds, path=None: [
        program("crowd-openal"), f"--near={near}", f"--ticks={round(seconds * TICKS_A_SECOND)}",
        *options, *([f"--output={path}"] if path else [])]


def render(command_for, seconds=2):
    output(*command_for(seconds, "crowd.raw"))
    return np.fromfile("crowd.raw", "<f4").reshape(-1, 2)


def checked_trial(near, far=0, options=()):
    """Once it is seen to sound every near play, and to keep every far one."""
    command_for = ours(near, far, options)
    stats = dict(re.findall(r"([\w-]+)=\(\w+\)(\d+)", output(*command_for(1.1))))
    counts = [int(stats[name]) for name in ("played", "dropped", "virtual")]
    require(counts == [near + far, 0, far], f"of {near} near and {far} far plays: {stats}")
    return Trial(command_for)


def pitch_cents(command_for):
    """Of a lone source, in each quarter of a second."""
    parts = render(command_for, 4).mean(axis=1).reshape(-1, RATE // 4)
    spectra = np.abs(np.fft.rfft(parts * np.hanning(RATE // 4), 16 * RATE))
    return 1200 * np.log2(1 + spectra.argmax(axis=1))


def spectrum_shape_db(command_for):
    """Without the level, which the two pan laws set differently."""
    require(render(command_for).any(), "one of the two is silent")
    levels = octave_levels_db("crowd.raw")
    return levels - levels.mean()


def compare_sounds():
    own, peer = pitch_cents(ours(1)), pitch_cents(openal(1))
    apart_cents = np.abs(own - peer).max()
    require(apart_cents < np.ptp(peer) / 5, f"the two pitches are {apart_cents:.0f} cents apart")
    apart_db = np.abs(spectrum_shape_db(ours(MOVING)) - spectrum_shape_db(openal(MOVING))).max()
    require(apart_db < 3, f"the two sounds are {apart_db:.1f} dB apart in one octave")
    return (f"A lone source's pitch swings by {np.ptp(peer):.0f} cents, and the two agree within"
            f" {apart_cents:.0f}. The crowds' spectra are within {apart_db:.1f} dB in each octave"
            " up to 6.4 kHz.")


def moving_beside_openal():
    version = output(*openal(1)(0)).split()[-1]
    print(f"{MOVING} sawtooths circle the listener, with distance, direction and Doppler, in stereo"
          f" at 48 kHz. C sends each one's position and velocity {TICKS_A_SECOND} times a second,"
          " and that time counts. `gamecuesrc` gets a new structure and an `update` by name for"
          " each, and synthesises and filters them. OpenAL Soft"
          f" {version} loops one buffer through its default resampler, on its loopback device, with"
          f" deferred updates and no HRTF, sends or limiter. {compare_sounds()}\n")
    speed_table({
        "OpenAL Soft": Trial(openal(MOVING)),
        "OpenAL Soft, duller with distance": Trial(openal(MOVING, ["--absorb"])),
        "`gamecuesrc`, duller with distance": checked_trial(MOVING),
        "The same, with one structure and the signal's id": checked_trial(MOVING, 0, ["--reuse"]),
    }, "OpenAL Soft")


def held_beside_heard():
    listeners = {"Stands": [], "Moves": ["--listener-moves"]}
    for options in listeners.values():
        alone, among = (render(ours(HEARD, far, options)) for far in (0, HELD - HEARD))
        require(np.abs(among - alone).max() < 1e-3 * np.abs(alone).max(),
                "the far plays changed the sound")
    print(f"\n{HEARD} of those, alone and among {HELD - HEARD:,} held plays that stand out of"
          " earshot. The sound is the same. CPU ms a second.\n")
    costs = costs_of({(name, far): checked_trial(HEARD, far, options)
                      for name, options in listeners.items() for far in (0, HELD - HEARD)})
    table(["The listener", f"{HEARD} plays", f"{HELD:,} plays", f"Cost beside {HEARD}"],
          ([name, figure(costs[name, 0] * 1e3), figure(costs[name, HELD - HEARD] * 1e3),
            times(costs[name, HELD - HEARD] / costs[name, 0])] for name in listeners))


def moving_and_virtual():
    """A moving crowd beside OpenAL Soft, and virtual plays."""
    moving_beside_openal()
    held_beside_heard()
