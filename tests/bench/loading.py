"""The time from a design's file to the first buffer."""

import time
from pathlib import Path

from harness import figure, require, table, times
from in_process import PAUSED, parse, reaching

CUE = """\
  cue{index}:
    args: {{size: 1}}
    steps:
      - tone: {{freq: {index} / 10 + 200 / size, to: 90, decay: 0.07}}
      - {{repeat: 3, at: i * 0.02, noise: {{freq: "rand(2000, 4200)", q: 4}}}}
"""
RUNS = 5


def load_seconds(count):
    def once():
        before = time.process_time()
        pipeline = parse("gamecuesrc name=source is-live=false design=many.yaml ! fakesink")
        with reaching(PAUSED, pipeline):
            spent = time.process_time() - before
            require(len(pipeline.get_by_name("source").props.cues) == count, "cues are missing")
        return spent

    Path("many.yaml").write_text("cues:\n" + "".join(CUE.format(index=i) for i in range(count)))
    return min(once() for _ in range(RUNS))


def by_cue_count():
    """Loading a design."""
    start_up = load_seconds(1)
    print("CPU time to the first buffer, less the"
          f" {figure(start_up * 1e3)} ms that a design of one cue takes.\n")
    each = {count: (load_seconds(count) - start_up) / (count - 1) for count in (100, 1000, 10000)}
    table(["Cues", "ms", "µs a cue", "A cue, beside one of 1,000"],
          ([f"{count:,}", figure(spent * count * 1e3), figure(spent * 1e6),
            times(spent / each[1000])] for count, spent in each.items()))
