"""Writes each cue of a sound design to a WAV file, for use in any other engine."""

import argparse
import os
import re
import sys
import tempfile
import wave
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from recorder import BUILT_IN, CueRecorder, Frames, RecordingError

MAX_STEM = 200  # a cue's name may be longer than a file's
WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {
    f"{port}{number}" for port in ("com", "lpt") for number in range(10)}


def number(kind: type, low: float, high: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            value: float = kind(text)
            if low <= value <= high:
                return value
        except ValueError:
            pass
        whole = "whole " if kind is int else ""
        raise argparse.ArgumentTypeError(f"\"{text}\" is not a {whole}number from {low} to {high}")
    return parse


def one_play(text: str) -> str:
    """It becomes a file's name, and part of a script."""
    play = re.sub(r"\s*([,=])\s*", r"\1", text.strip())
    if not re.fullmatch(r"[A-Za-z][\w-]*(,\w+=[\w.+-]+)*", play, re.ASCII):
        raise argparse.ArgumentTypeError(
            f"\"{text}\" is not a cue and its options, such as footstep,ground=wood")
    return play


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev export", description=__doc__)
    add = parser.add_argument
    add("design", nargs="?", metavar="DESIGN", help="a design file (default: the built-in design)")
    add("folder", nargs="?", metavar="FOLDER",
        help="where the files go (default: NAME-wav for NAME.yaml); with no DESIGN, end it with /")
    add("--cue", action="append", type=one_play, metavar="NAME[,KEY=VALUE...]",
        help="only this cue, with these arguments; may be repeated")
    add("--rate", type=number(int, 8000, 384000), default=48000, help="in Hz (default: 48000)")
    add("--channels", type=int, choices=(1, 2), default=2, help="(default: 2)")
    add("--bits", type=int, choices=(16, 24), default=16, help="(default: 16)")
    add("--seed", type=number(int, 0, 2**64 - 1), default=0,
        help="another seed gives other takes (default: 0)")
    add("--hold", type=number(float, 0.01, 120), default=2, metavar="SECONDS",
        help="how long a held cue sounds before its release (default: 2)")
    add("--force", action="store_true", help="replace files that are there already")
    options = parser.parse_intermixed_args()

    design, folder = options.design, options.folder
    if design and not folder and (design.endswith("/") or os.path.isdir(design)):
        design, folder = None, design
    if design and not folder and not os.path.lexists(design):
        parser.error(f"there is no design {design}; if it is the folder to make, end it with /")
    if design and design != os.fsencode(design).decode(errors="replace"):
        parser.error("the design's path is not UTF-8; rename it")
    options.design = Path(design or BUILT_IN)
    options.folder = Path(folder or f"{options.design.stem}-wav")
    return options


def file_names(plays: list[str]) -> Iterator[str]:
    """Names that also work, and differ, on the file systems of Windows and macOS."""
    taken = set(WINDOWS_DEVICES)
    for play in plays:
        stem, copy = play[:MAX_STEM], 1
        while stem.lower() in taken:
            copy += 1
            stem = f"{play[:MAX_STEM]}~{copy}"
        taken.add(stem.lower())
        yield f"{stem}.wav"


def write_wav(path: Path, frames: Frames, rate: int, bits: int) -> None:
    """The file appears whole or not at all, and a link in its place is not followed."""
    full_scale = 2 ** (bits - 1)
    samples = np.clip(np.round(frames * full_scale), -full_scale, full_scale - 1).astype("<i4")
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = os.path.join(scratch, path.name)
        with wave.open(draft, "wb") as file:
            file.setparams((frames.shape[1], bits // 8, rate, len(frames), "NONE", ""))
            file.writeframes(samples.view(np.uint8).reshape(-1, 4)[:, :bits // 8].tobytes())
        os.replace(draft, path)


def export(options: argparse.Namespace) -> None:
    recorder = CueRecorder(options.design, options.rate, options.channels, options.seed)
    plays = list(dict.fromkeys(options.cue or recorder.cues))
    paths = [options.folder / name for name in file_names(plays)]
    existing = [path for path in paths if os.path.lexists(path)]
    if not plays:
        raise RecordingError(f"{options.design} has no cues")
    if options.folder.exists() and not options.folder.is_dir():
        raise RecordingError(f"{options.folder} is not a folder")
    if existing and not options.force:
        raise RecordingError(
            f"{existing[0]} exists, so nothing was written; name another folder, or add --force")

    failures = 0
    for play, path in zip(plays, paths):
        try:
            frames = recorder.record_cue(play, options.hold)
            if len(frames) == 0:
                raise RecordingError("it is silent")
        except RecordingError as error:
            # The place would be in a script that the user never saw.
            print(f"export: {play}:", re.sub(r"^script:\d+:\d+: ", "", str(error)), file=sys.stderr)
            failures += 1
            continue
        options.folder.mkdir(parents=True, exist_ok=True)
        write_wav(path, frames, options.rate, options.bits)
        print(f"{len(frames) / options.rate:6.2f} s  {path}")
    if failures > 0:
        raise RecordingError(f"{failures} of {len(plays)} cues were not written")


if __name__ == "__main__":
    try:
        export(parse_arguments())
    except (RecordingError, OSError) as error:
        sys.exit(f"export: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
