#include "tests/dsp/music/player.h"

#include "dsp/core/denormals.h"
#include "tests/support/designs.h"

Player *
player_new (const gchar *text, guint64 seed, guint rate, guint block_frames)
{
  WoprDesign *design = load_design (text);
  Player *self = g_new (Player, 1);

  *self = (Player){
      .design = design,
      .music = wopr_music_new (design, seed, rate, block_frames),
      .root_hz = design->mix.root_hz,
      .tempo = {.bpm = design->mix.tempo_bpm, .meter = WOPR_DEFAULT_METER},
      .rate = rate,
      .block_frames = block_frames,
      .level = 1,
      .skips = TRUE,
      .events = g_array_new (FALSE, FALSE, sizeof (Played)),
      .sound = g_array_new (FALSE, TRUE, 3 * sizeof (gfloat)),
  };
  for (guint i = 0; i < design->n_params; i++)
    self->params[i] = design->params[i].initial;
  return self;
}

void
player_free (Player *player)
{
  wopr_music_free (player->music);
  wopr_design_unref (player->design);
  g_array_unref (player->events);
  g_array_unref (player->sound);
  g_free (player);
}

void
player_set (Player *player, const gchar *param, gdouble value)
{
  gint index = wopr_design_find_param (player->design, param);

  g_assert_cmpint (index, >=, 0);
  player->params[index] = value;
  wopr_music_inputs_changed (player->music);
}

void
player_set_tempo (Player *player, gdouble bpm)
{
  wopr_tempo_change (&player->tempo, (gdouble) player->frame / player->rate, bpm);
  wopr_music_inputs_changed (player->music);
}

void
player_set_rate (Player *player, guint rate, guint block_frames)
{
  player->frame = (player->frame * rate + player->rate / 2) / player->rate;
  player->rate = rate;
  player->block_frames = block_frames;
  wopr_music_set_rate (player->music, rate, block_frames);
}

static void
keep_event (const WoprEventTurn *turn, guint64 frame, gpointer user_data)
{
  Player *self = user_data;
  const WoprCue *cue = turn->spec->cue;
  Played played = {
      cue->name, frame, (gdouble) frame / self->rate, cue->n_args > 0 ? turn->args[0] : 0};

  g_assert_cmpuint (frame, >=, self->frame);
  g_assert_cmpuint (frame, <, self->frame + self->block_frames);
  g_array_append_val (self->events, played);
}

static WoprLayerOutput
find_output (guint bus, gpointer output)
{
  return *(WoprLayerOutput *) output;
}

static void
run_block (Player *self, gfloat *out)
{
  guint64 work = 0;
  WoprMusicInputs inputs = {self->params, self->root_hz, &self->tempo, &work, 0};
  WoprBlock block = {0};

  wopr_music_advance (
      self->music, self->frame, self->frame + self->block_frames, &inputs, keep_event, self);
  if (!self->skips || wopr_music_is_sounding (self->music))
    wopr_music_render (self->music, find_output,
        &(WoprLayerOutput){self->level != 0 ? &block : NULL, {self->level, self->level}, FALSE});
  for (guint i = 0; out != NULL && i < self->block_frames; i++) {
    out[3 * i + LEFT] = block.planes[0][i];
    out[3 * i + RIGHT] = block.planes[1][i];
    out[3 * i + SEND] = block.send[i];
  }
  self->frame += self->block_frames;
  self->n_blocks++;
}

static void
run_to (Player *self, gdouble time_s, gboolean records)
{
  guint64 start = self->frame, block = self->block_frames;
  guint64 end =
      start + (wopr_seconds_to_frames (time_s, self->rate) - start + block - 1) / block * block;
  WoprFloatMode mode = wopr_denormals_flush ();

  g_array_set_size (self->sound, 0);
  g_array_set_size (self->sound, records ? end - start : 0);
  while (self->frame < end) {
    guint64 due = MIN (wopr_music_next_due (self->music), end);

    if (self->skips && !wopr_music_is_sounding (self->music) && due >= self->frame + block)
      self->frame += (due - self->frame) / block * block;
    else
      run_block (
          self, records ? &g_array_index (self->sound, gfloat, 3 * (self->frame - start)) : NULL);
  }
  wopr_denormals_restore (mode);
}

void
player_run_to (Player *player, gdouble time_s)
{
  run_to (player, time_s, FALSE);
}

Signal
player_record_to (Player *player, gdouble time_s)
{
  run_to (player, time_s, TRUE);
  return player_track (player, LEFT);
}

Signal
player_track (const Player *player, Track track)
{
  return (Signal){
      &g_array_index (player->sound, gfloat, track), player->sound->len, 3, player->rate};
}
