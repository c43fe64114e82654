"""Each way to install, from a clone of the last commit.

Every test builds the plugin afresh, so these run from `.ci/run install` and not with the suite.
"""

import json
import os
import re
import shlex
import shutil
from functools import partial
from pathlib import Path

import pytest
from launch import FLOATS, ROOT, frames_of, run
from sound import assert_coin, assert_hum

CONSUMER = Path(__file__).with_name("consumer")
build = partial(run, timeout=1800)


@pytest.fixture
def clone(tmp_path):
    run("git", "clone", ROOT.as_uri(), tmp_path / "my clone")
    return tmp_path / "my clone"


@pytest.fixture
def stranger(tmp_path):
    """An environment with an empty home, and so no plugin and no registry."""
    (tmp_path / "home").mkdir()
    return {"PATH": os.environ["PATH"], "HOME": str(tmp_path / "home")}


def assert_sounds(environment, launcher="gst-launch-1.0"):
    def render(source):
        run(launcher, *f"{source} ! {FLOATS} ! filesink location=sound".split(),
            env=environment, cwd=environment["HOME"])
        return frames_of(Path(environment["HOME"], "sound").read_bytes())

    assert_hum(render("woprhumsrc duration=2"))
    assert_coin(render("gamecuesrc is-live=false script=coin"))


def assert_fits(prefix, environment):
    """The command under `prefix` makes a profile that the plugin plays, and has a manual page."""
    options = {"env": environment, "cwd": environment["HOME"]}
    run("gst-launch-1.0", *"woprhumsrc bursts=false level=-30 duration=4 ! wavenc"
        " ! filesink location=hum.wav".split(), **options)
    run(prefix / "bin/gst-wopr", "fit", "hum.wav", "-o", "hum.yaml", **options)
    run("gst-launch-1.0", *f"woprhumsrc profile=hum.yaml duration=4 ! {FLOATS}"
        " ! filesink location=sound".split(), **options)
    assert_hum(frames_of(Path(environment["HOME"], "sound").read_bytes()), level=-30)
    assert [*prefix.glob("share/man/man1/gst-wopr.1*")]


def assert_not_installed(environment):
    run("gst-inspect-1.0", "--exists", "woprhumsrc", env=environment, succeeds=False)


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_has_schemas(data_folder):
    assert files_in(data_folder / "gst-wopr/schemas") == files_in(ROOT / "data/schemas") != {}


def dsp_optimisation(build_folder):
    """The levels at which the DSP's files are compiled. Of several in a command, the last wins."""
    return {["0", *re.findall(r" -O(\w*)", entry["command"])][-1]
            for entry in json.loads((build_folder / "compile_commands.json").read_text())
            if "libwoprdsp" in entry["output"]}


def test_dev_install_outlives_the_clone_until_uninstalled(clone, stranger):
    assert_not_installed(stranger)
    build(clone / "dev", "install", env=stranger)
    moved = clone.rename(clone.with_name("moved"))
    assert_sounds(stranger)
    assert_has_schemas(Path(stranger["HOME"], ".local/share"))
    assert_fits(Path(stranger["HOME"], ".local"), stranger)
    run(moved / "dev", "uninstall", env=stranger)
    assert files_in(Path(stranger["HOME"], ".local")) == {}
    assert_not_installed(stranger)


def test_the_deb_puts_the_plugin_where_gstreamer_looks(clone, stranger, tmp_path):
    build(clone / "dev", "package", env=stranger)
    [package] = clone.glob("build/*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends")
    assert "libyaml" in depends and "libsndfile" in depends
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    shutil.rmtree(clone)
    assert_has_schemas(tmp_path / "root/usr/share")
    scanned = run("pkg-config", "--variable=pluginsdir", "gstreamer-1.0").strip()
    assert_sounds({**stranger, "GST_PLUGIN_PATH": f"{tmp_path}/root{scanned}"})
    assert_fits(tmp_path / "root/usr", {**stranger, "GST_PLUGIN_PATH": f"{tmp_path}/root{scanned}"})


def test_a_prefix_holds_the_plugin_and_an_archive_that_links(clone, stranger, tmp_path):
    build("meson", "setup", "build", f"--prefix={tmp_path}/prefix", "--libdir=lib",
          "-Ddefault_library=both", "-Dtests=disabled", "-Dexamples=disabled", "-Dbuildtype=plain",
          cwd=clone)
    build("meson", "install", "-C", "build", cwd=clone)
    moved = clone.rename(clone.with_name("moved"))
    assert_has_schemas(tmp_path / "prefix/share")
    plugins = tmp_path / "prefix/lib/gstreamer-1.0"
    assert_sounds({**stranger, "GST_PLUGIN_PATH": str(plugins)})
    assert_fits(tmp_path / "prefix", {**stranger, "GST_PLUGIN_PATH": str(plugins)})

    (plugins / "libgstwopr.so").unlink()
    flags = run("pkg-config", "--cflags", "--libs", "gstwopr",
                env={**stranger, "PKG_CONFIG_PATH": str(plugins / "pkgconfig")})
    build("cc", CONSUMER / "consumer.c", "-o", tmp_path / "consumer", *shlex.split(flags))
    assert_sounds(stranger, tmp_path / "consumer")

    build("ninja", "-C", "build", "uninstall", cwd=moved.rename(clone))
    assert files_in(tmp_path / "prefix") == {}


def test_the_tarball_works_as_a_static_subproject_without_libsndfile(clone, stranger, tmp_path):
    build("meson", "setup", "build", cwd=clone)
    build("meson", "dist", "-C", "build", "--no-tests", cwd=clone)
    [tarball] = clone.glob("build/meson-dist/*.tar.xz")
    project = shutil.copytree(CONSUMER, tmp_path / "consumer")
    (project / "subprojects/gst-wopr").mkdir(parents=True)
    run("tar", "--strip-components=1", "-xf", tarball, cwd=project / "subprojects/gst-wopr")
    shutil.rmtree(clone)

    build("meson", "setup", "build", "-Dgst-wopr:sndfile=disabled", cwd=project)
    assert dsp_optimisation(project / "build") == {"2"}
    build("meson", "compile", "-C", "build", cwd=project)
    assert_sounds(stranger, project / "build/consumer")
    (tmp_path / "a.yaml").write_text("cues: {a: {steps: [{file: a.wav}]}}")
    assert "-Dsndfile=enabled" in run(project / "build/consumer", "gamecuesrc", "design=a.yaml",
                                      "!", "fakesink", succeeds=False, env=stranger, cwd=tmp_path)


@pytest.mark.parametrize("is_subproject, option, level", [
    (False, "-Dbuildtype=debug", "0"),
    (True, "-Dc_args=-O0", "0"),
    (True, "-Dbuildtype=release", "3"),
])
def test_the_level_of_optimisation_that_is_asked_for_holds(is_subproject, option, level, tmp_path):
    project = shutil.copytree(CONSUMER, tmp_path / "consumer")
    (project / "subprojects").mkdir()
    (project / "subprojects/gst-wopr").symlink_to(ROOT)
    build("meson", "setup", tmp_path / "build", project if is_subproject else ROOT, option)
    assert dsp_optimisation(tmp_path / "build") == {level}
