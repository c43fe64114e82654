/* A named number with a range and a default, and its place in a struct. Properties, URIs, designs
 * and scripts all read tables of these, which end with a NULL name. */
#pragma once

#include <glib.h>

typedef struct {
  const gchar *name;
  const gchar *c_name; /* of the member, whose last word gives the unit: see wopr_option_unit () */
  gsize offset;        /* of a gdouble */
  gdouble min, max, initial;
  const gchar *pair_form;    /* on the first of two rows that are one key: "[low, high]" */
  gboolean is_switch;        /* 0 or 1 */
  const gchar *nick, *blurb; /* of a property */
} WoprOption;

/* The second entry of a row. As it is designated, the row may leave out what it does not need. */
#define WOPR_MEMBER(type, member) .c_name = #member, .offset = offsetof (type, member)

static inline gdouble *
wopr_option_value (const WoprOption *option, gconstpointer values)
{
  return G_STRUCT_MEMBER_P (values, option->offset);
}

/* NULL if there is none of that name. */
static inline const WoprOption *
wopr_options_find (const WoprOption *options, const gchar *name)
{
  for (; options->name != NULL; options++)
    if (g_str_equal (options->name, name))
      return options;
  return NULL;
}

static inline void
wopr_options_reset (const WoprOption *options, gpointer values)
{
  for (; options->name != NULL; options++)
    *wopr_option_value (options, values) = options->initial;
}
