/* What woprhumsrc and gamecuesrc share: caps, time, live pacing, seeking, fades, tags and presets.
 * A subclass only makes float frames. Frames are at the current rate, and count from the stream's
 * first, or from its `origin`. */
#pragma once

#include <gst/base/gstbasesrc.h>

#include "dsp/core/budget.h"
#include "dsp/core/layout.h"
#include "gst/base/gstwoprsettings.h"

G_BEGIN_DECLS

#define GST_TYPE_WOPR_BASE_SRC (gst_wopr_base_src_get_type ())
G_DECLARE_DERIVABLE_TYPE (GstWoprBaseSrc, gst_wopr_base_src, GST, WOPR_BASE_SRC, GstBaseSrc)

/* A saved preset that has the property `given` resets those of `others` that it lacks. */
typedef struct {
  const gchar *given;
  const gchar *const *others; /* NULL-terminated */
} GstWoprPresetResets;

/* These run on the streaming thread with no lock held, unless they say otherwise. One that fails
 * posts its own error. */
struct _GstWoprBaseSrcClass {
  GstBaseSrcClass parent_class;

  /* The subclass's own, in which the base class logs too. */
  GstDebugCategory *debug_category;

  /* For tags. */
  const gchar *title;
  const gchar *description;

  /* Optional: the presets that ship with the element, as a .prs file without its header group. */
  const gchar *presets;
  const GstWoprPresetResets *preset_resets; /* optional */

  /* Optional; on the thread that changes state. `open` reads what a run needs, on the way to
   * PAUSED. Unlike a failed start, a failed open gets no second error from GstBaseSrc that says
   * there was no reason. `close` follows each open that succeeded, once streaming has stopped. */
  gboolean (*open) (GstWoprBaseSrc *src);
  void (*close) (GstWoprBaseSrc *src);

  /* Optional; on the thread that has set one of the base class's properties. */
  void (*settings_changed) (GstWoprBaseSrc *src);

  /* Optional, together; from any thread. For properties that, until they are set, take their values
   * from another. `unset` returns one to that state, and is FALSE for one that has none such. */
  gboolean (*unset) (GstWoprBaseSrc *src, GParamSpec *pspec);
  gboolean (*is_unset) (GstWoprBaseSrc *src, GParamSpec *pspec);

  /* Optional; from any thread. A title in place of the class's, or NULL. */
  gchar *(*dup_title) (GstWoprBaseSrc *src);

  /* Optional; after `open`, on the same thread. FALSE for a rate that `configure` would refuse. */
  gboolean (*check_rate) (GstWoprBaseSrc *src, guint rate, GError **error);

  /* Before the first frame, and when rate or layout change. `frame` is the next to be rendered,
   * at the new rate: 0 the first time, after which a seek may follow. */
  GstFlowReturn (*configure) (
      GstWoprBaseSrc *src, guint rate, const WoprLayout *layout, guint64 frame);

  /* Start afresh at `frame`, after a seek. Returns GST_FLOW_FLUSHING if a flush interrupts it, and
   * is then called again before any render. */
  GstFlowReturn (*seek) (GstWoprBaseSrc *src, guint64 frame);

  /* Optional. Once a run, just before its first frame: after configure and any seek, and if live,
   * in PLAYING but before the first timestamp is taken, so it may be slow. If it returns
   * GST_FLOW_FLUSHING it is called again. */
  GstFlowReturn (*begin) (GstWoprBaseSrc *src);

  /* Optional; from any thread. While it is set, slow work should give up with GST_FLOW_FLUSHING. */
  void (*set_flushing) (GstWoprBaseSrc *src, gboolean flushing);

  /* Live: carry on from `frame`. It is ahead, after lateness, but with an `origin` may be any. */
  void (*skip) (GstWoprBaseSrc *src, guint64 frame);

  /* Writes `*frames` interleaved frames of all the channels; a buffer may take several calls. Where
   * the sound ends by itself, lowers `*frames`, perhaps to 0, and returns GST_FLOW_EOS. */
  GstFlowReturn (*render) (GstWoprBaseSrc *src, gfloat *out, guint *frames);

  /* Optional; from any thread. The length of a sound that ends by itself, to answer a query when
   * `duration` is 0, or GST_CLOCK_TIME_NONE. */
  GstClockTime (*get_natural_length) (GstWoprBaseSrc *src);
};

/* Every subclass calls this from class_init, after it sets set_property and get_property. It
 * installs is-live and fade-in, whose defaults differ, on the subclass; so those two methods chain
 * up for ids that they do not know. The subclass's own ids stay under GST_WOPR_BASE_SRC_FIRST_PROP.
 */
void gst_wopr_base_src_class_set_defaults (
    GstWoprBaseSrcClass *klass, gboolean live, gdouble fade_in_s);

#define GST_WOPR_BASE_SRC_FIRST_PROP 1000

/* Leaves a property as it is in a new element. */
static inline void
gst_wopr_base_src_reset_property (gpointer src, const gchar *name)
{
  const GstWoprBaseSrcClass *klass = GST_WOPR_BASE_SRC_GET_CLASS (src);
  GParamSpec *pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (src), name);

  if (klass->unset == NULL || !klass->unset (src, pspec))
    g_object_set_property (G_OBJECT (src), name, g_param_spec_get_default_value (pspec));
}

/* Takes the object lock. */
GstWoprSettings gst_wopr_base_src_get_settings (GstWoprBaseSrc *src);

/* This run's, from `open` on. It is the start unless the source is live. */
GstWoprOrigin gst_wopr_base_src_get_origin (GstWoprBaseSrc *src);

/* Goes up whenever one of the base class's properties is set. One atomic read. */
guint gst_wopr_base_src_get_cookie (GstWoprBaseSrc *src);

/* What a URI's run has spent, or NULL where there is no limit: with no URI or one that adds no
 * work, after the first buffer, and after the app's own seek. Only for the methods from `open` to
 * `render`, on their own threads. */
WoprBudget *gst_wopr_base_src_get_budget (GstWoprBaseSrc *src);

/* Posts a WOPR_ERROR as the bus error that suits it. */
void gst_wopr_base_src_post_error (GstWoprBaseSrc *src, const GError *error);

/* The rest are for the streaming thread. */

/* Fade out into `frame` and end there, while `duration` is 0. WOPR_FRAME_NEVER takes it back.
 * If too little time is left for `fade-out`, the fade is shortened to fit. */
void gst_wopr_base_src_set_natural_end (GstWoprBaseSrc *src, guint64 frame);

/* As the action `finish`, from a frame that the present call to `render` writes, or a later one. */
void gst_wopr_base_src_finish_at (GstWoprBaseSrc *src, guint64 frame, gdouble fade_s);

/* For a sound that loops, and so must neither fade in nor out. */
void gst_wopr_base_src_set_looping (GstWoprBaseSrc *src, gboolean is_looping);

/* Whether the next frame will be heard after the last: there is no start or flush between them. */
gboolean gst_wopr_base_src_follows_on (GstWoprBaseSrc *src);

/* A notification's `time`, which counts from the first frame, and `running-time`. */
void gst_wopr_base_src_get_frame_times (
    GstWoprBaseSrc *src, guint64 frame, GstClockTime *time, GstClockTime *running_time);

/* Emits the signal, and posts it too if post-messages is set. Its arguments follow in order, each
 * as a field of the message: name, type and value. Strings are lent, and only a message allocates.
 */
void gst_wopr_base_src_notify (GstWoprBaseSrc *src, guint signal_id, ...) G_GNUC_NULL_TERMINATED;

G_END_DECLS
