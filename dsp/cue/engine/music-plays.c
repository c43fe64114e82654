#include "dsp/cue/engine/music-plays.h"

static WoprPlay *
first_kept (const WoprMusicPlays *self)
{
  return g_queue_peek_head (&self->admission->plays->kept);
}

static WoprPlay *
next_kept (const WoprPlay *play)
{
  return play->kept_link.next != NULL ? play->kept_link.next->data : NULL;
}

static gboolean
is_note (const WoprPlay *play)
{
  return play->part != NULL && !play->part->is_stem;
}

static guint64
to_stream_frame (const WoprMusicPlays *self, guint64 frame)
{
  const WoprMixer *mixer = wopr_music_plays_get_mixer (self);

  return MAX (frame + mixer->music_delay_frames, mixer->clock->block_start);
}

WoprPlay *
wopr_music_plays_start (WoprMusicPlays *self, WoprPlayRequest *request, guint64 frame)
{
  const WoprMixer *mixer = wopr_music_plays_get_mixer (self);

  request->is_event = TRUE;
  if (wopr_bus_set_has (
          mixer->buses.paused, mixer->instance->buses[wopr_request_get_bus (request)]) &&
      !wopr_mixer_is_music_paused (mixer))
    return NULL;
  request->frame = to_stream_frame (self, frame);
  request->time_s = wopr_clock_seconds (mixer->clock, request->frame);
  /* A stem is no cue of the design's, so nobody is told of it. */
  if (!wopr_part_is_stem (request->part))
    request->id = wopr_next_id (self->admission->plays->notifier->last_id);
  return wopr_admission_request (self->admission, request);
}

void
wopr_music_plays_keep (WoprMusicPlays *self, WoprPlay *play, gconstpointer owner, gdouble release_s)
{
  play->owner = owner;
  play->release_s = play->cue->held ? release_s : INFINITY;
  play->kept_link.data = play;
  g_queue_push_tail_link (&self->admission->plays->kept, &play->kept_link);
  self->next_release_s = MIN (self->next_release_s, play->release_s);
}

static void
release (WoprMusicPlays *self, WoprPlay *play, guint64 frame)
{
  if (play->cue->held && !play->is_stopped)
    wopr_plays_stop_one (self->admission->plays, play, to_stream_frame (self, frame));
  play->release_s = INFINITY;
}

/* Each walk counts towards a URI's budget. */
static void
pay_for_walk (WoprMusicPlays *self)
{
  wopr_music_plays_get_mixer (self)->work += (guint64) 4 * self->admission->plays->kept.length;
}

void
wopr_music_plays_release_due (WoprMusicPlays *self, guint64 frame)
{
  gdouble now_s = self->next_release_s;

  pay_for_walk (self);
  self->next_release_s = INFINITY;
  for (WoprPlay *play = first_kept (self); play != NULL; play = next_kept (play)) {
    if (play->release_s <= now_s)
      release (self, play, frame);
    self->next_release_s = MIN (self->next_release_s, play->release_s);
  }
}

void
wopr_music_plays_release (WoprMusicPlays *self, gconstpointer owner, guint64 frame)
{
  pay_for_walk (self);
  for (WoprPlay *play = first_kept (self); play != NULL; play = next_kept (play)) {
    if (owner != NULL ? play->owner == owner : is_note (play))
      release (self, play, frame);
  }
}

void
wopr_music_plays_release_untimed (WoprMusicPlays *self, guint64 frame)
{
  for (WoprPlay *play = first_kept (self); play != NULL; play = next_kept (play)) {
    if (play->part == NULL && isinf (play->release_s))
      release (self, play, frame);
  }
}

void
wopr_music_plays_retime (WoprMusicPlays *self, const WoprTempo *from, const WoprTempo *to)
{
  for (WoprPlay *play = first_kept (self); play != NULL; play = next_kept (play)) {
    if (is_note (play) && isfinite (play->release_s))
      play->release_s = wopr_tempo_time_of (to, wopr_tempo_beat_at (from, play->release_s));
    self->next_release_s = MIN (self->next_release_s, play->release_s);
  }
}

void
wopr_music_plays_set_gain (WoprMusicPlays *self, const WoprPart *part, gdouble gain)
{
  pay_for_walk (self);
  for (WoprPlay *play = first_kept (self); play != NULL; play = next_kept (play)) {
    if (play->part == part)
      wopr_plays_set_gain (self->admission->plays, play, gain);
  }
}

gboolean
wopr_music_plays_fade_stems (WoprMusicPlays *self, const WoprPart *part, guint64 frame)
{
  const WoprClock *clock = wopr_music_plays_get_mixer (self)->clock;
  guint64 from = to_stream_frame (self, frame);
  gboolean any_is_cut = FALSE;

  pay_for_walk (self);
  for (WoprPlay *play = first_kept (self); play != NULL; play = next_kept (play)) {
    if (!wopr_part_is_stem (play->part) || (part != NULL && play->part != part) ||
        (play->is_stopped && play->fade_out.start_s <= wopr_play_time_s (play, clock, from)))
      continue;
    wopr_plays_fade_one (self->admission->plays, play, from, WOPR_STEM_FADE_S);
    /* One frame more is rounding. */
    any_is_cut |= wopr_voice_group_count_frames_left (play->group) >
        (gdouble) (from - clock->block_start) + 1;
  }
  return any_is_cut;
}
