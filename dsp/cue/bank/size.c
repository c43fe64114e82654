#include "dsp/cue/bank/size.h"

#include "dsp/core/error.h"
#include "dsp/core/units.h"
#include "dsp/cue/bank/impulse.h"
#include "dsp/cue/bank/renderer.h"
#include "dsp/cue/voice/pool.h"

#define MIB (1024 * 1024)

/* An impulse is kept as spectra, which are twice its size. */
#define REVERB_BYTES_PER_FRAME (2 * sizeof (gfloat))

/* In a budget's operations, for a frame of one channel. */
#define DRY_COST 15
#define WET_COST 45
#define RESAMPLE_COST 16
#define IMPULSE_COST 150
#define MODE_COST 4
/* Of a variant, however short. */
#define VARIANT_COST 1e5

static guint64
count_sample_bytes (const WoprBankSpec *spec, guint rate)
{
  guint64 bytes = 0;

  for (guint i = 0; i < spec->n_sounds; i++) {
    const WoprBankSound *sound = &spec->sounds[i];

    for (guint v = 0; sound->imports != NULL && !sound->streams && v < sound->variants; v++)
      bytes += wopr_import_count_bytes (&sound->imports[v]);
    bytes += wopr_seconds_to_frames (sound->duration_s, rate) * sound->channels * sound->variants *
        sizeof (gfloat);
  }
  return bytes;
}

/* The sounds take turns, so every reverb in use is kept: it would else be made for each variant. */
static WoprBudget
count_reverbs (const WoprBankSpec *spec, guint rate)
{
  WoprBudget cost = {0};

  for (guint channel = 0; channel < 2; channel++) {
    g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

    for (guint i = 0; i < spec->n_sounds; i++) {
      const WoprBankSound *sound = &spec->sounds[i];
      const WoprReverbSpec *reverb = sound->reverb;

      if (reverb == NULL || sound->wet == 0 || channel >= sound->channels ||
          !g_hash_table_add (seen, (gpointer) reverb))
        continue;
      cost.bytes +=
          (gdouble) wopr_seconds_to_frames (reverb->length_s, rate) * REVERB_BYTES_PER_FRAME;
      cost.operations += reverb->length_s * MAX (rate, WOPR_IMPULSE_RATE) *
          (IMPULSE_COST + MODE_COST * reverb->n_modes);
    }
  }
  return cost;
}

static gboolean
check_bytes (guint64 bytes, guint rate, const gchar *needs, const gchar *advice, GError **error)
{
  if (bytes <= (guint64) WOPR_MAX_BANK_BYTES)
    return TRUE;
  g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID,
      "%s %" G_GUINT64_FORMAT " MiB at %u Hz, and the limit is %d MiB: use %s or a lower rate",
      needs, (bytes + MIB - 1) / MIB, rate, WOPR_MAX_BANK_BYTES / MIB, advice);
  return FALSE;
}

gboolean
wopr_bank_check_size (const WoprBankSpec *spec, guint rate, GError **error)
{
  return check_bytes (count_sample_bytes (spec, rate), rate, "the bank needs",
             "shorter sounds, fewer variants", error) &&
      check_bytes ((guint64) count_reverbs (spec, rate).bytes, rate, "the bank's reverbs need",
          "shorter reverbs, fewer of them", error);
}

static gdouble
estimate_variant (WoprPlanner *planner, const WoprDesign *design, guint64 seed, guint rate,
    const WoprBankSound *sound, guint variant)
{
  /* A convolution goes in chunks of up to a sixteenth of its reverb. */
  gdouble wet_s = sound->reverb != NULL && sound->wet != 0
      ? sound->duration_s + sound->reverb->length_s / 16
      : 0;
  gdouble work =
      VARIANT_COST + (sound->duration_s * DRY_COST + wet_s * WET_COST) * rate * sound->channels;
  WoprPlan plan = {0};

  if (sound->imports != NULL)
    return work + sound->imports[variant].operations + sound->duration_s * rate * RESAMPLE_COST;
  wopr_bank_plan_variant (planner, design, seed, sound, variant, &plan);
  /* It is planned here, and again when it is rendered. */
  work += 2.0 * wopr_planner_get_work (planner);
  for (guint i = 0; i < plan.n_voices && work <= WOPR_URI_MAX_OPERATIONS; i++)
    work += wopr_voice_estimate_work (&plan.voices[i], rate, sound->duration_s);
  return work;
}

gboolean
wopr_bank_spend (
    const WoprDesign *design, guint64 seed, guint rate, WoprBudget *budget, GError **error)
{
  const WoprBankSpec *spec = &design->bank;
  g_autoptr (WoprPlanner) planner = NULL;
  WoprBudget reverbs;

  if (budget == NULL || spec->n_sounds == 0)
    return TRUE;
  reverbs = count_reverbs (spec, rate);
  if (!wopr_budget_spend (budget, (gdouble) count_sample_bytes (spec, rate) + reverbs.bytes,
          reverbs.operations, "the bank", error))
    return FALSE;
  planner = wopr_planner_new ();
  for (const WoprBankSound *sound = spec->sounds; sound < spec->sounds + spec->n_sounds; sound++) {
    for (guint variant = 0; variant < sound->variants; variant++) {
      gdouble work = estimate_variant (planner, design, seed, rate, sound, variant);

      if (!wopr_budget_spend (budget, 0, work, "the bank", error))
        return FALSE;
    }
  }
  return TRUE;
}
