/* Actions from many threads at once, and from inside notifications. */
#include "dsp/cue/player/loader.h"
#include "tests/elements/cue/game.h"

#define N_THREADS 4
#define PLAYS_PER_THREAD 1500

static const gchar design[] =
    "params: {heat: 0}\n"
    "mix: {voices: 40, gap: 0}\n"
    "bank: {sounds: {tap: {duration: 0.02, steps: [{noise: {freq: 900, decay: 0.003}}]}}}\n"
    "cues:\n"
    "  blip: {polyphony: 8, steps: [{tone: {freq: 900, decay: 0.002}}]}\n"
    "  tap: {steps: [{bank: tap}]}\n"
    "  beam: {held: true, args: {f: 300}, steps: [{tone: {freq: f + heat, decay: 0.002}}]}\n";

typedef struct {
  Rig *rig;
  GAsyncQueue *ids;
  gint next_seed, n_busy;
} Crowd;

static guint
play (Crowd *crowd, const gchar *name, const gchar *options)
{
  guint id = game_play (crowd->rig, name, options);

  if (id != 0)
    g_async_queue_push (crowd->ids, GUINT_TO_POINTER (id));
  return id;
}

static void
act_at_random (Crowd *crowd, GRand *random, guint last_id)
{
  switch (g_rand_int_range (random, 0, 40)) {
    case 0:
      g_signal_emit_by_name (crowd->rig->src, "stop-all");
      break;
    case 1:
      game_ask (crowd->rig, "bank-drop", "tap");
      break;
    case 2:
      game_stat (crowd->rig, "voices");
      break;
    case 3:
      game_set_param (crowd->rig, "heat", g_rand_double (random));
      break;
    case 4:
      game_update (crowd->rig, last_id, "f=500, x=20");
      break;
    default:
      if (g_rand_boolean (random))
        g_signal_emit_by_name (crowd->rig->src, "stop", last_id);
      break;
  }
}

static gpointer
play_thousands (gpointer data)
{
  static const gchar *const plays[][2] = {
      {"blip", NULL}, {"tap", NULL}, {"beam", "f=400"}, {"blip", "delay=0.02"}, {"blip", "x=999"}};
  Crowd *crowd = data;
  g_autoptr (GRand) random = g_rand_new_with_seed (g_atomic_int_add (&crowd->next_seed, 1));

  for (guint n_played = 0; n_played < PLAYS_PER_THREAD;) {
    guint choice = g_rand_int_range (random, 0, G_N_ELEMENTS (plays));
    guint id = play (crowd, plays[choice][0], plays[choice][1]);

    act_at_random (crowd, random, id);
    n_played += id != 0;
    g_usleep (50);
  }
  g_atomic_int_add (&crowd->n_busy, -1);
  return NULL;
}

static void
play_from_notification (
    GstElement *src, guint id, const gchar *name, guint64 time, guint64 running_time, Crowd *crowd)
{
  if (id % 3 == 0) {
    g_signal_emit_by_name (src, "stop", id);
    play (crowd, "blip", NULL);
    game_stat (crowd->rig, "played");
  }
}

/* Every id went started then finished, or dropped, and nothing else was ever notified. */
static void
assert_every_id_is_settled_once (Crowd *crowd)
{
  GArray *notifications = game_notifications (crowd->rig);
  g_autoptr (GHashTable) waiting = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) sounding = g_hash_table_new (NULL, NULL);
  gpointer id;

  while ((id = g_async_queue_try_pop (crowd->ids)) != NULL)
    fail_unless (g_hash_table_add (waiting, id));
  g_assert_cmpuint (g_hash_table_size (waiting), >=, N_THREADS * PLAYS_PER_THREAD);
  for (guint i = 0; i < notifications->len; i++) {
    const Notification *notification = &g_array_index (notifications, Notification, i);

    id = GUINT_TO_POINTER (notification->id);
    g_assert_true (g_hash_table_remove (
        g_str_equal (notification->what, "finished") ? sounding : waiting, id));
    if (g_str_equal (notification->what, "started"))
      g_hash_table_add (sounding, id);
  }
  g_assert_cmpuint (g_hash_table_size (waiting), ==, 0);
  g_assert_cmpuint (g_hash_table_size (sounding), ==, 0);
}

static void
gather_crowd (GThread **threads, Crowd *crowd)
{
  *crowd = (Crowd){game_new (design, NULL, 0), g_async_queue_new (), 1, N_THREADS};
  g_object_set (crowd->rig->src, "is-live", TRUE, NULL);
  g_signal_connect (crowd->rig->src, "cue-started", G_CALLBACK (play_from_notification), crowd);
  for (guint i = 0; i < N_THREADS; i++)
    threads[i] = g_thread_new ("player", play_thousands, crowd);
}

static void
cycle_states_until_done (Crowd *crowd, GThread **threads, GstState lowest)
{
  for (guint round = 0; g_atomic_int_get (&crowd->n_busy) > 0; round++) {
    gst_element_set_state (crowd->rig->pipeline, GST_STATE_PLAYING);
    g_usleep (25000);
    if (round % 2 == 1)
      g_object_set (crowd->rig->src, "design-text", design, NULL);
    gst_element_set_state (crowd->rig->pipeline, round % 3 == 2 ? lowest : GST_STATE_PAUSED);
  }
  for (guint i = 0; i < N_THREADS; i++)
    g_thread_join (threads[i]);
}

static void
play_to_eos (Rig *rig)
{
  gst_element_set_state (rig->pipeline, GST_STATE_PLAYING);
  gst_element_get_state (rig->pipeline, NULL, NULL, GST_CLOCK_TIME_NONE);
  gst_element_send_event (rig->pipeline, gst_event_new_eos ());
  g_assert_cmpint (GST_MESSAGE_TYPE (rig_wait_for (rig, GST_MESSAGE_EOS | GST_MESSAGE_ERROR)), ==,
      GST_MESSAGE_EOS);
}

static void
disperse (Crowd *crowd)
{
  rig_free (crowd->rig);
  g_async_queue_unref (crowd->ids);
}

GST_START_TEST (test_no_id_is_lost_across_pauses_and_swaps)
{
  GThread *threads[N_THREADS];
  Crowd crowd;

  gather_crowd (threads, &crowd);
  cycle_states_until_done (&crowd, threads, GST_STATE_PAUSED);
  play_to_eos (crowd.rig);
  assert_every_id_is_settled_once (&crowd);
  disperse (&crowd);
}
GST_END_TEST;

GST_START_TEST (test_restarts_under_fire_leave_it_whole)
{
  GThread *threads[N_THREADS];
  Crowd crowd;
  guint n_accepted = 0;

  gather_crowd (threads, &crowd);
  cycle_states_until_done (&crowd, threads, GST_STATE_NULL);
  gst_element_set_state (crowd.rig->pipeline, GST_STATE_PAUSED);
  gst_element_set_state (crowd.rig->pipeline, GST_STATE_READY);
  g_array_set_size (game_notifications (crowd.rig), 0);

  /* The room for waiting plays is neither more nor less than it was. */
  while (game_play (crowd.rig, "blip", "at=1000") != 0)
    n_accepted++;
  g_assert_cmpuint (n_accepted, ==, 4096);
  play_to_eos (crowd.rig);
  g_assert_cmpuint (game_count (crowd.rig, "cancelled"), ==, 4096);
  disperse (&crowd);
}
GST_END_TEST;

static gint has_prepared;

static gpointer
prepare_bank (gpointer loader)
{
  g_assert_true (wopr_cue_loader_prepare (loader, 8000, 0, NULL, NULL));
  __atomic_store_n (&has_prepared, TRUE, __ATOMIC_RELAXED);
  return NULL;
}

/* For ThreadSanitizer. The element's own locks would mostly hide a race, and so would any wait that
 * is not relaxed. */
GST_START_TEST (test_a_folder_may_be_set_while_a_bank_is_made)
{
  WoprCueQueue queue;
  WoprCueLoader loader;

  wopr_cue_queue_init (&queue);
  wopr_cue_loader_init (&loader, &queue);
  g_assert_true (wopr_cue_loader_set_source (&loader, WOPR_DESIGN_TEXT, design, FALSE, NULL));

  GThread *streaming = g_thread_new ("streaming", prepare_bank, &loader);

  while (!__atomic_load_n (&has_prepared, __ATOMIC_RELAXED))
    g_thread_yield ();
  g_assert_true (wopr_cue_loader_set_source (&loader, WOPR_DESIGN_FOLDER, ".", FALSE, NULL));
  g_thread_join (streaming);
  wopr_cue_loader_close (&loader);
  wopr_cue_loader_clear (&loader);
  wopr_cue_queue_clear (&queue);
}
GST_END_TEST;

static Suite *
cue_threads_suite (void)
{
  Suite *suite = suite_create ("cue_threads");
  TCase *tests = tcase_create ("general");

  suite_add_tcase (suite, tests);
  tcase_add_test (tests, test_no_id_is_lost_across_pauses_and_swaps);
  tcase_add_test (tests, test_restarts_under_fire_leave_it_whole);
  tcase_add_test (tests, test_a_folder_may_be_set_while_a_bank_is_made);
  return suite;
}

GST_CHECK_MAIN (cue_threads)
