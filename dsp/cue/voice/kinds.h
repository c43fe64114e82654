/* Makes a voice from its spec. Nothing else in this folder knows one kind from another. */
#pragma once

#include "dsp/cue/voice/voice.h"

/* `key` seeds its noise. FALSE if the voice has no length. */
gboolean wopr_voice_init (WoprVoice *voice, const WoprVoiceSpec *spec, guint64 key);

/* Its parameters head for those of `spec`, with time constant `smooth_s`. */
void wopr_voice_retune (WoprVoice *voice, const WoprVoiceSpec *spec, gdouble smooth_s);
