#pragma once

#include "gst/base/gstwoprbasesrc.h"

G_BEGIN_DECLS

#define GST_TYPE_WOPR_HUM_SRC (gst_wopr_hum_src_get_type ())
G_DECLARE_FINAL_TYPE (GstWoprHumSrc, gst_wopr_hum_src, GST, WOPR_HUM_SRC, GstWoprBaseSrc)

GST_ELEMENT_REGISTER_DECLARE (woprhumsrc);

G_END_DECLS
