"""Every block of README.md and docs/ does what a reader would expect of it.

docs/contributing.md says what happens to each language. test_schemas.py also reads the YAML.
"""

import re
import shutil
import sys
import time
import wave
from concurrent.futures import ThreadPoolExecutor

import pytest
from launch import BUILD, ROOT, held_port, launch, quoted, run
from manual import PAGES, anchors_of, blocks_in, blocks_of, links_of, prose_of
from pulse_server import PATIENCE_S, pulse_server, wait_until
from terminal import terminal

LANGUAGES = {"sh", "console", "yaml", "c", "python", "sdp", "bash", "meson", "text"}

ENDLESS = re.compile(r"\./dev play|(\./dev run )?(gst-(launch|play)-1\.0 |(build/)?examples/)")

# Commands that are recursive or change the system, and what runs them instead.
COVERED_ELSEWHERE = {
    r"\./dev test\b": "the CI stage gcc",
    r"\./dev bench\b": "the CI stage bench",
    r"\./dev install\b": "test_dev.py and test_install.py",
    r"meson (setup|install) .*build-release": "test_install.py",
    r"export \w+_PATH=/opt/wopr/": "test_install.py",
    r"cc game\.c ": "test_install.py",
}

# These load the plugin into the system's GStreamer, whichever one it was built for.
NEEDS_SYSTEM_GSTREAMER = re.compile(r"ges-launch|dev pictures|\.py\b|import gi")

SOUND_FILE = re.compile(r"\w[\w/-]*\.(?:wav|flac|ogg|opus|mp3)\b")
COMPLAINT = re.compile(r"\b(ERROR|WARNING|CRITICAL|Traceback)\b")
RTP_PORT = "5004"
ENDLESS_TRIAL_S = 0.5

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class Reader:
    """Follows one page, in a copy of the project, with speakers and an RTP port of its own."""

    def __init__(self, folder, speakers, port):
        self.root, self.port = folder / "project", str(port)
        home = {name: str(folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
        self.options = {"cwd": self.root, "env": {**speakers, **home}}
        shutil.copytree(ROOT, self.root, ignore=lambda parent, names: [
            name for name in names
            if name in (".git", ".mypy_cache", "build") or name.startswith("build-")
            or (ROOT / parent / name / "meson-info").is_dir()])
        (self.root / "build").symlink_to(BUILD)
        for path in self.root.glob("examples/rtp/*"):
            path.write_text(self.with_own_port(path.read_text()))

    def with_own_port(self, text):
        return text.replace(RTP_PORT, self.port)

    def run_to_end(self, *command):
        # timeout ends the command's children too.
        said = run("timeout", PATIENCE_S, *command, timeout=None, **self.options)
        assert not COMPLAINT.search(said), said

    def run_for_a_while(self, command):
        def has_begun():
            return ("PLAYING" in window.screen() or window.has_ended()
                    or run("pactl", "list", "short", "sink-inputs", **self.options))

        with terminal(self.with_own_port(command), **self.options) as window:
            wait_until(has_begun, command)
            time.sleep(ENDLESS_TRIAL_S)
            assert not window.has_ended(), f"if it ends, it belongs in sh:\n{window.screen()}"
            window.press("C-c")
            window.wait_for_end()
            assert not COMPLAINT.search(window.screen()), window.screen()

    def follow(self, block):
        if block.language == "sh":
            self.run_to_end("bash", "-euo", "pipefail", "-c", self.with_own_port(block.text))
        elif block.language == "python" and not is_excerpt(block, "*.py"):
            self.run_to_end(sys.executable, "-c", block.text)
        elif block.language == "yaml" and block.file_name():
            (self.root / block.file_name()).write_text(block.text)
        elif block.language == "console":
            for command in filter(ENDLESS.match, block.commands()):
                self.run_for_a_while(command)


def is_excerpt(block, pattern):
    def unindented(text):
        return "".join(f"\n{line.strip()}" for line in text.splitlines()) + "\n"

    return any(unindented(block.text) in unindented(path.read_text())
               for path in (ROOT / "examples").rglob(pattern))


def is_left_out(block, config):
    if "not system_gstreamer" in config.option.markexpr:
        if NEEDS_SYSTEM_GSTREAMER.search(block.text):
            return True
    return "build/examples/" in block.text and not (BUILD / "examples").is_dir()


def has_commands(page):
    return any(block.language in ("sh", "console", "python") for block in blocks_of(page))


def follow_page(page, folder, config):
    with pulse_server() as speakers, held_port() as port:
        reader = Reader(folder, speakers, port)
        for block in blocks_of(page):
            try:
                if not is_left_out(block, config):
                    reader.follow(block)
            except Exception as error:
                raise AssertionError(f"the block at {block.place} failed") from error


@pytest.fixture(scope="module")
def readings(request, tmp_path_factory):
    """Much of a page plays in real time, so the chosen pages are followed side by side."""
    pages = [test.callspec.params["page"] for test in request.session.items
             if "readings" in test.fixturenames]
    with ThreadPoolExecutor(max_workers=4) as pool:
        yield {page: pool.submit(follow_page, page, tmp_path_factory.mktemp("page"), request.config)
               for page in pages}


@pytest.mark.parametrize("page", [*filter(has_commands, PAGES)], ids=lambda page: page.name)
def test_its_commands_work_in_order(page, readings):
    readings[page].result()


def test_the_commands_that_cannot_run_here_are_those_covered_elsewhere():
    assert all(block.commands() for block in blocks_in("console"))
    commands = [command for block in blocks_in("console") for command in block.commands()
                if not ENDLESS.match(command)]
    assert [command for command in commands
            if not any(re.match(known, command) for known in COVERED_ELSEWHERE)] == []
    assert [known for known in COVERED_ELSEWHERE
            if not any(re.match(known, command) for command in commands)] == []


def write_silence(path):
    """Long enough for any loop in the manual. A file's format is told from what it holds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 1000, 0, "NONE", ""))
        file.writeframes(bytes(200_000))


@pytest.mark.parametrize("block", blocks_in("yaml"), ids=lambda block: block.place)
def test_the_element_loads_its_yaml(block, tmp_path):
    (tmp_path / "block.yaml").write_text(block.text)
    for name in SOUND_FILE.findall(block.text):
        write_silence(tmp_path / name)
    element = {"profile": "woprhumsrc", "design": "gamecuesrc"}[block.yaml_kind()]
    said = launch(f"{element} {block.yaml_kind()}={quoted(tmp_path / 'block.yaml')}"
                  " is-live=false num-buffers=1 ! fakesink")
    assert not COMPLAINT.search(said), said


@pytest.mark.parametrize("block", blocks_in("c"), ids=lambda block: block.place)
def test_its_c_is_from_an_example_or_compiles(block, tmp_path):
    if not is_excerpt(block, "*.c"):
        (tmp_path / "block.c").write_text(block.text)
        run("cc", "-fsyntax-only", "-Wall", "-Werror", "-include", "gst/gst.h",
            tmp_path / "block.c", *run("pkg-config", "--cflags", "gstreamer-1.0").split())


@each_page
def test_no_block_escapes_these_tests(page):
    assert not re.search(r"^ *(```|~~~)", prose_of(page), re.M)
    assert [block.place for block in blocks_of(page) if block.language not in LANGUAGES] == []


@each_page
def test_its_links_lead_somewhere(page):
    def resolves(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors_of(target))

    assert [link for link in links_of(page) if not resolves(link)] == []
