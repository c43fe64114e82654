/* The elements that the shared contract is tested on. */
#pragma once

#include <math.h>

#include "tests/elements/base/rig.h"

typedef struct {
  const gchar *factory;
  const gchar *sounding; /* not live, with no fade in; it sounds from the start and for seconds */
  const gchar *uri;
  gboolean is_live;
  gdouble fade_in_s;
} Subject;

static const Subject subjects[] = {
    {"woprhumsrc", "woprhumsrc fade-in=0", "woprhum://", FALSE, 0.01},
    {"gamecuesrc", "gamecuesrc is-live=false script=\"engine; stop,at=30,cue=engine\"",
        "gamecue://coin", TRUE, 0},
};

/* Within a test that add_for_each_subject () added. */
#define SUBJECT (&subjects[__i__])
#define sounding_rig(properties) rig_new ("%s " properties, SUBJECT->sounding)

#define add_for_each_subject(tcase, test) \
  tcase_add_loop_test (tcase, test, 0, G_N_ELEMENTS (subjects))

#define MS GST_MSECOND
#define NONE GST_CLOCK_TIME_NONE
