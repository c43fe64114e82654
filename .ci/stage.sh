# shellcheck shell=bash
# Sourced by each stage, which runs in the project's root.
set -euo pipefail
export WOPR_UNPACK_DIR=${WOPR_UNPACK_DIR:-build-ci-unpacked}
# shellcheck source=tools/build.sh
source tools/build.sh

# Time limits only catch hangs, and stages share the machine.
timeouts=(--timeout-multiplier 4)
export CK_TIMEOUT_MULTIPLIER=4

# configure NAME [MESON-OPTION...] Points ./dev at build-ci-NAME, in which a warning is an error.
# Stages that give one name share that build, and have it in turn.
configure() {
  need build
  build_dir=$root/build-ci-$1
  export WOPR_BUILD_DIR=$build_dir
  mkdir -p "$build_dir"
  exec 9<"$build_dir"
  flock 9
  # Meson warns of any feature that is newer than the oldest version that meson.build accepts.
  [[ -f $build_dir/build.ninja ]] || meson setup "$build_dir" --fatal-meson-warnings -Dwerror=true \
    -Ddebug=false -Dtests=enabled -Dexamples=enabled "${@:2}"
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
  counted ./dev test "${timeouts[@]}" "$@"
}

# run_only MESON-TEST-ARGUMENT... Unlike ./dev test, builds only what those tests need.
run_only() {
  counted meson test -C "$build_dir" --print-errorlogs "${timeouts[@]}" "$@"
}
