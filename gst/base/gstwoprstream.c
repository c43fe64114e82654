#include "gst/base/gstwoprstream.h"

#include "dsp/core/units.h"
#include "gst/base/gstwoprfader.h"
#include "gst/base/gstwoprquery.h"
#include "gst/base/gstwoprtags.h"

#define GST_CAT_DEFAULT (self->klass->debug_category)

#define CONTROL_RATE 100

/* A long buffer is rendered in spans, so that a flush need not wait for all of it, and what a
 * subclass has to report does not pile up. */
#define SPAN_FRAMES 4096

/* How far the last seek has got. */
typedef enum {
  SEEK_DONE,
  SEEK_IN_SUBCLASS, /* the timeline has moved, and the subclass has yet to */
  SEEK_REQUESTED,   /* only the segment has moved */
} SeekPhase;

typedef struct {
  gboolean is_live;
  GstWoprSettings settings;
  GstWoprTimeline timeline;
  GstWoprAlignment alignment;
  GstWoprFader fader;
  guint configured_rate; /* the subclass's, or 0 if it must be configured */
  WoprLayout layout;
  guint64 next_control_frame;

  SeekPhase seek;
  gboolean must_restart; /* even if the seek is to the very next frame */
  guint32 seek_seqnum;

  gboolean has_begun, has_sent_segment;
  gboolean has_sound_out; /* a buffer has gone since the start or the last flush */
  guint64 subclass_end;   /* where it returned GST_FLOW_EOS */
  guint64 last_frame;     /* one past the last to send: the end, or the segment's stop */
  GstClockTime next_pts;  /* a buffer with any other is a discontinuity */
} Run;

struct GstWoprStream {
  GstWoprBaseSrc *src;
  const GstWoprBaseSrcClass *klass;
  GstWoprPacer *pacer;
  GstWoprEndRequests *end_requests;
  GstWoprOutput *output;
  Run run;
};

GstWoprStream *
gst_wopr_stream_new (GstWoprBaseSrc *src, GstWoprPacer *pacer, GstWoprEndRequests *end_requests,
    GstWoprOutput *output)
{
  GstWoprStream *self = g_new (GstWoprStream, 1);

  *self = (GstWoprStream){.src = src,
      .klass = GST_WOPR_BASE_SRC_GET_CLASS (src),
      .pacer = pacer,
      .end_requests = end_requests,
      .output = output};
  return self;
}

void
gst_wopr_stream_free (GstWoprStream *self)
{
  g_free (self);
}

void
gst_wopr_stream_start (GstWoprStream *self, gboolean is_live, GstWoprOrigin origin)
{
  self->run = (Run){
      .is_live = is_live,
      .alignment = {.origin = origin},
      .fader = {.natural_end = WOPR_FRAME_NEVER,
          .early_end = WOPR_FRAME_NEVER,
          .finish = WOPR_FINISH_NONE},
      .has_begun = self->klass->begin == NULL,
      .subclass_end = WOPR_FRAME_NEVER,
  };
}

/* After anything that could move the end or change a fade. */
static void
update_end (GstWoprStream *self)
{
  Run *run = &self->run;
  gint64 stop = (gint64) GST_BASE_SRC_CAST (self->src)->segment.stop;

  if (run->timeline.rate == 0)
    return;

  guint64 end = gst_wopr_fader_update (&run->fader, &run->settings, &run->timeline);

  if (stop != -1)
    end = MIN (end, gst_wopr_timeline_frame_at_pts (&run->timeline, stop));
  run->last_frame = MIN (end, run->subclass_end);
}

/* The next frame, as the subclass counts. */
static guint64
subclass_frame (const Run *run)
{
  return run->timeline.frame + run->alignment.frames;
}

void
gst_wopr_stream_set_natural_end (GstWoprStream *self, guint64 frame)
{
  if (self->run.fader.natural_end == frame)
    return;
  self->run.fader.natural_end = frame;
  update_end (self);
}

void
gst_wopr_stream_set_looping (GstWoprStream *self, gboolean is_looping)
{
  self->run.fader.is_looping = is_looping;
  update_end (self);
}

void
gst_wopr_stream_set_settings (GstWoprStream *self, const GstWoprSettings *settings)
{
  self->run.settings = *settings;
  self->run.timeline.offset_ns = settings->timestamp_offset_ns;
  update_end (self);
}

void
gst_wopr_stream_get_frame_times (
    GstWoprStream *self, guint64 frame, GstClockTime *time, GstClockTime *running_time)
{
  const GstWoprTimeline *timeline = &self->run.timeline;
  const GstSegment *segment = &GST_BASE_SRC_CAST (self->src)->segment;

  frame -= self->run.alignment.frames;

  /* What a seek cuts short is of the old segment, which ends where the new one starts. */
  gint64 pts = gst_wopr_timeline_pts (
      timeline, self->run.seek == SEEK_IN_SUBCLASS ? timeline->frame : frame);

  *time = MAX (gst_wopr_timeline_time (timeline, frame), 0);
  if (gst_segment_to_running_time_full (segment, GST_FORMAT_TIME, MAX (pts, 0), running_time) <= 0)
    *running_time = 0;
}

/* Sets the controlled properties for the 10 ms mark at or before the next frame. */
static void
sync_controllers (GstWoprStream *self)
{
  const GstWoprTimeline *timeline = &self->run.timeline;
  guint64 mark = timeline->frame * CONTROL_RATE / timeline->rate;
  gint64 time_ns = (gint64) (mark * (GST_SECOND / CONTROL_RATE)) + timeline->first_frame_ns +
      timeline->offset_ns;

  self->run.next_control_frame = ((mark + 1) * timeline->rate + CONTROL_RATE - 1) / CONTROL_RATE;
  gst_object_sync_values (GST_OBJECT_CAST (self->src), MAX (time_ns, 0));
}

static GstFlowReturn
configure_subclass (GstWoprStream *self)
{
  Run *run = &self->run;
  guint rate = run->timeline.rate;

  if (G_LIKELY (rate == run->configured_rate))
    return GST_FLOW_OK;
  sync_controllers (self);

  GstFlowReturn flow = self->klass->configure (self->src, rate, &run->layout, subclass_frame (run));

  run->configured_rate = flow == GST_FLOW_OK ? rate : 0;
  return flow;
}

gboolean
gst_wopr_stream_follow_caps (GstWoprStream *self, const WoprLayout *layout)
{
  Run *run = &self->run;
  guint old_rate = run->timeline.rate, rate = self->output->info.rate;

  if (!wopr_layout_equal (&run->layout, layout))
    run->configured_rate = 0;
  run->layout = *layout;
  if (rate != old_rate) {
    guint64 old_frame = run->timeline.frame;

    gst_wopr_timeline_set_rate (&run->timeline, rate);
    run->alignment = (GstWoprAlignment){.origin = run->alignment.origin};
    if (old_rate > 0) {
      gst_wopr_fader_change_rate (&run->fader, old_rate, rate);
      wopr_finish_move (
          &run->fader.finish, old_frame, run->timeline.frame, (gdouble) rate / old_rate);
    }
    if (run->subclass_end != WOPR_FRAME_NEVER)
      run->subclass_end = run->timeline.frame;
    update_end (self);
  }

  /* Here, and not with the first buffer, so that a live source gets ready while it is paused. */
  GstFlowReturn flow = configure_subclass (self);

  return flow == GST_FLOW_OK || flow == GST_FLOW_FLUSHING;
}

void
gst_wopr_stream_seek (GstWoprStream *self, const GstSegment *segment, guint32 seqnum)
{
  Run *run = &self->run;

  run->has_sent_segment = FALSE;
  run->seek_seqnum = seqnum;
  if (run->is_live)
    return;
  run->must_restart |= run->seek == SEEK_IN_SUBCLASS ||
      ((segment->flags & GST_SEGMENT_FLAG_RESET) && run->fader.is_sounding);
  run->seek = SEEK_REQUESTED;
}

static void
restart_at (GstWoprStream *self, gint64 pts)
{
  Run *run = &self->run;
  guint64 frame = gst_wopr_timeline_frame_at_pts (&run->timeline, pts);

  wopr_finish_move (&run->fader.finish, run->timeline.frame, frame, 1);
  run->timeline.frame = frame;
  run->seek = SEEK_IN_SUBCLASS;
  run->must_restart = run->fader.is_sounding = FALSE;
  run->subclass_end = WOPR_FRAME_NEVER;
  update_end (self);
}

static GstFlowReturn
follow_seek (GstWoprStream *self)
{
  Run *run = &self->run;
  GstWoprTimeline *timeline = &run->timeline;

  if (G_UNLIKELY (run->seek == SEEK_REQUESTED)) {
    gint64 position = (gint64) GST_BASE_SRC_CAST (self->src)->segment.position;

    run->seek = SEEK_DONE;
    if (run->must_restart ||
        gst_wopr_timeline_frame_at_pts (timeline, position) != timeline->frame) {
      timeline->skew_ns = 0;
      restart_at (self, position);
    }
    update_end (self);
  }

  /* A negative offset can put the next frame before time began. */
  if (timeline->offset_ns < 0 && gst_wopr_timeline_pts (timeline, timeline->frame) < -1)
    restart_at (self, 0);

  /* Past the duration nothing will be rendered, so the subclass need not go there. */
  if (G_LIKELY (run->seek == SEEK_DONE) ||
      (run->settings.duration_s > 0 && timeline->frame >= run->last_frame))
    return GST_FLOW_OK;

  /* A seek can take long, and leaves no sound to fade. An EOS must not wait for it. */
  if (gst_wopr_end_requests_set_flowing (self->end_requests, FALSE)) {
    run->fader.early_end = timeline->frame;
    update_end (self);
    return GST_FLOW_OK;
  }
  GST_INFO_OBJECT (self->src, "seeking to frame %" G_GUINT64_FORMAT, timeline->frame);
  sync_controllers (self);

  GstFlowReturn flow = self->klass->seek (self->src, timeline->frame);

  if (flow == GST_FLOW_OK)
    run->seek = SEEK_DONE;
  return flow;
}

static void
follow_origin (GstWoprStream *self)
{
  Run *run = &self->run;

  if (!gst_wopr_alignment_follow (
          &run->alignment, &run->timeline, gst_wopr_pacer_get_base_time (self->pacer)))
    return;
  GST_INFO_OBJECT (
      self->src, "the next frame is %" G_GUINT64_FORMAT " from the origin", subclass_frame (run));
  run->next_pts = GST_CLOCK_TIME_NONE;
  self->klass->skip (self->src, subclass_frame (run));
}

static GstFlowReturn
wait_until_due (GstWoprStream *self)
{
  Run *run = &self->run;
  GstWoprTimeline *timeline = &run->timeline;
  gint64 max_lateness_ns = (gint64) ceil (run->settings.max_lateness_s * GST_SECOND);

  for (gboolean is_due = FALSE; !is_due && timeline->frame < run->last_frame;) {
    gint64 first_frame_ns = timeline->first_frame_ns;
    guint64 paced;
    GstFlowReturn flow = gst_wopr_pacer_wait (self->pacer, timeline, max_lateness_ns, &paced);

    if (flow == GST_FLOW_OK)
      follow_origin (self);
    if (timeline->first_frame_ns != first_frame_ns)
      run->next_control_frame = 0;
    if (flow != GST_FLOW_OK)
      return flow;

    /* With a negative offset, the first frame that can have a timestamp may be yet to come. */
    guint64 frame = MAX (paced, gst_wopr_timeline_frame_at_pts (timeline, 0));

    is_due = frame == paced;
    if (frame > timeline->frame) {
      GST_WARNING_OBJECT (self->src, "skipping %" G_GUINT64_FORMAT " frames: %s",
          frame - timeline->frame,
          is_due ? "later than max-lateness allows" : "timestamp-offset puts it before zero");
      timeline->frame = MIN (frame, run->last_frame);
      run->next_pts = GST_CLOCK_TIME_NONE;
      self->klass->skip (self->src, subclass_frame (run));
    }
  }
  return GST_FLOW_OK;
}

static void
follow_eos (GstWoprStream *self)
{
  Run *run = &self->run;
  gdouble max_fade_s;

  if (G_LIKELY (!gst_wopr_end_requests_peek_eos (self->end_requests, &max_fade_s)) ||
      run->fader.early_end != WOPR_FRAME_NEVER)
    return;

  gdouble fade_s = MIN (run->settings.fade_out_s, max_fade_s);

  GST_INFO_OBJECT (self->src, "ending after a fade of %.3f s, for a sent EOS", fade_s);
  run->fader.early_end = run->timeline.frame + wopr_seconds_to_frames (fade_s, run->timeline.rate);
  update_end (self);
}

/* After a segment seek the app is told of the end, and may loop. */
static gboolean
may_loop (const GstWoprStream *self)
{
  return (GST_BASE_SRC_CAST (self->src)->segment.flags & GST_SEGMENT_FLAG_SEGMENT) != 0;
}

void
gst_wopr_stream_finish_at (GstWoprStream *self, guint64 frame, gdouble fade_s)
{
  Run *run = &self->run;
  GstWoprFader *fader = &run->fader;
  guint64 end = frame + wopr_finish_count_frames (fade_s, run->timeline.rate);

  GST_INFO_OBJECT (self->src, "finishing with a fade of %.3f s", fade_s);
  if (!may_loop (self))
    end = MIN (end, run->last_frame);
  /* Before any sound, a fade-in has no gain to hold. */
  wopr_finish_start (&fader->finish, fader->is_sounding ? &fader->fade : NULL, run->timeline.frame,
      end - MIN (frame, end), end);
  update_end (self);
}

static void
follow_finish (GstWoprStream *self)
{
  gdouble fade_s;

  if (gst_wopr_end_requests_take_finish (self->end_requests, &fade_s))
    gst_wopr_stream_finish_at (self, self->run.timeline.frame, fade_s);
}

void
gst_wopr_stream_discard (GstWoprStream *self)
{
  gdouble dropped_s;

  GST_PAD_STREAM_LOCK (GST_BASE_SRC_PAD (self->src));
  gst_wopr_end_requests_take_finish (self->end_requests, &dropped_s);
  self->run.fader.finish = WOPR_FINISH_NONE;
  self->run.has_sound_out = self->run.has_sent_segment = FALSE;
  update_end (self);
  GST_PAD_STREAM_UNLOCK (GST_BASE_SRC_PAD (self->src));
}

gboolean
gst_wopr_stream_follows_on (const GstWoprStream *self)
{
  return self->run.has_sound_out;
}

void
gst_wopr_stream_flush (GstWoprStream *self)
{
  G_GNUC_UNUSED g_autoptr (GstEvent) dropped = gst_wopr_end_requests_take_eos (self->end_requests);

  self->run.next_pts = GST_CLOCK_TIME_NONE;
  self->run.fader.early_end = WOPR_FRAME_NEVER;
  update_end (self);
}

/* GstBaseSrc sends a segment only with a buffer, but muxers and mixers need one before EOS too.
 * Sinks take their position from it, so one that starts past the end is moved back. */
static void
push_empty_segment (GstWoprStream *self)
{
  const Run *run = &self->run;
  GstBaseSrc *base = GST_BASE_SRC_CAST (self->src);
  gint64 length =
      base->segment.start > 0 ? gst_wopr_query_length (self->src, run->settings.duration_s) : -1;
  guint64 end = MAX (length + run->timeline.offset_ns, 0);

  GST_OBJECT_LOCK (base);
  if (length != -1 && base->segment.start > end)
    base->segment.start = base->segment.time = base->segment.position = end;
  GST_OBJECT_UNLOCK (base);

  GstEvent *event = gst_event_new_segment (&base->segment);

  if (run->seek_seqnum != GST_SEQNUM_INVALID)
    gst_event_set_seqnum (event, run->seek_seqnum);
  gst_pad_push_event (base->srcpad, event);
}

static GstFlowReturn
end_segment (GstWoprStream *self)
{
  Run *run = &self->run;
  GstEvent *eos = gst_wopr_end_requests_take_eos (self->end_requests);

  if (!run->has_sent_segment)
    push_empty_segment (self);
  run->has_sent_segment = TRUE;
  if (eos == NULL && may_loop (self) && run->timeline.frame >= run->fader.finish.end_frame) {
    eos = gst_event_new_eos ();
    if (run->seek_seqnum != GST_SEQNUM_INVALID)
      gst_event_set_seqnum (eos, run->seek_seqnum);
  }
  if (eos == NULL)
    return GST_FLOW_EOS;

  /* GST_FLOW_EOS would give another seqnum, or only the end of a segment. */
  gst_pad_push_event (GST_BASE_SRC_PAD (self->src), eos);
  return GST_FLOW_FLUSHING;
}

/* Renders and fades up to `*frames`, and lowers that where the sound ends. */
static GstFlowReturn
render (GstWoprStream *self, gfloat *out, guint *frames)
{
  Run *run = &self->run;
  guint64 frame = run->timeline.frame;
  GstFlowReturn flow = self->klass->render (self->src, out, frames);

  if (G_UNLIKELY (flow != GST_FLOW_OK && flow != GST_FLOW_EOS))
    return flow;

  /* The subclass may have moved the end meanwhile. */
  *frames = MIN (*frames, run->last_frame - MIN (frame, run->last_frame));
  gst_wopr_fader_apply (&run->fader, out, frame, *frames, run->layout.n_channels);

  run->timeline.frame += *frames;
  run->fader.is_sounding = TRUE;
  if (G_UNLIKELY (flow == GST_FLOW_EOS))
    run->last_frame = run->subclass_end = run->timeline.frame;
  return GST_FLOW_OK;
}

static GstFlowReturn
fill (GstWoprStream *self, guint8 *data, guint frames)
{
  Run *run = &self->run;
  GstWoprOutput *output = self->output;
  const guint64 *next = &run->timeline.frame;
  guint64 end = *next + frames;
  gboolean is_controlled = gst_object_has_active_control_bindings (GST_OBJECT_CAST (self->src));
  gboolean in_place = output->is_native_float && (guintptr) data % sizeof (gfloat) == 0;

  while (*next < MIN (end, run->last_frame)) {
    guint count = MIN (end, run->last_frame) - *next;

    if (is_controlled) {
      if (*next >= run->next_control_frame)
        sync_controllers (self);
      count = MIN (count, run->next_control_frame - *next);
    }
    count = MIN (count, in_place ? SPAN_FRAMES : GST_WOPR_OUTPUT_CHUNK_FRAMES);
    if (frames > SPAN_FRAMES && gst_wopr_pacer_is_flushing (self->pacer))
      return GST_FLOW_FLUSHING;

    GstFlowReturn flow = render (self, in_place ? (gpointer) data : output->chunk, &count);

    if (G_UNLIKELY (flow != GST_FLOW_OK))
      return flow;
    if (!in_place && count > 0)
      gst_wopr_output_convert (output, count, data);
    data += (gsize) count * output->info.bpf;
  }
  return GST_FLOW_OK;
}

static void
stamp (Run *run, GstBuffer *buffer, guint64 first_frame)
{
  gint64 start = gst_wopr_timeline_pts (&run->timeline, first_frame);
  gint64 end = gst_wopr_timeline_pts (&run->timeline, run->timeline.frame);

  GST_BUFFER_PTS (buffer) = MAX (start, 0);
  GST_BUFFER_DURATION (buffer) = end - GST_BUFFER_PTS (buffer);
  GST_BUFFER_OFFSET (buffer) = first_frame;
  GST_BUFFER_OFFSET_END (buffer) = run->timeline.frame;
  if (G_UNLIKELY (GST_BUFFER_PTS (buffer) != run->next_pts))
    GST_BUFFER_FLAG_SET (buffer, GST_BUFFER_FLAG_DISCONT);
  run->next_pts = end;
  run->has_sound_out = TRUE;
  run->has_sent_segment = TRUE;
}

static GstFlowReturn
acquire_buffer (GstWoprStream *self, gsize size, GstBuffer **buffer)
{
  GstBufferPoolAcquireParams at_once = {.flags = GST_BUFFER_POOL_ACQUIRE_FLAG_DONTWAIT};
  GstFlowReturn flow = gst_buffer_pool_acquire_buffer (self->output->pool, buffer, &at_once);

  /* Downstream's pool is empty, and may stay so. An EOS must not wait for it. */
  if (G_UNLIKELY (flow == GST_FLOW_EOS))
    flow = gst_wopr_end_requests_set_flowing (self->end_requests, FALSE)
        ? GST_FLOW_OK
        : gst_buffer_pool_acquire_buffer (self->output->pool, buffer, NULL);

  /* It is too small if the buffer size has just grown, and the pool is yet to be negotiated. */
  if (flow == GST_FLOW_OK && G_UNLIKELY (!*buffer || gst_buffer_get_size (*buffer) < size)) {
    gst_clear_buffer (buffer);
    *buffer = gst_buffer_new_allocate (NULL, size, NULL);
  }
  return flow;
}

static GstFlowReturn
make_buffer (GstWoprStream *self, GstBuffer **out)
{
  Run *run = &self->run;
  gsize frame_size = self->output->info.bpf;
  guint64 first_frame = run->timeline.frame;
  guint frames = gst_wopr_settings_buffer_frames (&run->settings, run->timeline.rate);
  g_autoptr (GstBuffer) buffer = NULL;
  GstMapInfo map;

  frames = MIN (frames, run->last_frame - first_frame);

  GstFlowReturn flow = acquire_buffer (self, frames * frame_size, &buffer);

  if (G_UNLIKELY (flow != GST_FLOW_OK))
    return flow;
  if (G_UNLIKELY (!gst_buffer_map (buffer, &map, GST_MAP_WRITE))) {
    GST_ELEMENT_ERROR (self->src, RESOURCE, WRITE, ("Could not write to a buffer."), (NULL));
    return GST_FLOW_ERROR;
  }
  flow = fill (self, map.data, frames);
  gst_buffer_unmap (buffer, &map);
  if (G_UNLIKELY (flow != GST_FLOW_OK))
    return flow;

  gsize size = (run->timeline.frame - first_frame) * frame_size;

  if (G_UNLIKELY (size == 0))
    return end_segment (self);
  if (size != map.size)
    gst_buffer_set_size (buffer, (gssize) size);
  stamp (run, buffer, first_frame);
  if (G_UNLIKELY (!gst_wopr_end_requests_is_flowing (self->end_requests))) {
    gst_wopr_tags_ensure (self->src);
    gst_wopr_end_requests_set_flowing (self->end_requests, TRUE);
  }

  /* If a pause came while it rendered, GStreamer 1.28 would throw the buffer away. */
  if (run->is_live)
    flow = gst_base_src_wait_playing (GST_BASE_SRC_CAST (self->src));
  if (G_LIKELY (flow == GST_FLOW_OK))
    *out = g_steal_pointer (&buffer);
  return flow;
}

GstFlowReturn
gst_wopr_stream_create (GstWoprStream *self, GstBuffer **buffer)
{
  Run *run = &self->run;
  GstFlowReturn flow = self->output->pool ? configure_subclass (self) : GST_FLOW_NOT_NEGOTIATED;

  if (flow == GST_FLOW_OK && !run->is_live)
    flow = follow_seek (self);
  if (G_UNLIKELY (!run->has_begun) && flow == GST_FLOW_OK && run->seek == SEEK_DONE) {
    flow = self->klass->begin (self->src);
    run->has_begun = flow == GST_FLOW_OK;
  }
  if (flow == GST_FLOW_OK && run->is_live)
    flow = wait_until_due (self);
  if (G_UNLIKELY (flow != GST_FLOW_OK))
    return flow;
  follow_eos (self);
  follow_finish (self);
  return run->timeline.frame < run->last_frame ? make_buffer (self, buffer) : end_segment (self);
}
