#include "cli/fit/yaml.h"

#include <string.h>

#include "cli/fit/drift.h"
#include "cli/fit/numbers.h"

#define COLUMNS 100
#define SAME_GUST_DB 0.5
#define MIN_PART_LEVEL_DB (-100.0)

typedef struct {
  const WoprFitModel *model;
  GString *text;
  gdouble level_db;
  gdouble loudest_tone; /* its power */
} Writer;

/* An item of a list in brackets, which goes on a new line when this one is full. */
static void G_GNUC_PRINTF (2, 3) add_item (GString *text, const gchar *format, ...)
{
  const gchar *line = strrchr (text->str, '\n') + 1;
  g_autofree gchar *item = NULL;
  va_list arguments;

  va_start (arguments, format);
  item = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (text->str[text->len - 1] != '[')
    g_string_append (text, strlen (line) + strlen (item) + 4 > COLUMNS ? ",\n        " : ", ");
  g_string_append (text, item);
}

/* YAML 1.1 reads 1e-05 as text, so small numbers are written out in full. */
static gint
decimals (gdouble value, gint digits)
{
  return value > 0 ? CLAMP (digits - 1 - (gint) floor (log10 (value)), 0, 9) : 0;
}

static void
write_name (GString *text, const gchar *name)
{
  g_string_append (text, "name: \"");
  for (const gchar *at = name; *at != '\0'; at++) {
    if (*at == '"' || *at == '\\')
      g_string_append_c (text, '\\');
    g_string_append_c (text, *at);
  }
  g_string_append (text, "\"\n");
}

static void
write_property (GString *text, const gchar *name, gdouble value, gint digits)
{
  g_string_append_printf (text, "  %s: %.*f\n", name, decimals (value, digits), value);
}

static void
write_properties (const Writer *writer)
{
  const WoprFitModel *model = writer->model;
  GString *text = writer->text;

  g_string_append_printf (text,
      "\n# The recording's level in dBFS, its stereo image, and how its tones wander.\n"
      "properties:\n  level: %.2f\n",
      writer->level_db);
  g_string_append_printf (text, "  width: %.3f\n", model->width);
  write_property (text, "spacing", model->spacing_s, 3);
  write_property (text, "drift", model->drift, 2);
  write_property (text, "voice-drift", model->voice_drift, 2);
  write_property (text, "drift-time", WOPR_FIT_DRIFT_TIME_S, 1);
  write_property (text, "shimmer", model->shimmer.level_db, 2);
  write_property (text, "shimmer-time", model->shimmer.time_s, 2);
}

static gdouble
part_level_db (const Writer *writer, gdouble power)
{
  return fmax (wopr_power_to_db (power) - writer->level_db, MIN_PART_LEVEL_DB);
}

static gdouble
amplitude_of (const Writer *writer, const WoprFitTone *tone)
{
  return sqrt (tone->power / writer->loudest_tone);
}

static void
write_partials (const Writer *writer)
{
  const GArray *tones = writer->model->tones;
  guint n = 0;

  for (guint i = 0; i < tones->len; i++) {
    const WoprFitTone *tone = wopr_fit_tone (tones, i);
    gdouble amplitude = amplitude_of (writer, tone);

    if (tone->harmonic > 0)
      continue;
    if (n++ == 0)
      g_string_append (writer->text, "\n# Tones that stand alone: Hz, amplitude.\npartials: [");
    add_item (writer->text, "[%.2f, %.*f]", tone->freq_hz, decimals (amplitude, 3), amplitude);
  }
  if (n > 0)
    g_string_append (writer->text, "]\n");
}

static void
write_harmonics (const Writer *writer, guint cycle)
{
  const GArray *tones = writer->model->tones;
  guint n = 0;

  for (guint i = 0; i < tones->len; i++) {
    const WoprFitTone *tone = wopr_fit_tone (tones, i);
    gdouble amplitude = amplitude_of (writer, tone);

    if (tone->harmonic == 0 || tone->cycle != cycle)
      continue;
    if (n == 0)
      g_string_append (writer->text, "    harmonics: [");
    while (++n < tone->harmonic)
      add_item (writer->text, "0");
    add_item (writer->text, "[%.*f, %.2f]", decimals (amplitude, 3), amplitude, tone->phase_turns);
  }
  if (n > 0)
    g_string_append (writer->text, "]\n");
}

static void
write_cycles (const Writer *writer)
{
  if (writer->model->n_cycles > 0)
    g_string_append (writer->text,
        "\n# What turns or buzzes. A harmonic is an amplitude, and a phase in turns.\ncycles:\n");
  for (guint cycle = 0; cycle < writer->model->n_cycles; cycle++) {
    g_string_append_printf (
        writer->text, "  cycle%u:\n    freq: %.4f\n", cycle + 1, writer->model->cycles_hz[cycle]);
    write_harmonics (writer, cycle);
  }
}

static void
write_modulators (GString *text, const WoprFitLayer *layer)
{
  for (const WoprFitPulse *pulse = layer->pulses; pulse < layer->pulses + layer->n_pulses;
       pulse++) {
    g_string_append_printf (text, "%s      - cycle: cycle%u\n        gains: [",
        pulse == layer->pulses ? "    pulse:\n" : "", pulse->cycle + 1);
    for (guint i = 0; i < pulse->n_gains; i++)
      add_item (text, "%.2f", fmax (1 + (pulse->gains[i] - 1) * sqrt (1 + layer->deepening), 0));
    g_string_append (text, "]\n");
  }
  for (guint i = 0; i < layer->n_gusts; i++)
    g_string_append_printf (text, "%s      - {time: %g, level: %.2f, shared: true}\n",
        i == 0 ? "    gust:\n" : "", layer->gusts[i].time_s, layer->gusts[i].level_db);
  if (layer->impulses_per_s > 0)
    g_string_append_printf (text, "    density: %.1f\n", layer->impulses_per_s);
}

static gboolean
can_join (const WoprFitLayer *layer, const WoprFitLayer *other)
{
  if (other->points->len == 0 || layer->width != other->width || layer->n_gusts != other->n_gusts ||
      layer->n_pulses + other->n_pulses > 0 || layer->impulses_per_s + other->impulses_per_s > 0)
    return FALSE;
  for (guint i = 0; i < layer->n_gusts; i++)
    if (layer->gusts[i].time_s != other->gusts[i].time_s ||
        fabs (layer->gusts[i].level_db - other->gusts[i].level_db) > SAME_GUST_DB)
      return FALSE;
  return TRUE;
}

/* Layers from `first` up to `end` as one, with densities in dB from the whole sound's level. */
static void
write_noise (const Writer *writer, const WoprFitLayer *first, const WoprFitLayer *end)
{
  GString *text = writer->text;
  gdouble power = 0;

  g_string_append (text, "  - spectrum: [");
  for (const WoprFitLayer *layer = first; layer < end; layer++) {
    for (guint i = 0; i < layer->points->len; i++) {
      WoprFitPoint point = g_array_index (layer->points, WoprFitPoint, i);

      add_item (text, "[%.0f, %.1f]", point.freq_hz, point.density_db - writer->level_db);
    }
    power += layer->power;
  }
  g_string_append_printf (text, "]\n    level: %.2f\n", part_level_db (writer, power));
  if (fabs (first->width - writer->model->width) > 0.001)
    g_string_append_printf (text, "    width: %.3f\n", first->width);
  write_modulators (text, first);
}

/* Neighbours that differ only in their spectrum are joined, as one layer costs less than two. */
static void
write_noises (const Writer *writer)
{
  const WoprFitLayer *layers = writer->model->layers;
  guint n = 0;

  for (guint first = 0, end = 1; first < WOPR_FIT_BANDS; first = end++) {
    if (layers[first].points->len == 0)
      continue;
    while (end < WOPR_FIT_BANDS && can_join (&layers[first], &layers[end]))
      end++;
    if (n++ == 0)
      g_string_append (writer->text,
          "\n# Everything else. A spectrum is [Hz, dB], and a level is in dB from the one above.\n"
          "noise:\n");
    write_noise (writer, layers + first, layers + end);
  }
}

gchar *
wopr_fit_model_to_yaml (const WoprFitModel *model, const gchar *name)
{
  Writer writer = {
      model, .text = g_string_new ("# A profile for woprhumsrc, fitted by gst-wopr fit.\n")};
  gdouble tone_power = wopr_fit_tone_power (model->tones, 0, WOPR_FIT_RATE);

  for (guint i = 0; i < model->tones->len; i++)
    writer.loudest_tone = fmax (writer.loudest_tone, wopr_fit_tone (model->tones, i)->power);
  writer.level_db = CLAMP (wopr_power_to_db (wopr_fit_total_power (model)), -120, 0);

  g_string_append (writer.text, "version: 1\n");
  write_name (writer.text, name);
  g_string_append (writer.text, "base: none\n");
  write_properties (&writer);
  if (model->tones->len > 0)
    g_string_append_printf (writer.text,
        "\n# All the tones together, in dB from the level.\ntone_level: %.2f\n",
        part_level_db (&writer, tone_power));
  write_partials (&writer);
  write_cycles (&writer);
  write_noises (&writer);
  return g_string_free (writer.text, FALSE);
}
