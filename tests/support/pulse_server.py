"""A PulseAudio server on a private socket, whose one sink can be recorded."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import unpacked

RATE = 48000
FRAME_BYTES = 8  # stereo F32
PATIENCE_S = 60
STEREO = ("front-left", "front-right")


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.03)


@contextmanager
def running(command, **options):
    """A process that ends with the block, if not before."""
    with subprocess.Popen([str(word) for word in command], **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def pulse_server(speakers=STEREO):
    """Yields the environment of a client."""
    # Not pytest's folder: a socket's path must fit in 108 bytes.
    with tempfile.TemporaryDirectory(prefix="wopr-pulse-") as folder:
        socket = Path(folder, "socket")
        client = {**os.environ, "PATH": unpacked.search_path(), "PULSE_SERVER": f"unix:{socket}",
                  "PULSE_COOKIE": f"{folder}/cookie"}
        own = {"PATH": client["PATH"], "HOME": folder, "XDG_RUNTIME_DIR": folder}
        command = [
            "pulseaudio", "-n", "--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1",
            "--realtime=no", "--high-priority=no", "--disable-shm=yes", "--log-level=error",
            # A rewind would take back sound that the monitor has already passed on.
            f"--load=module-null-sink sink_name=speakers format=float32le rate={RATE} norewinds=1"
            f" channels={len(speakers)} channel_map={','.join(speakers)}",
            f"--load=module-native-protocol-unix auth-anonymous=1 socket={socket}",
        ]
        for module in unpacked.ROOT.glob("usr/lib/**/module-null-sink.so"):
            command.insert(1, f"--dl-search-path={module.parent}")
        with running(command, env=own) as server:
            wait_until(lambda: socket.exists() or server.poll() is not None, "PulseAudio")
            if server.poll() is not None:
                raise RuntimeError("PulseAudio did not start")
            yield client


def parec(latency_ms, speakers=STEREO):
    """The command that writes the sink's sound to stdout."""
    return ["parec", "--device=speakers.monitor", "--raw", "--format=float32le", f"--rate={RATE}",
            f"--channels={len(speakers)}", f"--channel-map={','.join(speakers)}",
            f"--latency-msec={latency_ms}"]


@contextmanager
def recording(client, path, speakers=STEREO):
    """Records the sink to `path`, from before the block until its sound has drained."""
    def wait_for_more(seconds):
        size = path.stat().st_size + seconds * RATE * 4 * len(speakers)
        wait_until(lambda: path.stat().st_size >= size, "parec")

    with path.open("wb") as file, running(parec(10, speakers), env=client, stdout=file):
        wait_for_more(0.05)
        yield
        wait_for_more(0.3)
