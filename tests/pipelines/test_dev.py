"""./dev on machines other than this one, played by stand-ins for the system's tools."""

import os
import shutil

import pytest
from launch import ROOT, run

PRESENT = ("gcc libc6-dev meson ninja-build pkg-config libsndfile1-dev libgstreamer1.0-dev"
           " libgstreamer-plugins-base1.0-dev gstreamer1.0-plugins-base gstreamer1.0-plugins-good")


class Machine:
    """A copy of the scripts in a path with spaces, and a PATH on which nothing real can install."""

    def __init__(self, folder):
        self.home, self.bin, self.log = folder, folder / "bin", folder / "calls"
        self.environment = {"PATH": str(self.bin), "HOME": str(folder), "WOPR_PYTHON": "python3"}
        self.checkout = folder / "my projects" / "gst wopr"
        shutil.copytree(ROOT / "tools", self.checkout / "tools")
        shutil.copy(ROOT / "dev", self.checkout)
        self.bin.mkdir()
        self.log.touch()
        for tool in ("bash", "cat", "dirname", "env", "flock", "grep", "mkdir", "printenv",
                     "readlink", "touch", "true"):
            (self.bin / tool).symlink_to(shutil.which(tool))
        self.stand_in("meson")
        self.stand_in("python3")
        self.stand_in("ninja", "echo compiling")

    def stand_in(self, tool, body=""):
        (self.bin / tool).write_text(f'#!/bin/sh\necho "{tool} $*" >>"$HOME/calls"\n{body}\n')
        (self.bin / tool).chmod(0o755)

    def be_debian(self, installed, user_id=1000, apt_status=0):
        self.stand_in("id", f"echo {user_id}")
        self.stand_in("sudo", 'echo "Password:" >&2; exec "$@"')
        self.stand_in("unpack", 'mkdir -p "$1/done"; cd "$1/done"; shift; touch "$@"')
        (self.bin / "unpack").replace(self.checkout / "tools/unpack")
        self.stand_in("apt-get", f"exit {apt_status}")
        self.stand_in("dpkg-query",
                      f"printf 'installed %s\\n' {installed}; echo config-files libyaml-dev")

    def dev(self, *arguments, **options):
        return run(self.checkout / "dev", *arguments, cwd=self.home, env=self.environment,
                   **options)

    def calls(self, tool):
        return [call for call in self.log.read_text().splitlines() if call.startswith(tool)]


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


@pytest.mark.parametrize("user_id, uses_sudo", [(0, False), (1000, True)])
def test_it_installs_only_what_the_command_lacks(machine, user_id, uses_sudo):
    machine.be_debian(PRESENT, user_id)
    machine.dev("run", "true")
    [call] = machine.calls("apt-get install")
    assert [word for word in call.split()[2:] if word[0] != "-"] == [
        "libyaml-dev", "gstreamer1.0-tools"]
    assert bool(machine.calls("sudo")) == uses_sudo


def test_it_leaves_apt_alone_when_nothing_is_missing(machine):
    machine.be_debian(f"{PRESENT} libyaml-dev gstreamer1.0-tools")
    machine.dev("run", "true")
    assert machine.calls("apt-get") == machine.calls("sudo") == []


def test_a_failed_install_stops_with_the_command_to_run(machine):
    machine.be_debian(PRESENT, apt_status=100)
    said = machine.dev("run", "true", succeeds=False)
    assert "apt-get install --no-remove --no-install-recommends libyaml-dev" in said
    assert machine.calls("meson") == []


def test_it_names_the_packages_before_sudo_asks(machine):
    machine.be_debian(PRESENT)
    assert "libyaml-dev gstreamer1.0-tools" in machine.dev("run", "true").partition("Password:")[0]


@pytest.mark.parametrize("command", ["test", "bench"])
def test_it_removes_no_package_and_only_unpacks_the_sound_server(machine, command):
    machine.be_debian(f"{PRESENT} pulseaudio-utils")
    for _ in range(2):
        machine.dev(command)
    installs = machine.calls("apt-get install")
    assert installs and all("--no-remove" in call for call in installs)
    assert not [call for call in machine.calls("sudo") if "pulse" in call or "pipewire" in call]
    [call] = machine.calls("unpack")
    assert call.startswith(f"unpack {machine.checkout}/build/unpacked pulseaudio")
    assert "pulseaudio-utils" not in call


def test_without_apt_it_lists_the_packages_and_carries_on(machine):
    said = machine.dev("test")
    assert "libgstreamer1.0-dev" in said and "python3-pytest" in said
    assert machine.calls("meson test")


def test_run_keeps_the_folder_and_shows_the_plugin(machine):
    said = machine.dev("run", "printenv", "PWD", "GST_PLUGIN_PATH_1_0")
    assert said.splitlines()[-2:] == [str(machine.home), f"{machine.checkout}/build/gst"]


def test_run_puts_gst_wopr_on_the_path(machine):
    said = machine.dev("run", "printenv", "PATH")
    assert said.splitlines()[-1] == f"{machine.checkout}/build/cli:{machine.bin}"


def test_run_leaves_stdout_and_the_exit_status_to_the_command(machine):
    said = run("bash", "-c", '"$0" run bash -c "echo audio; exit 7" 2>/dev/null; echo $?',
               machine.checkout / "dev", env={"PATH": str(machine.bin), "HOME": str(machine.home)})
    assert said == "audio\n7\n"


def test_an_unknown_command_shows_the_usage(machine):
    said = machine.dev("paly", succeeds=False)
    assert "Usage:" in said and "paly" in said


@pytest.mark.parametrize("system, plugin, command", [
    ("darwin23", "libgstwopr.dylib", "gst-wopr"), ("msys", "libgstwopr.dll", "gst-wopr.exe")])
def test_it_installs_with_another_systems_names_and_tools(machine, system, plugin, command):
    for name in f"build/gst/{plugin}", f"build/cli/{command}", "cli/gst-wopr.1":
        (machine.checkout / name).parent.mkdir(parents=True)
        (machine.checkout / name).touch()
    shutil.copytree(ROOT / "data", machine.checkout / "data")
    for tool in "install", "ls", "rm", "rmdir":
        machine.stand_in(tool, f'case $1 in -D | --?*) exit 64; esac; {shutil.which(tool)} "$@"')
    machine.environment["OSTYPE"] = system

    machine.dev("install")
    assert f"gst/{plugin} cli/{command}" in machine.calls("ninja")[-1]
    assert (machine.home / ".local/share/gstreamer-1.0/plugins" / plugin).is_file()
    assert os.access(machine.home / ".local/bin" / command, os.X_OK)
    machine.dev("uninstall")
    assert not [path for path in (machine.home / ".local").rglob("*") if path.is_file()]
    assert not (machine.home / ".local/share/gst-wopr").exists()


def test_uninstalling_for_everyone_installs_no_toolchain(machine):
    machine.be_debian("pkg-config libgstreamer1.0-dev")
    machine.stand_in("pkg-config", 'echo "$HOME/usr"')
    assert "Nothing to remove" in machine.dev("uninstall", "--system")
    assert machine.calls("apt-get") == []


def test_lint_fails_where_git_cannot_list_the_files(machine):
    for tool in "getconf", "git", "xargs":
        (machine.bin / tool).symlink_to(shutil.which(tool))
    machine.environment["GIT_CEILING_DIRECTORIES"] = str(machine.home)
    assert "not a git repository" in machine.dev("lint", succeeds=False)


def test_install_and_uninstall_for_one_user(tmp_path):
    user = {name: value for name, value in os.environ.items() if not name.startswith("GST_")}
    user.update(XDG_DATA_HOME=str(tmp_path / "data"), XDG_CACHE_HOME=str(tmp_path / "cache"),
                HOME=str(tmp_path))
    assert f"add {tmp_path}/.local/bin to your PATH" in run(ROOT / "dev", "install", env=user)
    assert str(tmp_path) in run("gst-inspect-1.0", "woprhumsrc", env=user)
    assert (tmp_path / "data/gst-wopr/schemas/design.schema.json").is_file()
    assert "fit" in run(tmp_path / ".local/bin/gst-wopr", "--help", env=user)
    assert (tmp_path / "data/man/man1/gst-wopr.1").is_file()
    run(ROOT / "dev", "uninstall", env=user)
    assert not (tmp_path / ".local/bin/gst-wopr").exists()
    assert not (tmp_path / "data/gst-wopr").exists()
    assert not [path for path in (tmp_path / "data").rglob("*") if path.is_file()]
