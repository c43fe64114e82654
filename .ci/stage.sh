# shellcheck shell=bash
# Sourced by each stage, which runs in the project's root.
set -euo pipefail
export WOPR_UNPACK_DIR=${WOPR_UNPACK_DIR:-build-ci-unpacked}
# shellcheck source=tools/build.sh
source tools/build.sh

# configure NAME [MESON-OPTION...] Makes a new build-ci-NAME, in which a warning is an error, and
# points ./dev at it.
configure() {
  need build
  build_dir=$root/build-ci-$1
  export WOPR_BUILD_DIR=$build_dir
  rm -rf "$build_dir"
  # Meson warns of any feature that is newer than the oldest version that meson.build accepts.
  meson setup "$build_dir" --fatal-meson-warnings -Dwerror=true -Dtests=enabled -Dexamples=enabled \
    "${@:2}"
}

# counted COMMAND... Keeps the log of the `meson test` that it runs, to be counted.
counted() {
  local log=$build_dir/meson-logs/testlog.json status=0
  rm -f "$log"
  "$@" || status=$?
  cp "$log" "$(mktemp -p "$STAGE_LOGS")"
  return "$status"
}

# run_tests [MESON-TEST-ARGUMENT...] Runs the README's test command.
# shellcheck disable=SC2120 # The arguments are optional.
run_tests() {
  counted ./dev test "$@"
}

# run_only MESON-TEST-ARGUMENT... Unlike ./dev test, builds only what those tests need.
run_only() {
  counted meson test -C "$build_dir" --print-errorlogs "$@"
}
