/* What a group does to its voices over one block. */
#pragma once

#include "dsp/cue/voice/block.h"

typedef struct {
  WoprGains from, to;
  gboolean moves;
  gboolean soft_clip;
} WoprFader;

static inline WoprGains
wopr_gains_times (WoprGains a, WoprGains b)
{
  return (WoprGains){a.left * b.left, a.right * b.right, a.send * b.send};
}

static inline gboolean
wopr_gains_equal (WoprGains a, WoprGains b)
{
  return a.left == b.left && a.right == b.right && a.send == b.send;
}
