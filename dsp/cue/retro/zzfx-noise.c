/* ZzFX's noise is the sine of frame⁵, so a difference in the power's last bit is another number.
 * JavaScript leaves that bit to the engine, and V8 up to Node.js 22 misrounds one power in eleven.
 * This follows its method step for step: 2^(5 log₂ x), with the polynomials of Sun's fdlibm. The
 * order of every sum matters. Unlike pow (), it is also the same on every machine. */
#include "dsp/cue/retro/zzfx.h"

#include <math.h>
#include <string.h>

/* A sum whose `high` has 21 bits, so that the product of two such is exact. */
typedef struct {
  gdouble high, low;
} Split;

static gdouble
shorten (gdouble x)
{
  guint64 bits;

  memcpy (&bits, &x, sizeof x);
  bits &= ~(guint64) G_MAXUINT32;
  memcpy (&x, &bits, sizeof x);
  return x;
}

static Split
split_sum (gdouble large, gdouble small)
{
  gdouble high = shorten (large + small);

  return (Split){high, small - (high - large)};
}

static gdouble
polynomial (const gdouble *coefficients, guint count, gdouble x)
{
  gdouble sum = 0;

  while (count-- > 0)
    sum = coefficients[count] + x * sum;
  return sum;
}

/* 1.5 ln (x / centre), as 3s + s³ + 0.6s⁵ + … with s = (x - centre) / (x + centre). */
static Split
log_near (gdouble x, gdouble centre)
{
  static const gdouble series[] = {0x1.3333333333303p-1, 0x1.b6db6db6fabffp-2, 0x1.55555518f264dp-2,
      0x1.17460a91d4101p-2, 0x1.d864a93c9db65p-3, 0x1.a7e284a454eefp-3};
  Split divisor = split_sum (centre, x);
  gdouble inverse = 1 / (x + centre), s = (x - centre) * inverse, s_high = shorten (s);
  gdouble s_low = inverse * (x - centre - s_high * divisor.high - s_high * divisor.low);
  gdouble rest =
      s * s * (s * s) * polynomial (series, G_N_ELEMENTS (series), s * s) + s_low * (s_high + s);
  gdouble factor_high = shorten (3 + s_high * s_high + rest);
  gdouble factor_low = rest - (factor_high - 3 - s_high * s_high);

  return split_sum (s_high * factor_high, s_low * factor_high + factor_low * s);
}

static Split
split_log2 (gdouble x)
{
  /* 2 / (3 ln 2), and log₂ 1.5. */
  static const Split scale = {0x1.ec709ep-1, -0x1.e2fe0145b01f5p-28};
  static const Split fifth = {0x1.2b8034p-1, 0x1.cfdeb43cfd006p-27};
  gint exponent;
  gdouble mantissa = frexp (x, &exponent);

  /* From √3 / 2 to √3, and nearer in ratio to 1 or to 1.5. */
  if (mantissa < 0x1.bb67ap-1) {
    mantissa *= 2;
    exponent--;
  }

  gboolean is_upper = mantissa >= 0x1.3988fp0;
  Split offset = is_upper ? fifth : (Split){0}, log = log_near (mantissa, is_upper ? 1.5 : 1);
  gdouble large = scale.high * log.high;
  gdouble small = scale.low * log.high + log.low * (scale.high + scale.low) + offset.low;
  gdouble high = shorten (large + small + offset.high + exponent);

  return (Split){high, small - (high - exponent - offset.high - large)};
}

static gdouble
split_exp2 (gdouble large, gdouble small)
{
  static const gdouble series[] = {0x1.555555555553ep-3, -0x1.6c16c16bebd93p-9,
      0x1.1566aaf25de2cp-14, -0x1.bbd41c5d26bf1p-20, 0x1.6376972bea4d0p-25};
  static const Split ln2 = {0x1.62e43p-1, -0x1.05c610ca86c39p-29};
  gdouble octaves = round (large + small);
  Split rest = split_sum (large - octaves, small);
  gdouble z_high = rest.high * ln2.high, z_low = rest.low * G_LN2 + rest.high * ln2.low;
  gdouble z = z_high + z_low, lost = z_low - (z - z_high);
  gdouble c = z - z * z * polynomial (series, G_N_ELEMENTS (series), z * z);

  return ldexp (1 - (z * c / (c - 2 - (lost + z * lost)) - z), (gint) octaves);
}

gdouble
wopr_zzfx_noise (guint frame)
{
  if (frame == 0)
    return 0;

  Split log = split_log2 (frame);

  return sin (split_exp2 (5 * log.high, 5 * log.low));
}
