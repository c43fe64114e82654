/* Holds the sound of each scene in scenes.ini to its line in fingerprints.txt.
 *
 * A fingerprint is the length of a render and, for each sixth of it, four sums of its samples with
 * fixed random signs. Two renders' sums differ by about the RMS of their difference, whatever kind
 * of difference it is (Johnson and Lindenstrauss), so a few numbers stand for the whole waveform.
 *
 * WOPR_RENEW='GLOB GLOB...' rewrites the lines of the scenes that it matches. */
#include <math.h>

#include "tests/elements/base/rig.h"

#define FOLDER "tests/elements/fingerprints/"
#define N_SECTIONS 6
#define N_SUMS 4

/* The sums are in millionths of full scale. A section may differ by 54 dB less than its own level,
 * which is a gain of 0.02 dB, plus what two CPUs may differ by. */
#define UNITS 1e6
#define RELATIVE_TOLERANCE 2e-3
#define ABSOLUTE_TOLERANCE (1e-5 * UNITS)

typedef struct {
  gint frames;
  gint sums[N_SECTIONS][N_SUMS];
} Fingerprint;

#define N_NUMBERS (sizeof (Fingerprint) / sizeof (gint))

typedef struct {
  Fingerprint fingerprint;
  gdouble rms[N_SECTIONS];
} Measurement;

static GKeyFile *scenes;
static gchar **scene_names;

static GKeyFile *
load (const gchar *path)
{
  GKeyFile *file = g_key_file_new ();
  g_autoptr (GError) error = NULL;

  g_key_file_load_from_file (file, path, G_KEY_FILE_KEEP_COMMENTS, &error);
  g_assert_no_error (error);
  return file;
}

static void
fire_burst (Rig *rig, gpointer kind)
{
  gboolean is_fired = FALSE;

  g_signal_emit_by_name (rig->src, "burst", kind, &is_fired);
  fail_unless (is_fired);
}

static void
schedule_change (Rig *rig, const gchar *change)
{
  g_auto (GStrv) words = g_strsplit (change, " ", 3);
  gdouble time_s = g_ascii_strtod (words[0], NULL);

  if (g_str_equal (words[1], "burst"))
    rig_call_at (rig, time_s, fire_burst, (gpointer) g_intern_string (words[2]));
  else
    rig_set_at (rig, time_s, words[1], words[2]);
}

/* `properties` come after the scene's own, and `other_script` replaces its script unless NULL. */
static Rig *
render (const gchar *scene, const gchar *properties, const gchar *other_script)
{
  g_autofree gchar *source = g_key_file_get_value (scenes, scene, "source", NULL);
  g_autofree gchar *design = g_key_file_get_value (scenes, scene, "design", NULL);
  g_autofree gchar *script = g_key_file_get_value (scenes, scene, "script", NULL);
  g_autofree gchar *caps = g_key_file_get_value (scenes, scene, "caps", NULL);
  g_auto (GStrv) changes = g_key_file_get_string_list (scenes, scene, "changes", NULL, NULL);
  Rig *rig = rig_new ("%s is-live=false %s %s%s", source, properties,
      design != NULL ? "design=" FOLDER : "", design != NULL ? design : "");

  if (script != NULL)
    g_object_set (rig->src, "script", other_script != NULL ? other_script : script, NULL);
  if (caps != NULL)
    rig_set_caps (rig, caps);
  for (guint i = 0; changes != NULL && changes[i] != NULL; i++)
    schedule_change (rig, changes[i]);
  return rig_run (rig);
}

static Measurement
measure (Rig *rig)
{
  const gfloat *samples = rig_signal (rig, 0).samples;
  gsize length = rig_frames (rig) * rig->info.channels / N_SECTIONS;
  Measurement result = {.fingerprint.frames = (gint) rig_frames (rig)};
  g_autoptr (GRand) signs = g_rand_new_with_seed (1);

  for (guint section = 0; section < N_SECTIONS; section++) {
    gdouble sums[N_SUMS] = {0};
    gdouble energy = 0;

    for (gsize i = 0; i < length; i++) {
      gdouble sample = *samples++ * UNITS;
      guint32 bits = g_rand_int (signs);

      energy += sample * sample;
      for (guint k = 0; k < N_SUMS; k++)
        sums[k] += sample * ((gint) (bits >> k & 1) * 2 - 1);
    }
    fail_unless (isfinite (energy));
    result.rms[section] = sqrt (energy / length);
    for (guint k = 0; k < N_SUMS; k++)
      result.fingerprint.sums[section][k] = (gint) lround (sums[k] / sqrt (length));
  }
  return result;
}

static Fingerprint
stored_fingerprint (const gchar *scene)
{
  g_autoptr (GKeyFile) file = load (FOLDER "fingerprints.txt");
  gsize count = 0;
  g_autofree gint *numbers = g_key_file_get_integer_list (file, "scenes", scene, &count, NULL);
  Fingerprint fingerprint;

  fail_unless (count == N_NUMBERS, "%s has no fingerprint: set WOPR_RENEW=%s", scene, scene);
  memcpy (&fingerprint, numbers, sizeof fingerprint);
  return fingerprint;
}

static void
renew_if_asked (const gchar *scene, const Fingerprint *fingerprint)
{
  const gchar *asked = g_getenv ("WOPR_RENEW");
  g_auto (GStrv) globs = g_strsplit (asked != NULL ? asked : "", " ", -1);
  gint numbers[N_NUMBERS];

  memcpy (numbers, fingerprint, sizeof numbers);
  for (guint i = 0; globs[i] != NULL; i++) {
    if (g_pattern_match_simple (globs[i], scene)) {
      g_autoptr (GKeyFile) file = load (FOLDER "fingerprints.txt");

      g_key_file_set_integer_list (file, "scenes", scene, numbers, N_NUMBERS);
      fail_unless (g_key_file_save_to_file (file, FOLDER "fingerprints.txt", NULL));
    }
  }
}

/* The largest difference in any section, as a multiple of the tolerance. */
static gdouble
distance (const Measurement *measured, const Fingerprint *stored)
{
  gdouble largest = 0;

  for (guint section = 0; section < N_SECTIONS; section++) {
    gdouble tolerance = RELATIVE_TOLERANCE * measured->rms[section] + ABSOLUTE_TOLERANCE;
    gdouble energy = 0;

    for (guint k = 0; k < N_SUMS; k++)
      energy += pow (measured->fingerprint.sums[section][k] - stored->sums[section][k], 2);
    largest = MAX (largest, sqrt (energy / N_SUMS) / tolerance);
  }
  return largest;
}

GST_START_TEST (a_scene_sounds_as_it_did)
{
  const gchar *scene = scene_names[__i__];
  g_autoptr (Rig) rig = render (scene, "", NULL);
  Measurement measured = measure (rig);

  fail_unless (signal_peak (rig_signal (rig, 0)) > 0.01, "%s is silent", scene);
  renew_if_asked (scene, &measured.fingerprint);

  Fingerprint stored = stored_fingerprint (scene);
  gdouble error = distance (&measured, &stored);

  GST_INFO ("%s: %.3f of the tolerance", scene, error);
  fail_unless (measured.fingerprint.frames == stored.frames, "%s has %d frames, and had %d", scene,
      measured.fingerprint.frames, stored.frames);
  fail_unless (error <= 1, "%s differs by %.1f times the tolerance", scene, error);
}
GST_END_TEST

static const struct {
  const gchar *what, *scene, *properties, *script;
} small_changes[] = {
    {"0.1 dB of level", "tone", "level=0.1", NULL},
    {"a tenth of a cent", "tone", "", "tone,pitch=1.00006"},
    {"a frame of delay", "tone-held", "", "tone_held,at=0.00002; stop,at=0.3"},
    {"a stop that is 2 ms early", "tone-held", "", "tone_held; stop,at=0.298"},
    {"a pan of 0.02", "tone", "", "tone,pan=0.02"},
    {"2% of one voice's cut-off", "tone", "", "tone,cutoff=1530"},
    {"0.1 dB of the hum", "hum", "level=-18.1", NULL},
    {"0.5 dB of hiss", "hum-hiss", "hiss-level=-10.5", NULL},
    {"0.5 dB of echo", "hum-bursts", "echo-level=-7.5", NULL},
    {"0.02 of width", "hum", "width=0.62", NULL},
};

GST_START_TEST (a_small_change_is_caught)
{
  const gchar *scene = small_changes[__i__].scene;
  g_autoptr (Rig) rig =
      render (scene, small_changes[__i__].properties, small_changes[__i__].script);
  Fingerprint stored = stored_fingerprint (scene);

  /* At the stored length, so that only the samples can give it away. */
  g_byte_array_set_size (rig->bytes, MIN (rig->bytes->len, (guint) stored.frames * rig->info.bpf));
  while (rig->bytes->len < (guint) stored.frames * rig->info.bpf)
    g_byte_array_append (rig->bytes, (const guint8 *) "", 1);

  Measurement measured = measure (rig);
  gdouble error = distance (&measured, &stored);

  GST_INFO ("%s: %.1f times the tolerance", small_changes[__i__].what, error);
  fail_unless (error > 1, "%s goes unnoticed", small_changes[__i__].what);
}
GST_END_TEST

static Suite *
fingerprints_suite (void)
{
  Suite *suite = suite_create ("fingerprints");
  TCase *tcase = tcase_create ("general");
  gsize n_scenes;

  scenes = load (FOLDER "scenes.ini");
  scene_names = g_key_file_get_groups (scenes, &n_scenes);
  suite_add_tcase (suite, tcase);
  tcase_add_loop_test (tcase, a_scene_sounds_as_it_did, 0, (gint) n_scenes);
  tcase_add_loop_test (tcase, a_small_change_is_caught, 0, G_N_ELEMENTS (small_changes));
  return suite;
}

GST_CHECK_MAIN (fingerprints)
