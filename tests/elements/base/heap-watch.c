#include "tests/elements/base/heap-watch.h"

#include <gst/base/gstbasesrc.h>

#include "tests/support/heap.h"

#define WARM_UP_BUFFERS 4

/* Far enough that a `duration` does not end the stream. */
#define LARGE_VALUE 1000

static GstFlowReturn (*real_create) (GstBaseSrc *, guint64, guint, GstBuffer **);
static GstClockReturn (*real_wait) (GstClock *, GstClockEntry *, GstClockTimeDiff *);

static gint n_calls; /* atomic */
static _Thread_local guint counted_up_to;

static void
count (void)
{
  g_atomic_int_add (&n_calls, (gint) (heap_calls () - counted_up_to));
}

static GstFlowReturn
counting_create (GstBaseSrc *src, guint64 offset, guint size, GstBuffer **buffer)
{
  counted_up_to = heap_calls ();

  GstFlowReturn flow = real_create (src, offset, size, buffer);

  count ();
  return flow;
}

static GstClockReturn
uncounted_wait (GstClock *clock, GstClockEntry *entry, GstClockTimeDiff *jitter)
{
  count ();

  GstClockReturn result = real_wait (clock, entry, jitter);

  counted_up_to = heap_calls ();
  return result;
}

void
heap_watch_play (Rig *rig)
{
  GstBaseSrcClass *src_class = GST_BASE_SRC_GET_CLASS (rig->src);
  GstClockClass *clock_class = g_type_class_ref (GST_TYPE_TEST_CLOCK);

  if (src_class->create != counting_create) {
    real_create = src_class->create;
    src_class->create = counting_create;
  }
  if (clock_class->wait != uncounted_wait) {
    real_wait = clock_class->wait;
    clock_class->wait = uncounted_wait;
  }
  g_type_class_unref (clock_class);

  rig_play_live (rig);
  /* The first buffer is allocated, which shows that the count works. */
  g_assert_cmpuint (heap_watch_tick (rig, WARM_UP_BUFFERS), >, 0);
}

guint
heap_watch_tick (Rig *rig, guint n_buffers)
{
  rig_tick (rig, n_buffers);
  rig_awaited_time (rig);
  return g_atomic_int_and ((guint *) &n_calls, 0);
}

static void
set_and_check (Rig *rig, const GParamSpec *pspec, const GValue *value, guint n_buffers)
{
  g_autofree gchar *text = g_strdup_value_contents (value);

  g_object_set_property (G_OBJECT (rig->src), pspec->name, value);

  guint calls = heap_watch_tick (rig, n_buffers);

  fail_unless (calls == 0, "%s=%s made %u heap calls", pspec->name, text, calls);
}

/* Towards the top of its range, or to the bottom. */
static void
choose_value (GParamSpec *pspec, gboolean high, GValue *value)
{
  g_auto (GValue) number = G_VALUE_INIT;

  if (G_IS_PARAM_SPEC_BOOLEAN (pspec)) {
    g_value_set_boolean (value, high);
  } else if (G_IS_PARAM_SPEC_ENUM (pspec)) {
    const GEnumClass *values = G_PARAM_SPEC_ENUM (pspec)->enum_class;

    g_value_set_enum (value, high ? values->maximum : values->minimum);
  } else {
    gboolean is_unsigned = G_IS_PARAM_SPEC_UINT (pspec) || G_IS_PARAM_SPEC_UINT64 (pspec);

    g_value_set_int (g_value_init (&number, G_TYPE_INT),
        high              ? LARGE_VALUE
            : is_unsigned ? 1
                          : -LARGE_VALUE);
    fail_unless (!G_VALUE_HOLDS_STRING (value) && g_value_transform (&number, value),
        "%s needs a test of its own", pspec->name);
    g_param_value_validate (pspec, value);
  }
}

void
heap_watch_every_property (Rig *rig, guint n_buffers, const gchar *const *skipped)
{
  guint n_properties;
  g_autofree GParamSpec **properties =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (rig->src), &n_properties);

  for (guint i = 0; i < n_properties; i++) {
    GParamSpec *pspec = properties[i];
    g_auto (GValue) before = G_VALUE_INIT;
    g_auto (GValue) value = G_VALUE_INIT;

    if (!(pspec->flags & GST_PARAM_MUTABLE_PLAYING) || g_strv_contains (skipped, pspec->name))
      continue;
    g_object_get_property (
        G_OBJECT (rig->src), pspec->name, g_value_init (&before, pspec->value_type));
    g_value_init (&value, pspec->value_type);
    for (gboolean high = FALSE; high <= TRUE; high++) {
      choose_value (pspec, high, &value);
      set_and_check (rig, pspec, &value, n_buffers);
    }
    set_and_check (rig, pspec, &before, n_buffers);
  }
}
