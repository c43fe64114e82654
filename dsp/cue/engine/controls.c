#include "dsp/cue/engine/controls.h"

const WoprControlSpec wopr_controls[WOPR_N_CONTROLS] = {
    [WOPR_CONTROL_LEVEL] = {"level", "Level",
        "Trim in dB on everything, after the limiter and before the ceiling", -120, 24, 0, FALSE},
    [WOPR_CONTROL_WIDTH] = {"width", "Width",
        "Factor on the stereo image: 0 gives identical channels, 1 is as designed", 0, 2, 1, FALSE},
    [WOPR_CONTROL_SFX_VOLUME] = {"sfx-volume", "Effects volume",
        "Linear gain on the effects and their echoes; at 0, new effects are dropped", 0, 1, 1,
        TRUE},
    [WOPR_CONTROL_MUSIC_VOLUME] = {"music-volume", "Music volume",
        "Linear gain on the music and its echoes; at 0, new music cues are dropped", 0, 1, 1, TRUE},
    [WOPR_CONTROL_LISTENER_X] = {"listener-x", "Listener x",
        "Where placed cues are heard from, in the game's units, which pans and fades them; x runs "
        "to the right at angle 0",
        -WOPR_MAX_COORDINATE, WOPR_MAX_COORDINATE, 0, TRUE},
    [WOPR_CONTROL_LISTENER_Y] = {"listener-y", "Listener y",
        "Where placed cues are heard from, in the game's units, which pans and fades them; y runs "
        "ahead at angle 0",
        -WOPR_MAX_COORDINATE, WOPR_MAX_COORDINATE, 0, TRUE},
    [WOPR_CONTROL_LISTENER_ANGLE] = {"listener-angle", "Listener angle",
        "The listener's turn in degrees anticlockwise, which pans placed cues the other way", -1e9,
        1e9, 0, TRUE},
};
