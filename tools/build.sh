# shellcheck shell=bash
# Sourced by ./dev and the CI stages: where the build is, how to make it, and how to use it.

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=${WOPR_BUILD_DIR:-build}
[[ $build_dir == /* ]] || build_dir=$root/$build_dir
export WOPR_BUILD_DIR=$build_dir
unpack_dir=${WOPR_UNPACK_DIR:-$build_dir/unpacked}
[[ $unpack_dir == /* ]] || unpack_dir=$root/$unpack_dir
export WOPR_UNPACK_DIR=$unpack_dir

# The plugin and the command, as targets and as paths in the build folder.
# shellcheck disable=SC2034 # For the scripts that source this.
case $OSTYPE in
  darwin*) plugin=gst/libgstwopr.dylib exe= ;;
  msys* | cygwin*) plugin=gst/libgstwopr.dll exe=.exe ;;
  *) plugin=gst/libgstwopr.so exe= ;;
esac
# shellcheck disable=SC2034
cli=cli/gst-wopr$exe

# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

fail() {
  echo "dev: $*" >&2
  exit 1
}

as_root() {
  if (($(id -u) == 0)); then "$@"; else sudo "$@"; fi
}

# build TARGET... Speaks on stderr, and only if there is work: stdout may be carrying audio.
build() {
  [[ -f $build_dir/build.ninja ]] || meson setup "$build_dir" "$root" >&2
  [[ $(ninja -C "$build_dir" -n "$@") == *"no work to do"* ]] || ninja -C "$build_dir" "$@" >&2
}

# with_plugin COMMAND... With gst-wopr too. Replaces the shell, so that signals reach the command.
with_plugin() {
  local others=${GST_PLUGIN_PATH_1_0:-${GST_PLUGIN_PATH:-}}
  export GST_PLUGIN_PATH_1_0=$build_dir/gst${others:+:$others}
  export PATH=$build_dir/cli:$PATH
  exec "$@"
}
