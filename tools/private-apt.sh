# shellcheck shell=bash
# An apt that reads the system's sources and keeps its state in a temporary folder, $apt_dir. It
# needs no root, and is only ever asked to download.

# start_private_apt STATUS-FILE ARCHITECTURE What dpkg's status file lists counts as installed.
start_private_apt() {
  apt_dir=$(mktemp -d)
  trap 'rm -rf "$apt_dir"' EXIT
  mkdir -p "$apt_dir"/{lists,archives}/partial
  cat -- "$1" >"$apt_dir/status"
  cat >"$apt_dir/apt.conf" <<END
APT::Architecture "$2";
#clear APT::Architectures;
APT::Architectures { "$2"; };
APT::Install-Recommends "false";
APT::Sandbox::User "$(id -un)";
Dir::State "$apt_dir";
Dir::State::status "$apt_dir/status";
Dir::Cache "$apt_dir";
Dir::Log "$apt_dir";
#clear APT::Update;
END
  # One unreachable repository fails the update, though the rest may have what we need.
  private_apt update || true
}

private_apt() {
  apt-get -c "$apt_dir/apt.conf" -qq "$@"
}
