/* The formats of sfxr (binary), sfxr-qt (JSON) and jsfxr (JSON, and base 58). */
#include "dsp/cue/retro/sfxr.h"

#include "dsp/text/fields.h"
#include "dsp/text/file.h"
#include "dsp/text/number.h"

#include <math.h>
#include <string.h>

/* Mutating a sound, or editing its file, takes a slider past its end. */
#define MAX_SLIDER 10
#define MIN_RATE 4000
/* jsfxr's are under 1 KiB. */
#define MAX_FILE_BYTES 65536

/* What sfxr.me and its sfxr-to-wav give a link, which holds no volume. */
#define JS_VOLUME 0.25

static const gchar base58_digits[] = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
/* The wave, and a float for each slider but the volume. */
#define BASE58_BYTES 89
/* A whole sound has at least 89. So many letters and digits in a row are no file's name. */
#define MIN_BASE58_LENGTH 40

#define SPACES " \t\r\n"

#define AT(member) offsetof (WoprSfxr, member)

/* In the order of base 58. The keys are by WoprSfxrDialect. */
static const struct {
  gsize offset;
  const gchar *keys[2];
} sliders[] = {
    {AT (attack), {"attackTime", "p_env_attack"}},
    {AT (sustain), {"sustainTime", "p_env_sustain"}},
    {AT (punch), {"sustainPunch", "p_env_punch"}},
    {AT (decay), {"decayTime", "p_env_decay"}},
    {AT (freq), {"baseFrequency", "p_base_freq"}},
    {AT (min_freq), {"minFrequency", "p_freq_limit"}},
    {AT (slide), {"slide", "p_freq_ramp"}},
    {AT (delta_slide), {"deltaSlide", "p_freq_dramp"}},
    {AT (vibrato_depth), {"vibratoDepth", "p_vib_strength"}},
    {AT (vibrato_speed), {"vibratoSpeed", "p_vib_speed"}},
    {AT (arpeggio_amount), {"changeAmount", "p_arp_mod"}},
    {AT (arpeggio_speed), {"changeSpeed", "p_arp_speed"}},
    {AT (duty), {"squareDuty", "p_duty"}},
    {AT (duty_sweep), {"dutySweep", "p_duty_ramp"}},
    {AT (repeat_speed), {"repeatSpeed", "p_repeat_speed"}},
    {AT (flanger_offset), {"phaserOffset", "p_pha_offset"}},
    {AT (flanger_sweep), {"phaserSweep", "p_pha_ramp"}},
    {AT (lowpass), {"lpFilterCutoff", "p_lpf_freq"}},
    {AT (lowpass_sweep), {"lpFilterCutoffSweep", "p_lpf_ramp"}},
    {AT (resonance), {"lpFilterResonance", "p_lpf_resonance"}},
    {AT (highpass), {"hpFilterCutoff", "p_hpf_freq"}},
    {AT (highpass_sweep), {"hpFilterCutoffSweep", "p_hpf_ramp"}},
    {AT (volume), {"volume", "sound_vol"}},
};

#define N_SLIDERS G_N_ELEMENTS (sliders)

/* In the layout of a binary file, a field that no tool uses. */
#define UNUSED_FLOAT G_MAXSIZE
#define UNUSED_FLAG (G_MAXSIZE - 1)

/* What follows a binary file's version and wave, and the version that brought it in. */
static const struct {
  gsize offset;
  guint since;
} binary_layout[] = {{AT (volume), 102}, {AT (freq), 100}, {AT (min_freq), 100}, {AT (slide), 100},
    {AT (delta_slide), 101}, {AT (duty), 100}, {AT (duty_sweep), 100}, {AT (vibrato_depth), 100},
    {AT (vibrato_speed), 100}, {UNUSED_FLOAT, 100}, {AT (attack), 100}, {AT (sustain), 100},
    {AT (decay), 100}, {AT (punch), 100}, {UNUSED_FLAG, 100}, {AT (resonance), 100},
    {AT (lowpass), 100}, {AT (lowpass_sweep), 100}, {AT (highpass), 100},
    {AT (highpass_sweep), 100}, {AT (flanger_offset), 100}, {AT (flanger_sweep), 100},
    {AT (repeat_speed), 100}, {AT (arpeggio_speed), 101}, {AT (arpeggio_amount), 101}};

/* By version, from 100. */
static const gsize binary_sizes[] = {89, 101, 105};
/* Since 1.4, sfxr-qt saves the unused flag in four bytes. */
#define WIDE_FLAG_SIZE 108

static WoprSfxr
make_default (WoprSfxrDialect dialect)
{
  return (WoprSfxr){.dialect = dialect,
      .rate = WOPR_SFXR_RATE,
      .sustain = 0.3,
      .decay = 0.4,
      .freq = 0.3,
      .lowpass = 1,
      .volume = dialect == WOPR_SFXR_JS ? JS_VOLUME : 0.5};
}

static gdouble *
get_slider (WoprSfxr *sfxr, guint index)
{
  return G_STRUCT_MEMBER_P (sfxr, sliders[index].offset);
}

static guint
count_waves (WoprSfxrDialect dialect)
{
  return (dialect == WOPR_SFXR_JS ? WOPR_SFXR_NOISE : WOPR_SFXR_TRIANGLE) + 1;
}

static guint32
read_word (const guint8 *at)
{
  guint32 word;

  memcpy (&word, at, sizeof word);
  return GUINT32_FROM_LE (word);
}

static gfloat
read_float (const guint8 *at)
{
  guint32 word = read_word (at);
  gfloat value;

  memcpy (&value, &word, sizeof value);
  return value;
}

/* The binary forms have no checksum, but damage seldom leaves every number in range. */
static gboolean
is_intact (WoprSfxr *sfxr)
{
  for (guint i = 0; i < N_SLIDERS; i++) {
    if (!(fabs (*get_slider (sfxr, i)) <= MAX_SLIDER))
      return FALSE;
  }
  return (guint) sfxr->wave < count_waves (sfxr->dialect);
}

static gboolean
read_binary (const gchar *name, const guint8 *bytes, gsize size, WoprSfxr *sfxr, GError **error)
{
  guint version = read_word (bytes);
  const guint8 *at = bytes + 8;

  if (version < 100 || version > 102) {
    g_autofree gchar *cause = g_strdup_printf (
        "its version is %u, and only 100 to 102 are known; save it from sfxr or sfxr-qt", version);

    return wopr_refuse_file (name, WOPR_ERROR_INVALID, cause, error);
  }
  if (size < binary_sizes[version - 100])
    return wopr_refuse_file (name, WOPR_ERROR_INVALID, "it is cut short; save it again", error);

  *sfxr = make_default (WOPR_SFXR_QT);
  sfxr->wave = read_word (bytes + 4);
  for (guint i = 0; i < G_N_ELEMENTS (binary_layout); i++) {
    gsize offset = binary_layout[i].offset;

    if (version < binary_layout[i].since)
      continue;
    if (offset < sizeof *sfxr)
      G_STRUCT_MEMBER (gdouble, sfxr, offset) = read_float (at);
    at += offset == UNUSED_FLAG && size != WIDE_FLAG_SIZE ? 1 : 4;
  }
  return is_intact (sfxr) ||
      wopr_refuse_file (name, WOPR_ERROR_INVALID,
          "it is damaged, as its numbers are out of range; save it again", error);
}

/* Multiplies a big-endian number by 58 and adds a digit. FALSE if that overflows. */
static gboolean
push_digit (guint8 *bytes, guint carry)
{
  for (gint i = BASE58_BYTES - 1; i >= 0; i--, carry >>= 8) {
    carry += bytes[i] * 58;
    bytes[i] = (guint8) carry;
  }
  return carry == 0;
}

/* A long link may have been folded over lines, so spaces are skipped. */
static gboolean
decode_base58 (const WoprYamlNode *node, const gchar *text, guint8 *bytes, GError **error)
{
  guint n_ones = 0, n_zeros = 0;
  gboolean fits = TRUE, is_leading = TRUE;

  for (const gchar *at = text; *at != '\0' && fits; at++) {
    const gchar *digit = strchr (base58_digits, *at);

    if (g_ascii_isspace (*at))
      continue;
    if (digit == NULL) {
      return wopr_yaml_fail (node, error, "\"%.*s\" is not a digit of base 58; copy it again",
          (gint) (g_utf8_next_char (at) - at), at);
    }
    is_leading &= *at == '1';
    n_ones += is_leading;
    fits = push_digit (bytes, digit - base58_digits) && n_ones <= BASE58_BYTES;
  }
  /* Each zero byte at the start is written as a 1, which is what gives the length. */
  while (n_zeros < BASE58_BYTES && bytes[n_zeros] == 0)
    n_zeros++;
  return (fits && n_ones == n_zeros) ||
      wopr_yaml_fail (node, error, "this text is too %s for an sfxr sound; copy it again",
          fits && n_ones < n_zeros ? "short" : "long");
}

static gboolean
read_base58 (const WoprYamlNode *node, WoprSfxr *sfxr, GError **error)
{
  const gchar *hash = strchr (node->text, '#');
  guint8 bytes[BASE58_BYTES] = {0};

  if (hash == NULL && strchr (node->text, '.') != NULL) {
    return wopr_yaml_fail (node, error,
        "this link holds no sound, and is never fetched; copy the permalink, which has a #");
  }
  if (!decode_base58 (node, hash != NULL ? hash + 1 : node->text, bytes, error))
    return FALSE;

  *sfxr = make_default (WOPR_SFXR_JS);
  sfxr->wave = bytes[0];
  for (guint i = 0; i < N_SLIDERS - 1; i++)
    *get_slider (sfxr, i) = read_float (bytes + 1 + 4 * i);
  return is_intact (sfxr) ||
      wopr_yaml_fail (
          node, error, "this text is damaged, as its numbers are out of range; copy it again");
}

static gboolean
read_sliders (const WoprYamlNode *map, WoprSfxr *sfxr, GError **error)
{
  for (guint i = 0; i < N_SLIDERS; i++) {
    const gchar *key = sliders[i].keys[sfxr->dialect];
    const WoprYamlNode *node = wopr_yaml_get (map, key);

    /* JavaScript saves a NaN as null, and reads that as 0. */
    if (node != NULL && node->kind == WOPR_YAML_NULL && node->text[0] != '\0')
      *get_slider (sfxr, i) = 0;
    else if (!wopr_yaml_read_number (
                 node, key, -MAX_SLIDER, MAX_SLIDER, get_slider (sfxr, i), error))
      return FALSE;
  }
  return TRUE;
}

/* By its number or its name. */
static gboolean
read_wave (const WoprYamlNode *map, const gchar *key, WoprSfxr *sfxr, GError **error)
{
  const gchar *names[] = {"Square", "Sawtooth", "Sine", "Noise", "Triangle", NULL};
  const WoprYamlNode *node = wopr_yaml_get (map, key);
  guint n_waves = count_waves (sfxr->dialect), wave = WOPR_SFXR_SQUARE;
  gdouble number;

  names[n_waves] = NULL;
  if (node != NULL && wopr_parse_number (node->text, &number)) {
    if (!wopr_yaml_check_range (node, key, 0, n_waves - 1, number, error))
      return FALSE;
    wave = (guint) number;
  } else if (!wopr_yaml_read_keyword (node, key, names, &wave, error)) {
    return FALSE;
  }
  sfxr->wave = wave;
  return TRUE;
}

static gboolean
read_sfxj (const WoprYamlNode *root, WoprSfxr *sfxr, GError **error)
{
  const WoprYamlNode *properties = wopr_yaml_get (root, "properties");
  gdouble version;

  *sfxr = make_default (WOPR_SFXR_QT);
  return wopr_yaml_read_number (
             wopr_yaml_get (root, "version"), "version", 0, 1, &version, error) &&
      wopr_yaml_expect_map (properties, "properties", error) &&
      read_sliders (properties, sfxr, error) && read_wave (properties, "waveForm", sfxr, error);
}

/* jsfxr ignores a key that it does not know, and its editors add their own. One that looks like a
 * misspelt slider is refused, since it would change the sound unnoticed. */
static gboolean
check_spelling (const WoprYamlNode *map, GError **error)
{
  const gchar *keys[N_SLIDERS + 3] = {[N_SLIDERS] = "wave_type", "p_vib_delay"};

  for (guint i = 0; i < N_SLIDERS; i++)
    keys[i] = sliders[i].keys[WOPR_SFXR_JS];
  for (guint i = 0; i < map->n_items; i++) {
    const gchar *key = map->keys[i]->text;

    if ((g_str_has_prefix (key, "p_") || g_str_has_prefix (key, "wave") ||
            g_str_has_prefix (key, "sound_")) &&
        !g_strv_contains (keys, key))
      return wopr_yaml_fail_unknown (map->keys[i], "key", key, keys, error);
  }
  return TRUE;
}

static gboolean
read_jsfxr (const WoprYamlNode *root, WoprSfxr *sfxr, GError **error)
{
  gdouble rate = WOPR_SFXR_RATE;

  *sfxr = make_default (WOPR_SFXR_JS);
  if (!check_spelling (root, error) || !read_sliders (root, sfxr, error) ||
      !read_wave (root, "wave_type", sfxr, error) ||
      !wopr_yaml_read_number (wopr_yaml_get (root, "sample_rate"), "sample_rate", MIN_RATE,
          WOPR_SFXR_RATE, &rate, error))
    return FALSE;
  sfxr->rate = (guint) rate;
  return TRUE;
}

static gboolean
has_slider (const WoprYamlNode *map, WoprSfxrDialect dialect)
{
  for (guint i = 0; i < N_SLIDERS; i++) {
    if (wopr_yaml_get (map, sliders[i].keys[dialect]) != NULL)
      return TRUE;
  }
  return wopr_yaml_get (map, dialect == WOPR_SFXR_JS ? "wave_type" : "waveForm") != NULL;
}

static gboolean
read_json (const WoprYamlNode *root, WoprSfxr *sfxr, GError **error)
{
  if (has_slider (wopr_yaml_get (root, "properties"), WOPR_SFXR_QT))
    return read_sfxj (root, sfxr, error);
  if (has_slider (root, WOPR_SFXR_JS))
    return read_jsfxr (root, sfxr, error);
  return wopr_yaml_fail (root, error,
      "this is no sfxr sound, as it has no wave_type or p_base_freq; use the JSON that jsfxr "
      "saves");
}

static gboolean
is_json (const gchar *text)
{
  return text[strspn (text, SPACES)] == '{';
}

/* as3sfxr's 24 numbers, which an older library that is also called jsfxr takes, or Bfxr's. */
static gboolean
is_settings_list (const gchar *text)
{
  guint n_commas = 0;

  for (; *text != '\0'; text++)
    n_commas += *text == ',';
  return n_commas >= 23;
}

gboolean
wopr_sfxr_is_path (const WoprYamlNode *node)
{
  const gchar *text = node->text + strspn (node->text, SPACES);
  gsize length = 0;

  while (g_ascii_isalnum (text[length]))
    length++;
  return node->kind == WOPR_YAML_SCALAR && !is_json (text) && !is_settings_list (text) &&
      text[0] != '#' && !g_str_has_prefix (text, "http:") && !g_str_has_prefix (text, "https:") &&
      strstr (text, "sfxr.me/#") == NULL && strstr (text, "sfxr.me#") == NULL &&
      (length < MIN_BASE58_LENGTH || strpbrk (text, "./") != NULL);
}

static gboolean
read_parsed (const WoprYamlNode *node, WoprSfxr *sfxr, GError **error)
{
  if (node->kind != WOPR_YAML_SCALAR || wopr_sfxr_is_path (node))
    return read_json (node, sfxr, error);
  if (is_settings_list (node->text)) {
    return wopr_yaml_fail (node, error,
        "this is neither JSON nor base 58; for a list of numbers from as3sfxr or Bfxr, export a "
        "WAV there and play it with file");
  }
  return read_base58 (node, sfxr, error);
}

static gboolean
read_text (const gchar *name, const gchar *text, gsize size, WoprSfxr *sfxr, GError **error)
{
  g_autoptr (WoprYaml) yaml = wopr_yaml_load_text (name, text, size, NULL, error);

  return yaml != NULL && read_parsed (wopr_yaml_root (yaml), sfxr, error);
}

gboolean
wopr_sfxr_read_node (const WoprYamlNode *node, WoprSfxr *sfxr, GError **error)
{
  if (node->kind == WOPR_YAML_NULL) {
    return wopr_yaml_fail (node, error,
        "sfxr has no value; write a path, a link or JSON, and quote a text that starts with #");
  }
  if (node->kind != WOPR_YAML_SCALAR || !is_json (node->text))
    return read_parsed (node, sfxr, error);
  if (read_text ("its JSON", node->text, strlen (node->text), sfxr, error))
    return TRUE;
  g_prefix_error (error, "%s:%u:%u: in ", node->file, node->line, node->column);
  return FALSE;
}

gboolean
wopr_sfxr_read_bytes (
    const gchar *name, const gchar *bytes, gsize size, WoprSfxr *sfxr, GError **error)
{
  if (size < 4)
    return wopr_refuse_file (
        name, WOPR_ERROR_INVALID, "it is empty or cut short; save it again", error);
  if (memcmp (bytes, "RIFF", 4) == 0)
    return wopr_refuse_file (
        name, WOPR_ERROR_INVALID, "it is a WAV, and not sfxr's settings; play it with file", error);
  if (size > MAX_FILE_BYTES)
    return wopr_refuse_file (
        name, WOPR_ERROR_INVALID, "it is over 64 KiB, so it is no sfxr sound", error);
  /* A version is a small number, and no text has two NULs in a row. */
  if (bytes[2] == 0 && bytes[3] == 0)
    return read_binary (name, (const guint8 *) bytes, size, sfxr, error);
  return read_text (name, bytes, size, sfxr, error);
}
