#include "gst/base/gstwoprendrequests.h"

struct GstWoprEndRequests {
  GstBaseSrc *src;
  GstWoprPacer *pacer;

  /* Written under the object lock. */
  gboolean is_flowing;    /* and under the stream lock */
  GstEvent *eos;          /* atomic */
  gdouble max_eos_fade_s; /* only while there is no `eos` */
  gint must_finish;       /* atomic */
  gdouble finish_s;
};

GstWoprEndRequests *
gst_wopr_end_requests_new (GstBaseSrc *src, GstWoprPacer *pacer)
{
  GstWoprEndRequests *self = g_new (GstWoprEndRequests, 1);

  *self = (GstWoprEndRequests){.src = src, .pacer = pacer};
  return self;
}

void
gst_wopr_end_requests_free (GstWoprEndRequests *self)
{
  gst_clear_event (&self->eos);
  g_free (self);
}

gboolean
gst_wopr_end_requests_send_eos (GstWoprEndRequests *self, GstEvent *eos, gdouble max_fade_s)
{
  GST_OBJECT_LOCK (self->src);
  gboolean is_flowing = self->is_flowing && !gst_wopr_pacer_is_flushing (self->pacer);

  if (is_flowing && self->eos != NULL) {
    gst_event_unref (eos);
  } else if (is_flowing) {
    self->max_eos_fade_s = max_fade_s;
    g_atomic_pointer_set (&self->eos, eos);
    /* The EOS must come even if the clock has stopped. A sink that syncs still paces the fade. */
    gst_wopr_pacer_run_free (self->pacer);
  }
  GST_OBJECT_UNLOCK (self->src);
  return is_flowing;
}

void
gst_wopr_end_requests_send_finish (GstWoprEndRequests *self, gdouble fade_s)
{
  GST_OBJECT_LOCK (self->src);
  self->finish_s = g_atomic_int_get (&self->must_finish) ? MIN (self->finish_s, fade_s) : fade_s;
  g_atomic_int_set (&self->must_finish, TRUE);
  GST_OBJECT_UNLOCK (self->src);
}

gboolean
gst_wopr_end_requests_set_flowing (GstWoprEndRequests *self, gboolean is_flowing)
{
  GST_OBJECT_LOCK (self->src);
  self->is_flowing = is_flowing;
  gboolean has_eos = self->eos != NULL;
  GST_OBJECT_UNLOCK (self->src);
  return has_eos;
}

gboolean
gst_wopr_end_requests_is_flowing (const GstWoprEndRequests *self)
{
  return self->is_flowing;
}

gboolean
gst_wopr_end_requests_peek_eos (GstWoprEndRequests *self, gdouble *max_fade_s)
{
  if (G_LIKELY (g_atomic_pointer_get (&self->eos) == NULL))
    return FALSE;
  *max_fade_s = self->max_eos_fade_s;
  return TRUE;
}

gboolean
gst_wopr_end_requests_take_finish (GstWoprEndRequests *self, gdouble *fade_s)
{
  if (G_LIKELY (!g_atomic_int_get (&self->must_finish)))
    return FALSE;

  GST_OBJECT_LOCK (self->src);
  *fade_s = self->finish_s;
  g_atomic_int_set (&self->must_finish, FALSE);
  GST_OBJECT_UNLOCK (self->src);
  return TRUE;
}

GstEvent *
gst_wopr_end_requests_take_eos (GstWoprEndRequests *self)
{
  GST_OBJECT_LOCK (self->src);
  GstEvent *eos = self->eos;

  self->is_flowing = FALSE;
  g_atomic_pointer_set (&self->eos, NULL);
  GST_OBJECT_UNLOCK (self->src);
  return eos;
}
