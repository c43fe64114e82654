/* The streaming thread of woprhumsrc: keeps a player in step with the properties. */
#include "dsp/core/units.h"
#include "gst/hum/gstwoprhumsrc-private.h"

/* The properties at one moment. */
typedef struct {
  WoprHumProfile *profile;
  WoprHumSettings settings;
  guint64 seed;
} Wish;

static void
wish_clear (Wish *wish)
{
  wopr_hum_profile_unref (wish->profile);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Wish, wish_clear)

static Wish
read_properties (GstWoprHumSrc *self)
{
  Wish wish;

  self->playing.base_cookie = gst_wopr_base_src_get_cookie (&self->parent);
  wish.seed = gst_wopr_base_src_get_seed (&self->parent);

  GST_OBJECT_LOCK (self);
  g_atomic_int_set (&self->changed, self->bursts.length > 0);
  wish.profile = wopr_hum_profile_ref (self->profile);
  wish.settings = self->settings;
  GST_OBJECT_UNLOCK (self);
  return wish;
}

static void
remember (GstWoprHumSrc *self, const Wish *wish)
{
  WoprHumProfile *profile = wopr_hum_profile_ref (wish->profile);

  g_clear_pointer (&self->playing.profile, wopr_hum_profile_unref);
  self->playing.profile = profile;
  self->playing.settings = wish->settings;
}

/* Where a new profile or drift would pass Nyquist, keeps the old ones and warns, once. */
static void
hold_under_nyquist (GstWoprHumSrc *self, Wish *wish)
{
  const WoprHumSettings *old = &self->playing.settings;
  g_autoptr (GError) error = NULL;

  if ((wish->profile == self->playing.profile && wish->settings.drift == old->drift &&
          wish->settings.voice_drift == old->voice_drift) ||
      wopr_hum_profile_check_rate (
          wish->profile, &wish->settings, self->playing.setup.rate, &error)) {
    self->playing.is_refusing = FALSE;
    return;
  }

  if (!self->playing.is_refusing)
    gst_wopr_hum_src_post_refusal (self, error);
  self->playing.is_refusing = TRUE;
  wopr_hum_profile_unref (wish->profile);
  wish->profile = wopr_hum_profile_ref (self->playing.profile);
  wish->settings.drift = old->drift;
  wish->settings.voice_drift = old->voice_drift;
}

static void
on_burst (const gchar *kind, guint64 frame, gdouble duration_s, gpointer user_data)
{
  GstWoprBaseSrc *src = user_data;
  GstClockTime time;
  GstClockTime running_time;

  gst_wopr_base_src_get_frame_times (src, frame, &time, &running_time);
  gst_wopr_base_src_notify (src, gst_wopr_hum_src_burst_started_signal, "kind", G_TYPE_STRING, kind,
      "time", G_TYPE_UINT64, time, "running-time", G_TYPE_UINT64, running_time, "duration",
      G_TYPE_DOUBLE, duration_s, NULL);
}

static guint64
duration_frames (GstWoprHumSrc *self)
{
  return wopr_seconds_to_frames (
      gst_wopr_base_src_get_duration (&self->parent), self->playing.setup.rate);
}

/* The seam suits only the duration that it was made for. Any other end needs its fade. */
static void
choose_fades (GstWoprHumSrc *self)
{
  const WoprHumPlayerSetup *setup = &self->playing.setup;

  gst_wopr_base_src_set_fades_off (&self->parent,
      setup->loop_frames > 0 && setup->seam_frames > 0 &&
          setup->loop_frames == duration_frames (self));
}

static void
start_player (GstWoprHumSrc *self, const Wish *wish, guint64 frame)
{
  WoprHumPlayerSetup *setup = &self->playing.setup;

  setup->loop_frames = duration_frames (self);
  setup->seam_frames = wopr_seconds_to_frames (self->playing.loop_crossfade_s, setup->rate);
  choose_fades (self);

  remember (self, wish);
  g_clear_pointer (&self->playing.player, wopr_hum_player_free);
  self->playing.player =
      wopr_hum_player_new (setup, wish->profile, wish->seed, &wish->settings, frame);
}

static gboolean
gst_wopr_hum_src_check_rate (GstWoprBaseSrc *src, guint rate, GError **error)
{
  g_auto (Wish) wish = read_properties (GST_WOPR_HUM_SRC (src));

  return wopr_hum_profile_check_rate (wish.profile, &wish.settings, rate, error);
}

static GstFlowReturn
gst_wopr_hum_src_configure (GstWoprBaseSrc *src, guint rate, guint channels, guint64 frame)
{
  GstWoprHumSrc *self = GST_WOPR_HUM_SRC (src);
  g_autoptr (GError) error = NULL;

  GST_OBJECT_LOCK (self);
  self->rate = rate;
  GST_OBJECT_UNLOCK (self);

  g_auto (Wish) wish = read_properties (self);

  if (!wopr_hum_profile_check_rate (wish.profile, &wish.settings, rate, &error)) {
    gst_wopr_base_src_post_error (src, error);
    return GST_FLOW_ERROR;
  }
  self->playing.setup = (WoprHumPlayerSetup){
      .rate = rate, .channels = channels, .on_burst = on_burst, .user_data = self};
  start_player (self, &wish, frame);
  return GST_FLOW_OK;
}

static void
gst_wopr_hum_src_skip (GstWoprBaseSrc *src, guint64 frame)
{
  GstWoprHumSrc *self = GST_WOPR_HUM_SRC (src);
  g_auto (Wish) wish = read_properties (self);

  hold_under_nyquist (self, &wish);
  start_player (self, &wish, frame);
}

static GstFlowReturn
gst_wopr_hum_src_seek (GstWoprBaseSrc *src, guint64 frame)
{
  gst_wopr_hum_src_skip (src, frame);
  return GST_FLOW_OK;
}

static void
fire_bursts (GstWoprHumSrc *self)
{
  GST_OBJECT_LOCK (self);
  while (self->bursts.length > 0 &&
      wopr_hum_player_fire_burst (self->playing.player, g_queue_peek_head (&self->bursts)))
    g_free (g_queue_pop_head (&self->bursts));
  GST_OBJECT_UNLOCK (self);
}

static void
follow_properties (GstWoprHumSrc *self)
{
  g_auto (Wish) wish = read_properties (self);

  hold_under_nyquist (self, &wish);
  /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a needless set does no harm. */
  if (memcmp (&wish.settings, &self->playing.settings, sizeof wish.settings) != 0)
    wopr_hum_player_set (self->playing.player, &wish.settings);
  wopr_hum_player_switch (self->playing.player, wish.profile, wish.seed);
  remember (self, &wish);
  if (self->playing.setup.seam_frames > 0)
    choose_fades (self);
  fire_bursts (self);
}

static GstFlowReturn
gst_wopr_hum_src_render (GstWoprBaseSrc *src, gfloat *out, guint *frames)
{
  GstWoprHumSrc *self = (GstWoprHumSrc *) src;

  if (G_UNLIKELY (g_atomic_int_get (&self->changed) ||
          gst_wopr_base_src_get_cookie (src) != self->playing.base_cookie))
    follow_properties (self);
  wopr_hum_player_render (self->playing.player, out, *frames);
  return GST_FLOW_OK;
}

void
gst_wopr_hum_stream_clear (GstWoprHumSrc *self)
{
  g_clear_pointer (&self->playing.player, wopr_hum_player_free);
  g_clear_pointer (&self->playing.profile, wopr_hum_profile_unref);
  self->playing.is_refusing = FALSE;
}

void
gst_wopr_hum_stream_class_init (GstWoprBaseSrcClass *klass)
{
  klass->check_rate = GST_DEBUG_FUNCPTR (gst_wopr_hum_src_check_rate);
  klass->configure = GST_DEBUG_FUNCPTR (gst_wopr_hum_src_configure);
  klass->seek = GST_DEBUG_FUNCPTR (gst_wopr_hum_src_seek);
  klass->skip = GST_DEBUG_FUNCPTR (gst_wopr_hum_src_skip);
  klass->render = GST_DEBUG_FUNCPTR (gst_wopr_hum_src_render);
}
