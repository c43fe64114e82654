/* The rules of a YAML map: no key twice, and `<<` merges. */
#pragma once

#include "dsp/text/yaml-node.h"

/* `pairs` has keys and values in turn, as the file does. Adds the map's to `keys` and `values`. */
gboolean wopr_yaml_build_map (
    const GPtrArray *pairs, GPtrArray *keys, GPtrArray *values, GError **error);
