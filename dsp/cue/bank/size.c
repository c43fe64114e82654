#include "dsp/cue/bank/size.h"

#include "dsp/core/error.h"
#include "dsp/core/units.h"

#define MIB (1024 * 1024)

/* An impulse is kept as spectra, which are twice its size. */
#define REVERB_BYTES_PER_FRAME (2 * sizeof (gfloat))

static guint64
count_sample_bytes (const WoprBankSpec *spec, guint rate)
{
  guint64 bytes = 0;

  for (guint i = 0; i < spec->n_sounds; i++) {
    const WoprBankSound *sound = &spec->sounds[i];

    bytes += wopr_seconds_to_frames (sound->duration_s, rate) * sound->channels * sound->variants *
        sizeof (gfloat);
  }
  return bytes;
}

/* The sounds take turns, so every reverb in use is kept: it would else be made for each variant. */
static guint64
count_reverb_bytes (const WoprBankSpec *spec, guint rate)
{
  guint64 bytes = 0;

  for (guint channel = 0; channel < 2; channel++) {
    g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

    for (guint i = 0; i < spec->n_sounds; i++) {
      const WoprBankSound *sound = &spec->sounds[i];

      if (sound->reverb != NULL && sound->wet != 0 && channel < sound->channels &&
          g_hash_table_add (seen, (gpointer) sound->reverb))
        bytes += wopr_seconds_to_frames (sound->reverb->length_s, rate) * REVERB_BYTES_PER_FRAME;
    }
  }
  return bytes;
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
      check_bytes (count_reverb_bytes (spec, rate), rate, "the bank's reverbs need",
          "shorter reverbs, fewer of them", error);
}
