#include "dsp/hum/hum.h"
#include "tests/fuzz/exercise.h"
#include "tests/support/bursts.h"

#define CHUNK_FRAMES 1000

/* The hum has no ceiling. This is every partial and burst in phase, with every level at its top. */
#define LIMIT 1e9F

static void
push_some_to_extremes (WoprHumSettings *settings, WoprRandom *dice)
{
  for (guint i = 0; i < WOPR_HUM_N_OPTIONS; i++) {
    const WoprOption *option = &wopr_hum_options[i];

    if (dice_roll (dice, 4) == 0)
      *wopr_option_value (option, settings) = dice_roll (dice, 2) ? option->min : option->max;
  }
}

static void
exercise_hum (WoprHum *hum, WoprHumProfile *profile, guint channels, WoprRandom *dice)
{
  WoprHumSettings settings = wopr_hum_settings_unset ();
  gfloat out[WOPR_MAX_CHANNELS * CHUNK_FRAMES];

  if (dice_roll (dice, 4) == 0)
    wopr_hum_seek (hum, (guint64) dice_roll (dice, 1000000) * 1000003);
  for (guint round = 0; round < 3; round++) {
    if (wopr_hum_profile_has_burst (profile, NULL))
      wopr_hum_fire_burst (hum, BURST_NOW (WOPR_HUM_ANY_BURST));
    wopr_hum_render (hum, out, CHUNK_FRAMES);
    assert_bounded (out, channels * CHUNK_FRAMES, LIMIT);
    push_some_to_extremes (&settings, dice);
    wopr_hum_set (hum, &settings);
  }
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  WoprRandom dice = dice_for_input (data, size);
  WoprHumSettings settings = wopr_hum_settings_unset ();
  guint rate = dice_rate (&dice);
  g_autoptr (GError) error = NULL;
  g_autoptr (WoprHumProfile) profile =
      wopr_hum_profile_load_text ("in", (const gchar *) data, size, &error);

  if (profile != NULL && wopr_hum_profile_check_rate (profile, rate, &error)) {
    WoprLayout layout = dice_layout (&dice);
    g_autoptr (WoprHum) hum = wopr_hum_new (profile, &settings, dice.state, rate, &layout);

    exercise_hum (hum, profile, layout.n_channels, &dice);
  } else {
    g_assert_true (g_utf8_validate (error->message, -1, NULL));
  }
  return 0;
}
