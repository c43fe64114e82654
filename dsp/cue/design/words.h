/* The words of scripts that a design cannot use as its own names: commands, their options, and
 * the controls that `set` reaches. The engine reads them, and the compiler refuses them. */
#pragma once

#define WOPR_WORD_UPDATE "update"
#define WOPR_WORD_STOP "stop"
#define WOPR_WORD_SET "set"
#define WOPR_WORD_DUCK "duck"

#define WOPR_WORD_AT "at"
#define WOPR_WORD_DELAY "delay"
#define WOPR_WORD_QUANTIZE "quantize"
#define WOPR_WORD_GAIN "gain"
#define WOPR_WORD_PITCH "pitch"
#define WOPR_WORD_PAN "pan"
#define WOPR_WORD_X "x"
#define WOPR_WORD_Y "y"
#define WOPR_WORD_TAG "tag"
#define WOPR_WORD_CUE "cue"

#define WOPR_WORD_SFX_VOLUME "sfx-volume"
#define WOPR_WORD_MUSIC_VOLUME "music-volume"
#define WOPR_WORD_LISTENER_X "listener-x"
#define WOPR_WORD_LISTENER_Y "listener-y"
#define WOPR_WORD_LISTENER_ANGLE "listener-angle"
