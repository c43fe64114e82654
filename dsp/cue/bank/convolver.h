/* Convolution of one channel, by uniformly partitioned overlap-add. It adds no delay. */
#pragma once

#include <glib.h>

/* An impulse, cut into chunks and transformed. Convolvers on one thread may share it. */
typedef struct WoprResponse WoprResponse;

typedef struct WoprConvolver WoprConvolver;

/* NULL if `*cancelled` is set meanwhile. */
WoprResponse *wopr_response_new (const gfloat *impulse, gsize frames, const gint *cancelled);
void wopr_response_free (WoprResponse *response);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprResponse, wopr_response_free)

guint wopr_response_get_chunk_frames (const WoprResponse *response);

/* The response must outlive it. */
WoprConvolver *wopr_convolver_new (WoprResponse *response);
void wopr_convolver_free (WoprConvolver *convolver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WoprConvolver, wopr_convolver_free)

/* Takes the next chunk, or NULL for a silent one, and adds to two chunks of `out`. The second is
 * completed by the next call. */
void wopr_convolver_add (WoprConvolver *convolver, const gfloat *in, gfloat gain, gfloat *out);
