/* The stream's title and description. GstBaseSrc pushes them before its next buffer, unless a flush
 * drops them. */
#pragma once

#include "gst/base/gstwoprbasesrc.h"

/* From any thread, once the title has changed. So the streaming thread need not allocate. */
void gst_wopr_tags_send (GstWoprBaseSrc *src);

/* At a start and after a flush: sends them unless downstream has them. */
void gst_wopr_tags_ensure (GstWoprBaseSrc *src);
