# shellcheck shell=bash
# The system packages that each job needs, by their Debian and Ubuntu names.
# shellcheck disable=SC2154 # build.sh sets root and unpack_dir.

# packages_of JOB What is installed for it. No sound server belongs here.
packages_of() {
  case $1 in
    build) echo gcc libc6-dev meson ninja-build pkg-config libyaml-dev libsndfile1-dev \
      libgstreamer1.0-dev libgstreamer-plugins-base1.0-dev ;;
    run) echo gstreamer1.0-tools gstreamer1.0-plugins-base gstreamer1.0-plugins-good ;;
    speakers) echo gstreamer1.0-alsa ;;
    test) echo python3-pytest python3-numpy python3-gi gir1.2-gstreamer-1.0 ges1.0-tools \
      gstreamer1.0-plugins-base-apps locales sox tmux python3-jsonschema python3-yaml \
      gir1.2-gst-plugins-base-1.0 gstreamer1.0-plugins-bad ;;
    lint) echo git clang-format clang-tidy shellcheck flake8 mypy python3-numpy libopenal-dev ;;
    bench) echo python3-numpy python3-gi gir1.2-gstreamer-1.0 csound libopenal-dev time ;;
    pictures) echo python3-gi gir1.2-gstreamer-1.0 python3-numpy python3-matplotlib python3-pil ;;
    package) echo build-essential debhelper ;;
    cross) echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user ;;
    mingw) echo gcc-mingw-w64-x86-64-win32 ;;
    compat) echo git python3-pytest python3-numpy python3-gi gir1.2-gstreamer-1.0 python3-yaml ;;
    retro) echo python3-pytest python3-numpy ;;
    *) echo "$1" ;;
  esac
}

# unpacked_for JOB What is only unpacked for it, into $unpack_dir. Installed, a sound server would
# displace the desktop's own, and sfxr-qt would bring all of Qt.
unpacked_for() {
  case $1 in
    test | bench) echo pulseaudio pulseaudio-utils ;;
    retro) echo sfxr-qt ;;
  esac
}

# not_installed PACKAGE...
not_installed() {
  local package installed
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
  for package; do
    grep -qxF "installed $package" <<<"$installed" || echo "$package"
    installed+=$'\n'"installed $package"
  done
}

install_missing() {
  local missing install=(apt-get install --no-remove --no-install-recommends)
  mapfile -t missing < <(not_installed "$@")
  ((${#missing[@]} > 0)) || return 0

  echo "dev: about to install these packages and what they depend on, as root, removing none:" \
    "${missing[*]}" >&2
  # One unreachable repository fails the update, though the rest may have what we need.
  as_root apt-get update -qq >&2 || true
  as_root env DEBIAN_FRONTEND=noninteractive "${install[@]}" -y -qq "${missing[@]}" >&2 ||
    fail "could not install them. As root, run: ${install[*]} ${missing[*]}"
}

unpack_missing() {
  local package missing=()
  for package in $(not_installed "$@"); do
    [[ -e $unpack_dir/done/$package ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "dev: unpacking into $unpack_dir, and not installing: ${missing[*]}" >&2
  "$root/tools/unpack" "$unpack_dir" "${missing[@]}" >&2 || fail "could not unpack them"
}

# need JOB-OR-PACKAGE... Installs and unpacks what is missing or, with no apt, says what it would.
need() {
  [[ ${WOPR_INSTALL_PACKAGES:-yes} != no ]] || return 0
  local job package to_install=() to_unpack=()
  for job; do
    for package in $(packages_of "$job"); do to_install+=("$package"); done
    for package in $(unpacked_for "$job"); do to_unpack+=("$package"); done
  done

  if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
    # One at a time: apt fails if another is running, and CI's stages run side by side.
    {
      flock 8
      install_missing "${to_install[@]}"
      unpack_missing "${to_unpack[@]}"
    } 8<"$root/tools/packages.sh"
    return
  fi
  echo "dev: this needs your system's equivalents of these Debian packages" \
    "(WOPR_INSTALL_PACKAGES=no hides this note): ${to_install[*]}" >&2
  ((${#to_unpack[@]} == 0)) || echo "dev: it also needs the programs of these on PATH. Do not" \
    "let them replace your sound server: ${to_unpack[*]}" >&2
}
