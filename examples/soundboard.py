#!/usr/bin/python3
"""Plays a sound design's cues by key, and reloads the file whenever it is saved."""

import argparse
import curses
import os
import sys
import textwrap
from string import ascii_lowercase

import gi

gi.require_version("Gst", "1.0")
from gi.repository import GLib, Gst  # noqa: E402

HELP = ["Letter plays, Shift+letter stops, Space stops all, arrows page, Ctrl-C quits.",
        "A colon starts a script, as in :engine,rpm=5000; set,danger=0.8"]
CUES_PER_COLUMN = 13
WHY_DROPPED = {
    "gap": "it last played less than its gap ago; see gap and mix.gap",
    "voices": "too many cues are sounding; see mix.voices, its bus's voices, and priority",
    "distance": "it is too far from the listener to be heard; see near",
    "muted": "its bus has a gain or a volume of 0",
    "not-ready": "one of its bank sounds is still being made; try again",
    "invalid": "its steps pass a limit, or the new design has no such cue or argument",
    "cancelled": "it was stopped before it started",
    "late": "a stall piled it onto the same play",
}


class Board:
    def __init__(self, path: str | None) -> None:
        self.path, self.version = path, version_of(path)
        self.pipeline = Gst.parse_launch("gamecuesrc name=cues post-messages=true ! autoaudiosink")
        self.pipeline.connect("deep-element-added", shorten_buffer)
        self.source = self.pipeline.get_by_name("cues")
        self.source.set_property("design", path)
        self.slots: list[str | None] = []  # the cue on each key, page after page
        self.arguments: dict[str, str] = {}  # by cue
        self.read_cues()
        self.sounding: dict[int, str] = {}
        self.page = 0
        self.file_status = self.status = ""
        self.script: str | None = None

    def read_cues(self) -> None:
        """A cue keeps its key for as long as it exists, and a new one takes the first free key."""
        cues = self.source.get_property("cues")
        self.arguments = {cue: describe(self.source.emit("get-cue-args", cue)) for cue in cues}
        placed = set(self.slots)
        new = (cue for cue in cues if cue not in placed)
        for index, cue in enumerate(self.slots):
            if cue not in self.arguments:
                self.slots[index] = next(new, None)
        self.slots.extend(new)
        while self.slots and self.slots[-1] is None:
            self.slots.pop()

    def reload_if_saved(self) -> None:
        version = version_of(self.path)
        if version != self.version:
            # A bad file leaves the old design playing, and its warning replaces this status.
            self.version, self.status = version, "Reloaded."
            self.source.set_property("design", self.path)
            self.read_bus()
            self.file_status, self.status = self.status, ""
            self.read_cues()
            self.turn_page(0)

    def read_bus(self) -> None:
        while message := self.pipeline.get_bus().pop():
            fields = message.get_structure()
            if message.type == Gst.MessageType.ERROR:
                sys.exit(message.parse_error()[0].message)
            elif message.type == Gst.MessageType.WARNING:
                self.status = message.parse_warning()[0].message
            elif message.type == Gst.MessageType.LATENCY:
                self.pipeline.recalculate_latency()
            elif message.has_name("cue-started"):
                self.sounding[fields.get_value("id")] = fields.get_value("name")
            elif message.has_name("cue-finished"):
                del self.sounding[fields.get_value("id")]
            elif message.has_name("cue-dropped"):
                name, reason = fields.get_value("name"), fields.get_value("reason")
                self.status = f"Dropped {name} ({reason}): {WHY_DROPPED[reason]}."

    def count_pages(self) -> int:
        return max(1, -(-len(self.slots) // len(ascii_lowercase)))

    def turn_page(self, pages: int) -> None:
        self.page = (self.page + pages) % self.count_pages()

    def cues_by_key(self) -> dict[str, str]:
        page = self.slots[self.page * len(ascii_lowercase):]
        return {key: cue for key, cue in zip(ascii_lowercase, page) if cue}

    def run_script(self, script: str) -> None:
        request = Gst.Structure.new_empty("gamecue")
        request.set_value("script", script)
        self.source.send_event(Gst.Event.new_custom(Gst.EventType.CUSTOM_UPSTREAM, request))

    def edit_script(self, script: str, key: str) -> str | None:
        if key == "^J":
            self.status = ""
            self.run_script(script)
            return None
        if key in ("KEY_BACKSPACE", "^?", "^H"):
            return script[:-1] if script else None
        return script + key if len(key) == 1 else script

    def press(self, key: str) -> None:
        cue = self.cues_by_key().get(key.lower())
        if self.script is not None:
            self.script = self.edit_script(self.script, key)
        elif cue and key.islower():
            self.status = f"{cue} takes {self.arguments[cue]}" if self.arguments[cue] else ""
            self.source.emit("play", cue)
        elif cue:
            self.run_script(f"stop,cue={cue}")
        elif key == " ":
            self.source.emit("stop-all")
        elif key == ":":
            self.script = ""
        elif key in ("KEY_LEFT", "KEY_RIGHT"):
            self.turn_page(1 if key == "KEY_RIGHT" else -1)

    def draw(self, screen: "curses.window") -> None:
        height, width = screen.getmaxyx()

        def put(row: int, column: int, text: str) -> None:
            if row < height:
                screen.insstr(row, column, text)

        screen.erase()
        put(0, 0, f"{len(self.arguments)} cues, page {self.page + 1} of {self.count_pages()}: "
                  f"{GLib.filename_display_basename(self.path or 'built-in')}")
        for key, cue in self.cues_by_key().items():
            column, row = divmod(ascii_lowercase.index(key), CUES_PER_COLUMN)
            mark = "*" if cue in self.sounding.values() else " "
            put(2 + row, column * width // 2,
                shorten(f" {key} {mark} {cue}  {self.arguments[cue]}".rstrip(), width // 2))
        typing = "" if self.script is None else f":{self.script}_"
        statuses = textwrap.wrap(self.file_status, width) + textwrap.wrap(self.status, width)
        for row, line in enumerate([*HELP, typing, *statuses]):
            put(CUES_PER_COLUMN + 3 + row, 0, line)

    def run(self, screen: "curses.window") -> None:
        screen.timeout(50)
        curses.curs_set(0)
        while True:
            self.reload_if_saved()
            self.read_bus()
            self.draw(screen)
            if (key := screen.getch()) != curses.ERR:
                self.press(curses.keyname(key).decode())


def describe(args: Gst.Structure) -> str:
    """As a script would give them."""
    names = map(args.nth_field_name, range(args.n_fields()))
    values = {name: args.get_value(name) for name in names}
    return ",".join(f"{name}={value if isinstance(value, str) else format(value, 'g')}"
                    for name, value in values.items())


def shorten(text: str, width: int) -> str:
    return text if len(text) <= width else text[:width - 1] + ">"


def version_of(path: str | None) -> tuple[int, int, int] | None:
    """Goes by the name, as many editors save by putting a new file in the old one's place."""
    try:
        status = os.stat(path or "")
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def shorten_buffer(pipeline: Gst.Bin, parent: Gst.Bin, element: Gst.Element) -> None:
    if element.find_property("buffer-time"):
        element.set_property("buffer-time", 40000)
        element.set_property("latency-time", 10000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("design", nargs="?", help="a YAML file; by default, the built-in design")
    path = parser.parse_args().design
    if not sys.stdin.isatty():
        parser.error("it needs a terminal")

    Gst.init(None)
    board = Board(path)
    board.pipeline.set_state(Gst.State.PLAYING)
    try:
        curses.wrapper(board.run)
    except KeyboardInterrupt:
        pass
    finally:
        board.pipeline.set_state(Gst.State.NULL)


if __name__ == "__main__":
    main()
