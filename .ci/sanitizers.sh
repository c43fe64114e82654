# shellcheck shell=bash
# Sourced by the stages that run under a sanitizer.
source .ci/stage.sh

# GLib's cache of small blocks would hide them from the sanitizers.
export G_SLICE=always-malloc
export GST_REGISTRY_UPDATE=no

# configure_sanitized NAME SANITIZERS [C-FLAGS] The checks make gcc imagine unset variables.
# -g1 gives a report its line numbers.
configure_sanitized() {
  need run
  CC=gcc configure "$1" -Db_sanitize="$2" -Doptimization=1 -Dexamples=disabled \
    -Dc_args="-g1 -fno-omit-frame-pointer -Wno-maybe-uninitialized ${3:-}"
}

# scan_plugins RUNTIME-LIBRARY Fills the tests' registry. GStreamer's scanner is not instrumented,
# and can load our plugin only with the sanitizer's runtime before it. The system's go first,
# without.
scan_plugins() {
  build "$plugin" tests/sanitizers/canary
  export GST_REGISTRY_1_0=$build_dir/test-registry.bin
  GST_REGISTRY_UPDATE=yes gst-inspect-1.0 coreelements >/dev/null
  GST_REGISTRY_UPDATE=yes GST_PLUGIN_PATH_1_0=$build_dir/gst ASAN_OPTIONS=detect_leaks=0 \
    LD_PRELOAD=$(gcc -print-file-name="$1") gst-inspect-1.0 wopr >/dev/null
}

# canary TEST [REPORT] That planted fault must fail its test with that report. With none, it passes.
canary() {
  local output status=0
  output=$(GST_CHECKS=$1 G_DEBUG=fatal-warnings "$build_dir/tests/sanitizers/canary" 2>&1) ||
    status=$?
  if (((status != 0) != ($# > 1))) || [[ $output != *"${2:-Checks: 1, Failures: 0}"* ]]; then
    fail "the canary $1 should have given \"${2:-no report}\", and gave: $output"
  fi
  echo "ok 1 canary $1" | tee -a "$STAGE_LOGS/canaries.txt"
}
