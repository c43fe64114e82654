/* Names the cause of what libyaml refuses, and of what it accepts but nobody meant. */
#pragma once

#include "dsp/text/yaml-node.h"

#include <yaml.h>

/* `latest` is the scalar that was read just before, or NULL. Returns FALSE. */
gboolean wopr_yaml_explain_failure (const yaml_parser_t *parser, const gchar *file,
    const gchar *text, gsize length, const WoprYamlNode *latest, GError **error);

/* Characters that cannot be seen. `length` is what libyaml read. */
gboolean wopr_yaml_check_scalar (const WoprYamlNode *scalar, gsize length, GError **error);

/* Inside braces and brackets every comma ends a value, be it in `rand(1, 2)` or in `0,5`. */
gboolean wopr_yaml_check_flow_scalar (const WoprYamlNode *scalar, GError **error);
gboolean wopr_yaml_check_flow_list (const WoprYamlNode *list, GError **error);

/* `whole` and `fraction` are the two sides of the comma. Returns FALSE. */
gboolean wopr_yaml_fail_decimal_comma (
    const WoprYamlNode *whole, const WoprYamlNode *fraction, GError **error);
