#include "gst/hum/gstwoprhumburst.h"

#include "dsp/core/error.h"
#include "gst/base/gstwoproptions.h"

#define BURST(member) WOPR_MEMBER (WoprHumBurstCommand, member)

static const WoprOption burst_options[] = {
    {"at", BURST (at_s), 0, 1e9, 0},
    {"gain", BURST (gain), 0, 1000, 1},
    {"pan", BURST (pan), -1, 1, NAN},
    {"angle", BURST (angle_deg), -1e9, 1e9, NAN},
    {0},
};

#define refuse(error, ...) (g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID, __VA_ARGS__), FALSE)

static gboolean
read_option (WoprHumBurstCommand *burst, const gchar *key, const GValue *value, GError **error)
{
  const WoprOption *option = wopr_options_find (burst_options, key);
  const gchar *text;
  gdouble number;

  if (option == NULL)
    return refuse (error, "\"%s\" is not an option; use at, gain, pan or angle", key);
  if (!gst_wopr_option_read_field (value, &text, &number))
    return refuse (error, "\"%s\" is a %s; give it a number", key, G_VALUE_TYPE_NAME (value));

  gdouble *field = wopr_option_value (option, burst);

  /* An app that works out `at` may land before the first frame, and past is now. */
  if (field == &burst->at_s && number < 0)
    number = 0;
  return wopr_read_option (option, key, text, number, field, error);
}

gboolean
gst_wopr_hum_burst_parse (
    const gchar *kind, const GstStructure *options, WoprHumBurstCommand *burst, GError **error)
{
  burst->kind = kind != NULL && *kind != '\0' ? kind : NULL;
  wopr_options_reset (burst_options, burst);
  for (gint i = 0; options != NULL && i < gst_structure_n_fields (options); i++) {
    const gchar *key = gst_structure_nth_field_name (options, i);

    if (!read_option (burst, key, gst_structure_get_value (options, key), error))
      return FALSE;
  }
  if (!isnan (burst->pan) && !isnan (burst->angle_deg))
    return refuse (error, "a burst has one place; give either pan or angle");
  return TRUE;
}
