"""Prints how many test cases passed and failed in a folder of Meson's JSON logs.

Meson counts programs, so the cases are read from what each program printed.
"""

import json
import re
import sys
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


def main(folder: str) -> None:
    total_passed = total_failed = 0
    for log in Path(folder).iterdir():
        for program in map(json.loads, log.read_text(encoding="utf-8").splitlines()):
            passed, failed = cases(program.get("stdout", ""))
            # A program may print no cases, or die between two.
            if program["result"] == "OK":
                passed = max(passed, 1)
            elif program["result"] != "SKIP":
                failed = max(failed, 1)
            total_passed += passed
            total_failed += failed
    print(total_passed, total_failed)


if __name__ == "__main__":
    main(sys.argv[1])
