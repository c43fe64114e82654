#include "dsp/hum/control.h"

#include <string.h>

#include "dsp/core/error.h"
#include "dsp/core/units.h"

/* A run-up, a catch-up, and the same again should a loop wrap meanwhile. */
#define MAX_PREPARATIONS 4

/* What an instance is built from. */
typedef struct {
  WoprHumProfile *profile; /* NULL until it is needed */
  guint64 seed;
  WoprHumFormat format; /* with a rate of 0 until there is a player */
  gboolean is_live;
  guint serial; /* counts changes, so that a build can tell that it is out of date */
} Request;

struct WoprHumControl {
  WoprHumQueue queue;

  GMutex lock; /* taken before the queue's, and never by the player */
  Request request;
  gchar *sources[WOPR_HUM_N_SOURCES];
  guint sources_serial; /* counts changes, so that a load can tell that it is out of date */
  gboolean is_open;
};

WoprHumControl *
wopr_hum_control_new (const WoprHumListener *listener)
{
  WoprHumControl *self = g_new0 (WoprHumControl, 1);

  self->queue.listener = *listener;
  self->queue.settings = wopr_hum_settings_unset ();
  self->sources[WOPR_HUM_SOURCE_MACHINE] = g_strdup (wopr_hum_machine_names[WOPR_HUM_MACHINE_WOPR]);
  wopr_worker_init (&self->queue.worker);
  g_mutex_init (&self->queue.lock);
  g_mutex_init (&self->lock);
  return self;
}

void
wopr_hum_control_free (WoprHumControl *self)
{
  wopr_hum_control_close (self);
  wopr_worker_clear (&self->queue.worker);
  g_mutex_clear (&self->queue.lock);
  g_mutex_clear (&self->lock);
  for (guint i = 0; i < WOPR_HUM_N_SOURCES; i++)
    g_free (self->sources[i]);
  g_free (self);
}

void
wopr_hum_control_set_option (WoprHumControl *self, const WoprOption *option, gdouble value)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->queue.lock);

  *wopr_option_value (option, &self->queue.settings) = value;
  g_atomic_int_set (&self->queue.is_dirty, TRUE);
}

static WoprHumSettings
copy_settings (WoprHumControl *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->queue.lock);

  return self->queue.settings;
}

gboolean
wopr_hum_control_has_option (WoprHumControl *self, const WoprOption *option)
{
  WoprHumSettings settings = copy_settings (self);

  return !isnan (*wopr_option_value (option, &settings));
}

/* Under the lock. Replaces any instance that the player has not taken. */
static void
queue_instance (WoprHumControl *self, WoprHumInstance *instance)
{
  g_mutex_lock (&self->queue.lock);
  WoprHumInstance *unheard = self->queue.instance;

  self->queue.instance = instance;
  self->queue.is_building = FALSE;
  g_atomic_int_set (&self->queue.is_dirty, TRUE);
  g_mutex_unlock (&self->queue.lock);
  g_clear_pointer (&unheard, wopr_hum_instance_free);
}

/* The stream plays on during a run-up. Catching up here leaves the streaming thread little to do.
 */
static void
prepare (WoprHumQueue *queue, WoprHumInstance *instance)
{
  guint64 prepared_frame = WOPR_FRAME_NEVER;

  for (guint i = 0; i < MAX_PREPARATIONS; i++) {
    g_mutex_lock (&queue->lock);
    WoprHumLoop loop = queue->loop;
    guint64 frame = queue->swap_frame;

    g_mutex_unlock (&queue->lock);
    if (frame == WOPR_FRAME_NEVER || frame == prepared_frame)
      return;
    wopr_hum_instance_seek (instance, loop, frame, wopr_hum_prepare);
    prepared_frame = frame;
  }
}

/* Under the lock, which it lets go of while it builds. */
static void
rebuild (WoprHumControl *self)
{
  self->request.serial++;
  if (self->request.format.rate == 0)
    return;

  Request request = self->request;
  g_autoptr (WoprHumProfile) profile = wopr_hum_profile_ref (request.profile);

  g_mutex_lock (&self->queue.lock);
  WoprHumSettings settings = self->queue.settings;

  self->queue.is_building = TRUE;
  g_mutex_unlock (&self->queue.lock);
  g_mutex_unlock (&self->lock);

  WoprHumInstance *instance =
      wopr_hum_instance_new (profile, &settings, request.seed, request.format);

  /* Otherwise the player runs up at the exact frame, so the bytes do not depend on timing. */
  if (request.is_live) {
    wopr_worker_start (&self->queue.worker);
    prepare (&self->queue, instance);
  }

  g_mutex_lock (&self->lock);
  if (request.serial == self->request.serial)
    queue_instance (self, instance);
  else
    wopr_hum_instance_free (instance);
}

void
wopr_hum_control_set_seed (WoprHumControl *self, guint64 seed)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (seed != self->request.seed) {
    self->request.seed = seed;
    rebuild (self);
  }
}

static WoprHumSource
choose_source (gchar *const *sources)
{
  WoprHumSource source = WOPR_HUM_SOURCE_TEXT;

  while (source > WOPR_HUM_SOURCE_MACHINE && (sources[source] == NULL || *sources[source] == '\0'))
    source--;
  return source;
}

static WoprHumProfile *
read_source (WoprHumSource source, const gchar *value, GError **error)
{
  guint machine = 0;

  if (source == WOPR_HUM_SOURCE_TEXT)
    return wopr_hum_profile_load_text ("profile-text", value, strlen (value), error);
  if (source == WOPR_HUM_SOURCE_PATH)
    return wopr_hum_profile_load_file (value, error);
  while (!g_str_equal (wopr_hum_machine_names[machine], value))
    machine++;
  return wopr_hum_profile_machine (machine);
}

/* Under the lock, which it lets go of while it reads. */
static WoprHumProfile *
load (WoprHumControl *self, gchar *const *sources, GError **error)
{
  WoprHumSource source = choose_source (sources);
  g_autofree gchar *value = g_strdup (sources[source]);

  g_mutex_unlock (&self->lock);
  WoprHumProfile *profile = read_source (source, value, error);

  g_mutex_lock (&self->lock);
  return profile;
}

/* Under the lock. */
static gboolean
ensure_profile (WoprHumControl *self, GError **error)
{
  while (self->request.profile == NULL) {
    guint serial = self->sources_serial;
    g_autoptr (WoprHumProfile) profile = load (self, self->sources, error);

    if (profile == NULL)
      return FALSE;
    if (self->request.profile == NULL && serial == self->sources_serial)
      self->request.profile = g_steal_pointer (&profile);
  }
  return TRUE;
}

WoprHumSettings
wopr_hum_control_get_settings (WoprHumControl *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (WoprHumProfile) profile = ensure_profile (self, NULL)
      ? wopr_hum_profile_ref (self->request.profile)
      : wopr_hum_profile_machine (WOPR_HUM_MACHINE_WOPR);
  WoprHumSettings settings = copy_settings (self);

  return wopr_hum_profile_resolve (profile, &settings);
}

/* Under the lock. */
static gboolean
check_rate (WoprHumControl *self, const WoprHumProfile *profile, guint rate, GError **error)
{
  rate = rate != 0 ? rate : self->request.format.rate;
  return rate == 0 || wopr_hum_profile_check_rate (profile, rate, error);
}

/* Under the lock, which it may let go of. What the profile would be with one source changed: NULL,
 * with no error, where reading it is left for later. */
static gboolean
try_source (WoprHumControl *self, WoprHumSource source, const gchar *value,
    WoprHumProfile **profile, GError **error)
{
  gchar *sources[WOPR_HUM_N_SOURCES];

  memcpy (sources, self->sources, sizeof sources);
  sources[source] = (gchar *) value;

  /* Only a file can have changed under the same value. */
  gboolean is_same =
      source != WOPR_HUM_SOURCE_PATH && g_strcmp0 (value, self->sources[source]) == 0;

  g_clear_pointer (profile, wopr_hum_profile_unref);
  if (is_same || choose_source (sources) > source) {
    if (self->request.profile != NULL)
      *profile = wopr_hum_profile_ref (self->request.profile);
  } else if (self->is_open) {
    *profile = load (self, sources, error);
    return *profile != NULL && check_rate (self, *profile, 0, error);
  }
  return TRUE;
}

gboolean
wopr_hum_control_set_source (
    WoprHumControl *self, WoprHumSource source, const gchar *value, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (WoprHumProfile) profile = NULL;
  guint serial;

  /* Another thread may change another source meanwhile. */
  do {
    serial = self->sources_serial;
    if (!try_source (self, source, value, &profile, error))
      return FALSE;
  } while (serial != self->sources_serial);

  self->sources_serial++;
  g_free (self->sources[source]);
  self->sources[source] = g_strdup (value);
  if (profile != self->request.profile) {
    g_clear_pointer (&self->request.profile, wopr_hum_profile_unref);
    self->request.profile = g_steal_pointer (&profile);
    rebuild (self);
  }
  return TRUE;
}

gchar *
wopr_hum_control_dup_source (WoprHumControl *self, WoprHumSource source)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_strdup (self->sources[source]);
}

gchar *
wopr_hum_control_dup_name (WoprHumControl *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->is_open ? g_strdup (wopr_hum_profile_get_name (self->request.profile)) : NULL;
}

gboolean
wopr_hum_control_queue_burst (WoprHumControl *self, WoprHumBurstCommand burst, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  WoprHumQueue *queue = &self->queue;

  if (!ensure_profile (self, error))
    return FALSE;
  if (!wopr_hum_profile_has_burst (self->request.profile, burst.kind)) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID, "the profile has no burst of kind %s",
        burst.kind != NULL ? burst.kind : "(any)");
    return FALSE;
  }
  burst.kind = g_intern_string (burst.kind);

  g_mutex_lock (&queue->lock);
  gboolean has_room = queue->n_bursts < WOPR_HUM_MAX_QUEUED_BURSTS;

  if (has_room)
    queue->bursts[queue->n_bursts++] = burst;
  g_atomic_int_set (&queue->is_dirty, TRUE);
  g_mutex_unlock (&queue->lock);

  if (!has_room)
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID, "%d bursts are waiting already",
        WOPR_HUM_MAX_QUEUED_BURSTS);
  return has_room;
}

gboolean
wopr_hum_control_open (WoprHumControl *self, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  /* A file may have changed since it was read for a property's value. */
  if (choose_source (self->sources) == WOPR_HUM_SOURCE_PATH)
    g_clear_pointer (&self->request.profile, wopr_hum_profile_unref);
  self->is_open = ensure_profile (self, error);
  return self->is_open;
}

void
wopr_hum_control_close (WoprHumControl *self)
{
  wopr_worker_drain (&self->queue.worker);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->is_open = FALSE;
  self->request.format.rate = 0;
  self->request.serial++;
  g_clear_pointer (&self->request.profile, wopr_hum_profile_unref);
  queue_instance (self, NULL);
  /* With no player, only a holder of the lock can reach this. */
  self->queue.n_bursts = 0;
}

gboolean
wopr_hum_control_check_rate (WoprHumControl *self, guint rate, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return check_rate (self, self->request.profile, rate, error);
}

WoprHumPlayer *
wopr_hum_control_new_player (
    WoprHumControl *self, WoprHumFormat format, gboolean is_live, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  WoprHumSettings settings = copy_settings (self);
  Request *request = &self->request;

  if (!wopr_hum_profile_check_rate (request->profile, format.rate, error))
    return NULL;
  *request = (Request){request->profile, request->seed, format, is_live, request->serial + 1};
  queue_instance (self, NULL);
  return wopr_hum_player_new (&self->queue,
      wopr_hum_instance_new (request->profile, &settings, request->seed, format), &settings,
      format.rate, is_live);
}
