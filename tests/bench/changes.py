"""Live sources, each with the options by which buffer-times changes it as it plays."""

import scenes
from hum import profile
from in_process import Gst


def setting(*assignments):
    return [f"--set={assignment}" for assignment in assignments]


def every_property(element):
    """Each controllable property to both ends of its range, and back."""
    specs = [spec for spec in Gst.ElementFactory.make(element).list_properties()
             if spec.flags & Gst.PARAM_CONTROLLABLE]
    return setting(*(f"{spec.name}={value}" for spec in specs
                     for value in (getattr(spec, "minimum", False), getattr(spec, "maximum", True),
                                   spec.default_value)))


def of_hum():
    seeds, most = setting("seed=1", "seed=2"), f"profile={profile(4096)}"
    return {
        "`audiotestsrc`: `freq`": ("audiotestsrc", setting("freq=220", "freq=440")),
        "`woprhumsrc`: every property": ("woprhumsrc", every_property("woprhumsrc")),
        "4,096 partials: every property": (f"woprhumsrc {most}", every_property("woprhumsrc")),
        "`woprhumsrc`: `seed`": ("woprhumsrc", seeds),
        "The longest run-up: `seed`": (
            "woprhumsrc burst-rate=1200 echo-feedback=0.95 echo-delay-left=4"
            " timestamp-offset=-60000000000", seeds),
        "56 and 4,096 partials: `profile`": (
            "woprhumsrc", setting(most, f"profile={profile(56)}")),
    }


def of_cues():
    design = scenes.game(scenes.music("0.1 * danger"))
    game, held = f"gamecuesrc {design}", ["--held=100"]
    hums = scenes.game({"layers": {f"hum{index}": {"hum": {}, "gain": 0.01}
                                   for index in range(64)}})
    longest = {"burst_rate": 1200, "echo_feedback": 0.95, "echo_delay_left": 4}
    echoes = scenes.game({"layers": {f"hum{index}": {"hum": longest, "gain": 0.1}
                                     for index in range(4)}})
    return {
        "A game": (game, held),
        "A game: every property": (game, held + every_property("gamecuesrc")),
        "A game: `design`": (game, held + setting(design)),
        "A game: a minute of it sent while paused": (game, held + ["--paused-ticks=3600"]),
        "No plays: `design`, to 64 hum layers and back": (
            game, setting(*["seed=0"] * 19, hums, *["seed=0"] * 19, design)),
        "A game, 30 s in: `design`, to 4 hums with long echoes": (
            f"{game} timestamp-offset=-30000000000", held + setting(design, echoes)),
        "A script of 10 minutes: `fade-out`": (
            "gamecuesrc script=engine;stop,at=600", setting("fade-out=1", "fade-out=0")),
    }
