#pragma once

#include "gst/base/gstwoprbasesrc.h"

G_BEGIN_DECLS

#define GST_TYPE_GAME_CUE_SRC (gst_game_cue_src_get_type ())
G_DECLARE_FINAL_TYPE (GstGameCueSrc, gst_game_cue_src, GST, GAME_CUE_SRC, GstWoprBaseSrc)

GST_ELEMENT_REGISTER_DECLARE (gamecuesrc);

G_END_DECLS
