"""Prints how many test cases passed and failed in a folder of logs.

A log is Meson's testlog.json, or in a .txt file the output of pytest, Check or a TAP program.
Meson counts only programs, so its cases too are read from what each program printed.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path


def cases(output: str) -> tuple[int, int]:
    if checks := re.findall(r"^\d+%: Checks: (\d+), Failures: (\d+), Errors: (\d+)", output, re.M):
        failed = sum(int(failures) + int(errors) for _, failures, errors in checks)
        return sum(int(total) for total, _, _ in checks) - failed, failed
    if pytest := re.search(r"^\d+ (passed|failed|error).* in [\d.]+s", output, re.M):
        return (sum(map(int, re.findall(r"(\d+) passed", pytest[0]))),
                sum(map(int, re.findall(r"(\d+) (?:failed|error)", pytest[0]))))
    return (len(re.findall(r"^ok \d+ (?!.*# SKIP)", output, re.M)),
            len(re.findall(r"^not ok ", output, re.M)))


def programs(log: Path) -> Iterator[tuple[int, int]]:
    text = log.read_text(encoding="utf-8", errors="replace")
    if log.suffix == ".txt":
        yield cases(text)
        return
    for program in map(json.loads, text.splitlines()):
        passed, failed = cases(program.get("stdout", ""))
        # A program may print no cases, or die between two.
        if program["result"] == "OK":
            yield max(passed, 1), failed
        elif program["result"] != "SKIP":
            yield passed, max(failed, 1)


def main(folder: str) -> None:
    counts = [count for log in Path(folder).iterdir() for count in programs(log)]
    print(sum(passed for passed, _ in counts), sum(failed for _, failed in counts))


if __name__ == "__main__":
    main(sys.argv[1])
