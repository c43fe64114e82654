"""A file as people save or type it gives the same bytes as a clean one."""

import codecs
import json
import re
from functools import cache

import pytest
from inputs import SOURCES
from launch import FLOATS, frames_of, launch, output_of, quoted
from sound import level_db

# Each value that a variant respells changes the sound.
CONTENT = {
    "profile": {
        "version": 1,
        "partials": [[50, 1], [100.5, 0.5], [150, 0.05]],
        "bursts": {"relay": {"partials": [[1900, 1]], "level": -6, "hold": 0.05, "spread": 0.5},
                   "click": {"partials": [[700, 1]]}},
        "timing": {"gap": [0.05, 0.5], "rest": [0.05, 0.5]},
        "rumble": {"highpass": 30},
    },
    "design": {
        "version": 1,
        "mix": {"master": 0.5},
        "chain": False,
        "params": {"danger": 0.5},
        "tables": {"climb": [0, 3.5]},
        "bank": {"sounds": {"thud": {"duration": 0.05, "reverb": "room", "lazy": True,
                                     "steps": [{"tone": {"freq": 120}}]}}},
        "cues": {"knock": {"soft_clip": True, "args": {"stuff": "pine"}, "steps": [
            {"each": "climb", "at": "i * 0.05", "tone": {"freq": "hz(it)", "wave": "triangle"}},
            {"switch": "stuff", "cases": {"pine": [{"bank": "thud", "gain": 0.5}]}},
            {"repeat": 2, "noise": {"filter": "lowpass", "freq": 900, "decay": 0.05}},
        ]}, "drip": {"steps": [{"tone": {"freq": "rand(900, 1800)"}}]}},
        "music": {"layers": {"floor": {"drone": {"notes": [-12], "wave": "square"},
                                       "gain": "danger / 9", "smooth": 0.05}},
                  "events": [{"cue": "drip", "every": [0.05, 0.1]}]},
    },
}
PLAYING = {"profile": "burst-rate=300", "design": "script=knock;stop,at=1"}
NUMBER = r"-?\d+(?:\.\d+)?"


def block_lines(value):
    if isinstance(value, dict):
        entries = [(f"{key}:", item) for key, item in value.items()]
    else:
        entries = [("-", item) for item in value]
    for lead, item in entries:
        if isinstance(item, (dict, list)):
            yield lead
            yield from (f"  {line}" for line in block_lines(item))
        else:
            yield f"{lead} {item if isinstance(item, str) else json.dumps(item)}"


def yaml_of(kind):
    return "".join(f"{line}\n" for line in block_lines(CONTENT[kind]))


def json_of(kind, **options):
    return json.dumps(CONTENT[kind], **options)


def respell(pattern, spelling):
    return lambda kind: re.sub(pattern, spelling, yaml_of(kind), flags=re.MULTILINE).encode()


def accented(kind):
    return "# Größe, café, Ångström, 音 🎵\n" + yaml_of(kind).replace("\n", " # é\n")


VARIANTS = {
    "BOM": lambda kind: yaml_of(kind).encode("utf-8-sig"),
    "CRLF": respell("\n", "\r\n"),
    "CR": respell("\n", "\r"),
    "no last newline": respell(r"\n\Z", ""),
    "trailing blanks": respell(r"(?<!-)\n", " \t\n\n"),
    "tab after colon": respell(": ", ":\t"),
    "document marks": lambda kind: f"%YAML 1.1\n---\n{yaml_of(kind)}...\n".encode(),
    "accents": lambda kind: accented(kind).encode(),
    "UTF-16LE": lambda kind: codecs.BOM_UTF16_LE + accented(kind).encode("utf-16-le"),
    "UTF-16BE": lambda kind: codecs.BOM_UTF16_BE + accented(kind).encode("utf-16-be"),
    "JSON, dense": lambda kind: json_of(kind, separators=(",", ":")).encode(),
    "JSON with tabs": lambda kind: json_of(kind, indent="\t").encode(),
    "JSON, sorted": lambda kind: json_of(kind, sort_keys=True).encode(),
    "JSON from Windows": lambda kind: json_of(kind, indent="\t").replace("\n", "\r\n").encode(
        "utf-16"),
    "JSON with a schema": lambda kind: json.dumps(
        {"$schema": f"{kind}.schema.json", **CONTENT[kind]}).encode(),
    ".5": respell(r" 0\.", " ."),
    "5e-2": respell(r"0\.05", "5e-2"),
    "5E-02": respell(r"0\.05", "5.0E-02"),
    "1.0": respell(r" (\d+)$", r" \1.0"),
    "+1": respell(r"([:-]) (\d)", r"\1 +\2"),
    "double-quoted numbers": respell(f"([:-]) ({NUMBER})$", r'\1 "\2"'),
    "single-quoted numbers": respell(f"([:-]) ({NUMBER})$", r"\1 '\2'"),
}

KEYWORDS = r"(?<=: )(true|false|triangle|square|lowpass|room|pine)$"
DESIGN_VARIANTS = {
    "UPPER CASE": respell(KEYWORDS, lambda word: word[0].upper()),
    "Title Case": respell(KEYWORDS, lambda word: word[0].title()),
    "quoted keywords": respell(KEYWORDS, r'"\1"'),
}


def sound_of(kind, path):
    return output_of(
        f"{SOURCES[kind]} {PLAYING[kind]} duration=0.5 {kind}={quoted(path)} ! {FLOATS}")


@pytest.fixture(scope="module")
def clean_sound(tmp_path_factory):
    @cache
    def render(kind):
        path = tmp_path_factory.mktemp(kind) / "clean.yaml"
        path.write_text(yaml_of(kind))
        sound = sound_of(kind, path)
        assert level_db(frames_of(sound)) > -40
        return sound

    return render


@pytest.mark.parametrize("kind, name", [
    *((kind, name) for kind in SOURCES for name in VARIANTS),
    *(("design", name) for name in DESIGN_VARIANTS),
])
def test_a_variant_sounds_the_same(kind, name, clean_sound, tmp_path):
    data = {**VARIANTS, **DESIGN_VARIANTS}[name](kind)
    assert data != yaml_of(kind).encode()
    path = tmp_path / "variant.yaml"
    path.write_bytes(data)
    assert sound_of(kind, path) == clean_sound(kind)


@pytest.mark.parametrize("kind", SOURCES)
def test_another_value_sounds_different(kind, clean_sound, tmp_path):
    path = tmp_path / "other.yaml"
    path.write_bytes(respell(r"0\.05", "0.051")(kind))
    assert sound_of(kind, path) != clean_sound(kind)


@pytest.mark.parametrize("kind", SOURCES)
@pytest.mark.parametrize("name", ["Größe/café 音.YAML", "cafe\u0301/100%s [1].txt"])
def test_the_path_does_not_matter(kind, name, clean_sound, tmp_path):
    path = tmp_path / name
    path.parent.mkdir()
    path.write_text(yaml_of(kind))
    assert sound_of(kind, path) == clean_sound(kind)


def saving(data):
    return lambda path, kind: path.write_bytes(data(kind) if callable(data) else data)


UNUSABLE = {
    "empty": (saving(b""), "is empty"),
    "only a BOM": (saving(codecs.BOM_UTF8), "is empty"),
    "only comments": (saving(b"# later\r\n"), "only comments"),
    "missing": (lambda path, kind: None, "No such file"),
    "folder": (lambda path, kind: path.mkdir(), "is a folder"),
    "indented with tabs": (saving(respell("  ", "\t")), "indent with spaces"),
    "Latin-1": (saving(b"version: 1\n# caf\xe9 noir\n"), ":2:7: this is not UTF-8"),
    "UTF-16 with no BOM": (saving(lambda kind: yaml_of(kind).encode("utf-16-le")), "as UTF-8"),
    "decimal commas": (saving(respell(r"0\.5", "0,5")), "decimal comma"),
    "// comments": (saving(b'{\n\t// the first\n\t"version": 1\n}'),
                    ":2:2: this line cannot be read; // does not start"),
    "a slip after quoted slashes": (saving('$schema: "a//b – c"\nversion: {1\n'.encode()),
                                    "from line 2"),
    "Markdown's fence": (saving(b"```yaml\nversion: 1\n```\n"), "remove the lines of backticks"),
    "terminal codes": (saving(rb'{"\u001b[2J\u009b\n": 1}'), 'unknown key "?[2J??"'),
    "no-break spaces": (saving(respell("  ", "\u00a0\u00a0")), "no-break space"),
}


@pytest.mark.parametrize("kind", SOURCES)
@pytest.mark.parametrize("name", UNUSABLE)
def test_an_unusable_file_is_named_with_the_cause(kind, name, tmp_path):
    make, cause = UNUSABLE[name]
    path = tmp_path / "café.yaml"
    make(path, kind)
    output = launch(f"{SOURCES[kind]} duration=0.1 {kind}={quoted(path)} ! fakesink",
                    succeeds=False)
    assert cause in re.search(f"ERROR: .*{re.escape(str(path))}(.*)", output)[1]


@pytest.mark.parametrize("design", [
    {"tables": {"z": [1], "a": ["z[0]"]}},
    {"cues": {"c": {"let": {"z": 1, "a": "z + 1"}}}},
], ids=["tables", "let"])
def test_sorted_keys_are_explained_where_order_matters(design, tmp_path):
    path = tmp_path / "sorted.json"
    path.write_text(json.dumps(design, sort_keys=True))
    assert "z is used before it is defined" in launch(
        f"gamecuesrc design={quoted(path)} num-buffers=1 ! fakesink", succeeds=False)
