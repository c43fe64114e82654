"""Draws the manual's pictures from what the plugin renders."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from PIL import Image
from recorder import ROOT, Frames, Recorder, record_cues

RATE = 48000
DPI = 100
PALETTE_COLOURS = 48  # noise compresses badly in more

HUM_SEED = 8  # its pings and pongs stand apart
HUM_SECONDS = 10

SHEET_COLUMNS = 6
SHEET_HOLD_S = 1
SHEET_SCORE_S = 20
SHEET_FLOOR = 0.01  # a cue is drawn until it is 40 dB under its peak


def draw_spectrogram(axes: Axes, frames: Frames, window_s: float, columns: int,
                     band_hz: tuple[float, float], range_db: tuple[float, float]) -> AxesImage:
    """Frequency rises by octaves, and a full-scale sine is 0 dB."""
    window = np.blackman(round(window_s * RATE))
    padded = np.pad(frames[:, 0], len(window) // 2 + 1)
    starts = np.linspace(0, len(frames), columns).astype(int)
    slices = padded[starts[:, None] + np.arange(len(window))] * window
    size = 4 * len(window)
    amplitudes = np.abs(np.fft.rfft(slices, size)) * 2 / window.sum()

    # A row shows the strongest of its bins, so that no partial falls between two rows.
    edges = np.round(np.geomspace(*band_hz, 300) * size / RATE).astype(int)
    rows = np.maximum.reduceat(amplitudes, edges, axis=1)[:, :-1].T
    return axes.imshow(
        20 * np.log10(rows + 1e-9), cmap="magma", vmin=range_db[0], vmax=range_db[1],
        origin="lower", aspect="auto", extent=(0, len(frames) / RATE, *np.log2(band_hz)))


def mark_frequencies(axes: Axes, marks_hz: list[int]) -> None:
    axes.set_yticks(np.log2(marks_hz), [f"{hz / 1000:g}k" if hz >= 1000 else hz for hz in marks_hz])


def draw_hum() -> Figure:
    recorder = Recorder("woprhumsrc", RATE, 1)
    bursts: list[tuple[str, float]] = []
    recorder.source.connect(
        "burst-started", lambda _, kind, time_ns, *rest: bursts.append((kind, time_ns / 1e9)))
    frames = recorder.record(seed=HUM_SEED, duration=HUM_SECONDS)

    figure = Figure((9, 3.8), DPI, layout="constrained")
    axes = figure.subplots()
    image = draw_spectrogram(axes, frames, 0.16, 800, (40, 4000), (-80, -15))
    mark_frequencies(axes, [50, 100, 200, 500, 1000, 2000])
    axes.set(xlabel="seconds", ylabel="Hz")
    figure.colorbar(image, label="dBFS", pad=0.01)
    for kind, time_s in bursts:
        axes.annotate(kind, (time_s, 0.98), xycoords=axes.get_xaxis_transform(), rotation=90,
                      va="top", ha="center", color="white", fontsize=8)
    return figure


def draw_cue(axes: Axes, name: str, frames: Frames) -> None:
    levels = np.abs(frames[:, 0])
    length = int(np.flatnonzero(levels > SHEET_FLOOR * levels.max())[-1])
    window_s = 0.02 * (length / RATE / 0.25) ** 0.6  # short sounds need a short one
    draw_spectrogram(axes, frames, window_s, 160 * len(frames) // length, (50, 12000), (-80, -20))
    axes.set_xlim(0, length / RATE)
    mark_frequencies(axes, [100, 1000, 10000])
    axes.set_xticks([])
    axes.tick_params(labelsize=7, labelleft=axes.get_subplotspec().is_first_col())

    envelope = axes.inset_axes((0, 1, 1, 0.25), xlim=(0, 159), ylim=(0, 0.42))
    peaks = np.maximum.reduceat(levels[:length], np.arange(160) * length // 160)
    envelope.fill_between(np.arange(160), peaks, color="0.45", linewidth=0)
    envelope.set_title(name, loc="left", fontsize=9, fontweight="bold", pad=0)
    envelope.set_title(f"{length / RATE:.2f} s", loc="right", fontsize=8, pad=0)
    envelope.set_axis_off()


def draw_cues() -> Figure:
    recorder = Recorder("gamecuesrc", RATE, 1)
    names = [name for name in recorder.source.props.cues if not name.startswith("music_")]
    sounds = record_cues(names, RATE, SHEET_HOLD_S)
    sounds["the score"] = recorder.record(script="set,intensity=1", duration=SHEET_SCORE_S)

    rows = -(-len(sounds) // SHEET_COLUMNS)
    figure = Figure((10, 1.35 * rows), DPI)
    grid = figure.add_gridspec(rows, SHEET_COLUMNS, left=0.035, right=0.995, bottom=0.01,
                               top=1 - 0.34 / rows, wspace=0.08, hspace=0.55)
    for place, (name, frames) in enumerate(sounds.items()):
        draw_cue(figure.add_subplot(grid[place]), name, frames)
    return figure


def save(figure: Figure, path: Path) -> None:
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    picture.quantize(PALETTE_COLOURS, Image.MAXCOVERAGE, kmeans=1).save(path, optimize=True)
    print(path)


def draw_fit(path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for command in (
                "gst-launch-1.0 woprhumsrc machine=fridge seed=1 duration=10"
                " ! audio/x-raw,rate=48000 ! wavenc ! filesink location=fridge.wav",
                "gst-wopr fit fridge.wav -o fridge.yaml --plot fridge.svg"):
            subprocess.run(command.split(), cwd=folder, stdout=subprocess.DEVNULL, check=True)
        path.write_bytes(Path(folder, "fridge.svg").read_bytes())
    print(path)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev pictures", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "docs" / "images",
                        metavar="FOLDER", help="where they go (default: docs/images)")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    save(draw_hum(), folder / "hum.png")
    save(draw_cues(), folder / "cues.png")
    draw_fit(folder / "fit.svg")


if __name__ == "__main__":
    main()
