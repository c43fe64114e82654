#include "gst/base/gstwoproutput.h"

#include "dsp/core/units.h"
#include "gst/base/gstwoprtimeline.h"

/* clang-format off */
#define BOTH_ORDERS(format) GST_AUDIO_NE (format) ", " GST_AUDIO_OE (format)
#define FORMATS_BEST_FIRST \
  "{ " GST_AUDIO_NE (F32) ", " BOTH_ORDERS (F64) ", " GST_AUDIO_OE (F32) ", " \
  BOTH_ORDERS (S32) ", " BOTH_ORDERS (S24) ", " BOTH_ORDERS (S16) " }"
/* clang-format on */

GstCaps *
gst_wopr_output_template_caps (void)
{
  return gst_caps_from_string ("audio/x-raw, format = (string) " FORMATS_BEST_FIRST ", "
                               "layout = (string) interleaved, rate = (int) [ 8000, 384000 ], "
                               "channels = (int) [ 1, " G_STRINGIFY (WOPR_MAX_CHANNELS) " ]");
}

static GstCaps *
keep_best_format (GstCaps *caps)
{
  g_autoptr (GstCaps) ours = gst_wopr_output_template_caps ();
  const GValue *formats = gst_structure_get_value (gst_caps_get_structure (ours, 0), "format");

  for (guint i = 0; i < gst_value_list_get_size (formats); i++) {
    g_autoptr (GstCaps) one = gst_caps_copy (ours);

    gst_caps_set_value (one, "format", gst_value_list_get_value (formats, i));
    if (gst_caps_can_intersect (caps, one))
      return gst_caps_intersect_full (caps, one, GST_CAPS_INTERSECT_FIRST);
  }
  return gst_caps_copy (caps);
}

/* Best first. These count for more than the sample format. */
typedef enum {
  CHANNELS_FEW, /* mono or stereo */
  CHANNELS_MANY,
  CHANNELS_MISMATCHED, /* with a mask for some other number */
} ChannelKind;

static guint64
get_mask (const GstStructure *structure)
{
  guint64 mask = 0;

  gst_structure_get (structure, "channel-mask", GST_TYPE_BITMASK, &mask, NULL);
  return mask;
}

/* A surround mask with any number of channels. Behind an audioconvert stereo is offered as well,
 * but the converter then fails, as it does not take the number from the mask. */
static gboolean
is_surround_mask_alone (const GstStructure *structure)
{
  const GValue *channels = gst_structure_get_value (structure, "channels");

  return __builtin_popcountll (get_mask (structure)) > WOPR_STEREO &&
      GST_VALUE_HOLDS_INT_RANGE (channels) && gst_value_get_int_range_min (channels) <= WOPR_STEREO;
}

/* A mask alone sets the number of channels, and a number alone gets its usual mask. */
static ChannelKind
fixate_channels (GstStructure *structure)
{
  guint64 mask = get_mask (structure);
  gint channels = 0, n_positions = __builtin_popcountll (mask);

  gst_structure_fixate_field_nearest_int (
      structure, "channels", mask != 0 ? n_positions : WOPR_STEREO);
  gst_structure_get_int (structure, "channels", &channels);
  if (channels > 1 && !gst_structure_has_field (structure, "channel-mask"))
    gst_structure_set (structure, "channel-mask", GST_TYPE_BITMASK,
        gst_audio_channel_get_fallback_mask (channels), NULL);
  if (mask != 0 && n_positions != channels && MAX (n_positions, channels) > WOPR_STEREO)
    return CHANNELS_MISMATCHED;
  return channels > WOPR_STEREO ? CHANNELS_MANY : CHANNELS_FEW;
}

/* Takes `caps`, and keeps the structures that have the best kind of channels. */
static GstCaps *
keep_best_channels (GstCaps *caps)
{
  g_autoptr (GstCaps) all = gst_caps_make_writable (caps);
  GstCaps *kept = gst_caps_new_empty ();

  if (is_surround_mask_alone (gst_caps_get_structure (all, 0)))
    all = gst_caps_truncate (all);
  for (ChannelKind kind = CHANNELS_FEW; kind <= CHANNELS_MISMATCHED && gst_caps_is_empty (kept);
       kind++)
    for (guint i = 0; i < gst_caps_get_size (all); i++)
      if (fixate_channels (gst_caps_get_structure (all, i)) == kind)
        gst_caps_append (kept, gst_caps_copy_nth (all, i));
  return kept;
}

/* Fixes the rate, and says how far it and the channels are from the best. Stereo counts for most.
 */
static gint
fixate_structure (GstStructure *structure)
{
  gint rate = 0, channels = 0;

  gst_structure_fixate_field_nearest_int (structure, "rate", GST_WOPR_DEFAULT_RATE);
  gst_structure_get_int (structure, "rate", &rate);
  gst_structure_get_int (structure, "channels", &channels);
  return ABS (channels - WOPR_STEREO) * 1000000 + ABS (rate - GST_WOPR_DEFAULT_RATE);
}

GstCaps *
gst_wopr_output_fixate (GstCaps *caps)
{
  /* Encoders list a structure for each channel count, mono first, so every one is weighed. */
  g_autoptr (GstCaps) offers = keep_best_channels (caps);
  g_autoptr (GstCaps) choices = gst_caps_make_writable (keep_best_format (offers));
  gint least_distance = G_MAXINT;
  guint best = 0;

  for (guint i = 0; i < gst_caps_get_size (choices); i++) {
    gint distance = fixate_structure (gst_caps_get_structure (choices, i));

    if (distance < least_distance) {
      least_distance = distance;
      best = i;
    }
  }
  return gst_caps_fixate (gst_caps_copy_nth (choices, best));
}

GstCaps *
gst_wopr_output_predict (GstPad *pad)
{
  g_autoptr (GstCaps) caps = gst_pad_get_allowed_caps (pad);

  if (caps == NULL || gst_caps_is_empty (caps))
    return NULL;
  return gst_wopr_output_fixate (g_steal_pointer (&caps));
}

gboolean
gst_wopr_output_set_caps (GstWoprOutput *output, const GstCaps *caps)
{
  GstAudioInfo info;
  GstAudioInfo floats;

  if (!gst_audio_info_from_caps (&info, caps))
    return FALSE;

  /* Default positions on both sides, so that the converter never mixes or reorders. */
  gst_audio_info_set_format (&floats, GST_AUDIO_FORMAT_F32, info.rate, info.channels, NULL);
  gst_audio_info_set_format (&output->info, info.finfo->format, info.rate, info.channels, NULL);
  output->is_native_float = info.finfo->format == GST_AUDIO_FORMAT_F32;
  output->quantize = info.finfo->format == GST_AUDIO_FORMAT_S16 ? wopr_quantize_select () : NULL;

  /* It dithers only if asked. Dither would make the bytes depend on what came before. */
  g_clear_pointer (&output->converter, gst_audio_converter_free);
  output->converter =
      gst_audio_converter_new (GST_AUDIO_CONVERTER_FLAG_NONE, &floats, &output->info, NULL);
  output->chunk =
      g_renew (gfloat, output->chunk, (gsize) GST_WOPR_OUTPUT_CHUNK_FRAMES * info.channels);
  return output->converter != NULL;
}

void
gst_wopr_output_clear (GstWoprOutput *output)
{
  g_clear_pointer (&output->converter, gst_audio_converter_free);
  g_clear_pointer (&output->chunk, g_free);
  gst_clear_object (&output->pool);
  gst_audio_info_init (&output->info);
}

typedef struct {
  GstCaps *caps;
  guint size, min_buffers, max_buffers;
  GstAllocator *allocator;
  GstAllocationParams params;
} PoolRequest;

static gboolean
pool_satisfies (GstBufferPool *pool, const PoolRequest *request)
{
  g_autoptr (GstStructure) config = gst_buffer_pool_get_config (pool);
  GstCaps *caps = NULL;
  guint size = 0;

  return gst_buffer_pool_config_get_params (config, &caps, &size, NULL, NULL) &&
      size >= request->size && (caps == NULL || gst_caps_is_equal (caps, request->caps));
}

static gboolean
start_pool (GstBufferPool *pool, const PoolRequest *request)
{
  if (gst_buffer_pool_is_active (pool))
    return pool_satisfies (pool, request);

  GstStructure *config = gst_buffer_pool_get_config (pool);

  gst_buffer_pool_config_set_params (
      config, request->caps, request->size, request->min_buffers, request->max_buffers);
  gst_buffer_pool_config_set_allocator (config, request->allocator, &request->params);

  /* A pool that refuses may leave a counter-offer in its configuration. */
  gboolean agreed = gst_buffer_pool_set_config (pool, config) ||
      gst_buffer_pool_set_config (pool, gst_buffer_pool_get_config (pool));

  return agreed && pool_satisfies (pool, request) && gst_buffer_pool_set_active (pool, TRUE);
}

gboolean
gst_wopr_output_choose_pool (GstWoprOutput *output, GstQuery *query, guint buffer_frames)
{
  PoolRequest request = {.size = buffer_frames * output->info.bpf};
  gboolean has_offer = gst_query_get_n_allocation_pools (query) > 0;
  GstBufferPool *pool = NULL;

  gst_query_parse_allocation (query, &request.caps, NULL);
  if (gst_query_get_n_allocation_params (query) > 0)
    gst_query_parse_nth_allocation_param (query, 0, &request.allocator, &request.params);
  /* A vector that straddles two lines of the cache takes two stores. */
  request.params.align |= WOPR_MAX_LANES * sizeof (gfloat) - 1;
  if (has_offer)
    gst_query_parse_nth_allocation_pool (
        query, 0, &pool, NULL, &request.min_buffers, &request.max_buffers);

  gboolean started = pool != NULL && start_pool (pool, &request);

  if (!started) {
    gst_clear_object (&pool);
    pool = gst_buffer_pool_new ();
    request.min_buffers = MAX (request.min_buffers, GST_WOPR_OUTPUT_MIN_BUFFERS);
    request.max_buffers = 0;
    started = start_pool (pool, &request);
  }

  if (has_offer)
    gst_query_set_nth_allocation_pool (
        query, 0, pool, request.size, request.min_buffers, request.max_buffers);
  else
    gst_query_add_allocation_pool (
        query, pool, request.size, request.min_buffers, request.max_buffers);
  gst_clear_object (&request.allocator);
  gst_clear_object (&output->pool);
  output->pool = pool;
  return started;
}

void
gst_wopr_output_convert (GstWoprOutput *output, guint frames, gpointer out)
{
  gpointer in = output->chunk;

  if (output->quantize != NULL)
    output->quantize (in, out, (gsize) frames * output->info.channels);
  else
    gst_audio_converter_samples (
        output->converter, GST_AUDIO_CONVERTER_FLAG_NONE, &in, frames, &out, frames);
}
