"""The game and the sound board, played in a terminal."""

import re
from contextlib import contextmanager

import numpy as np
import pytest
from launch import BUILD, ROOT, frames_of, run
from pulse_server import RATE, recording, wait_until
from real_time import repeated_if_late
from sound import audible, band_share, level_db, peak_hz, windows
from terminal import terminal

HIGHWAY = BUILD / "examples/highway"
BOARD = ROOT / "examples/soundboard.py"
# The middle lane of this road has no car for 11 s in top gear. A tunnel lasts from 3.4 s to 6.2 s.
CLEAR_ROAD = "896"
TOP_GEAR = ["Space", *["Up"] * 4]
IN_TUNNEL = r"###\|.*/A"
ON_OPEN_ROAD = r"   \|.*/A"
SLIDERS = ["master", "music", "effects", "traffic"]
board_test = pytest.mark.system_gstreamer


class Room:
    def __init__(self, environment, path):
        self.environment, self.path = environment, path

    def heard(self):
        return frames_of(self.path.read_bytes())

    def wait_to_hear(self, condition, what):
        wait_until(lambda: len(sound := self.heard()) and condition(sound[-RATE // 4:]), what)

    def wait_for_tone(self, hz):
        self.wait_to_hear(lambda sound: level_db(sound) > -40 and abs(peak_hz(sound) - hz) < 5, hz)

    def wait_for_silence(self):
        self.wait_to_hear(lambda sound: level_db(sound) < -80, "silence")

    def wait_for_more(self, start, seconds):
        """Returns that much sound from the frame `start`."""
        end = start + round(seconds * RATE)
        wait_until(lambda: len(self.heard()) >= end, "more sound")
        return self.heard()[start:end]

    @contextmanager
    def playing(self, *command):
        with terminal(command, env=self.environment) as window:
            yield window


@pytest.fixture
def room(recorder, tmp_path):
    return Room(recorder, tmp_path / "heard")


@pytest.mark.parametrize("program, prompt, keys", [
    (HIGHWAY, "Press Space", []),
    pytest.param(BOARD, "cues, page 1", [":engine", "Enter"], marks=board_test),
], ids=["game", "board"])
def test_it_reaches_pulseaudio_with_low_latency(program, prompt, keys, speakers, tmp_path):
    room = Room(speakers, tmp_path / "heard")
    with recording(speakers, room.path), room.playing(program) as window:
        window.wait_for(prompt)
        window.press(*keys)
        room.wait_to_hear(lambda sound: level_db(sound) > -60, "any sound")
        # A stream that buffers 20 ms makes the server ask about 5 ms of its sink.
        sinks = run("pactl", "list", "sinks", env=speakers)
        assert int(re.search(r"configured (\d+) usec", sinks)[1]) <= 10000


@repeated_if_late
def test_the_game_sounds_as_it_is_played(room):
    # On road 24 the right-hand lane has a coin after 1.5 s, and no car until 3.9 s.
    with room.playing(HIGHWAY, "24") as game:
        game.wait_for("Press Space")
        room.wait_to_hear(lambda sound: abs(level_db(sound) + 34) < 3
                          and band_share(sound, 85, 170) > 0.9, "the hum")

        game.press("Space", "Right", "d", *["Up"] * 4)
        game.wait_for(r"Score [1-9].*\n Heard: .*coin")
        game.wait_for(r"Time \d+ +chase")
        game.wait_for(r"Lives [0-2] +Gear 1 .*\n Heard: .*crash")
        game.press("q")
        assert game.wait_for_end() == 0
        game.wait_for(r"Best score: [1-9]")

    # Top gear is 6,150 rpm, and the engine fires twice a turn. The screen may be read late, so
    # those two seconds are found by their sound. The music has 220 Hz, and all the traffic is to
    # the left.
    top_hz = 6150 / 30
    at_speed = max(windows(room.heard(), 2, 0.25),
                   key=lambda sound: band_share(sound, top_hz - 3, top_hz + 3))
    assert peak_hz(at_speed, 170, 215) == pytest.approx(top_hz, abs=3)
    assert level_db(at_speed[:, 0]) > level_db(at_speed[:, 1]) + 0.7


@repeated_if_late
def test_the_music_changes_on_the_bar_and_the_road_flashes_on_the_beat(room):
    def flash():
        colours = re.findall(r"\x1b\[(93|103)m\|", game.tmux("capture-pane", "-p", "-e"))
        return colours[0] if colours else None

    with room.playing(HIGHWAY, CLEAR_ROAD) as game:
        game.wait_for("Press Space")
        assert flash() is None
        game.press(*TOP_GEAR[:1])
        game.wait_for(r"Time \d+ +cruise")
        game.press(*TOP_GEAR[1:])
        # A bar of the first section lasts 2.07 s.
        game.wait_for(r"Gear 5 .* Time 59 +cruise")
        assert int(game.wait_for(r"Time (\d+) +chase")[1]) >= 57
        for colour in ("93", None, "103", None):
            wait_until(lambda: flash() == colour, f"the colour {colour}")


def slide(game, **percents):
    """From full volume, with the menu closed before and after."""
    game.press("p")
    for name in SLIDERS:
        percent = percents.get(name, 100)
        game.press(*["Left"] * (10 - percent // 10), "Down")
        game.wait_for(rf"{name} +\[[= ]+\] {percent}%")
    game.press("p")
    game.wait_for("Press Space")


def test_the_menu_holds_the_race_and_its_clicks_go_on(room):
    with room.playing(HIGHWAY, CLEAR_ROAD) as game:
        game.wait_for("Press Space")
        game.press(*TOP_GEAR)
        game.wait_for("Time 59")
        game.press("p")
        status = game.wait_for(r"(Score.*)\n[\s\S]*Paused")[1]
        room.wait_for_silence()

        start = len(room.heard())
        game.press("Down")
        wait_until(lambda: len(audible(room.heard()[start:])), "a click")
        room.wait_for_more(len(room.heard()), 1)
        click = audible(room.heard()[start:])
        assert len(click) < 0.1 * RATE
        assert band_share(click, 1100, 1300) > 0.8
        assert status in game.screen()

        game.press("p")
        room.wait_to_hear(lambda sound: level_db(sound) > -32, "the race")
        game.wait_for("Time 5[0-7]")


def test_a_slider_sets_the_level(room):
    def hum_db(**percents):
        with room.playing(HIGHWAY) as game:
            game.wait_for("Press Space")
            slide(game, **percents)
            return level_db(room.wait_for_more(len(room.heard()) + RATE // 2, 2))

    assert hum_db(master=50, music=20) - hum_db(effects=0) == pytest.approx(-20, abs=2)


@repeated_if_late
def test_traffic_passes_with_doppler_and_a_tunnel_muffles_it(room):
    with room.playing(HIGHWAY, CLEAR_ROAD) as game:
        game.wait_for("Press Space")
        slide(game, music=0, effects=0)
        room.wait_for_silence()
        game.press(*TOP_GEAR)
        game.wait_for(IN_TUNNEL)
        inside = room.wait_for_more(len(room.heard()) + RATE, 1)
        game.wait_for(ON_OPEN_ROAD)
        outside = room.wait_for_more(len(room.heard()) + RATE, 2)

    # The tyres sing at 700 Hz. The traffic does 15 m/s, and the player 50. A car is seldom
    # straight ahead or behind, which lessens the shift, and beside the player it has none.
    ahead_hz, behind_hz = 700 * (343 + 50) / (343 + 15), 700 * (343 - 50) / (343 - 15)
    assert ahead_hz - 12 < peak_hz(outside, 735, 850) < ahead_hz + 1
    assert behind_hz - 1 < peak_hz(outside, 580, 660) < behind_hz + 12
    assert band_share(inside, 3000, 8000) < band_share(outside, 3000, 8000) / 30


@repeated_if_late
def test_a_tunnel_rings_on_through_a_pause(room):
    with room.playing(HIGHWAY, CLEAR_ROAD) as game:
        game.wait_for("Press Space")
        game.press(*TOP_GEAR)
        game.wait_for(IN_TUNNEL)
        room.wait_for_more(len(room.heard()), 0.5)
        game.press("p")
        game.wait_for("Paused")
        tail = room.wait_for_more(len(room.heard()) + RATE // 4, 1.5)

    levels_db = [level_db(part) for part in np.split(tail, 6)]
    assert levels_db[0] > -50
    assert -60 / np.polyfit(np.arange(6) / 4, levels_db, 1)[0] == pytest.approx(2.2, rel=0.2)


@pytest.mark.parametrize("how", ["Ctrl-C", "kill"])
def test_the_game_gives_the_terminal_back(room, how, tmp_path):
    with room.playing("sh", "-c", 'echo $$ >"$1"; exec "$0"', HIGHWAY, tmp_path / "pid") as game:
        game.wait_for("Press Space")
        if how == "kill":
            run("sh", "-c", 'kill "$(cat "$0")"', tmp_path / "pid")
        else:
            game.press("C-z", "C-c")
        assert game.wait_for_end() == 0


def test_the_game_says_that_it_needs_a_terminal(room):
    assert "needs a terminal" in run(HIGHWAY, env=room.environment, succeeds=False)


def tones(*pitches_hz):
    return "cues:\n" + "".join(f"  hz{hz}: {{held: true, steps: [{{tone: {{freq: {hz}}}}}]}}\n"
                               for hz in pitches_hz)


@board_test
def test_the_board_reaches_every_cue_of_a_long_design(room, tmp_path):
    (tmp_path / "long.yaml").write_text(tones(*range(300, 900, 10)))
    with room.playing(BOARD, tmp_path / "long.yaml") as board:
        board.wait_for(r"60 cues, page 1 of 3[\s\S]* z   hz550")
        board.press("b")
        board.wait_for(r" b \* hz310")
        room.wait_for_tone(310)
        board.press("B")
        board.wait_for(r" b   hz310")

        board.press("Left", "h")
        board.wait_for(r"page 3 of 3[\s\S]* h \* hz890")
        room.wait_for_tone(890)
        board.press(":update,cue=hz890,pitch=3", "BSpace", "2", "Enter")
        room.wait_for_tone(1780)
        board.press("Space")
        room.wait_for_silence()
        board.press("C-c")
        assert board.wait_for_end() == 0


@board_test
def test_the_board_follows_saves_and_outlives_a_bad_one(room, tmp_path):
    path = tmp_path / "my sounds.yaml"
    path.write_text(tones(400))
    with room.playing(BOARD, path) as board:
        board.wait_for("a   hz400")
        path.write_text(tones(500))
        board.wait_for(r"a   hz500[\s\S]*Reloaded")

        path.write_text(tones(600).replace("freq", "frq"))
        board.wait_for(r'a   hz500[\s\S]*:2:\d+:\s+unknown\s+key\s+"frq"')
        board.press("a", ":hz600", "Enter")
        board.wait_for(r'"frq"[\s\S]*"hz600"')
        room.wait_for_tone(500)

        path.unlink()
        board.wait_for(r"No\s+such\s+file")
        for hz in 700, 800:
            (tmp_path / "new").write_text(tones(hz))
            (tmp_path / "new").replace(path)
            board.wait_for(rf"a   hz{hz}[\s\S]*Reloaded")
        room.wait_for_tone(500)
        board.press("Space", "a")
        room.wait_to_hear(lambda sound: level_db(sound) > -40 and band_share(sound, 780, 820) > 0.8,
                          "the new cue alone")


@board_test
def test_the_board_keeps_each_cue_on_its_key(room, tmp_path):
    path = tmp_path / "keys.yaml"
    path.write_text(tones(400, 500, 600))
    with room.playing(BOARD, path) as board:
        board.wait_for("c   hz600")
        path.write_text(tones(300, 400, 500, 600))
        board.wait_for(r"a   hz400\s+b   hz500\s+c   hz600\s+d   hz300")
        path.write_text(tones(300, 400, 600))
        board.wait_for(r"3 cues[\s\S]*a   hz400\s+c   hz600\s+d   hz300")
        board.press("b", "c")
        room.wait_for_tone(600)


@board_test
def test_the_board_shows_arguments_and_why_a_play_was_dropped(room, tmp_path):
    (tmp_path / "a.yaml").write_text(
        "cues: {step: {args: {ground: wood, weight: 1.5}, gap: 600, steps: [tone: {freq: 400}]},"
        " far: {x: 9000, steps: [tone: {freq: 400}]}}")
    with room.playing(BOARD, tmp_path / "a.yaml") as board:
        board.wait_for("a   step  ground=wood,weight=1.5")
        board.press("a", "a")
        board.wait_for(r"Dropped step \(gap\): it last played")
        board.press("b")
        board.wait_for(r"Dropped far \(distance\): it is too far")


@board_test
def test_the_board_names_the_mistake_in_a_file_that_never_loaded(room, tmp_path):
    (tmp_path / "bad.yaml").write_text("cuse: {}\n")
    with room.playing(BOARD, tmp_path / "bad.yaml") as board:
        assert board.wait_for_end() == 1
        board.wait_for(r'bad.yaml:1:1: unknown key "cuse"')
