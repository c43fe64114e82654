"""No files of cli/, dsp/ and gst/ call each other in a circle, going by their objects' symbols."""

import json
import os
import re
from graphlib import CycleError, TopologicalSorter

import pytest
from launch import BUILD, ROOT, run

# Steps nest, and so the compiler's files recurse. They count as one.
COMPILER = re.compile(r"dsp/cue/design/(?!planner).*")


def product_objects():
    """Pairs of a source's name and an object. A vector kernel has an object for each CPU."""
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        if entry["output"].startswith(("cli/", "dsp/", "gst/")):
            source = os.path.relpath(BUILD / entry["file"], ROOT)
            yield COMPILER.sub("the compiler", source), BUILD / entry["output"]


def calls_between(objects):
    """{caller: {callee: {function}}}. Taking a function's address counts as a call."""
    names = {str(path): name for name, path in objects}
    listing = run("nm", "--extern-only", "--portability", "--print-file-name", *names)
    symbols = [(names[path], symbol, kind)
               for path, symbol, kind in re.findall(r"^(.*): (\S+) (\w) ", listing, re.M)]
    homes = {symbol: name for name, symbol, kind in symbols if kind == "T"}
    calls = {}
    for name, symbol, kind in symbols:
        if kind == "U" and homes.get(symbol, name) != name:
            calls.setdefault(name, {}).setdefault(homes[symbol], set()).add(symbol)
    return calls


def cycles_in(calls):
    """Describes a cycle and takes one call out of it, until there is none."""
    while True:
        try:
            return TopologicalSorter(calls).prepare()
        except CycleError as error:
            callees = error.args[1]
        yield "\n".join(f"{caller} calls {callee}: {', '.join(sorted(calls[caller][callee]))}"
                        for callee, caller in zip(callees, callees[1:]))
        del calls[callees[1]][callees[0]]


def test_the_product_has_no_cycle():
    calls = calls_between(product_objects())
    assert "gst/plugin.c" in calls and "the compiler" in calls
    cycles = [*cycles_in(calls)]
    if cycles:
        pytest.fail("\n\n".join(cycles), pytrace=False)


def test_a_cycle_through_three_files_is_found(tmp_path):
    callees = {"a": "b", "b": "c", "c": "a", "d": "a"}
    for caller, callee in callees.items():
        (tmp_path / f"{caller}.c").write_text(
            f"void {callee} (void); void {caller} (void) {{ {callee} (); }}")
        run("cc", "-c", f"{caller}.c", cwd=tmp_path)
    [cycle] = cycles_in(calls_between((name, tmp_path / f"{name}.o") for name in callees))
    assert sorted(cycle.splitlines()) == ["a calls b: b", "b calls c: c", "c calls a: a"]
