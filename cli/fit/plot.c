#include "cli/fit/plot.h"

#include "cli/fit/numbers.h"

#define WIDTH 900
#define HEIGHT 400
#define LEFT 60
#define RIGHT (WIDTH - 20)
#define TOP 40
#define BOTTOM (HEIGHT - 45)

#define LOW_HZ 20.0
#define HIGH_HZ 20000.0
#define RANGE_DB 90
#define GRID_DB 10

#define RECORDED_COLOUR "#8a94a0"
#define RENDERED_COLOUR "#d9480f"

static gdouble
x_of (gdouble freq_hz)
{
  return LEFT + (RIGHT - LEFT) * log (freq_hz / LOW_HZ) / log (HIGH_HZ / LOW_HZ);
}

static gdouble
y_of (gdouble level_db, gint top_db)
{
  return TOP + (BOTTOM - TOP) * CLAMP ((top_db - level_db) / RANGE_DB, 0, 1);
}

static void
add_label (GString *svg, gdouble x, gdouble y, const gchar *attributes, const gchar *text)
{
  g_autofree gchar *escaped = g_markup_escape_text (text, -1);

  g_string_append_printf (
      svg, "<text x=\"%.0f\" y=\"%.0f\" %s>%s</text>\n", x, y, attributes, escaped);
}

static void
add_axes (GString *svg, gint top_db)
{
  static const gint marks_hz[] = {20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000};
  gchar label[16];

  for (guint i = 0; i < G_N_ELEMENTS (marks_hz); i++) {
    gint hz = marks_hz[i];

    g_snprintf (label, sizeof label, "%d%s", hz < 1000 ? hz : hz / 1000, hz < 1000 ? "" : "k");
    add_label (svg, x_of (hz), BOTTOM + 16, "text-anchor=\"middle\"", label);
    g_string_append_printf (
        svg, "<path d=\"M%.0f %dV%d\" stroke=\"#e4e4e4\"/>\n", x_of (hz), TOP, BOTTOM);
  }
  for (gint db = top_db; db >= top_db - RANGE_DB; db -= GRID_DB) {
    g_snprintf (label, sizeof label, "%d", db);
    add_label (svg, LEFT - 6, y_of (db, top_db) + 4, "text-anchor=\"end\"", label);
    g_string_append_printf (
        svg, "<path d=\"M%d %.0fH%d\" stroke=\"#e4e4e4\"/>\n", LEFT, y_of (db, top_db), RIGHT);
  }
  add_label (svg, (LEFT + RIGHT) / 2.0, HEIGHT - 8, "text-anchor=\"middle\"", "Hz");
  add_label (svg, -(TOP + BOTTOM) / 2.0, 16, "text-anchor=\"middle\" transform=\"rotate(-90)\"",
      "dBFS in 1 Hz");
}

/* A pixel shows the strongest of its bins, so that no tone falls between two. */
static void
add_curve (GString *svg, const WoprSpectrum *spectrum, gint top_db, const gchar *attributes)
{
  gdouble power = 0;

  g_string_append_printf (svg, "<polyline fill=\"none\" %s points=\"", attributes);
  for (guint hz = LOW_HZ; hz < HIGH_HZ; hz++) {
    power = fmax (power, spectrum->power[hz]);
    if (lround (x_of (hz + 1)) == lround (x_of (hz)))
      continue;
    g_string_append_printf (svg, "%.0f,%.1f ", x_of (hz), y_of (wopr_power_to_db (power), top_db));
    power = 0;
  }
  g_string_append (svg, "\"/>\n");
}

gchar *
wopr_plot_spectra (const WoprSpectrum *recorded, const WoprSpectrum *rendered, const gchar *title)
{
  gdouble peak_db = wopr_power_to_db (wopr_quantile (recorded->power, WOPR_FIT_BINS, 1));
  gint top_db = GRID_DB * (gint) ceil ((peak_db + 2) / GRID_DB);
  GString *svg = g_string_new (NULL);

  g_string_append_printf (svg,
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\""
      " font-family=\"sans-serif\" font-size=\"12\" stroke-linejoin=\"round\">\n"
      "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
      WIDTH, HEIGHT, WIDTH, HEIGHT);
  add_axes (svg, top_db);
  add_curve (svg, recorded, top_db, "stroke=\"" RECORDED_COLOUR "\" stroke-width=\"2.5\"");
  add_curve (svg, rendered, top_db, "stroke=\"" RENDERED_COLOUR "\"");
  add_label (svg, LEFT, TOP - 14, "font-size=\"15\"", title);
  add_label (svg, RIGHT - 130, TOP - 14, "fill=\"" RECORDED_COLOUR "\"", "recording");
  add_label (svg, RIGHT - 50, TOP - 14, "fill=\"" RENDERED_COLOUR "\"", "profile");
  g_string_append (svg, "</svg>\n");
  return g_string_free (svg, FALSE);
}
