"""What a running source adds to a process."""

import ctypes
import os
import threading
import time
from contextlib import ExitStack

import scenes
from harness import FLOATS, figure, require, table, times
from in_process import PLAYING, parse, reaching, wait_for_end

INSTANCES = 16
SOURCES = ("audiotestsrc", "woprhumsrc", "woprhumsrc hiss=true", "gamecuesrc is-live=false")


class Mallinfo2(ctypes.Structure):
    _fields_ = [(name, ctypes.c_size_t) for name in (
        "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost".split())]


def heap_kib():
    """All that glibc's malloc has handed out, whether touched or not."""
    mallinfo2 = ctypes.CDLL(None).mallinfo2
    mallinfo2.restype = Mallinfo2
    heap = mallinfo2()
    return (heap.uordblks + heap.hblkhd) / 1024


def kib_each(source, buffers):
    """Measured once each pipeline has made `buffers`, and before it stops."""
    def start():
        pipeline = parse(f"{source} samplesperbuffer=1024 num-buffers={buffers} ! {FLOATS}"
                         " ! fakesink")
        running.enter_context(reaching(PLAYING, pipeline))
        wait_for_end(pipeline)

    with ExitStack() as running:
        # The first also pays for what all share.
        start()
        before = heap_kib()
        for _ in range(INSTANCES):
            start()
        return (heap_kib() - before) / INSTANCES


def per_instance():
    """Memory an instance."""
    print(f"Heap for a whole pipeline of source, caps and fakesink; the mean of {INSTANCES}.\n")
    sizes = {source: (kib_each(source, 47), kib_each(source, 4688)) for source in SOURCES}
    table(["Source", "KiB after 1 s", "KiB after 100 s", "Beside `audiotestsrc`"],
          ([f"`{source}`", figure(early), figure(late), times(late / sizes["audiotestsrc"][1])]
           for source, (early, late) in sizes.items()))


def peaks_under_reloads(design):
    """One bank's KiB, then the most KiB and threads that the source has beyond those it had before
    the reloads, with its bank counted as well."""
    def usage():
        return heap_kib(), len(os.listdir("/proc/self/task"))

    ready = threading.Event()
    pipeline = parse(f"gamecuesrc name=source {design} ! {FLOATS} ! fakesink")
    source = pipeline.get_by_name("source")
    source.connect("bank-ready", lambda _: ready.set())
    with reaching(PLAYING, pipeline):
        require(ready.wait(60), "the bank was never ready")
        bank_kib = source.props.stats.get_uint64("bank-bytes")[1] / 1024
        samples = [usage()]
        for index in range(500):
            if index % 10 == 0:
                source.props.design = source.props.design
            time.sleep(0.01)
            samples.append(usage())
    kib, threads = (max(column) - column[0] for column in zip(*samples))
    require(threads <= 1, f"{threads + 1} banks were rendering at once")
    return bank_kib, bank_kib + kib, threads


def reloads():
    """Reloading ten times a second."""
    print("Live, for 5 s, from a complete bank. The heap and the threads are read every 10 ms.\n")
    large = {"sounds": {f"s{index}": {"duration": 9, "variants": 10,
                                      "steps": [{"noise": {"freq": 500, "hold": 9}}]}
                        for index in range(10)}}
    designs = {"The built-in design": "",
               "A large bank and music": scenes.properties(
                   {"bank": large, "music": scenes.music(0.1)})}
    peaks = {name: peaks_under_reloads(design) for name, design in designs.items()}
    table(["Design", "One bank, MiB", "Most MiB in banks and old designs", "Most threads added"],
          ([name, figure(bank / 1024), figure(heap / 1024), threads]
           for name, (bank, heap, threads) in peaks.items()))
