#include "dsp/cue/engine/score.h"

/* Times that differ by less are one, and the order of the tasks decides. */
#define TIME_SLACK_S 1e-9

#define ITEM_OPERATIONS 200

enum {
  STREAM_SECTIONS = 0x73656374,
};

/* What falls at one time is done in this order. */
typedef enum {
  TASK_RELEASE,
  TASK_FADE_OUT,
  TASK_CHANGE,
  TASK_ANNOUNCE,
  TASK_GAINS,
  TASK_STEMS,
  TASK_ITEM,
  N_TASKS,
} Task;

static WoprMixer *
mixer_of (const WoprScore *self)
{
  return wopr_music_plays_get_mixer (&self->plays);
}

/* The first of the current block. */
static guint64
find_present_frame (const WoprScore *self)
{
  return mixer_of (self)->clock->block_start - mixer_of (self)->music_delay_frames;
}

static gdouble
find_present_s (const WoprScore *self)
{
  return wopr_clock_seconds (mixer_of (self)->clock, find_present_frame (self));
}

static void
play_event (const WoprEventTurn *turn, guint64 frame, gpointer user_data)
{
  WoprScore *self = user_data;
  const WoprEventSpec *event = turn->spec;
  WoprPlayRequest request = {0, event->cue, turn->args, .parameters = WOPR_PLAY_PARAMETERS_UNSET};
  gboolean lasts_until_next =
      event->cue->held && event->length_s == NULL && event->cue->polyphony == 0;
  WoprPlay *play;

  if (lasts_until_next)
    wopr_music_plays_release (&self->plays, event, frame);
  play = wopr_music_plays_start (&self->plays, &request, frame);
  if (play == NULL || (!lasts_until_next && event->length_s == NULL))
    return;
  wopr_music_plays_keep (&self->plays, play, event,
      wopr_clock_seconds (mixer_of (self)->clock, frame) + turn->length_s);
  self->next_due = 0;
}

static void
advance_music_to (WoprScore *self, guint64 end)
{
  WoprMixer *mixer = mixer_of (self);
  WoprMusicInputs inputs = wopr_mixer_get_music_inputs (mixer);

  if (wopr_buses_will_freeze (&mixer->buses, WOPR_BUS_MUSIC))
    wopr_music_hold (mixer->instance->music, find_present_frame (self), &inputs);
  else
    wopr_music_advance (
        mixer->instance->music, find_present_frame (self), end, &inputs, play_event, self);
}

void
wopr_score_advance_music (WoprScore *score)
{
  advance_music_to (score, find_present_frame (score) + mixer_of (score)->clock->block_frames);
}

/* Has the music's tempo follow `section`, which may be NULL, and counts this time as `beat`. */
static void
set_tempo (WoprScore *self, const WoprSection *section, gdouble time_s, gdouble beat)
{
  WoprMixer *mixer = mixer_of (self);

  mixer->section_bpm = section != NULL ? section->tempo_bpm : 0;
  mixer->tempo = (WoprTempo){wopr_mixer_get_bpm (mixer), time_s, beat,
      section != NULL ? section->meter : WOPR_DEFAULT_METER};
  self->tempo = mixer->tempo;
  self->next_due = 0;
  wopr_music_inputs_changed (mixer->instance->music);
}

/* Before the beat changes, the events that come sooner in the block go by the old one. */
static void
catch_up_music (WoprScore *self, guint64 frame)
{
  if (frame > find_present_frame (self))
    advance_music_to (self, frame);
}

/* With no section, the beat counts on from the last one's. */
static void
stop_counting (WoprScore *self, gdouble time_s, guint64 frame)
{
  catch_up_music (self, frame);
  set_tempo (self, NULL, time_s, wopr_tempo_beat_at (&mixer_of (self)->tempo, time_s));
}

static void
start_counting (WoprScore *self, const WoprSection *section, gdouble time_s, guint64 frame)
{
  WoprMixer *mixer = mixer_of (self);

  catch_up_music (self, frame);
  set_tempo (self, section, time_s, 0);
  wopr_music_restart_beat (mixer->instance->music);
  self->restart_s = wopr_clock_seconds (mixer->clock, frame + mixer->beat_delay_frames);
}

static void
begin (WoprScore *self, const WoprSection *section, gdouble time_s, guint64 frame)
{
  guint64 key = wopr_hash (self->plays.admission->seed, STREAM_SECTIONS);

  if (section != NULL)
    start_counting (self, section, time_s, frame);
  else if (wopr_score_is_playing (self))
    stop_counting (self, time_s, frame);
  wopr_sequencer_start (&self->sequencer, section, 0);
  wopr_parts_begin (&self->parts, section, wopr_hash (key, self->n_starts), time_s, frame);
  self->is_announced = self->has_faded_out = FALSE;
}

static void
begin_now (WoprScore *self, const WoprSection *section)
{
  self->parts.is_repeat = FALSE;
  begin (self, section, find_present_s (self), find_present_frame (self));
}

void
wopr_score_init (WoprScore *score, WoprAdmission *admission)
{
  *score = (WoprScore){.plays = {admission, INFINITY},
      .parts.plays = &score->plays,
      .is_at_outset = TRUE,
      .next_due = WOPR_FRAME_NEVER,
      .restart_s = NAN};
  begin_now (score, mixer_of (score)->instance->design->music.start);
}

/* A command can change mix.tempo. */
static void
follow_tempo (WoprScore *self)
{
  const WoprTempo *tempo = &mixer_of (self)->tempo;

  if (tempo->bpm != self->tempo.bpm || tempo->since_s != self->tempo.since_s)
    wopr_music_plays_retime (&self->plays, &self->tempo, tempo);
  self->tempo = *tempo;
}

/* While the music is frozen, its time stands still. */
static void
change_now (WoprScore *self, const WoprSection *section, gdouble time_s, guint64 frame)
{
  const WoprMixer *mixer = mixer_of (self);

  self->parts.is_repeat = FALSE;
  if (wopr_buses_will_freeze (&mixer->buses, WOPR_BUS_MUSIC))
    begin_now (self, section);
  else
    begin (self, section, time_s - wopr_clock_seconds (mixer->clock, mixer->music_delay_frames),
        frame - mixer->music_delay_frames);
}

void
wopr_score_set_section (
    WoprScore *score, const gchar *name, WoprWhen when, gdouble time_s, guint64 frame)
{
  const WoprSection *section = wopr_design_find_section (mixer_of (score)->instance->design, name);

  if (section == NULL && !g_str_equal (name, WOPR_NO_SECTION))
    return;
  score->is_at_outset = FALSE;
  if (when == WOPR_WHEN_NOW || !wopr_score_is_playing (score)) {
    change_now (score, section, time_s, frame);
  } else {
    wopr_sequencer_ask (&score->sequencer, section, when);
    wopr_parts_prepare (&score->parts, section);
    score->next_due = 0;
  }
}

void
wopr_score_abandon (WoprScore *score, gdouble time_s, guint64 frame)
{
  if (wopr_score_is_playing (score))
    wopr_score_set_section (score, WOPR_NO_SECTION, WOPR_WHEN_NOW, time_s, frame);
}

/* The same beat of the same bar, as far as the new section has them. */
static gdouble
move_beat (gdouble beat, const WoprSection *from, const WoprSection *to)
{
  gdouble bar = floor (beat / from->meter);

  if (from->meter == to->meter && beat <= wopr_section_count_beats (to))
    return beat;
  return fmod (bar, to->bars) * to->meter + fmod (beat - bar * from->meter, to->meter);
}

static void
carry_on (WoprScore *self, const WoprSection *section)
{
  WoprMixer *mixer = mixer_of (self);
  WoprSequencer old = self->sequencer;
  gdouble now_s = find_present_s (self), old_beat = wopr_tempo_beat_at (&self->tempo, now_s);
  gdouble beat =
      move_beat (CLAMP (old_beat, 0, wopr_section_count_beats (old.section)), old.section, section);
  WoprTempo old_tempo = {self->tempo.bpm, now_s, beat, section->meter};
  WoprTempo kept = self->tempo;

  set_tempo (self, section, now_s, beat);
  if (beat == old_beat && kept.bpm == self->tempo.bpm) {
    kept.meter = section->meter;
    mixer->tempo = self->tempo = kept;
  }
  wopr_music_plays_retime (&self->plays, &old_tempo, &self->tempo);
  /* What is nearer to the frame before has been played. */
  wopr_sequencer_start (&self->sequencer, section,
      wopr_tempo_beat_at (&self->tempo, now_s - 0.5 / mixer->clock->rate));
  wopr_parts_carry_on (&self->parts, section, now_s);
  self->has_faded_out = FALSE;
  if (old.is_change_asked)
    wopr_score_set_section (self, old.following != NULL ? old.following->name : WOPR_NO_SECTION,
        old.when, now_s, find_present_frame (self));
}

void
wopr_score_follow_swap (WoprScore *score)
{
  const WoprDesign *design = mixer_of (score)->instance->design;
  const WoprSection *old = score->sequencer.section;
  const WoprSection *section = old != NULL ? wopr_design_find_section (design, old->name) : NULL;

  wopr_music_plays_release_untimed (&score->plays, find_present_frame (score));
  if (section != NULL && !score->is_at_outset)
    carry_on (score, section);
  else if (old != NULL || score->is_at_outset)
    begin_now (score, design->music.start);
}

void
wopr_score_realign (WoprScore *score)
{
  wopr_parts_realign (&score->parts, find_present_s (score));
  if (wopr_score_is_active (score))
    score->next_due = 0;
}

static const WoprSection *
find_following (const WoprScore *self, gboolean is_last)
{
  return self->is_finite && is_last && !self->sequencer.is_change_asked ? NULL
                                                                        : self->sequencer.following;
}

/* A stem that fills its section runs on past its end, so that it has something to crossfade
 * with. With no stems to follow, it must be gone before that. */
static gdouble
find_fade_out_s (const WoprScore *self)
{
  const WoprSection *section = self->sequencer.section;

  if (!section->has_stems || self->has_faded_out)
    return INFINITY;
  return wopr_tempo_time_of (&self->tempo, wopr_section_count_beats (section)) - WOPR_STEM_FADE_S;
}

static void
fade_out (WoprScore *self, guint64 frame, gboolean is_last)
{
  const WoprSection *following = find_following (self, is_last);

  self->has_faded_out = TRUE;
  if (following == NULL || !following->has_stems)
    wopr_music_plays_fade_stems (&self->plays, NULL, frame);
}

/* At the same tempo, the time of a beat is still counted from the last change of it, so that no
 * rounding adds up. */
static void
change (WoprScore *self, gdouble time_s, guint64 frame, gboolean is_last)
{
  const WoprSection *old = self->sequencer.section, *following = find_following (self, is_last);
  guint beat = self->sequencer.change_beat;
  WoprTempo kept = self->tempo;

  self->parts.is_repeat = following != NULL && following == old &&
      beat == wopr_section_count_beats (old) && isinf (self->parts.stems_due_s);
  begin (self, following, time_s, frame);
  if (following != NULL && self->tempo.bpm == kept.bpm) {
    kept.since_beat -= beat;
    kept.meter = following->meter;
    mixer_of (self)->tempo = self->tempo = kept;
  }
}

static void
notify (WoprScore *self, WoprNotificationKind kind, guint64 frame, guint beat)
{
  const WoprSection *section = self->sequencer.section;

  wopr_notifier_add (self->plays.admission->plays->notifier,
      (WoprNotification){kind, .name = section->name,
          .frame = frame + mixer_of (self)->music_delay_frames, .bar = beat / section->meter,
          .beat = beat % section->meter});
}

static void
announce (WoprScore *self, guint64 frame)
{
  notify (self, WOPR_NOTIFY_SECTION, frame, 0);
  self->is_announced = TRUE;
  self->is_at_outset = FALSE;
  self->n_starts++;
}

static void
run_item (WoprScore *self, const WoprItem *item, guint64 frame, gboolean is_missed)
{
  wopr_sequencer_pass (&self->sequencer, item);
  if (is_missed)
    return;
  if (item->kind == WOPR_ITEM_BEAT)
    notify (self, WOPR_NOTIFY_BEAT, frame, (guint) item->beat);
  else
    wopr_parts_play_note (&self->parts, item, frame);
}

/* What tells of the present, and not of a time, waits until what the stream skipped has passed. */
static Task
find_next_task (const WoprScore *self, WoprItem *item, gdouble *time_s)
{
  gdouble times_s[N_TASKS], earliest_s = find_present_s (self) - WOPR_RETIMING_GRACE_S;
  Task first = TASK_RELEASE;

  times_s[TASK_RELEASE] = *time_s = self->plays.next_release_s;
  if (!wopr_score_is_playing (self))
    return first;
  *item = wopr_sequencer_peek (&self->sequencer);
  times_s[TASK_FADE_OUT] = find_fade_out_s (self);
  times_s[TASK_CHANGE] = times_s[TASK_ITEM] = INFINITY;
  times_s[item->kind == WOPR_ITEM_CHANGE ? TASK_CHANGE : TASK_ITEM] =
      wopr_tempo_time_of (&self->tempo, item->beat);
  times_s[TASK_ANNOUNCE] =
      self->is_announced ? INFINITY : fmax (wopr_tempo_time_of (&self->tempo, 0), earliest_s);
  times_s[TASK_GAINS] = fmax (self->parts.gains_due_s, earliest_s);
  times_s[TASK_STEMS] = fmax (self->parts.stems_due_s, earliest_s);
  for (Task task = first + 1; task < N_TASKS; task++)
    if (times_s[task] < times_s[first] - TIME_SLACK_S)
      first = task;
  *time_s = times_s[first];
  return first;
}

static void
follow_inputs (WoprScore *self)
{
  const WoprMixer *mixer = mixer_of (self);
  /* The section may start later in the block. */
  gdouble now_s = fmax (find_present_s (self), wopr_tempo_time_of (&mixer->tempo, 0));

  if (self->params_version != mixer->params_version) {
    self->params_version = mixer->params_version;
    follow_tempo (self);
    self->parts.gains_due_s = MIN (self->parts.gains_due_s, now_s);
    self->next_due = 0;
  }
  if (self->sequencer.section->has_stems && wopr_parts_follow_pauses (&self->parts, now_s))
    self->next_due = 0;
}

static void
run_task (WoprScore *self, Task task, const WoprItem *item, gdouble time_s, gboolean is_last)
{
  WoprMixer *mixer = mixer_of (self);
  guint64 frame = MAX (wopr_frame_at (time_s, mixer->clock->rate), find_present_frame (self));

  mixer->work += ITEM_OPERATIONS;
  switch (task) {
    case TASK_RELEASE:
      wopr_music_plays_release_due (&self->plays, frame);
      break;
    case TASK_FADE_OUT:
      fade_out (self, frame, is_last);
      break;
    case TASK_CHANGE:
      change (self, time_s, frame, is_last);
      break;
    case TASK_ANNOUNCE:
      announce (self, frame);
      break;
    case TASK_GAINS:
      wopr_parts_read_gains (&self->parts, time_s);
      break;
    case TASK_STEMS:
      wopr_parts_start_stems (&self->parts, frame);
      break;
    default:
      run_item (self, item, frame, time_s < find_present_s (self) - WOPR_RETIMING_GRACE_S);
      break;
  }
}

gboolean
wopr_score_run_next (WoprScore *score, guint64 end, gboolean is_last)
{
  const WoprMixer *mixer = mixer_of (score);
  WoprItem item;
  gdouble time_s;
  Task task;

  if (wopr_score_is_playing (score))
    follow_inputs (score);
  if (wopr_buses_will_freeze (&mixer->buses, WOPR_BUS_MUSIC))
    return FALSE;
  end -= mixer->music_delay_frames;
  if (score->next_due >= end)
    return FALSE;
  task = find_next_task (score, &item, &time_s);
  score->next_due = wopr_frame_at (time_s, mixer->clock->rate);
  if (score->next_due >= end)
    return FALSE;
  run_task (score, task, &item, time_s, is_last);
  return TRUE;
}

guint64
wopr_score_next_due (const WoprScore *score)
{
  const WoprMixer *mixer = mixer_of (score);
  guint64 due = MIN (score->next_due, wopr_music_next_due (mixer->instance->music));

  if (due == WOPR_FRAME_NEVER || wopr_mixer_is_music_paused (mixer))
    return WOPR_FRAME_NEVER;
  return due + mixer->music_delay_frames;
}
