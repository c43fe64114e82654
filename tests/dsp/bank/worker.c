/* The bank's queue and thread. An endless sound holds the worker still, so no test races with it.
 */
#include "dsp/core/error.h"
#include "dsp/cue/bank/bank.h"
#include "tests/support/designs.h"

#include <sys/resource.h>
#include <time.h>

#define RATE 48000

#define BLIP "duration: 0.02, steps: [{noise: {freq: 900}}]"

/* Many minutes of work. */
#define ENDLESS \
  "duration: 60, variants: 1, reverb: hall, " \
  "steps: [{repeat: 1000, stack: {freq: 99, count: 64, wave: sawtooth, hold: 60}}]"

#define await(condition) \
  while (!(condition)) \
  g_usleep (500)

static const WoprInterrupt never = {0};

static WoprBank *
bank_new (const gchar *text, guint rate)
{
  g_autoptr (WoprDesign) design = load_design (text);
  g_autoptr (GError) error = NULL;
  WoprBank *bank = wopr_bank_new (design, 1, rate, &error);

  g_assert_no_error (error);
  return bank;
}

static gdouble
cpu_s (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

static gdouble
worker_cpu_s (void)
{
  return cpu_s (CLOCK_PROCESS_CPUTIME_ID) - cpu_s (CLOCK_THREAD_CPUTIME_ID);
}

static void
let_worker_work (gdouble work_s)
{
  gdouble until_s = worker_cpu_s () + work_s;

  await (worker_cpu_s () > until_s);
}

/* `expected` has a digit for each sound. Waits until they add up. */
static void
assert_comes_to (WoprBank *bank, const gchar *expected)
{
  g_autofree gchar *counts = g_strdup (expected);
  guint total = 0;

  for (guint i = 0; expected[i] != '\0'; i++)
    total += expected[i] - '0';
  await (wopr_bank_get_stats (bank).done >= total);
  let_worker_work (0.02);
  for (guint i = 0; expected[i] != '\0'; i++)
    counts[i] = '0' + wopr_bank_count_ready (bank, i);
  g_assert_cmpstr (counts, ==, expected);
}

static GBytes *
copy_sample (const WoprSample *sample)
{
  g_assert_cmpuint (sample->frames, >, 0);
  return g_bytes_new (sample->samples[0], sample->frames * sizeof (gfloat));
}

static void
assert_sample_is (const WoprSample *sample, GBytes *expected)
{
  g_autoptr (GBytes) bytes = copy_sample (sample);

  g_assert_true (g_bytes_equal (bytes, expected));
}

/* How many threads are nicer than this one, and how many there are. Linux only. */
static guint
count_nicer_threads (guint *n_threads)
{
  g_autoptr (GDir) tasks = g_dir_open ("/proc/self/task", 0, NULL);
  guint n_nicer = 0;

  *n_threads = 0;
  for (const gchar *id; tasks != NULL && (id = g_dir_read_name (tasks)) != NULL; (*n_threads)++)
    n_nicer +=
        getpriority (PRIO_PROCESS, g_ascii_strtoull (id, NULL, 10)) > getpriority (PRIO_PROCESS, 0);
  return n_nicer;
}

/* It runs first, since a thread that was joined can linger in the list. */
static void
test_only_a_bank_with_sounds_has_a_thread_and_it_gives_way (void)
{
  guint n_before, n_after, n_nicer = count_nicer_threads (&n_before);
  g_autoptr (WoprBank) empty = bank_new ("params: {a: 0}", RATE);
  g_autoptr (WoprBank) bank = NULL;

  if (n_before == 0 || getpriority (PRIO_PROCESS, 0) == 19) {
    g_test_skip ("threads' priorities cannot be told apart here");
    return;
  }
  g_assert_true (wopr_bank_is_complete (empty));
  count_nicer_threads (&n_after);
  g_assert_cmpuint (n_after, ==, n_before);

  bank = bank_new ("bank: {sounds: {a: {" BLIP "}}}", RATE);
  wopr_bank_wait (bank, 0, &never);
  g_assert_cmpuint (count_nicer_threads (&n_after), ==, n_nicer + 1);
}

static void
test_variants_are_rendered_breadth_first (void)
{
  g_autoptr (WoprBank) bank = bank_new ("bank: {order: [b], sounds: {a: {" BLIP "}, gate: {" ENDLESS
                                        "}, b: {" BLIP "}, c: {" BLIP "}}}",
      RATE);

  assert_comes_to (bank, "1100");
  g_assert_false (wopr_bank_is_complete (bank));
  g_assert_null (wopr_bank_hold (bank, 0, 1));

  wopr_bank_drop (bank, 2);
  await (wopr_bank_is_complete (bank));
  g_assert_cmpuint (wopr_bank_get_stats (bank).done, ==, 6);
  g_assert_cmpuint (wopr_bank_get_stats (bank).total, ==, 6);
  g_assert_cmpfloat (wopr_bank_get_stats (bank).render_ms, >, 0);
}

static void
test_wanted_sound_goes_to_the_front (void)
{
  g_autoptr (WoprBank) bank = bank_new (
      "bank: {sounds: {gate: {" ENDLESS "}, a: {" BLIP "}, gate2: {" ENDLESS "}, b: {" BLIP
      "}, c: {lazy: true, variants: 3, " BLIP "}, gate3: {lazy: true, " ENDLESS "}}}",
      8000);

  assert_comes_to (bank, "000000");
  wopr_bank_want (bank, 3);
  wopr_bank_want (bank, 5);
  wopr_bank_want (bank, 4);
  wopr_bank_drop (bank, 0);
  assert_comes_to (bank, "000010");

  wopr_bank_drop (bank, 5);
  assert_comes_to (bank, "010230");
}

static void
test_lazy_sound_waits_to_be_wanted (void)
{
  g_autoptr (WoprBank) bank =
      bank_new ("bank: {sounds: {a: {lazy: true, " BLIP "}, b: {" BLIP "}}}", RATE);

  await (wopr_bank_is_complete (bank));
  g_assert_cmpuint (wopr_bank_count_ready (bank, 0), ==, 0);
  g_assert_cmpuint (wopr_bank_get_stats (bank).total, ==, 2);

  g_assert_true (wopr_bank_wait (bank, 0, &never));
  g_assert_cmpuint (wopr_bank_count_ready (bank, 0), ==, 2);
  g_assert_cmpuint (wopr_bank_get_stats (bank).total, ==, 4);
}

static void
test_dropped_sample_lives_until_it_is_released (void)
{
  g_autoptr (WoprBank) bank = bank_new ("bank: {sounds: {a: {" BLIP "}}}", RATE);
  g_autoptr (GBytes) bytes = NULL;
  const WoprSample *sample;

  wopr_bank_wait (bank, 0, &never);
  sample = wopr_bank_hold (bank, 0, 1);
  bytes = copy_sample (sample);

  wopr_bank_drop (bank, 0);
  g_assert_null (wopr_bank_hold (bank, 0, 1));
  g_assert_true (wopr_bank_is_complete (bank));
  await (wopr_bank_get_stats (bank).bytes == g_bytes_get_size (bytes));
  assert_sample_is (sample, bytes);
  g_assert_true (wopr_bank_release (sample));
  wopr_bank_update (bank);
  g_assert_cmpuint (wopr_bank_get_stats (bank).bytes, ==, 0);

  wopr_bank_wait (bank, 0, &never);
  sample = wopr_bank_hold (bank, 0, 1);
  assert_sample_is (sample, bytes);
  wopr_bank_release (sample);
}

static void
test_held_sample_is_never_in_memory_twice (void)
{
  g_autoptr (WoprBank) bank = bank_new ("bank: {sounds: {a: {variants: 1, " BLIP "}}}", RATE);
  const WoprSample *samples[3];

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++) {
    wopr_bank_drop (bank, 0);
    wopr_bank_wait (bank, 0, &never);
    samples[i] = wopr_bank_hold (bank, 0, 0);
  }
  g_assert_cmpuint (wopr_bank_get_stats (bank).bytes, ==, samples[0]->frames * sizeof (gfloat));
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    wopr_bank_release (samples[i]);
}

static void
test_stopped_bank_keeps_only_what_is_held (void)
{
  g_autoptr (WoprBank) bank =
      bank_new ("bank: {sounds: {a: {" BLIP "}, gate: {" ENDLESS "}}}", RATE);
  const WoprSample *sample;

  await (wopr_bank_count_ready (bank, 0) > 0);
  sample = wopr_bank_hold (bank, 0, 0);
  wopr_bank_stop (bank);
  g_assert_cmpuint (wopr_bank_get_stats (bank).bytes, ==, sample->frames * sizeof (gfloat));
  g_assert_false (wopr_bank_wait (bank, 0, &never));
  wopr_bank_release (sample);
}

typedef struct {
  WoprBank *bank;
  gint cancelled, next_seed;
  GBytes *expected;
} Shared;

static gpointer
wait_for_first_sound (gpointer data)
{
  Shared *shared = data;

  return GINT_TO_POINTER (
      wopr_bank_wait (shared->bank, 0, &(WoprInterrupt){.cancelled = &shared->cancelled}));
}

static void
test_wait_outlasts_a_drop_and_can_be_cancelled (void)
{
  g_autoptr (WoprBank) bank = bank_new ("bank: {sounds: {gate: {lazy: true, " ENDLESS "}}}", 8000);
  Shared shared = {.bank = bank};
  GThread *waiter = g_thread_new ("waiter", wait_for_first_sound, &shared);

  await (wopr_bank_get_stats (bank).total == 1);
  wopr_bank_drop (bank, 0);
  await (wopr_bank_get_stats (bank).total == 1);

  g_atomic_int_set (&shared.cancelled, TRUE);
  g_assert_false (GPOINTER_TO_INT (g_thread_join (waiter)));
}

/* Were the render not given up, this would take hours. */
static void
test_unref_stops_the_worker_in_mid_render (void)
{
  static const gdouble works_s[] = {0, 0.01, 0.3};

  for (guint i = 0; i < G_N_ELEMENTS (works_s); i++) {
    g_autoptr (WoprBank) bank =
        bank_new ("bank: {sounds: {a: {channels: 2, " ENDLESS "}}}", 384000);

    let_worker_work (works_s[i]);
    g_assert_cmpuint (wopr_bank_count_ready (bank, 0), ==, 0);
  }
}

static gpointer
churn (gpointer data)
{
  Shared *shared = data;
  g_autoptr (GRand) random = g_rand_new_with_seed (g_atomic_int_add (&shared->next_seed, 1));

  for (guint i = 0; i < 400; i++) {
    guint sound = g_rand_int_range (random, 0, 2), action = g_rand_int_range (random, 0, 4);
    const WoprSample *sample = wopr_bank_hold (shared->bank, 0, 0);
    WoprBankStats stats = wopr_bank_get_stats (shared->bank);

    if (action == 0)
      wopr_bank_drop (shared->bank, sound);
    else if (action == 1)
      wopr_bank_want (shared->bank, sound);
    else if (action == 2)
      g_assert_true (wopr_bank_wait (shared->bank, sound, &never));

    g_assert_cmpuint (stats.done, <=, stats.total);
    if (sample != NULL) {
      assert_sample_is (sample, shared->expected);
      if (wopr_bank_release (sample))
        wopr_bank_update (shared->bank);
    }
  }
  return NULL;
}

static void
test_any_thread_may_want_drop_and_hold (void)
{
  g_autoptr (WoprBank) bank = bank_new ("bank: {reverbs: {r: {length: 0.02}}, sounds: {a: {" BLIP
                                        "}, b: {reverb: r, " BLIP "}}}",
      RATE);
  Shared shared = {.bank = bank};
  const WoprSample *sample;
  GThread *threads[3];

  wopr_bank_wait (bank, 0, &never);
  sample = wopr_bank_hold (bank, 0, 0);
  shared.expected = copy_sample (sample);
  wopr_bank_release (sample);

  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("churn", churn, &shared);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);
  g_bytes_unref (shared.expected);

  wopr_bank_drop (bank, 0);
  wopr_bank_drop (bank, 1);
  await (wopr_bank_get_stats (bank).bytes == 0);
  g_assert_cmpuint (wopr_bank_get_stats (bank).total, ==, 0);
}

static void
test_bank_too_big_at_its_rate_is_refused (void)
{
  g_autoptr (WoprDesign) design =
      load_design ("bank: {sounds: {a: {lazy: true, duration: 60, "
                   "channels: 2, variants: 12, steps: [{tone: {freq: 99}}]}}}");
  g_autoptr (GError) error = NULL;
  g_autoptr (WoprBank) fits = wopr_bank_new (design, 0, 44100, &error);

  g_assert_no_error (error);
  g_assert_true (wopr_bank_is_complete (fits));
  g_assert_null (wopr_bank_new (design, 0, 48000, &error));
  g_assert_error (error, WOPR_ERROR, WOPR_ERROR_INVALID);
  g_assert_nonnull (strstr (error->message, "264 MiB at 48000 Hz"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bank/worker/only-a-bank-with-sounds-has-a-thread-and-it-gives-way",
      test_only_a_bank_with_sounds_has_a_thread_and_it_gives_way);
  g_test_add_func (
      "/bank/worker/variants-are-rendered-breadth-first", test_variants_are_rendered_breadth_first);
  g_test_add_func (
      "/bank/worker/wanted-sound-goes-to-the-front", test_wanted_sound_goes_to_the_front);
  g_test_add_func (
      "/bank/worker/lazy-sound-waits-to-be-wanted", test_lazy_sound_waits_to_be_wanted);
  g_test_add_func ("/bank/worker/dropped-sample-lives-until-it-is-released",
      test_dropped_sample_lives_until_it_is_released);
  g_test_add_func ("/bank/worker/held-sample-is-never-in-memory-twice",
      test_held_sample_is_never_in_memory_twice);
  g_test_add_func ("/bank/worker/stopped-bank-keeps-only-what-is-held",
      test_stopped_bank_keeps_only_what_is_held);
  g_test_add_func ("/bank/worker/wait-outlasts-a-drop-and-can-be-cancelled",
      test_wait_outlasts_a_drop_and_can_be_cancelled);
  g_test_add_func ("/bank/worker/unref-stops-the-worker-in-mid-render",
      test_unref_stops_the_worker_in_mid_render);
  g_test_add_func (
      "/bank/worker/any-thread-may-want-drop-and-hold", test_any_thread_may_want_drop_and_hold);
  g_test_add_func (
      "/bank/worker/bank-too-big-at-its-rate-is-refused", test_bank_too_big_at_its_rate_is_refused);
  return g_test_run ();
}
