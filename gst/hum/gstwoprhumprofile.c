/* The `profile` property. Files are read by the thread that sets it or starts the element, with no
 * lock held, so the stream never waits for a disk. */
#include "gst/hum/gstwoprhumsrc-private.h"

void
gst_wopr_hum_src_post_refusal (GstWoprHumSrc *self, const GError *error)
{
  GST_ELEMENT_WARNING (
      self, RESOURCE, SETTINGS, ("%s", error->message), ("The hum carries on as it was"));
}

static gboolean
is_builtin (const gchar *path)
{
  return path == NULL || *path == '\0';
}

static WoprHumProfile *
load (const gchar *path, GError **error)
{
  return is_builtin (path) ? wopr_hum_profile_builtin () : wopr_hum_profile_load_file (path, error);
}

void
gst_wopr_hum_src_set_profile (GstWoprHumSrc *self, const gchar *path)
{
  g_autoptr (WoprHumProfile) profile = NULL;
  g_autoptr (GError) error = NULL;

  GST_OBJECT_LOCK (self);
  if (self->profile != NULL && is_builtin (path) && is_builtin (self->profile_path)) {
    /* A file is read again, as it may have been edited. This cannot have been. */
    profile = wopr_hum_profile_ref (self->profile);
  } else if (self->started) {
    WoprHumSettings settings = self->settings;
    guint rate = self->rate;

    GST_OBJECT_UNLOCK (self);
    profile = load (path, &error);
    if (profile != NULL && rate > 0)
      wopr_hum_profile_check_rate (profile, &settings, rate, &error);
    if (error != NULL) {
      gst_wopr_hum_src_post_refusal (self, error);
      return;
    }
    GST_OBJECT_LOCK (self);
  }

  g_clear_pointer (&self->profile, wopr_hum_profile_unref);
  self->profile = g_steal_pointer (&profile);
  g_free (self->profile_path);
  self->profile_path = g_strdup (path);
  g_atomic_int_set (&self->changed, TRUE);
  GST_OBJECT_UNLOCK (self);
}

/* Returns a reference. */
WoprHumProfile *
gst_wopr_hum_src_ensure_profile (GstWoprHumSrc *self, GError **error)
{
  GST_OBJECT_LOCK (self);
  while (self->profile == NULL) {
    g_autofree gchar *path = g_strdup (self->profile_path);

    GST_OBJECT_UNLOCK (self);

    g_autoptr (WoprHumProfile) loaded = load (path, error);

    if (loaded == NULL)
      return NULL;

    /* Another thread may have set another path meanwhile. */
    GST_OBJECT_LOCK (self);
    if (self->profile == NULL && g_strcmp0 (path, self->profile_path) == 0)
      self->profile = g_steal_pointer (&loaded);
  }

  WoprHumProfile *profile = wopr_hum_profile_ref (self->profile);

  GST_OBJECT_UNLOCK (self);
  return profile;
}
