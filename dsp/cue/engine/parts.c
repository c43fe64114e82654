#include "dsp/cue/engine/parts.h"

#include "dsp/cue/music/context.h"
#include "dsp/text/expr.h"
#include "dsp/text/note.h"

/* Live, stems whose samples are not ready are tried this often. */
#define RETRY_S 0.01

/* Live, the disk has this long to find its place in a stem, while the one before it plays on. */
#define SEEK_S 0.2

#define PART_BIT(index) ((guint64) 1 << (index))
#define ALL_PARTS G_MAXUINT64
#define NOT_CHOSEN G_MAXUINT64

typedef enum {
  STREAM_GAIN,
  STREAM_NOTE,
} Stream;

static WoprMixer *
mixer_of (const WoprParts *self)
{
  return wopr_music_plays_get_mixer (self->plays);
}

static gboolean
is_live (const WoprParts *self)
{
  return self->plays->admission->plays->samples.wait == NULL;
}

static WoprEvalContext
make_context (const WoprParts *self, guint part, Stream stream, guint64 count, gdouble time_s)
{
  WoprMusicInputs inputs = wopr_mixer_get_music_inputs (mixer_of (self));

  return wopr_eval_context_at (
      &inputs, time_s, wopr_hash (wopr_hash (self->key, 2 * part + stream), count));
}

static gboolean
holds (const WoprPart *part, WoprEvalContext *context)
{
  return part->condition == NULL || wopr_is_true (wopr_eval (context, part->condition));
}

/* As a layer's, a gain that is negative or not finite is silence. TRUE if time could move it. */
static gboolean
read_gain (WoprParts *self, guint index, gdouble time_s)
{
  const WoprPart *part = &self->section->parts[index];
  WoprEvalContext context;
  gdouble gain;

  if (part->gain == NULL) {
    self->gains[index] = 1;
    return FALSE;
  }
  context = make_context (self, index, STREAM_GAIN, llround (time_s * 1e6), time_s);
  gain = wopr_eval (&context, part->gain);
  gain = isfinite (gain) ? CLAMP (gain, 0, WOPR_MAX_GAIN) : 0;
  if (gain != self->gains[index])
    wopr_music_plays_set_gain (self->plays, part, gain);
  self->gains[index] = gain;
  return context.is_time_varying;
}

void
wopr_parts_read_gains (WoprParts *parts, gdouble time_s)
{
  gdouble tick_s = mixer_of (parts)->instance->design->music.tick_s;
  gboolean varies = FALSE;

  for (guint i = 0; i < parts->section->n_parts; i++)
    varies |= read_gain (parts, i, time_s);
  parts->gains_due_s = varies ? (floor (time_s / tick_s + 1e-3) + 1) * tick_s : INFINITY;
}

/* TRUE if it can be played now. */
static gboolean
request_sound (const WoprParts *self, guint sound)
{
  WoprInstance *instance = mixer_of (self)->instance;

  /* A play never takes the variant that the last one did. */
  if (!is_live (self) ||
      wopr_bank_count_ready (instance->bank, sound) >=
          MIN (instance->design->bank.sounds[sound].variants, 2))
    return TRUE;
  wopr_bank_request (instance->bank, sound);
  wopr_instance_trim_later (instance);
  return FALSE;
}

void
wopr_parts_prepare (const WoprParts *parts, const WoprSection *section)
{
  for (guint i = 0; section != NULL && i < section->n_parts; i++)
    for (guint s = 0; s < section->parts[i].cue->n_sounds; s++)
      request_sound (parts, section->parts[i].cue->sounds[s]);
}

static void
take_section (WoprParts *self, const WoprSection *section, gdouble time_s)
{
  if (section != self->section) {
    wopr_parts_prepare (self, section != NULL ? section->next : NULL);
    wopr_parts_prepare (self, section);
  }
  self->section = section;
  self->stems_on = NOT_CHOSEN;
  self->stems_due = ALL_PARTS;
  self->stems_paused = 0;
  self->stems_due_s = self->gains_due_s = section != NULL ? time_s : INFINITY;
}

void
wopr_parts_begin (
    WoprParts *parts, const WoprSection *section, guint64 key, gdouble time_s, guint64 frame)
{
  parts->key = key;
  wopr_music_plays_release (parts->plays, NULL, frame);
  parts->fades_in = !parts->is_repeat && wopr_music_plays_fade_stems (parts->plays, NULL, frame);
  take_section (parts, section, time_s);
}

void
wopr_parts_carry_on (WoprParts *parts, const WoprSection *section, gdouble time_s)
{
  parts->is_repeat = FALSE;
  take_section (parts, section, time_s);
}

static void
restart_stems (WoprParts *self, guint64 stems, gdouble time_s)
{
  self->stems_due |= stems;
  self->stems_due_s = MIN (self->stems_due_s, time_s);
}

void
wopr_parts_realign (WoprParts *parts, gdouble time_s)
{
  if (parts->section != NULL && parts->section->has_stems)
    restart_stems (parts, ALL_PARTS, time_s);
}

static guint64
find_stems_paused (const WoprParts *self)
{
  const WoprMixer *mixer = mixer_of (self);
  guint64 paused = 0;

  if (wopr_mixer_is_music_paused (mixer))
    return self->stems_paused;
  for (guint i = 0; mixer->buses.paused != 0 && i < self->section->n_parts; i++) {
    const WoprPart *part = &self->section->parts[i];

    if (part->is_stem && wopr_bus_set_has (mixer->buses.paused, mixer->instance->buses[part->bus]))
      paused |= PART_BIT (i);
  }
  return paused;
}

gboolean
wopr_parts_follow_pauses (WoprParts *parts, gdouble time_s)
{
  guint64 paused = find_stems_paused (parts);

  if (paused == parts->stems_paused)
    return FALSE;
  restart_stems (parts, paused ^ parts->stems_paused, time_s);
  parts->stems_paused = paused;
  return TRUE;
}

static WoprPlayRequest
make_request (const WoprParts *self, guint index, gdouble beat)
{
  const WoprPart *part = &self->section->parts[index];
  WoprPlayRequest request = {
      .cue = part->cue, .parameters = WOPR_PLAY_PARAMETERS_UNSET, .part = part, .beat = beat};

  request.parameters.gain = self->gains[index];
  return request;
}

/* A stem's `if` is read once, as its section starts or is swapped in. */
static void
choose_stems (WoprParts *self, gdouble time_s)
{
  self->stems_on = 0;
  for (guint i = 0; i < self->section->n_parts; i++) {
    WoprEvalContext context = make_context (self, i, STREAM_NOTE, 0, time_s);

    if (self->section->parts[i].is_stem && holds (&self->section->parts[i], &context))
      self->stems_on |= PART_BIT (i);
  }
}

static gboolean
are_stems_ready (const WoprParts *self)
{
  gboolean are_ready = TRUE;

  for (guint i = 0; i < self->section->n_parts; i++)
    if (self->stems_on & PART_BIT (i))
      are_ready &= request_sound (self, *self->section->parts[i].cue->sounds);
  return are_ready;
}

/* Where stems crossfade with those that they replace. For a repeat it is the edge of a block, where
 * gains are exact: they add up to 1, and a stem that loops comes out as if it had run on. */
static guint64
find_crossfade_frame (const WoprParts *self, guint64 frame, gboolean joins)
{
  const WoprMixer *mixer = mixer_of (self);
  const WoprClock *clock = mixer->clock;
  guint64 n_blocks = wopr_seconds_to_frames (SEEK_S, clock->rate) / clock->block_frames;

  if (self->is_repeat)
    return clock->block_start + clock->block_frames - mixer->music_delay_frames;
  if (joins && is_live (self) && mixer->instance->streams != NULL)
    return frame + n_blocks * clock->block_frames;
  return frame;
}

/* Fades out what the stems that are due replace. Gives a bit for each that has such a one. */
static guint64
fade_replaced_stems (WoprParts *self, guint64 frame)
{
  guint64 replaced = 0;

  for (guint i = 0; i < self->section->n_parts; i++) {
    const WoprPart *part = &self->section->parts[i];

    if (part->is_stem && (self->stems_due & PART_BIT (i)) &&
        wopr_music_plays_fade_stems (self->plays, part, frame))
      replaced |= PART_BIT (i);
  }
  /* Any that are left are an older design's. */
  if (self->stems_due == ALL_PARTS && wopr_music_plays_fade_stems (self->plays, NULL, frame))
    return ALL_PARTS;
  return replaced;
}

/* It fades in from `fade_frame`, unless that is WOPR_FRAME_NEVER. */
static void
start_stem (WoprParts *self, guint index, guint64 frame, guint64 offset_frames, guint64 fade_frame)
{
  const WoprMixer *mixer = mixer_of (self);
  const WoprSection *section = self->section;
  WoprPlayRequest request = make_request (self, index, 0);
  WoprPlay *play;

  request.fade_s = fade_frame != WOPR_FRAME_NEVER ? WOPR_STEM_FADE_S : 0;
  request.section = (WoprStemSection){
      wopr_section_length_s (section, &mixer->instance->mix), section->next == section};
  play = wopr_music_plays_start (self->plays, &request, frame);
  if (play == NULL)
    return;
  wopr_music_plays_keep (self->plays, play, request.part, INFINITY);
  if (fade_frame != WOPR_FRAME_NEVER)
    play->fade_in.start_s =
        wopr_clock_seconds (mixer->clock, fade_frame + mixer->music_delay_frames);
  if (offset_frames > 0)
    wopr_voice_group_skip (play->group, offset_frames);
}

void
wopr_parts_start_stems (WoprParts *parts, guint64 frame)
{
  const WoprMixer *mixer = mixer_of (parts);
  /* A change of tempo can put the section's start before the stream's. */
  gint64 first = llround (wopr_tempo_time_of (&mixer->tempo, 0) * mixer->clock->rate);
  guint64 offset_frames = MAX ((gint64) frame - first, 0), crossfade_frame, replaced;
  guint64 fade_frame = parts->fades_in || offset_frames > 0 ? frame : WOPR_FRAME_NEVER;

  if (parts->stems_on == NOT_CHOSEN)
    choose_stems (parts, parts->stems_due_s);
  if (!are_stems_ready (parts)) {
    parts->stems_due_s = wopr_clock_seconds (mixer->clock, frame) + RETRY_S;
    return;
  }
  parts->is_repeat &= offset_frames == 0;
  crossfade_frame = find_crossfade_frame (parts, frame, offset_frames > 0);
  replaced = fade_replaced_stems (parts, crossfade_frame);
  for (guint i = 0; i < parts->section->n_parts; i++)
    if (parts->stems_due & parts->stems_on & PART_BIT (i))
      start_stem (
          parts, i, frame, offset_frames, replaced & PART_BIT (i) ? crossfade_frame : fade_frame);
  parts->stems_due = 0;
  parts->stems_due_s = INFINITY;
  parts->stems_paused = find_stems_paused (parts);
}

static void
set_default (const WoprPart *part, gint arg, gdouble value, gdouble *args)
{
  if (arg >= 0 && part->args[arg] == NULL)
    args[arg] = value;
}

void
wopr_parts_play_note (WoprParts *parts, const WoprItem *item, guint64 frame)
{
  const WoprPart *part = &parts->section->parts[item->part];
  const WoprTempo *tempo = &mixer_of (parts)->tempo;
  gdouble time_s = wopr_tempo_time_of (tempo, item->beat), args[WOPR_MAX_ARGS];
  WoprEvalContext context = make_context (parts, item->part, STREAM_NOTE, item->index, time_s);
  gint pitch = item->note->pitch;
  WoprPlayRequest request;
  WoprPlay *play;

  if (!holds (part, &context))
    return;
  wopr_eval_args (&context, part->cue, part->args, args);
  set_default (part, part->length_arg, (item->end_beat - item->beat) * 60 / tempo->bpm, args);
  set_default (part, part->accent_arg, item->note->is_accented, args);
  if (part->freq_arg >= 0 && pitch != 0)
    args[part->freq_arg] =
        part->cue->args[part->freq_arg].takes_words ? pitch : wopr_word_to_hz (pitch);
  read_gain (parts, item->part, time_s);

  request = make_request (parts, item->part, item->beat);
  request.args = args;
  play = wopr_music_plays_start (parts->plays, &request, frame);
  if (play != NULL && (part->cue->held || part->gain != NULL))
    wopr_music_plays_keep (parts->plays, play, part, wopr_tempo_time_of (tempo, item->end_beat));
}
