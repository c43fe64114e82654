#include "dsp/cue/bank/bank.h"

#include "dsp/core/denormals.h"
#include "dsp/cue/bank/priority.h"
#include "dsp/cue/bank/renderer.h"
#include "dsp/cue/bank/sample.h"
#include "dsp/cue/bank/size.h"

#define NOT_IN_MEMORY (-1)

/* A wait looks for an interrupt this often, so a flush need not know which bank to wake. */
#define WAIT_POLL_US 5000

typedef struct Sound Sound;

/* A sample outlives a drop for as long as it is held. If its sound is wanted again by then it
 * serves again, so no variant is ever in memory twice. */
typedef struct {
  WoprSample sample; /* first, so that a sample leads back to its variant */
  Sound *sound;
  gint holds; /* atomic; or NOT_IN_MEMORY */
} Variant;

struct Sound {
  const WoprBankSound *spec;
  Variant *variants;
  gint n_ready, is_requested; /* atomic */
  gboolean wanted;
  gboolean awaited; /* the bank is not complete without it */
  GQueue *queue;    /* where it waits for the worker, or NULL */
  GList link;
};

struct WoprBank {
  WoprBankKey key;
  Sound *sounds;

  gint n_awaited; /* atomic */
  gint cancelled; /* atomic: the render in hand is of no use */

  /* Guards the rest, and the sounds. Never held across a render. */
  GMutex lock;
  GThread *thread;
  GCond work_arrived, progressed;
  GQueue urgent, background; /* of sounds, each taken in turn */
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

static void
free_unused_locked (WoprBank *self, Sound *sound)
{
  for (guint i = g_atomic_int_get (&sound->n_ready); i < sound->spec->variants; i++) {
    Variant *variant = &sound->variants[i];

    if (g_atomic_int_compare_and_exchange (&variant->holds, 0, NOT_IN_MEMORY)) {
      self->stats.bytes -= wopr_sample_get_bytes (&variant->sample);
      wopr_sample_clear (&variant->sample);
    }
  }
}

static void
drop_locked (WoprBank *self, Sound *sound)
{
  if (sound->wanted)
    self->stats.total -= sound->spec->variants;
  self->stats.done -= sound->n_ready;
  sound->wanted = FALSE;
  g_atomic_int_set (&sound->is_requested, FALSE);
  g_atomic_int_set (&sound->n_ready, 0);
  leave_queue (self, sound);
  if (self->rendering == sound)
    g_atomic_int_set (&self->cancelled, TRUE);
  free_unused_locked (self, sound);
  /* Whoever waits for it must want it again. */
  g_cond_broadcast (&self->progressed);
}

static void
want_locked (WoprBank *self, Sound *sound)
{
  if (is_ready (sound) || self->stopping)
    return;
  if (!sound->wanted)
    self->stats.total += sound->spec->variants;
  sound->wanted = TRUE;
  move_to_queue (sound, &self->urgent, g_queue_push_head_link);
  g_cond_signal (&self->work_arrived);
}

/* The thread's steps. Each is entered and left with the lock held. */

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
    *renderer = wopr_bank_renderer_new (self->key.design, self->key.seed, self->key.rate);
  wopr_bank_renderer_render (
      *renderer, sound->spec, variant - sound->variants, &self->cancelled, &sample);

  g_mutex_lock (&self->lock);
  self->rendering = NULL;
  self->stats.render_ms += (g_get_monotonic_time () - began_us) / 1000.0;
  self->stats.bytes += wopr_sample_get_bytes (&sample);
  variant->sample = sample;
  g_atomic_int_set (&variant->holds, 0);
}

static void
prepare_next_variant (WoprBank *self, WoprBankRenderer **renderer, Sound *sound)
{
  Variant *variant = &sound->variants[sound->n_ready];

  if (g_atomic_int_get (&variant->holds) == NOT_IN_MEMORY) {
    render_variant (self, renderer, variant);
    if (g_atomic_int_get (&self->cancelled)) {
      free_unused_locked (self, sound);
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
run_thread (gpointer data)
{
  WoprBank *self = data;
  g_autoptr (WoprBankRenderer) renderer = NULL;

  wopr_lower_thread_priority ();
  wopr_denormals_flush ();

  g_mutex_lock (&self->lock);
  while (!self->stopping) {
    GList *next = self->urgent.head != NULL ? self->urgent.head : self->background.head;

    if (next != NULL)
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
  sound->variants = g_new (Variant, spec->variants);
  for (guint i = 0; i < spec->variants; i++)
    sound->variants[i] = (Variant){.sound = sound, .holds = NOT_IN_MEMORY};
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
  self->key = (WoprBankKey){wopr_design_ref (design), seed, rate};
  g_mutex_init (&self->lock);
  g_cond_init (&self->work_arrived);
  g_cond_init (&self->progressed);
  self->sounds = g_new0 (Sound, spec->n_sounds);
  for (guint i = 0; i < spec->n_sounds; i++)
    add_sound (self, &self->sounds[i], &spec->sounds[i]);

  if (spec->n_sounds > 0) {
    self->thread = g_thread_try_new ("wopr-bank", run_thread, self, error);
    if (self->thread == NULL)
      return NULL;
  }
  return g_steal_pointer (&self);
}

WoprBank *
wopr_bank_ref (WoprBank *bank)
{
  return g_atomic_rc_box_acquire (bank);
}

void
wopr_bank_stop (WoprBank *bank)
{
  GThread *thread;

  g_mutex_lock (&bank->lock);
  bank->stopping = TRUE;
  for (guint i = 0; i < bank->key.design->bank.n_sounds; i++)
    drop_locked (bank, &bank->sounds[i]);
  thread = g_steal_pointer (&bank->thread);
  g_cond_signal (&bank->work_arrived);
  g_mutex_unlock (&bank->lock);
  g_clear_pointer (&thread, g_thread_join);
}

static void
bank_clear (gpointer data)
{
  WoprBank *self = data;

  wopr_bank_stop (self);
  for (guint i = 0; i < self->key.design->bank.n_sounds; i++)
    g_free (self->sounds[i].variants);
  g_free (self->sounds);
  g_cond_clear (&self->progressed);
  g_cond_clear (&self->work_arrived);
  g_mutex_clear (&self->lock);
  wopr_design_unref (self->key.design);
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
  g_mutex_lock (&bank->lock);
  drop_locked (bank, &bank->sounds[sound]);
  g_mutex_unlock (&bank->lock);
}

void
wopr_bank_request (WoprBank *bank, guint sound)
{
  g_atomic_int_set (&bank->sounds[sound].is_requested, TRUE);
}

void
wopr_bank_update (WoprBank *bank)
{
  g_mutex_lock (&bank->lock);
  for (guint i = 0; i < bank->key.design->bank.n_sounds; i++) {
    Sound *sound = &bank->sounds[i];

    if (g_atomic_int_compare_and_exchange (&sound->is_requested, TRUE, FALSE))
      want_locked (bank, sound);
    free_unused_locked (bank, sound);
  }
  g_mutex_unlock (&bank->lock);
}

guint
wopr_bank_count_ready (WoprBank *bank, guint sound)
{
  return g_atomic_int_get (&bank->sounds[sound].n_ready);
}

gboolean
wopr_bank_wait (WoprBank *bank, guint sound, const WoprInterrupt *interrupt)
{
  Sound *awaited = &bank->sounds[sound];
  gboolean ready;

  if (is_ready (awaited))
    return TRUE;
  g_mutex_lock (&bank->lock);
  while (!is_ready (awaited) && !bank->stopping && !wopr_is_interrupted (interrupt)) {
    want_locked (bank, awaited);
    g_cond_wait_until (&bank->progressed, &bank->lock, g_get_monotonic_time () + WAIT_POLL_US);
  }
  ready = is_ready (awaited);
  g_mutex_unlock (&bank->lock);
  return ready;
}

const WoprBankKey *
wopr_bank_get_key (const WoprBank *bank)
{
  return &bank->key;
}

const WoprSample *
wopr_bank_hold (WoprBank *bank, guint sound, guint variant)
{
  Variant *held = &bank->sounds[sound].variants[variant];

  while (variant < wopr_bank_count_ready (bank, sound)) {
    gint holds = g_atomic_int_get (&held->holds);

    if (holds >= 0 && g_atomic_int_compare_and_exchange (&held->holds, holds, holds + 1))
      return &held->sample;
  }
  return NULL;
}

gboolean
wopr_bank_release (const WoprSample *sample)
{
  Variant *variant = (Variant *) sample;
  Sound *sound = variant->sound;

  return g_atomic_int_dec_and_test (&variant->holds) &&
      variant - sound->variants >= g_atomic_int_get (&sound->n_ready);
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
