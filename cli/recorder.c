#include "cli/recorder.h"

#include "dsp/core/error.h"
#include "dsp/cue/design/section.h"
#include "dsp/cue/engine/engine.h"
#include "dsp/cue/engine/script.h"
#include "dsp/text/number.h"

/* -80 dBFS, where gamecuesrc too holds a script to have ended. */
#define SILENCE 1e-4F
#define CHUNK_FRAMES 4096

/* A loop is a pass that comes after this much of others, so that it starts with their echoes. */
#define LOOP_RUN_UP_S 10
#define LOOP_FADE_S 0.01

struct WoprRecorder {
  WoprBank *bank;
  guint channels;
  gint8 *last_variants; /* as the last take left them */
};

/* Muting the music would silence the cues on its bus too. */
static void
strip_music (WoprMusicSpec *music)
{
  music->n_layers = music->n_events = 0;
  music->start = NULL;
  for (guint i = 0; i < music->n_sections; i++) {
    WoprSection *section = (WoprSection *) &music->sections[i];

    if (section->next != NULL)
      section->next = section;
  }
}

WoprRecorder *
wopr_recorder_new (WoprDesign *design, guint64 seed, guint rate, guint channels, GError **error)
{
  WoprRecorder *self;
  WoprBank *bank;

  strip_music (&design->music);
  bank = wopr_bank_new (design, seed, rate, error);
  if (bank == NULL)
    return NULL;
  self = g_new (WoprRecorder, 1);
  *self = (WoprRecorder){bank, channels, g_new0 (gint8, design->bank.n_sounds + 1)};
  return self;
}

void
wopr_recorder_free (WoprRecorder *self)
{
  wopr_bank_unref (self->bank);
  g_free (self->last_variants);
  g_free (self);
}

static GPtrArray *
read_script (const WoprDesign *design, const gchar *script, WoprCommandSet known, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GPtrArray) commands = wopr_script_parse (script, WOPR_ORIGIN_SCRIPT, known, &cause);

  if (commands == NULL || !wopr_script_bind (commands, design, &cause)) {
    /* Without its place, in a script that the user never saw. */
    g_set_error_literal (error, cause->domain, cause->code, strchr (cause->message, ' ') + 1);
    return NULL;
  }
  return g_steal_pointer (&commands);
}

static GPtrArray *
make_commands (const WoprDesign *design, const WoprRecordRequest *request, GError **error)
{
  /* Held cues are released at a script's last command, and this one does nothing else. */
  g_autofree gchar *script =
      g_strdup_printf ("%s; set,at=%s", request->play, wopr_format_number (request->hold_s).text);
  g_autoptr (GPtrArray) commands =
      read_script (design, script, wopr_script_list_commands (design), error);

  if (commands != NULL && ((WoprCommand *) commands->pdata[0])->kind != WOPR_COMMAND_PLAY) {
    g_set_error (error, WOPR_ERROR, WOPR_ERROR_INVALID, "it is a script's command, and not a cue");
    return NULL;
  }
  return g_steal_pointer (&commands);
}

/* A position makes a stereo file mono, so a play gets one only to override its cue's. */
static void
centre (WoprCommand *play)
{
  WoprPlayParameters *given = &play->parameters;

  if (!isnan (given->x) || !isnan (given->y))
    return;
  if (play->cue->has_position)
    given->x = given->y = 0;
  else if (isnan (given->pan))
    given->pan = 0;
}

static void
note_failure (const WoprNotification *notification, gpointer user_data)
{
  GError **failure = user_data;

  if (*failure != NULL)
    return;
  if (notification->kind == WOPR_NOTIFY_DROPPED) {
    g_set_error (failure, WOPR_ERROR, WOPR_ERROR_INVALID, "it is dropped as \"%s\": %s%s%s",
        notification->reason, notification->cause, notification->where != NULL ? ": " : "",
        notification->where != NULL ? notification->where : "");
  } else if (notification->kind == WOPR_NOTIFY_FILE) {
    g_set_error (failure, WOPR_ERROR, WOPR_ERROR_INVALID, "in its sound file, %s: %s",
        notification->name, notification->cause);
  }
}

static void
render (WoprRecorder *self, WoprEngine *engine, const WoprRecordRequest *request, GArray *samples,
    WoprRecording *recording)
{
  guint64 limit = wopr_seconds_to_frames (request->max_s, wopr_bank_get_key (self->bank)->rate);
  gfloat chunk[CHUNK_FRAMES * WOPR_STEREO];
  guint64 start = 0;

  *recording = (WoprRecording){0};
  while (start <= limit && !(request->stops_at_onset && recording->frames > 0)) {
    guint frames = wopr_engine_render (engine, chunk, CHUNK_FRAMES);

    for (guint i = 0; i < frames * self->channels; i++) {
      if (fabsf (chunk[i]) > SILENCE)
        recording->frames = start + i / self->channels + 1;
    }
    if (samples != NULL)
      g_array_append_vals (samples, chunk, frames * self->channels);
    start += frames;
    if (frames < CHUNK_FRAMES)
      break;
  }
  recording->is_cut = start > limit;
  if (samples != NULL)
    g_array_set_size (samples, recording->frames * self->channels);
}

/* The pass after it would follow its end with no break, so the loop starts as that one does. The
 * two differ only by what is drawn at random, and by a fraction of a frame. */
static void
render_loop (WoprRecorder *self, WoprEngine *engine, gdouble length_s, GArray *samples,
    WoprRecording *recording)
{
  guint rate = wopr_bank_get_key (self->bank)->rate;
  guint frames = wopr_seconds_to_frames (length_s, rate);
  guint fade_frames = wopr_seconds_to_frames (LOOP_FADE_S, rate);
  gfloat *out, *next;

  g_array_set_size (samples, (frames + fade_frames) * self->channels);
  out = (gfloat *) samples->data;
  next = out + (gsize) frames * self->channels;
  wopr_engine_render (
      engine, NULL, wopr_seconds_to_frames (ceil (LOOP_RUN_UP_S / length_s) * length_s, rate));
  wopr_engine_render (engine, out, frames + fade_frames);
  for (guint i = 0; i < fade_frames * self->channels; i++) {
    guint frame = i / self->channels;

    out[i] =
        next[i] + (out[i] - next[i]) * (gfloat) wopr_raised_cosine ((gdouble) frame / fade_frames);
  }
  g_array_set_size (samples, frames * self->channels);
  *recording = (WoprRecording){0};
  for (guint i = 0; i < samples->len && recording->frames == 0; i++)
    recording->frames = fabsf (out[i]) > SILENCE ? frames : 0;
}

/* `loop` is the section to record as one, or NULL. */
static gboolean
record (WoprRecorder *self, const WoprRecordRequest *request, GPtrArray *commands,
    const WoprSection *loop, GArray *samples, WoprRecording *recording, GError **error)
{
  const WoprBankKey *key = wopr_bank_get_key (self->bank);
  WoprLayout layout = wopr_layout_ring (self->channels);
  GError *failure = NULL;
  WoprInstance *instance = wopr_instance_new (self->bank);
  g_autoptr (WoprEngine) engine =
      wopr_engine_new (instance, &(WoprEngineSetup){.notify = note_failure, .user_data = &failure});

  if (request->take > 0)
    wopr_engine_set_seed (engine, wopr_hash (key->seed, request->take));
  for (guint i = 0; request->take > 0 && i < key->design->bank.n_sounds; i++)
    instance->last_variants[i] = self->last_variants[i];
  wopr_engine_set_layout (engine, &layout);
  wopr_engine_submit_script (engine, commands);
  wopr_engine_set_finite (engine, loop == NULL);
  if (loop != NULL)
    render_loop (self, engine, wopr_section_length_s (loop, &key->design->mix), samples, recording);
  else
    render (self, engine, request, samples, recording);
  wopr_engine_flush (engine);
  for (guint i = 0; i < key->design->bank.n_sounds; i++)
    self->last_variants[i] = instance->last_variants[i];
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

gboolean
wopr_recorder_record (WoprRecorder *self, const WoprRecordRequest *request, GArray *samples,
    WoprRecording *recording, GError **error)
{
  g_autoptr (GPtrArray) commands =
      make_commands (wopr_bank_get_key (self->bank)->design, request, error);

  if (commands == NULL)
    return FALSE;
  centre (commands->pdata[0]);
  return record (self, request, commands, NULL, samples, recording, error);
}

gboolean
wopr_recorder_record_section (WoprRecorder *recorder, const WoprRecordRequest *request,
    GArray *samples, WoprRecording *recording, GError **error)
{
  const WoprDesign *design = wopr_bank_get_key (recorder->bank)->design;
  g_autofree gchar *name = g_strndup (request->play, strcspn (request->play, ","));
  g_autofree gchar *script =
      g_strdup_printf ("set%s; set-section,name=%s", request->play + strlen (name), name);
  g_autoptr (GPtrArray) commands =
      read_script (design, script, 1U << WOPR_COMMAND_SET_SECTION, error);
  const WoprSection *section = wopr_design_find_section (design, name);

  if (commands == NULL)
    return FALSE;
  if (section != NULL && wopr_section_length_s (section, &design->mix) > request->max_s) {
    *recording = (WoprRecording){.is_cut = TRUE};
    return TRUE;
  }
  return record (recorder, request, commands,
      section != NULL && section->next != NULL ? section : NULL, samples, recording, error);
}
