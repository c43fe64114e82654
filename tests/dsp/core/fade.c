#include "dsp/core/fade.h"

#include "dsp/core/units.h"
#include "tests/support/measure.h"

#define FRAMES 4000
#define GLIDE_FRAMES 480

static void
the_quarter_sine_is_within_its_limit (void)
{
  for (guint i = 0; i <= 100000; i++)
    assert_near (wopr_quarter_sine (i / 1e5), sin (G_PI_2 * i / 1e5), 1e-7);
}

/* Changes come faster than a glide lasts, so each starts from the middle of the last. */
static void
no_run_of_changes_makes_the_gain_jump (void)
{
  for (guint trial = 0; trial < 200; trial++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (trial);
    gfloat last = 0;
    WoprFade fade;

    wopr_fade_reset (&fade, (WoprFadeShape){GLIDE_FRAMES, 0, WOPR_FRAME_NEVER});
    for (guint frame = 0; frame < FRAMES; frame++) {
      gfloat gain = 1;

      if (g_rand_int_range (random, 0, 200) == 0) {
        WoprFadeShape shape;

        shape.in_frames = g_rand_int_range (random, GLIDE_FRAMES, FRAMES);
        shape.out_frames = g_rand_int_range (random, GLIDE_FRAMES, FRAMES);
        shape.end_frame = g_rand_int_range (random, FRAMES + GLIDE_FRAMES, 2 * FRAMES);
        wopr_fade_change (&fade, shape, frame, GLIDE_FRAMES);
      }
      if (!wopr_fade_is_unity (&fade, frame, 1))
        wopr_fade_apply (&fade, &gain, frame, 1, 1);

      /* The steepest that a glide and a fade can be together. */
      assert_near (gain, last, G_PI / GLIDE_FRAMES);
      assert_near (gain, 0.5, 0.5);
      last = gain;
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func (
      "/fade/the-quarter-sine-is-within-its-limit", the_quarter_sine_is_within_its_limit);
  g_test_add_func (
      "/fade/no-run-of-changes-makes-the-gain-jump", no_run_of_changes_makes_the_gain_jump);
  return g_test_run ();
}
