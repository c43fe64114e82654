# shellcheck shell=bash
# The system packages that each job needs, by their Debian and Ubuntu names.

packages_of() {
  case $1 in
    build) echo gcc libc6-dev meson ninja-build pkg-config libyaml-dev libgstreamer1.0-dev \
      libgstreamer-plugins-base1.0-dev ;;
    run) echo gstreamer1.0-tools gstreamer1.0-plugins-base gstreamer1.0-plugins-good ;;
    speakers) echo gstreamer1.0-alsa ;;
    test) echo python3-pytest python3-numpy python3-gi gir1.2-gstreamer-1.0 ges1.0-tools \
      gstreamer1.0-plugins-base-apps pulseaudio pulseaudio-utils locales sox tmux \
      python3-jsonschema python3-yaml gir1.2-gst-plugins-base-1.0 ;;
    lint) echo git clang-format clang-tidy shellcheck flake8 mypy python3-numpy ;;
    bench) echo python3-numpy python3-gi gir1.2-gstreamer-1.0 csound pulseaudio pulseaudio-utils ;;
    export) echo python3-gi gir1.2-gstreamer-1.0 python3-numpy python3-yaml ;;
    pictures) echo "$(packages_of export)" python3-matplotlib python3-pil ;;
    package) echo build-essential debhelper ;;
    cross) echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user ;;
    *) echo "$1" ;;
  esac
}

# need JOB-OR-PACKAGE... Installs what is missing or, with no apt, says what it would.
need() {
  [[ ${WOPR_INSTALL_PACKAGES:-yes} != no ]] || return 0
  local job package wanted=() missing=() installed
  for job; do
    for package in $(packages_of "$job"); do wanted+=("$package"); done
  done

  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "dev: this needs your system's equivalents of these Debian packages" \
      "(WOPR_INSTALL_PACKAGES=no hides this note): ${wanted[*]}" >&2
    return 0
  fi

  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
  for package in "${wanted[@]}"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "dev: installing ${missing[*]}" >&2
  # One unreachable repository fails the update, though the rest may have what we need.
  as_root apt-get update -qq >&2 || true
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
    fail "could not install them. As root, run: apt-get install ${missing[*]}"
}
