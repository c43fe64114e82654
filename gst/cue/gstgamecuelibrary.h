/* The element's design, where it came from, and its bank. Any thread may call anything. */
#pragma once

#include "dsp/cue/bank/bank.h"

/* What the engine plays from. Each pointer is a reference, or NULL. */
typedef struct {
  WoprDesign *design;
  WoprBank *bank;
  guint rate; /* the bank's, as is the seed */
  guint64 seed;
} GstGameCueKit;

void gst_game_cue_kit_clear (GstGameCueKit *kit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GstGameCueKit, gst_game_cue_kit_clear)

typedef enum {
  GST_GAME_CUE_SOURCE_PATH,
  GST_GAME_CUE_SOURCE_TEXT, /* wins */
  GST_GAME_CUE_N_SOURCES,
} GstGameCueSource;

typedef struct {
  GMutex load_lock; /* held through a load, so the streaming thread never takes it */
  GMutex lock;      /* held briefly, for the rest */
  gchar *sources[GST_GAME_CUE_N_SOURCES];
  GstGameCueKit kit;  /* no design while the source is bad; no bank until the rate is known */
  GHashTable *wishes; /* a bank sound's name → whether it was last wanted or dropped */
  gboolean is_running;
} GstGameCueLibrary;

void gst_game_cue_library_init (GstGameCueLibrary *library);
void gst_game_cue_library_clear (GstGameCueLibrary *library);

/* Loads at once. While running, a bad design changes nothing and is an error here; otherwise it is
 * kept, and is an error at the start. */
gboolean gst_game_cue_library_set_source (
    GstGameCueLibrary *library, GstGameCueSource source, const gchar *value, GError **error);
gchar *gst_game_cue_library_dup_source (GstGameCueLibrary *library, GstGameCueSource source);

gboolean gst_game_cue_library_start (GstGameCueLibrary *library, GError **error);
void gst_game_cue_library_stop (GstGameCueLibrary *library);

GstGameCueKit gst_game_cue_library_get_kit (GstGameCueLibrary *library);

/* While running: the kit, with a bank for this rate and seed. A bank that this replaces is left in
 * `*replaced`, because letting go of one can be slow. */
gboolean gst_game_cue_library_fit_kit (GstGameCueLibrary *library, guint rate, guint64 seed,
    GstGameCueKit *kit, WoprBank **replaced, GError **error);

/* Wants or drops a sound, in this bank and in any that replaces it. FALSE if there is none such. */
gboolean gst_game_cue_library_wish (GstGameCueLibrary *library, const gchar *key, gboolean wanted);

/* NULL while the source is bad. */
WoprDesign *gst_game_cue_library_ref_design (GstGameCueLibrary *library);

/* The design has the cue, and the bank has a take of each of its sounds. */
gboolean gst_game_cue_library_can_play (GstGameCueLibrary *library, const gchar *name);

WoprBankStats gst_game_cue_library_get_bank_stats (GstGameCueLibrary *library);
