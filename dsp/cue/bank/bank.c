#include "dsp/cue/bank/bank.h"

#include "dsp/core/denormals.h"
#include "dsp/cue/bank/priority.h"
#include "dsp/cue/bank/renderer.h"
#include "dsp/cue/bank/sample.h"
#include "dsp/cue/bank/size.h"

typedef struct Sound Sound;

/* A sample outlives a drop for as long as it is held. If its sound is wanted again by then it
 * serves again, so no variant is ever in memory twice. */
typedef struct {
  WoprSample sample; /* first, so that a sample leads back to its variant */
  Sound *sound;
  guint holds;
  GList link; /* in `unused` while its data is set */
} Variant;

struct Sound {
  const WoprBankSound *spec;
  Variant *variants;
  gint n_ready; /* read without the lock */
  gboolean wanted;
  gboolean awaited; /* the bank is not complete without it */
  GQueue *queue;    /* where it waits for the worker, or NULL */
  GList link;
};

struct WoprBank {
  WoprDesign *design;
  guint64 seed;
  guint rate;
  Sound *sounds;
  GThread *worker;

  gint n_awaited; /* atomic */
  gint cancelled; /* atomic: the render in hand is of no use */

  /* Guards the rest, and the sounds. Never held across rendering, allocating or freeing. */
  GMutex lock;
  GCond work_arrived, progressed;
  GQueue urgent, background; /* of sounds, each taken in turn */
  GQueue unused;             /* of variants to free */
  const Sound *rendering;
  gboolean stopping;
  WoprBankStats stats;
};

static void
move_to_queue (Sound *sound, GQueue *queue, void (*push) (GQueue *, GList *))
{
  if (sound->queue != NULL)
    g_queue_unlink (sound->queue, &sound->link);
  sound->queue = queue;
  if (queue != NULL)
    push (queue, &sound->link);
}

static void
leave_queue (WoprBank *self, Sound *sound)
{
  move_to_queue (sound, NULL, NULL);
  if (sound->awaited)
    g_atomic_int_add (&self->n_awaited, -1);
  sound->awaited = FALSE;
}

static gboolean
is_ready (const Sound *sound)
{
  return (guint) g_atomic_int_get (&sound->n_ready) == sound->spec->variants;
}

static gboolean
is_in_memory (const Variant *variant)
{
  return variant->sample.samples[0] != NULL;
}

static gboolean
is_unused (const Variant *variant)
{
  return is_in_memory (variant) && variant->holds == 0 &&
      variant - variant->sound->variants >= variant->sound->n_ready;
}

static void
free_later_if_unused (WoprBank *self, Variant *variant)
{
  if (variant->link.data != NULL || !is_unused (variant))
    return;
  variant->link.data = variant;
  g_queue_push_tail_link (&self->unused, &variant->link);
  g_cond_signal (&self->work_arrived);
}

static void
want_locked (WoprBank *self, Sound *sound)
{
  if (is_ready (sound))
    return;
  if (!sound->wanted)
    self->stats.total += sound->spec->variants;
  sound->wanted = TRUE;
  move_to_queue (sound, &self->urgent, g_queue_push_head_link);
  g_cond_signal (&self->work_arrived);
}

/* The worker's steps. Each is entered and left with the lock held. */

static void
free_next_unused (WoprBank *self)
{
  Variant *variant = g_steal_pointer (&g_queue_pop_head_link (&self->unused)->data);
  WoprSample sample = variant->sample;

  if (!is_unused (variant))
    return;
  variant->sample = (WoprSample){0};
  self->stats.bytes -= wopr_sample_get_bytes (&sample);
  g_mutex_unlock (&self->lock);
  wopr_sample_clear (&sample);
  g_mutex_lock (&self->lock);
}

static void
render_variant (WoprBank *self, WoprBankRenderer **renderer, Variant *variant)
{
  const Sound *sound = variant->sound;
  gint64 began_us = g_get_monotonic_time ();
  WoprSample sample = {0};

  self->rendering = sound;
  g_atomic_int_set (&self->cancelled, FALSE);
  g_mutex_unlock (&self->lock);

  if (*renderer == NULL)
    *renderer = wopr_bank_renderer_new (self->design, self->seed, self->rate);
  wopr_bank_renderer_render (
      *renderer, sound->spec, variant - sound->variants, &self->cancelled, &sample);

  g_mutex_lock (&self->lock);
  self->rendering = NULL;
  self->stats.render_ms += (g_get_monotonic_time () - began_us) / 1000.0;
  self->stats.bytes += wopr_sample_get_bytes (&sample);
  variant->sample = sample;
}

static void
prepare_next_variant (WoprBank *self, WoprBankRenderer **renderer, Sound *sound)
{
  Variant *variant = &sound->variants[sound->n_ready];

  if (!is_in_memory (variant)) {
    render_variant (self, renderer, variant);
    if (g_atomic_int_get (&self->cancelled)) {
      free_later_if_unused (self, variant);
      return;
    }
  }

  self->stats.done++;
  g_atomic_int_inc (&sound->n_ready);
  if (is_ready (sound))
    leave_queue (self, sound);
  else
    move_to_queue (sound, sound->queue, g_queue_push_tail_link);
  g_cond_broadcast (&self->progressed);
}

/* An idle bank keeps nothing but its samples. */
static void
close_renderer (WoprBank *self, WoprBankRenderer **renderer)
{
  g_mutex_unlock (&self->lock);
  g_clear_pointer (renderer, wopr_bank_renderer_free);
  g_mutex_lock (&self->lock);
}

static gpointer
run_worker (gpointer data)
{
  WoprBank *self = data;
  g_autoptr (WoprBankRenderer) renderer = NULL;

  wopr_lower_thread_priority ();
  wopr_denormals_flush ();

  g_mutex_lock (&self->lock);
  while (!self->stopping) {
    GList *next = self->urgent.head != NULL ? self->urgent.head : self->background.head;

    if (self->unused.head != NULL)
      free_next_unused (self);
    else if (next != NULL)
      prepare_next_variant (self, &renderer, next->data);
    else if (renderer != NULL)
      close_renderer (self, &renderer);
    else
      g_cond_wait (&self->work_arrived, &self->lock);
  }
  g_mutex_unlock (&self->lock);
  return NULL;
}

static void
add_sound (WoprBank *self, Sound *sound, const WoprBankSound *spec)
{
  sound->spec = spec;
  sound->link.data = sound;
  sound->variants = g_new0 (Variant, spec->variants);
  for (guint i = 0; i < spec->variants; i++)
    sound->variants[i].sound = sound;
  if (spec->lazy)
    return;

  sound->wanted = sound->awaited = TRUE;
  self->n_awaited++;
  self->stats.total += spec->variants;
  move_to_queue (sound, &self->background, g_queue_push_tail_link);
}

WoprBank *
wopr_bank_new (WoprDesign *design, guint64 seed, guint rate, GError **error)
{
  const WoprBankSpec *spec = &design->bank;
  g_autoptr (WoprBank) self = NULL;

  if (!wopr_bank_check_size (spec, rate, error))
    return NULL;

  self = g_atomic_rc_box_new0 (WoprBank);
  self->design = wopr_design_ref (design);
  self->seed = seed;
  self->rate = rate;
  g_mutex_init (&self->lock);
  g_cond_init (&self->work_arrived);
  g_cond_init (&self->progressed);
  self->sounds = g_new0 (Sound, spec->n_sounds);
  for (guint i = 0; i < spec->n_sounds; i++)
    add_sound (self, &self->sounds[i], &spec->sounds[i]);

  if (spec->n_sounds > 0) {
    self->worker = g_thread_try_new ("wopr-bank", run_worker, self, error);
    if (self->worker == NULL)
      return NULL;
  }
  return g_steal_pointer (&self);
}

WoprBank *
wopr_bank_ref (WoprBank *bank)
{
  return g_atomic_rc_box_acquire (bank);
}

static void
bank_clear (gpointer data)
{
  WoprBank *self = data;

  g_mutex_lock (&self->lock);
  self->stopping = TRUE;
  g_atomic_int_set (&self->cancelled, TRUE);
  g_cond_signal (&self->work_arrived);
  g_mutex_unlock (&self->lock);
  g_clear_pointer (&self->worker, g_thread_join);

  for (guint i = 0; i < self->design->bank.n_sounds; i++) {
    for (guint variant = 0; variant < self->sounds[i].spec->variants; variant++)
      wopr_sample_clear (&self->sounds[i].variants[variant].sample);
    g_free (self->sounds[i].variants);
  }
  g_free (self->sounds);
  g_cond_clear (&self->progressed);
  g_cond_clear (&self->work_arrived);
  g_mutex_clear (&self->lock);
  wopr_design_unref (self->design);
}

void
wopr_bank_unref (WoprBank *bank)
{
  g_atomic_rc_box_release_full (bank, bank_clear);
}

void
wopr_bank_want (WoprBank *bank, guint sound)
{
  g_mutex_lock (&bank->lock);
  want_locked (bank, &bank->sounds[sound]);
  g_mutex_unlock (&bank->lock);
}

void
wopr_bank_drop (WoprBank *bank, guint sound)
{
  Sound *dropped = &bank->sounds[sound];

  g_mutex_lock (&bank->lock);
  if (dropped->wanted)
    bank->stats.total -= dropped->spec->variants;
  bank->stats.done -= dropped->n_ready;
  dropped->wanted = FALSE;
  g_atomic_int_set (&dropped->n_ready, 0);
  leave_queue (bank, dropped);

  if (bank->rendering == dropped)
    g_atomic_int_set (&bank->cancelled, TRUE);
  for (guint i = 0; i < dropped->spec->variants; i++)
    free_later_if_unused (bank, &dropped->variants[i]);
  /* Whoever waits for it must want it again. */
  g_cond_broadcast (&bank->progressed);
  g_mutex_unlock (&bank->lock);
}

guint
wopr_bank_count_ready (WoprBank *bank, guint sound)
{
  return g_atomic_int_get (&bank->sounds[sound].n_ready);
}

gboolean
wopr_bank_wait (WoprBank *bank, guint sound, const gint *cancelled)
{
  return wopr_bank_wait_until (bank, sound, cancelled, G_MAXINT64);
}

gboolean
wopr_bank_wait_until (WoprBank *bank, guint sound, const gint *cancelled, gint64 deadline_us)
{
  Sound *awaited = &bank->sounds[sound];
  gboolean ready;

  g_mutex_lock (&bank->lock);
  while (!is_ready (awaited) && !g_atomic_int_get (cancelled)) {
    want_locked (bank, awaited);
    if (deadline_us == G_MAXINT64)
      g_cond_wait (&bank->progressed, &bank->lock);
    else if (!g_cond_wait_until (&bank->progressed, &bank->lock, deadline_us))
      break;
  }
  ready = is_ready (awaited);
  g_mutex_unlock (&bank->lock);
  return ready;
}

void
wopr_bank_wake (WoprBank *bank)
{
  g_mutex_lock (&bank->lock);
  g_cond_broadcast (&bank->progressed);
  g_mutex_unlock (&bank->lock);
}

const WoprSample *
wopr_bank_hold (WoprBank *bank, guint sound, guint variant)
{
  Variant *held = NULL;

  g_mutex_lock (&bank->lock);
  if (variant < wopr_bank_count_ready (bank, sound)) {
    held = &bank->sounds[sound].variants[variant];
    held->holds++;
  }
  g_mutex_unlock (&bank->lock);
  return (const WoprSample *) held;
}

void
wopr_bank_release (WoprBank *bank, const WoprSample *sample)
{
  Variant *variant = (Variant *) sample;

  g_mutex_lock (&bank->lock);
  variant->holds--;
  free_later_if_unused (bank, variant);
  g_mutex_unlock (&bank->lock);
}

gboolean
wopr_bank_is_complete (WoprBank *bank)
{
  return g_atomic_int_get (&bank->n_awaited) == 0;
}

WoprBankStats
wopr_bank_get_stats (WoprBank *bank)
{
  WoprBankStats stats;

  g_mutex_lock (&bank->lock);
  stats = bank->stats;
  g_mutex_unlock (&bank->lock);
  return stats;
}
