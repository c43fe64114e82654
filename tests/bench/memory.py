"""What one more running source adds to a process."""

import ctypes
from contextlib import ExitStack

from harness import FLOATS, figure, table, times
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
