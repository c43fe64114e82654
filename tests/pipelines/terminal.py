"""A command in a real terminal, which is a tmux server on a private socket."""

import re
import shlex
import tempfile
from contextlib import contextmanager
from pathlib import Path

from launch import run
from pulse_server import running, wait_until

# The shell outlives Ctrl-C, to tell how the command ended and how it left the terminal.
SESSION = """\
trap : INT
before=$(stty -g)
{command}
status=$?
[ "$(stty -g)" = "$before" ] && modes=kept || modes=changed
echo; echo "ended $status, modes $modes"
exec cat
"""
ENDED = r"ended (\d+), modes (\w+)"


class Terminal:
    def __init__(self, socket):
        self.socket = socket

    def tmux(self, *arguments):
        return run("tmux", "-S", self.socket, *arguments)

    def screen(self):
        return self.tmux("capture-pane", "-p", "-J", "-S", "-")

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def has_ended(self):
        return re.search(ENDED, self.screen()) is not None

    def wait_for(self, pattern):
        def is_settled():
            nonlocal screen
            screen = self.screen()
            return re.search(pattern, screen) or re.search(ENDED, screen)

        screen = ""
        try:
            wait_until(is_settled, pattern)
        except TimeoutError:
            pass
        match = re.search(pattern, screen)
        assert match, f"no {pattern} in:\n{screen}"
        return match

    def wait_for_end(self):
        """Returns the exit status, having checked that the terminal is as it was."""
        status, modes = self.wait_for(ENDED).groups()
        assert modes == "kept"
        assert self.tmux("display-message", "-p", "#{alternate_on} #{cursor_flag}") == "0 1\n"
        return int(status)


@contextmanager
def terminal(command, **options):
    """`command` is a line of shell, or a list of words."""
    if not isinstance(command, str):
        command = shlex.join(str(word) for word in command)
    # Not pytest's folder: a socket's path must fit in 108 bytes.
    with tempfile.TemporaryDirectory(prefix="wopr-tmux-") as folder:
        socket, session = Path(folder, "socket"), Path(folder, "session")
        session.write_text(SESSION.format(command=command))
        with running(["tmux", "-S", socket, "-f", "/dev/null", "-D"], **options):
            wait_until(socket.exists, "tmux")
            window = Terminal(socket)
            window.tmux("new-session", "-d", "-x", 80, "-y", 24, "-c", options.get("cwd", "."),
                        "bash", session)
            yield window
