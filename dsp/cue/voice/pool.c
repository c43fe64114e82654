#include "dsp/cue/voice/pool.h"

#include "dsp/core/pages.h"
#include "dsp/core/random.h"
#include "dsp/core/units.h"
#include "dsp/cue/voice/batch.h"
#include "dsp/cue/voice/direct.h"
#include "dsp/cue/voice/general.h"
#include "dsp/cue/voice/kinds.h"
#include "dsp/kernels/common/sinc.h"

/* To start a voice, and to pass a block unheard, cost as much as rendering this many frames. */
#define START_COST_FRAMES 512
#define UNHEARD_COST_FRAMES 8

struct WoprVoiceGroup {
  /* In the open, suspended or spare groups; first, so that a link is its group. */
  WOPR_LINE_ALIGNED GList link;
  WoprVoice *voices;
  WoprPlainBlocks plain; /* of its only voice, which is behind by those that are done */
  WoprPlayback playback;
  guint8 has_new_gains, is_silent, is_suspended, expects_more;
  WoprFader fader;
  WoprVoicePool *pool;
  gdouble speed;
  guint bus, n_voices, *tally;
  gdouble age_s; /* kept only while it expects more */
  WoprPlainPitch plain_pitch;
};

/* Voices and groups are handed out from the front and reused, so the rest is never touched, and
 * takes no memory. */
struct WoprVoicePool {
  WoprBatches batches;
  WoprDirectPath direct;
  WoprGeneralPath general;
  WoprVoiceKernels kernels;
  WoprPlaneShares layout;
  guint capacity, rate, block_frames;
  guint n_voices, n_groups, n_voices_touched, n_groups_touched;
  guint64 work;
  WoprVoice *voices, *spare_voices;
  WoprVoiceGroup *groups;
  WoprBusSet open_buses; /* that have a group */
  GQueue spare_groups, suspended_groups, open_groups[WOPR_MAX_BUSES];
};

WoprVoicePool *
wopr_voice_pool_new (guint capacity, guint rate, guint block_frames)
{
  WoprVoicePool *pool = wopr_pages_new (sizeof *pool);

  *pool = (WoprVoicePool){.capacity = capacity, .rate = rate, .block_frames = block_frames};
  pool->voices = wopr_pages_new (capacity * sizeof (WoprVoice));
  pool->groups = wopr_pages_new (capacity * sizeof (WoprVoiceGroup));
  pool->kernels = wopr_voice_kernels_select ();
  pool->direct.kernels = &pool->kernels;
  wopr_general_path_init (&pool->general, &pool->kernels, &pool->layout);
  wopr_voice_pool_set_planes (pool, 2, (const gfloat[]){-1, 1});
  wopr_sinc_prepare ();
  return pool;
}

void
wopr_voice_pool_free (WoprVoicePool *pool)
{
  if (pool == NULL)
    return;
  wopr_pages_free (pool->voices, pool->capacity * sizeof (WoprVoice));
  wopr_pages_free (pool->groups, pool->capacity * sizeof (WoprVoiceGroup));
  wopr_pages_free (pool, sizeof *pool);
}

static WoprPlayback
playback_at_speed (const WoprVoicePool *pool, gdouble speed)
{
  return (WoprPlayback){speed / pool->rate, pool->rate, pool->block_frames};
}

/* Comes before anything reads the age of the group's voices, or changes them or the fader. */
static inline void
end_plain_blocks (WoprVoiceGroup *group)
{
  WoprVoice *voice = group->voices;

  if (group->plain.n_blocks == 0)
    return;
  /* Block by block, to round as run_voice () does. */
  for (guint i = 0; i < group->plain.n_done; i++)
    voice->age_s += wopr_voice_group_get_block_s (group);
  wopr_sampler_advance (&voice->source.sampler, group->plain.n_done * group->playback.block_frames);
  group->plain.n_blocks = group->plain.n_done = 0;
}

static void
change_playback (WoprVoiceGroup *group)
{
  WoprPlayback playback = playback_at_speed (group->pool, group->speed);

  end_plain_blocks (group);
  for (WoprVoice *voice = group->voices; voice != NULL; voice = voice->next)
    wopr_voice_change_playback (
        voice, playback.step_s / group->playback.step_s, playback.rate != group->playback.rate);
  group->playback = playback;
}

void
wopr_voice_pool_set_rate (WoprVoicePool *pool, guint rate, guint block_frames)
{
  pool->rate = rate;
  pool->block_frames = block_frames;
  for (guint bus = 0; bus < WOPR_MAX_BUSES; bus++)
    for (GList *link = pool->open_groups[bus].head; link != NULL; link = link->next)
      change_playback (link->data);
  for (GList *link = pool->suspended_groups.head; link != NULL; link = link->next)
    change_playback (link->data);
}

void
wopr_voice_pool_set_planes (WoprVoicePool *pool, guint n_planes, const gfloat *sides)
{
  for (guint bus = 0; bus < WOPR_MAX_BUSES; bus++)
    for (GList *link = pool->open_groups[bus].head; link != NULL; link = link->next)
      end_plain_blocks (link->data);
  pool->layout = (WoprPlaneShares){
      .n_planes = n_planes, .is_stereo = n_planes == 2 && sides[0] == -1 && sides[1] == 1};
  for (guint p = 0; p < n_planes; p++) {
    pool->layout.left[p] = (1 - sides[p]) / 2;
    pool->layout.right[p] = (1 + sides[p]) / 2;
  }
  wopr_batches_init (&pool->batches, &pool->kernels, &pool->layout);
}

static void
count_voices (WoprVoiceGroup *group, gint change)
{
  group->n_voices += change;
  group->pool->n_voices += change;
  if (group->tally != NULL)
    *group->tally += change;
}

static WoprVoice *
acquire_voice (WoprVoiceGroup *group)
{
  WoprVoicePool *pool = group->pool;
  WoprVoice *voice = pool->spare_voices;

  count_voices (group, 1);
  if (voice == NULL)
    return &pool->voices[pool->n_voices_touched++];
  pool->spare_voices = voice->next;
  return voice;
}

/* `place` is what points to the voice, and then points to the next. */
static void
drop_voice (WoprVoiceGroup *group, WoprVoice **place)
{
  WoprVoicePool *pool = group->pool;
  WoprVoice *voice = *place;

  *place = voice->next;
  voice->next = pool->spare_voices;
  pool->spare_voices = voice;
  count_voices (group, -1);
}

static void
link_group (WoprVoiceGroup *group)
{
  WoprVoicePool *pool = group->pool;

  g_queue_push_tail_link (&pool->open_groups[group->bus], &group->link);
  pool->open_buses |= WOPR_BUS_BIT (group->bus);
}

static void
unlink_group (WoprVoiceGroup *group)
{
  WoprVoicePool *pool = group->pool;

  g_queue_unlink (
      group->is_suspended ? &pool->suspended_groups : &pool->open_groups[group->bus], &group->link);
  if (pool->open_groups[group->bus].length == 0)
    pool->open_buses &= ~WOPR_BUS_BIT (group->bus);
}

static WoprVoiceGroup *
open_group (WoprVoicePool *pool, const WoprVoiceGroupSetup *setup)
{
  GList *spare = g_queue_pop_head_link (&pool->spare_groups);
  WoprVoiceGroup *group = spare != NULL ? spare->data : &pool->groups[pool->n_groups_touched++];

  *group = (WoprVoiceGroup){
      .link.data = group,
      .pool = pool,
      .playback = playback_at_speed (pool, setup->speed),
      .speed = setup->speed,
      .bus = setup->bus,
      .tally = setup->tally,
      .expects_more = setup->expects_more,
      .has_new_gains = TRUE,
      .fader = {.soft_clip = setup->soft_clip, .to = setup->gains, .from = setup->gains},
  };
  link_group (group);
  pool->n_groups++;
  return group;
}

/* Puts them before the voices that the group has. */
static void
insert_voices (WoprVoiceGroup *group, const WoprVoiceSpec *voices, guint n_voices,
    gdouble start_frame, guint64 noise_key, guint64 serial)
{
  WoprVoicePool *pool = group->pool;
  WoprVoice **place = &group->voices, *older = group->voices;

  for (guint i = 0; i < n_voices; i++) {
    WoprVoice *voice = *place = acquire_voice (group);

    if (!wopr_voice_init (voice, &voices[i], wopr_hash (noise_key, i))) {
      drop_voice (group, place);
      continue;
    }
    pool->work += (guint64) voice->source.cost * START_COST_FRAMES;
    voice->index = i;
    voice->serial = serial;
    voice->wait_frames = start_frame + round (voices[i].at_s / group->speed * pool->rate);
    place = &voice->next;
  }
  *place = older;
}

WoprVoiceGroup *
wopr_voice_pool_start (WoprVoicePool *pool, const WoprVoiceGroupSetup *setup,
    const WoprVoiceSpec *voices, guint n_voices)
{
  WoprVoiceGroup *group;

  if (n_voices > pool->capacity - pool->n_voices || pool->n_groups == pool->capacity)
    return NULL;

  group = open_group (pool, setup);
  group->age_s = -(setup->start_frame * group->playback.step_s);
  insert_voices (group, voices, n_voices, setup->start_frame, setup->noise_key, 0);
  return group;
}

void
wopr_voice_pool_close (WoprVoicePool *pool, WoprVoiceGroup *group)
{
  while (group->voices != NULL)
    drop_voice (group, &group->voices);
  unlink_group (group);
  pool->n_groups--;
  g_queue_push_head_link (&pool->spare_groups, &group->link);
}

guint
wopr_voice_pool_count (const WoprVoicePool *pool)
{
  return pool->n_voices;
}

guint64
wopr_voice_pool_get_work (const WoprVoicePool *pool)
{
  return pool->work;
}

gdouble
wopr_voice_estimate_work (const WoprVoiceSpec *spec, guint rate, gdouble until_s)
{
  WoprVoice voice;

  if (!wopr_voice_init (&voice, spec, 0))
    return 0;
  return MIN (spec->at_s, until_s) * rate * UNHEARD_COST_FRAMES / WOPR_BLOCK_MAX_FRAMES +
      voice.source.cost *
      (START_COST_FRAMES + rate * MAX (MIN (voice.envelope.end_s, until_s - spec->at_s), 0));
}

/* Hundreds of voices do not fit the first cache. These are the parts that each block reads. */
static inline void
prefetch_voice (const WoprVoice *voice)
{
  if (voice == NULL)
    return;
  __builtin_prefetch (voice);
  __builtin_prefetch (&voice->source);
  __builtin_prefetch (&voice->source.noise_rate);
}

static inline void
prefetch_group (const WoprVoiceGroup *group)
{
  if (group == NULL)
    return;
  __builtin_prefetch (group);
  __builtin_prefetch (&group->fader.to);
  __builtin_prefetch (&group->fader.from);
  __builtin_prefetch (&group->fader.step);
}

static inline void
end_block (WoprVoice *voice, gdouble next_age_s)
{
  voice->envelope.level *= voice->envelope.block_decay;
  if (voice->has_tremolo)
    voice->tremolo.ramp.phase += voice->tremolo.advance;
  voice->age_s = next_age_s;
}

/* What run_voice () would do for most blocks, with few checks. The fader must be as it was in the
 * last block. FALSE if the block needs more. */
static inline gboolean
run_steady_voice (WoprVoicePool *pool, WoprVoice *voice, const WoprPlayback *playback)
{
  guint frames = playback->block_frames;
  gdouble next_age_s = voice->age_s + frames * playback->step_s;

  if (!voice->is_steady || next_age_s > voice->envelope.smooth_until_s)
    return FALSE;
  if (voice->is_moving && !(voice->only_glides && wopr_voice_glide (voice, playback))) {
    /* A second try would trust the plan that has just failed. */
    voice->only_glides = FALSE;
    return FALSE;
  }
  wopr_batches_add_steady (&pool->batches, voice, frames);
  pool->work += (guint64) voice->source.cost * frames;
  end_block (voice, next_age_s);
  return TRUE;
}

/* Moves a voice on by a block, which it joins at `first_frame`. With no fader it goes unheard.
 * FALSE if it has ended. */
static inline gboolean
run_voice (WoprVoicePool *pool, WoprVoice *voice, const WoprPlayback *playback,
    const WoprFader *fader, guint first_frame)
{
  WoprEnvelope *envelope = &voice->envelope;
  guint frames = playback->block_frames - first_frame;
  gdouble next_age_s = voice->age_s + frames * playback->step_s;
  gboolean is_smooth = next_age_s <= envelope->smooth_until_s ||
      wopr_envelope_find_smooth (envelope, voice->age_s, playback);
  WoprLanes *lanes;

  voice->is_steady = FALSE;
  if (voice->is_moving && !(voice->only_glides && is_smooth && wopr_voice_glide (voice, playback)))
    wopr_voice_tune (voice, playback, frames);
  if (fader == NULL)
    voice->source.type->play (&voice->source, &pool->kernels, NULL, frames);
  else if (is_smooth && !fader->soft_clip &&
      (lanes = wopr_batches_lanes_for (&pool->batches, voice)))
    wopr_batches_add (&pool->batches, lanes, voice, fader, frames);
  else if (is_smooth && wopr_direct_path_takes (voice, fader, &pool->layout))
    wopr_direct_path_add (&pool->direct, voice, fader, frames);
  else
    wopr_general_path_add (&pool->general, voice, playback, fader, first_frame, is_smooth);

  pool->work += (guint64) voice->source.cost * (fader != NULL ? frames : UNHEARD_COST_FRAMES);
  end_block (voice, next_age_s);
  /* Its last frame is one at or past the end, which is zero. */
  return is_smooth || next_age_s - playback->step_s < envelope->end_s;
}

static void
step_fader (WoprVoiceGroup *group)
{
  WoprFader *fader = &group->fader;
  gboolean moves = fader->from.send != fader->to.send, is_silent = fader->to.send == 0;

  for (guint p = 0; p < group->pool->layout.n_planes; p++) {
    moves |= fader->from.planes[p] != fader->to.planes[p];
    is_silent &= fader->to.planes[p] == 0;
  }
  fader->moves = (moves && group->has_new_gains) || fader->glides;
  group->is_silent = is_silent && !fader->moves;
  group->has_new_gains = FALSE;
}

/* The planes go in pairs, which the compiler vectorises. */
static inline void
glide_fader (WoprFader *fader, guint n_planes)
{
  gfloat step_decay = fader->step_decay;

  fader->from.send = fader->to.send;
  fader->to.send += fader->step.send;
  fader->step.send *= step_decay;
  for (gsize pair = 0; pair < n_planes; pair += 2) {
    for (gsize p = 0; p < 2; p++) {
      fader->from.planes[pair + p] = fader->to.planes[pair + p];
      fader->to.planes[pair + p] += fader->step.planes[pair + p];
      fader->step.planes[pair + p] *= step_decay;
    }
  }
}

static inline void
plan_plain_blocks (WoprVoiceGroup *group)
{
  const WoprVoice *voice = group->voices;

  if (voice->next == NULL && !group->expects_more &&
      wopr_direct_path_takes (voice, &group->fader, &group->pool->layout))
    wopr_plain_blocks_plan (
        &group->plain, &group->plain_pitch, voice, &group->fader, &group->playback);
}

/* Runs the voices that run_steady_voice () takes, up to the first that it does not. Returns what
 * points to that. */
static inline WoprVoice **
run_steady_voices (WoprVoicePool *pool, WoprVoiceGroup *group)
{
  WoprVoice **place = &group->voices;

  /* A fader that moves has left no voice steady. A group that expects more has its age to keep. */
  if (group->has_new_gains || group->expects_more || !pool->layout.is_stereo)
    return place;
  while (*place != NULL && run_steady_voice (pool, *place, &group->playback))
    place = &(*place)->next;
  return place;
}

/* Returns whether it made any sound. */
static inline gboolean
run_group (WoprVoicePool *pool, WoprVoiceGroup *group, gboolean is_heard)
{
  WoprFader *fader = &group->fader;
  const WoprVoiceGroup *next = (WoprVoiceGroup *) group->link.next;
  const WoprVoice *following;
  WoprVoice **place = is_heard ? run_steady_voices (pool, group) : &group->voices;
  gboolean has_run = place != &group->voices;

  if (has_run && *place == NULL)
    return TRUE;
  following = next != NULL ? next->voices : NULL;
  /* Plays that move come in crowds, and read more of their groups. */
  if (fader->moves && following != NULL) {
    prefetch_group ((WoprVoiceGroup *) next->link.next);
    __builtin_prefetch (&following->filters[0]);
    __builtin_prefetch (&following->fader_lowpass[0].low);
  }
  if (fader->glides && !group->has_new_gains)
    glide_fader (fader, pool->layout.n_planes);
  else if (group->has_new_gains || fader->moves)
    step_fader (group);
  if (group->expects_more)
    group->age_s += wopr_voice_group_get_block_s (group);
  if (!is_heard || group->is_silent)
    fader = NULL;

  while (*place != NULL) {
    WoprVoice *voice = *place;
    guint first_frame = 0;

    prefetch_voice (voice->next != NULL ? voice->next : following);

    if (!voice->has_started) {
      if (voice->wait_frames + 0.5 >= pool->block_frames) {
        voice->wait_frames -= pool->block_frames;
        pool->work += UNHEARD_COST_FRAMES;
        place = &voice->next;
        continue;
      }
      first_frame = (guint) MAX (voice->wait_frames + 0.5, 0);
    }
    has_run = TRUE;
    if (run_voice (pool, voice, &group->playback, fader, first_frame))
      place = &voice->next;
    else
      drop_voice (group, place);
  }
  if (group->voices != NULL && group->voices->is_bare_sample && fader != NULL)
    plan_plain_blocks (group);
  return has_run && fader != NULL;
}

/* `out` is NULL for a bus that is not heard. Returns whether it made any sound. */
static gboolean
run_bus (WoprVoicePool *pool, guint bus, WoprBlock *out)
{
  gboolean has_sound = FALSE;

  if (out != NULL)
    wopr_block_clear (out, pool->layout.n_planes);
  pool->direct.out = out;
  wopr_general_path_begin (&pool->general, out, pool->block_frames);
  for (GList *link = pool->open_groups[bus].head; link != NULL; link = link->next) {
    WoprVoiceGroup *group = (WoprVoiceGroup *) link;

    if (group->plain.n_done < group->plain.n_blocks && out != NULL) {
      guint cost = wopr_plain_blocks_add_next (
          &group->plain, &group->plain_pitch, &pool->direct, pool->block_frames);

      pool->work += (guint64) cost * pool->block_frames;
      has_sound = TRUE;
    } else {
      end_plain_blocks (group);
      has_sound |= run_group (pool, group, out != NULL);
    }
  }
  if (has_sound) {
    wopr_direct_path_flush (&pool->direct);
    wopr_general_path_end (&pool->general);
    wopr_batches_end (&pool->batches, out, pool->block_frames);
  }
  return has_sound;
}

WoprBusSet
wopr_voice_pool_render (WoprVoicePool *pool, WoprBlock *blocks, WoprBusSet heard)
{
  WoprBusSet written = 0;

  for (WoprBusSet left = pool->open_buses; left != 0; left &= left - 1) {
    guint bus = __builtin_ctzll (left);

    if (run_bus (pool, bus, heard & WOPR_BUS_BIT (bus) ? &blocks[bus] : NULL))
      written |= WOPR_BUS_BIT (bus);
  }
  return written;
}

WoprFader *
wopr_voice_group_move_fader (WoprVoiceGroup *group)
{
  end_plain_blocks (group);
  if (!group->has_new_gains)
    group->fader.from = group->fader.to;
  group->has_new_gains = TRUE;
  group->fader.glides = FALSE;
  return &group->fader;
}

void
wopr_voice_group_set_tally (WoprVoiceGroup *group, guint *tally)
{
  *group->tally -= group->n_voices;
  group->tally = tally;
  *group->tally += group->n_voices;
}

guint
wopr_voice_group_count (const WoprVoiceGroup *group)
{
  return group->n_voices;
}

void
wopr_voice_group_suspend (WoprVoiceGroup *group)
{
  if (group->is_suspended)
    return;
  end_plain_blocks (group);
  unlink_group (group);
  g_queue_push_tail_link (&group->pool->suspended_groups, &group->link);
  group->is_suspended = TRUE;
}

void
wopr_voice_group_resume (WoprVoiceGroup *group)
{
  if (!group->is_suspended)
    return;
  unlink_group (group);
  link_group (group);
  group->is_suspended = FALSE;
  group->fader.from = group->fader.to = (WoprGains){0};
  group->fader.glides = FALSE;
  group->has_new_gains = TRUE;
}

/* FALSE if it has ended. */
static gboolean
skip_voice (WoprVoiceGroup *group, WoprVoice *voice, guint frames)
{
  if (!voice->has_started) {
    if (voice->wait_frames + 0.5 >= frames) {
      voice->wait_frames -= frames;
      return TRUE;
    }
    frames -= (guint) MAX (voice->wait_frames + 0.5, 0);
  }
  if (voice->age_s + (frames - 1) * group->playback.step_s >= voice->envelope.end_s)
    return FALSE;
  wopr_voice_skip (voice, &group->playback, &group->pool->kernels, frames);
  group->pool->work += (guint64) voice->source.cost * WOPR_BLOCK_MAX_FRAMES;
  return TRUE;
}

void
wopr_voice_group_skip (WoprVoiceGroup *group, guint64 frames)
{
  end_plain_blocks (group);
  if (group->expects_more)
    group->age_s += (gdouble) frames * group->playback.step_s;
  /* Hours at any rate. No listener could tell where a held voice is after more. */
  frames = MIN (frames, (guint64) 256 * WOPR_MAX_SKIP_FRAMES);
  for (guint part; (part = (guint) MIN (frames, WOPR_MAX_SKIP_FRAMES)) > 0; frames -= part) {
    for (WoprVoice **place = &group->voices; *place != NULL;) {
      if (skip_voice (group, *place, part))
        place = &(*place)->next;
      else
        drop_voice (group, place);
    }
  }
}

gboolean
wopr_voice_group_has_settled (const WoprVoiceGroup *group)
{
  for (const WoprVoice *voice = group->voices; voice != NULL; voice = voice->next)
    if (voice->is_moving)
      return FALSE;
  return TRUE;
}

gdouble
wopr_voice_group_count_frames_left (WoprVoiceGroup *group)
{
  gdouble frames = group->expects_more ? INFINITY : 0;

  end_plain_blocks (group);
  for (const WoprVoice *voice = group->voices; voice != NULL; voice = voice->next)
    frames = MAX (frames,
        (voice->has_started ? 0 : voice->wait_frames) +
            (voice->envelope.end_s - voice->age_s) / group->playback.step_s);
  return frames;
}

void
wopr_voice_group_set_speed (WoprVoiceGroup *group, gdouble speed)
{
  if (speed == group->speed)
    return;
  group->speed = speed;
  change_playback (group);
}

void
wopr_voice_group_retune (WoprVoiceGroup *group, const WoprVoiceSpec *voices, gdouble smooth_s)
{
  end_plain_blocks (group);
  for (WoprVoice *voice = group->voices; voice != NULL; voice = voice->next)
    if (voice->is_held)
      wopr_voice_retune (voice, &voices[voice->index], smooth_s);
}

gdouble
wopr_voice_group_get_age_s (const WoprVoiceGroup *group)
{
  return group->age_s;
}

gdouble
wopr_voice_group_get_block_s (const WoprVoiceGroup *group)
{
  return group->playback.block_frames * group->playback.step_s;
}

gboolean
wopr_voice_group_expects_more (const WoprVoiceGroup *group)
{
  return group->expects_more;
}

gboolean
wopr_voice_group_add (WoprVoiceGroup *group, const WoprVoiceSpec *voices, guint n_voices,
    gdouble from_s, guint64 noise_key, guint64 serial)
{
  if (n_voices > group->pool->capacity - group->pool->n_voices)
    return FALSE;
  end_plain_blocks (group);
  insert_voices (group, voices, n_voices, round ((from_s - group->age_s) / group->playback.step_s),
      noise_key, serial);
  return TRUE;
}

guint64
wopr_voice_group_oldest_serial (const WoprVoiceGroup *group)
{
  guint64 oldest = G_MAXUINT64;

  for (const WoprVoice *voice = group->voices; voice != NULL && voice->serial != 0;
       voice = voice->next)
    oldest = voice->serial;
  return oldest;
}

void
wopr_voice_group_snap (WoprVoiceGroup *group)
{
  end_plain_blocks (group);
  for (WoprVoice *voice = group->voices; voice != NULL; voice = voice->next)
    wopr_voice_snap (voice);
}

void
wopr_voice_group_release (WoprVoiceGroup *group, guint frame)
{
  end_plain_blocks (group);
  group->expects_more = FALSE;
  for (WoprVoice **place = &group->voices; *place != NULL;) {
    WoprVoice *voice = *place;
    gdouble frames_on = voice->has_started ? frame : frame - round (voice->wait_frames);

    if (!voice->has_started && frames_on <= 0) {
      drop_voice (group, place);
    } else {
      wopr_envelope_release (&voice->envelope, voice->age_s + frames_on * group->playback.step_s);
      place = &voice->next;
    }
  }
}

gboolean
wopr_voice_group_is_done (const WoprVoiceGroup *group)
{
  return group->voices == NULL && !group->expects_more;
}
