#include "cli/check/warnings.h"

#include <complex.h>

#include "dsp/cue/design/planner.h"
#include "dsp/text/number.h"

/* A cue may be silent by chance. */
#define TAKES_BEFORE_SILENT 8
#define FILTERED_AWAY_DB 10.0

typedef struct {
  WoprReport *report;
  const WoprYamlNode *root;
  const WoprDesign *design;
  WoprPlanner *planner;
} Checker;

void
wopr_warn_of_gains (WoprReport *report, const WoprYamlNode *node)
{
  /* Under these, a key is a name of the design's own. */
  static const gchar *const scopes[] = {"args", "let", "params", "with", NULL};

  for (guint i = 0; i < node->n_items; i++) {
    const gchar *key = node->keys != NULL ? node->keys[i]->text : "";
    const WoprYamlNode *value = node->items[i];
    gdouble gain;

    if (g_str_equal (key, "gain") && wopr_parse_number (value->text, &gain) && gain < 0) {
      wopr_report_warn (report, wopr_place_of (value),
          "gain is a factor, and a negative one only inverts the sound; for decibels, write %sdB",
          wopr_format_number (gain).text);
    } else if (!g_strv_contains (scopes, key)) {
      wopr_warn_of_gains (report, value);
    }
  }
}

static gdouble
loss_db (WoprFilterKind kind, gdouble corner_hz, gdouble q, gdouble freq_hz)
{
  WoprBiquad filter = wopr_biquad_design (kind, corner_hz, q, WOPR_CHECK_RATE);
  double complex z = cexp (-I * WOPR_TAU * MIN (freq_hz / WOPR_CHECK_RATE, WOPR_FILTER_MAX_SHARE));

  return -20 *
      log10 (cabs (
          (filter.b0 + z * (filter.b1 + z * filter.b2)) / (1 + z * (filter.a1 + z * filter.a2))));
}

/* The band that holds most of a voice. FALSE if its keys do not tell. */
static gboolean
find_band (const WoprVoiceSpec *voice, gdouble *low_hz, gdouble *high_hz)
{
  gboolean is_noise = voice->kind == WOPR_VOICE_NOISE;

  if (voice->kind == WOPR_VOICE_BANK || voice->kind == WOPR_VOICE_FM ||
      (!is_noise && voice->wave == NULL))
    return FALSE;
  *low_hz = is_noise && voice->noise.filter == WOPR_FILTER_LOWPASS
      ? 1
      : MIN (voice->freq_hz, voice->to_hz);
  *high_hz = MAX (voice->freq_hz, voice->to_hz);
  if (is_noise ? voice->noise.filter == WOPR_FILTER_HIGHPASS
               : voice->wave != wopr_wave_standard (WOPR_WAVE_SINE) &&
              !wopr_wave_is_triangle (voice->wave))
    *high_hz = voice->lowpass_hz > 0 ? MAX (*high_hz, voice->lowpass_hz) : INFINITY;
  return TRUE;
}

/* A filter that the design sets is meant. */
static void
warn_of_filter (const Checker *self, WoprPlace place, WoprFilterKind kind, gdouble freq_hz)
{
  const WoprChainSpec *chain = &self->design->chain;
  gboolean is_high = kind == WOPR_FILTER_HIGHPASS;
  const gchar *key = is_high ? "highpass" : "lowpass";
  gdouble corner_hz = is_high ? chain->highpass_hz : chain->lowpass_hz;
  gdouble loss = loss_db (kind, corner_hz, is_high ? chain->highpass_q : chain->lowpass_q, freq_hz);

  if (chain->enabled && loss >= FILTERED_AWAY_DB &&
      wopr_yaml_get (wopr_yaml_get (self->root, "chain"), key) == NULL) {
    wopr_report_warn (self->report, place,
        "the default chain filters this part away: its %s at %.0f Hz takes %.0f dB from %.0f Hz; "
        "write chain: {%s: %s}",
        key, corner_hz, loss, freq_hz, key, is_high ? "20" : "20kHz");
  }
}

static void
warn_of_plan (const Checker *self, const WoprPlan *plan, gdouble pitch)
{
  for (guint i = 0; i < plan->n_warnings; i++) {
    const WoprPlanWarning *warning = &plan->warnings[i];

    wopr_report_warn (self->report, (WoprPlace){warning->line, warning->column},
        "at the defaults, %s", warning->text);
  }
  for (guint i = 0; i < plan->n_voices; i++) {
    WoprPlace place = {plan->places[i].line, plan->places[i].column};
    gdouble low_hz, high_hz;

    if (find_band (&plan->voices[i], &low_hz, &high_hz)) {
      warn_of_filter (self, place, WOPR_FILTER_HIGHPASS, high_hz * pitch);
      warn_of_filter (self, place, WOPR_FILTER_LOWPASS, low_hz * pitch);
    }
  }
}

/* Returns how many voices it has. */
static guint
check_plan (const Checker *self, const WoprCue *cue, WoprPlace place)
{
  gdouble params[WOPR_MAX_PARAMS];
  WoprPlayInputs inputs = {.world = {.params = params,
                               .root_hz = self->design->mix.root_hz,
                               .tempo_bpm = self->design->mix.tempo_bpm}};
  WoprRandom random = wopr_random_from_seed (0);
  WoprCueValues values;
  WoprPlan plan;

  for (guint i = 0; i < self->design->n_params; i++)
    params[i] = self->design->params[i].initial;
  wopr_planner_begin (self->planner, cue, &inputs, &random, &values);
  wopr_planner_expand (self->planner, &random, &plan);
  if (!plan.keys_are_finite) {
    wopr_report_warn (self->report, place,
        "at its defaults, one of the keys of %s is not finite; look for a division by zero",
        cue->name);
  }
  warn_of_plan (self, &plan, values.pitch);
  return plan.n_voices;
}

static void
warn_if_silent (const Checker *self, const WoprCue *cue, WoprPlace place, WoprRecorder *recorder)
{
  WoprRecordRequest request = {
      cue->name, 0, WOPR_CHECK_HOLD_S, WOPR_CHECK_MAX_S, .stops_at_onset = TRUE};
  g_autoptr (GError) error = NULL;
  WoprRecording recording;

  for (; request.take < TAKES_BEFORE_SILENT; request.take++) {
    g_clear_error (&error);
    if (wopr_recorder_record (recorder, &request, NULL, &recording, &error) && recording.frames > 0)
      return;
  }
  wopr_report_warn (self->report, place, "%s is silent at its defaults%s%s", cue->name,
      error != NULL ? ": " : "", error != NULL ? error->message : "");
}

static void
check_cue (const Checker *self, const WoprCue *cue, WoprRecorder *recorder)
{
  const WoprYamlNode *cues = wopr_yaml_get (self->root, "cues"), *body = cues->items[cue->index];
  const WoprYamlNode *lowpass = wopr_yaml_get (body, "lowpass");
  WoprPlace place = wopr_place_of (cues->keys[cue->index]);

  if (lowpass != NULL && cue->n_sounds == 0) {
    wopr_report_warn (self->report, wopr_place_of (lowpass),
        "a cue's lowpass acts only on bank parts, and %s has none; give its voices a lowpass",
        cue->name);
  }
  /* One that only ducks the music has its use. */
  if (check_plan (self, cue, place) > 0 || wopr_yaml_get (body, "duck") == NULL)
    warn_if_silent (self, cue, place, recorder);
}

void
wopr_warn_of_cues (
    WoprReport *report, const WoprYamlNode *root, const WoprDesign *design, WoprRecorder *recorder)
{
  g_autoptr (WoprPlanner) planner = wopr_planner_new ();
  Checker self = {report, root, design, planner};

  for (guint i = 0; i < design->n_cues; i++)
    check_cue (&self, &design->cues[i], recorder);
  for (guint i = 0; i < design->bank.n_sounds; i++) {
    WoprRandom random = wopr_random_from_seed (0);
    WoprPlan plan;

    if (design->bank.sounds[i].recipe != NULL &&
        wopr_planner_expand_sound (planner, design, &design->bank.sounds[i], 0, &random, &plan))
      warn_of_plan (&self, &plan, 1);
  }
}
