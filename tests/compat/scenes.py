"""What is played, in groups by where in the release it comes from."""

import json
import re
from dataclasses import replace
from pathlib import Path

import probe
import sources
import yaml
from probe import Scene

CUES, HUM = "gamecuesrc", "woprhumsrc"
BUILT_IN = "dsp/cue/design/builtin.yaml"
OTHER_CAPS = "rate=44100,channels=1"
MAX_CUE_S = 3
# With every command and option of a script.
BUSY = ("{cue},tag=a,gain=0.7,pitch=1.3,x=30,y=40; {cue},at=0.1,delay=0.03,pan=-0.5;"
        "update,at=0.15,tag=a,gain=0.4,pitch=0.8,x=-20; {cue},at=0.2,quantize=0.25;"
        "set,at=0.25,listener-x=9,listener-y=-5,listener-angle=40,sfx-volume=0.6,mix.space=0.3;"
        "duck,at=0.3,to=0.5,hold=0.1; stop,at=0.35,tag=a; stop,at=0.45,cue={cue}; stop,at=0.5")
ACTIONS = (("can-play", "coin"), ("can-play", "none"), ("play", "none"), ("play", "coin"),
           ("stop-all",), ("play", "coin"), ("play-full", "coin", "options,at=0.2,combo=3,x=9.0"),
           ("play-full", "coin", "options,at=0.4"), ("play-full", "coin", "options,none=1"),
           ("update", 3, "options,gain=0.5"), ("stop", 4), ("set-param", "mix.space", 0.2),
           ("set-param", "none", 1.0), ("duck", 0.5, 0.1), ("bank-want", "none"),
           ("bank-drop", "none"))


def parsed(text):
    """As far as another parser can: the plugin's takes more."""
    for parse in json.loads, yaml.safe_load:
        try:
            return parse(text) or {}
        except (ValueError, yaml.YAMLError):
            continue
    return {}


def design_of(scene, tree):
    if scene.source != CUES and not scene.source.startswith("gamecue:"):
        return ""
    path = Path(scene.properties.get("design", tree / BUILT_IN))
    return scene.properties.get("design-text") or path.read_text()


def cases_of(node, name):
    if isinstance(node, dict):
        if node.get("switch") == name:
            yield from node.get("cases", {})
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from cases_of(child, name)


def other_arguments(cue):
    for name, default in (cue.get("args") or {}).items():
        if isinstance(default, (int, float)):
            yield f"{name}={default * 1.25 + 1}"
        yield from (f"{name}={case}" for case in cases_of(cue, name) if case != default)


def of_design(place, text, cues, properties):
    design = parsed(text)

    def scene(name, script, duration, **more):
        return Scene(f"{place} {name}", CUES,
                     {**properties, "script": script, "duration": duration}, **more)

    if "music" in design:
        params = "".join(f",{name}=0.8" for name in design.get("params") or {})
        yield scene("music", f"set,at=0.5,music-volume=0.9{params}", 4)
    for cue in cues:
        ending = scene(cue, cue, 0)
        ending.properties |= {"samplesperbuffer": 4800, "num-buffers": 10 * MAX_CUE_S}
        yield ending
        yield scene(f"{cue} busy", BUSY.format(cue=cue), 0.7, caps="rate=44100,channels=2")
        for argument in other_arguments(design.get("cues", {}).get(cue) or {}):
            yield scene(f"{cue} {argument}", f"{cue},{argument}", 0.5)


def of_profile(place, path):
    properties = {"profile": str(path), "burst-rate": 200, "hiss": True, "seed": 5, "duration": 3}
    return [Scene(place, HUM, properties), Scene(f"{place} mono", HUM, properties, caps=OTHER_CAPS)]


def of_properties(element, described, base):
    """Each number and switch, away from its default."""
    for name, facts in described["properties"].items():
        if name in ("is-live", "post-messages", "num-buffers", "blocksize", "typefind",
                    "do-timestamp", *base) or "default" not in facts:
            continue
        if facts["type"] == "gboolean":
            value = not facts["default"]
        elif "range" in facts:
            default, (_, high) = facts["default"], facts["range"]
            value = type(default)(default * 0.7 if default else min(high / 2, 1))
        else:
            continue
        yield Scene(f"{element} {name}", element, {**base, name: value})


def of_elements(release):
    described = release(probe.describe)
    bases = {HUM: {"duration": 3, "burst-rate": 300, "hiss": True},
             CUES: {"duration": 1.5, "script": "set,intensity=0.8; coin,x=60,y=20; coin,at=1"}}
    for element, base in bases.items():
        plain = Scene(element, element, base)
        yield element, [
            plain, *of_properties(element, described[element], base),
            replace(plain, name=f"{element} seek", seek_s=0.7),
            *(replace(plain, name=f"{element} {caps}", caps=caps)
              for caps in ("layout=interleaved", OTHER_CAPS, "rate=8000", "rate=192000"))]
    yield "actions", [
        Scene("cue actions", CUES, {"duration": 1}, actions=ACTIONS),
        Scene("hum actions", HUM, {"duration": 1},
              actions=(("burst", "pong"), ("burst", None), ("burst", "none")))]


def of_presets(release, profile):
    changed = {"level": -21.5, "drift": 0.0123456789, "hiss": True, "seed": 9, "echo": False}
    release(probe.save_preset, Scene("", HUM, changed), "saved")
    release(probe.save_preset, Scene("", HUM, {"profile": str(profile)}), "saved-with-profile")
    return [Scene(f"preset {name}", HUM, {"duration": 3}, preset=name)
            for name in release(probe.describe)[HUM]["presets"]]


def of_commands(tree, texts):
    """The scripts and URIs of the manual and the fuzzers, and the manual's pipelines."""
    brief = {"samplesperbuffer": 4800, "num-buffers": 40}
    for place, uri in sources.uris(tree):
        yield Scene(f"{place} {uri}", uri, brief)
    fuzzed = next(text for place, text in texts.items() if re.match(r"tests/fuzz/.*script", place))
    for place, script in sources.corpus(tree, "script"):
        yield Scene(place, CUES, {"design-text": fuzzed, "script": script, **brief})
    for place, element, words in sources.launched(tree):
        if name := words.pop("design", None):
            words["design-text"] = next((text for at, text in texts.items()
                                         if at == name or text.startswith(f"# {name}")), "")
        if "profile" in words:
            words["profile"] = str(tree / words["profile"])
        yield Scene(place, element, {**words, "is-live": False, **brief})


def groups(release, tree, scratch):
    texts, profiles = sources.yaml_texts(tree), []
    texts["own-names.yaml"] = Path(__file__).with_name("own-names.yaml").read_text()
    for number, (place, text) in enumerate(texts.items()):
        path = scratch / f"{number}.yaml"
        path.write_text(text)
        opened = release(probe.record, Scene(place, CUES, {"design": str(path), "duration": 0.01}))
        if not opened.error:
            # A design that the plugin has built in is held to its sound there.
            is_built_in = place == BUILT_IN
            own = [Scene(place, CUES, {"design": str(path), "duration": 0.1})]
            yield place, own + list(of_design(place, text, opened.facts["cues"],
                                              {} if is_built_in else {"design": str(path)}))
        elif not release(probe.record, of_profile(place, path)[0]).error:
            profiles.append(path)
            yield place, of_profile(place, path)
    yield from of_elements(release)
    yield "presets", of_presets(release, profiles[0])
    yield "commands", [scene for scene in of_commands(tree, texts)
                       if not release(probe.record, scene).error]
