/* Finds where a key belongs in a format's JSON Schema, which the tests hold to its reader. */
#pragma once

#include <glib.h>

/* The maps that take `key`, as "tone or stack", or NULL if none does. */
gchar *wopr_schema_find_key (const gchar *schema, const gchar *key);

/* The files of data/schemas. */
extern const unsigned char wopr_design_schema[], wopr_profile_schema[];
#define WOPR_DESIGN_SCHEMA ((const gchar *) wopr_design_schema)
#define WOPR_PROFILE_SCHEMA ((const gchar *) wopr_profile_schema)
