#include "dsp/cue/engine/controls.h"

#include "dsp/cue/design/words.h"

#define CONTROL(name) (WOPR_CONTROL_##name * sizeof (gdouble))

const WoprOption wopr_controls[WOPR_N_CONTROLS + 1] = {
    {"level", "level_db", .offset = CONTROL (LEVEL), -120, 24, 0, .nick = "Level",
        "Trim in dB on everything, after the limiter and before the ceiling"},
    {"width", .offset = CONTROL (WIDTH), 0, 2, 1, .nick = "Width",
        "Factor on the stereo image: 0 gives identical channels, 1 is as designed"},
    {WOPR_WORD_SFX_VOLUME, .offset = CONTROL (SFX_VOLUME), 0, 1, 1, .nick = "Effects volume",
        "Linear gain on the effects and their echoes; at 0, new effects are dropped"},
    {WOPR_WORD_MUSIC_VOLUME, .offset = CONTROL (MUSIC_VOLUME), 0, 1, 1, .nick = "Music volume",
        "Linear gain on the music and its echoes; at 0, new music cues are dropped"},
    {WOPR_WORD_LISTENER_X, .offset = CONTROL (LISTENER_X), -WOPR_MAX_COORDINATE,
        WOPR_MAX_COORDINATE, 0, .nick = "Listener x",
        "Where placed cues are heard from, in the game's units, which pans and fades them; x runs "
        "to the right at angle 0"},
    {WOPR_WORD_LISTENER_Y, .offset = CONTROL (LISTENER_Y), -WOPR_MAX_COORDINATE,
        WOPR_MAX_COORDINATE, 0, .nick = "Listener y",
        "Where placed cues are heard from, in the game's units, which pans and fades them; y runs "
        "ahead at angle 0"},
    {WOPR_WORD_LISTENER_ANGLE, .offset = CONTROL (LISTENER_ANGLE), -1e9, 1e9, 0,
        .nick = "Listener angle",
        "The listener's turn in degrees anticlockwise, which pans placed cues the other way"},
    {"listener-z", .offset = CONTROL (LISTENER_Z), WOPR_RANGE_COORDINATE, 0, .nick = "Listener z",
        "The listener's height, in the game's units, for a design with a world; it adds distance but no bearing"},
    {"listener-vx", .offset = CONTROL (LISTENER_VX), WOPR_RANGE_COORDINATE, 0,
        .nick = "Listener's velocity in x",
        "In the game's units a second, for the Doppler shift of a design with a world; it does not move the listener"},
    {"listener-vy", .offset = CONTROL (LISTENER_VY), WOPR_RANGE_COORDINATE, 0,
        .nick = "Listener's velocity in y",
        "In the game's units a second, for the Doppler shift of a design with a world; it does not move the listener"},
    {"listener-vz", .offset = CONTROL (LISTENER_VZ), WOPR_RANGE_COORDINATE, 0,
        .nick = "Listener's velocity in z",
        "In the game's units a second, for the Doppler shift of a design with a world; it does not move the listener"},
    {0},
};
