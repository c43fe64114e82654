/* The streaming thread's side: feeds the engine, renders, and clears up after it. */
#include "gst/cue/gstgamecuesrc-private.h"

static void
publish_stats (GstGameCueSrc *self)
{
  WoprEngineStats stats = wopr_engine_get_stats (self->stream.engine);

  /* Only this thread writes them, so it can read them with no lock. */
  if (stats.cues == self->stats.cues && stats.voices == self->stats.voices &&
      stats.played == self->stats.played && stats.dropped == self->stats.dropped)
    return;
  GST_OBJECT_LOCK (self);
  self->stats = stats;
  GST_OBJECT_UNLOCK (self);
}

/* The notices point into the spent commands and the retired stages, so those go last. */
static void
report_and_clear_up (GstGameCueSrc *self)
{
  GstGameCueStream *stream = &self->stream;
  WoprCommand *command;

  while ((command = wopr_engine_take_spent (stream->engine)) != NULL)
    g_ptr_array_add (stream->spent, command);
  if (stream->spent->len > 0)
    gst_game_cue_inbox_settle (&self->inbox, stream->spent);
  publish_stats (self);
  if (stream->notices->len > 0)
    gst_game_cue_notices_send (self);
  if (stream->spent->len > 0)
    g_ptr_array_set_size (stream->spent, 0);
  gst_game_cue_run_discard (
      stream, wopr_engine_take_retired (stream->engine), (GDestroyNotify) wopr_stage_free);
}

static void
take_commands (GstGameCueSrc *self)
{
  GstGameCueStream *stream = &self->stream;
  WoprCommand *command;

  if (!gst_game_cue_inbox_take (&self->inbox, stream->taken) || stream->engine == NULL)
    return;

  /* Those that no buffer has carried yet point into the commands that go here. */
  g_array_set_size (stream->notices, 0);
  wopr_engine_forget_plays (stream->engine);
  while ((command = wopr_engine_take_spent (stream->engine)) != NULL)
    wopr_command_free (command);
}

/* Brings the stream's kit up to the library's. The engine, if there is one, follows. */
static GstFlowReturn
follow_library (GstGameCueSrc *self, guint rate, guint64 seed, guint64 frame)
{
  GstGameCueStream *stream = &self->stream;
  GstGameCueKit kit, old = stream->kit;
  g_autoptr (GError) error = NULL;
  WoprBank *replaced = NULL;

  if (!gst_game_cue_library_fit_kit (&self->library, rate, seed, &kit, &replaced, &error)) {
    gst_wopr_base_src_post_error (&self->parent, error);
    return GST_FLOW_ERROR;
  }
  if (kit.bank == old.bank) {
    gst_game_cue_kit_clear (&kit);
    return GST_FLOW_OK;
  }

  GST_OBJECT_LOCK (self);
  stream->kit = kit;
  GST_OBJECT_UNLOCK (self);
  if (stream->engine != NULL && (kit.design != old.design || rate == old.rate))
    wopr_engine_swap_design (stream->engine, kit.design, kit.bank);
  if (stream->engine != NULL && rate != old.rate)
    wopr_engine_set_rate (stream->engine, rate, frame, kit.bank);

  stream->has_announced_bank &= seed != old.seed && kit.design == old.design;
  stream->natural_end_is_stale = TRUE;
  stream->needs_base_properties = TRUE;
  gst_game_cue_rehearsal_forget (self);
  gst_game_cue_run_discard (stream, replaced, (GDestroyNotify) wopr_bank_unref);
  gst_game_cue_run_discard (stream, old.bank, (GDestroyNotify) wopr_bank_unref);
  gst_game_cue_run_discard (stream, old.design, (GDestroyNotify) wopr_design_unref);
  return GST_FLOW_OK;
}

static GstFlowReturn
follow_base_properties (GstGameCueSrc *self)
{
  GstGameCueStream *stream = &self->stream;
  guint cookie = gst_wopr_base_src_get_cookie (&self->parent);
  guint64 seed = gst_wopr_base_src_get_seed (&self->parent);
  gboolean is_finite =
      self->running_script != NULL && gst_wopr_base_src_get_duration (&self->parent) == 0;
  GstFlowReturn flow = is_finite ? gst_game_cue_rehearsal_place_end (self) : GST_FLOW_OK;

  if (seed != stream->seed)
    wopr_engine_set_seed (stream->engine, seed);
  wopr_engine_set_finite (stream->engine, is_finite);
  stream->seed = seed;
  stream->base_cookie = cookie;
  stream->needs_base_properties = flow != GST_FLOW_OK;
  return flow;
}

static void
follow_controls (GstGameCueSrc *self)
{
  gdouble controls[WOPR_N_CONTROLS];
  guint changed;

  GST_OBJECT_LOCK (self);
  memcpy (controls, self->controls, sizeof controls);
  changed = self->changed_controls;
  self->changed_controls = 0;
  GST_OBJECT_UNLOCK (self);

  for (guint i = 0; i < WOPR_N_CONTROLS; i++)
    if (changed & (1U << i))
      wopr_engine_set_control (self->stream.engine, i, controls[i]);
}

/* The commands are taken first: each was checked against a design no newer than the one that
 * follows. */
static GstFlowReturn
take_news (GstGameCueSrc *self)
{
  GstGameCueStream *stream = &self->stream;
  GstFlowReturn flow;

  g_atomic_int_set (&self->has_news, FALSE);
  take_commands (self);
  flow = follow_library (self, stream->kit.rate, stream->kit.seed, 0);
  follow_controls (self);
  wopr_engine_submit_all (stream->engine, stream->taken);
  return flow;
}

static GstFlowReturn
make_new_engine (GstGameCueSrc *self, guint rate)
{
  GstGameCueStream *stream = &self->stream;
  GstFlowReturn flow;

  gst_game_cue_run_discard (
      stream, g_steal_pointer (&stream->engine), (GDestroyNotify) wopr_engine_free);
  stream->seed = gst_wopr_base_src_get_seed (&self->parent);
  flow = follow_library (self, rate, stream->seed, 0);
  if (flow != GST_FLOW_OK)
    return flow;

  /* Only now: moved in mid-run, the end could be past already, and would cut the sound off. */
  if (stream->natural_end_is_stale) {
    stream->has_natural_end = stream->natural_end_is_stale = FALSE;
    gst_wopr_base_src_set_natural_end (&self->parent, GST_WOPR_FRAME_NONE);
  }
  stream->engine = gst_game_cue_run_make_engine (self, &stream->kit, FALSE);
  stream->needs_base_properties = TRUE;
  stream->has_script = FALSE;
  return GST_FLOW_OK;
}

static void
add_script_once (GstGameCueSrc *self)
{
  if (!self->stream.has_script)
    gst_game_cue_run_submit_script (self, self->stream.engine);
  self->stream.has_script = TRUE;
}

GstFlowReturn
gst_game_cue_stream_configure (GstWoprBaseSrc *src, guint rate, guint channels, guint64 frame)
{
  GstGameCueSrc *self = GST_GAME_CUE_SRC (src);
  GstGameCueStream *stream = &self->stream;

  stream->channels = channels;
  if (stream->engine == NULL)
    return make_new_engine (self, rate);
  return follow_library (self, rate, stream->kit.seed, frame);
}

/* Actions sent before the start go ahead of the script, so that its first cues see their params. */
GstFlowReturn
gst_game_cue_stream_begin (GstWoprBaseSrc *src)
{
  GstGameCueSrc *self = GST_GAME_CUE_SRC (src);
  GstGameCueStream *stream = &self->stream;
  GstFlowReturn flow = GST_FLOW_OK;

  /* A live source is configured while it is paused, and may have been given a seed since. */
  if (!stream->has_script && gst_wopr_base_src_get_seed (src) != stream->kit.seed)
    flow = make_new_engine (self, stream->kit.rate);
  if (flow == GST_FLOW_OK)
    flow = take_news (self);
  if (flow != GST_FLOW_OK)
    return flow;
  add_script_once (self);
  if (!wopr_engine_wait_for_sounds (stream->engine))
    return GST_FLOW_FLUSHING;
  return follow_base_properties (self);
}

GstFlowReturn
gst_game_cue_stream_seek (GstWoprBaseSrc *src, guint64 frame)
{
  GstGameCueSrc *self = GST_GAME_CUE_SRC (src);
  GstGameCueStream *stream = &self->stream;
  GstFlowReturn flow;

  /* A flush has forgotten the ids. Without one, they are still owed their last notice. */
  take_commands (self);
  if (stream->engine != NULL) {
    wopr_engine_settle_plays (stream->engine);
    report_and_clear_up (self);
  }
  gst_game_cue_src_wake (self);

  flow = make_new_engine (self, stream->kit.rate);
  if (flow == GST_FLOW_OK)
    flow = follow_base_properties (self);
  if (flow != GST_FLOW_OK)
    return flow;
  wopr_engine_submit (stream->engine, gst_game_cue_inbox_copy_settings (&self->inbox));
  add_script_once (self);
  return wopr_engine_replay (stream->engine, frame, G_MAXINT64) ? GST_FLOW_OK : GST_FLOW_FLUSHING;
}

void
gst_game_cue_stream_skip (GstWoprBaseSrc *src, guint64 frame)
{
  wopr_engine_skip (GST_GAME_CUE_SRC (src)->stream.engine, frame);
}

static GstFlowReturn
catch_up (GstGameCueSrc *self)
{
  GstGameCueStream *stream = &self->stream;
  GstFlowReturn flow = GST_FLOW_OK;

  if (g_atomic_int_get (&self->has_news))
    flow = take_news (self);
  if (flow == GST_FLOW_OK &&
      (stream->needs_base_properties ||
          stream->base_cookie != gst_wopr_base_src_get_cookie (&self->parent)))
    flow = follow_base_properties (self);
  return flow;
}

GstFlowReturn
gst_game_cue_stream_render (GstWoprBaseSrc *src, gfloat *out, guint *frames)
{
  GstGameCueSrc *self = (GstGameCueSrc *) src;
  GstGameCueStream *stream = &self->stream;
  GstFlowReturn flow = catch_up (self);
  guint wanted = *frames;

  if (G_UNLIKELY (flow != GST_FLOW_OK))
    return flow;
  if (G_UNLIKELY (!stream->has_announced_bank) && wopr_bank_is_complete (stream->kit.bank)) {
    stream->has_announced_bank = TRUE;
    gst_game_cue_notices_send_bank_ready (self);
  }
  *frames = wopr_engine_render (stream->engine, out, wanted, stream->channels);
  report_and_clear_up (self);
  if (G_LIKELY (*frames == wanted))
    return GST_FLOW_OK;
  if (!g_atomic_int_get (&self->cancelled))
    return GST_FLOW_EOS;
  /* The base class must count what was rendered, in case no seek follows the flush. */
  return *frames > 0 ? GST_FLOW_OK : GST_FLOW_FLUSHING;
}

/* Plays that never reached an engine, because the stream ended before it had a format. */
static void
cancel_taken_plays (GstGameCueSrc *self)
{
  GPtrArray *taken = self->stream.taken;

  for (guint i = 0; i < taken->len; i++) {
    const WoprCommand *play = g_ptr_array_index (taken, i);
    WoprNotice notice = {WOPR_NOTICE_DROPPED, play->id, play->cue_name, 0, "cancelled"};

    if (play->kind == WOPR_COMMAND_PLAY && play->id != 0)
      gst_game_cue_notices_add (&notice, self);
  }
  gst_game_cue_notices_send (self);
  g_ptr_array_set_size (taken, 0);
}

void
gst_game_cue_stream_end (GstGameCueSrc *self)
{
  GstGameCueStream *stream = &self->stream;

  gst_game_cue_inbox_close (&self->inbox);
  take_commands (self);
  if (stream->engine == NULL) {
    cancel_taken_plays (self);
    return;
  }
  wopr_engine_submit_all (stream->engine, stream->taken);
  wopr_engine_settle_plays (stream->engine);
  report_and_clear_up (self);
}
