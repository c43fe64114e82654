#!/usr/bin/env python3
"""Writes a text file as a NUL-terminated C array: embed.py SYMBOL INPUT OUTPUT."""

import sys
from pathlib import Path


def main(symbol: str, source: str, target: str) -> None:
    # An array, because C11 compilers need only accept string literals of 4,095 bytes.
    data = Path(source).read_bytes() + b"\0"
    rows = (",".join(map(str, data[at:at + 32])) for at in range(0, len(data), 32))
    body = ",\n".join(rows)
    Path(target).write_text(f"const unsigned char {symbol}[] = {{\n{body}\n}};\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
