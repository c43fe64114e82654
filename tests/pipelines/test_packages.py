"""What the lists of packages come to on a system that has nothing, according to apt.

They need the system's apt sources, so these run from `.ci/run install` and not with the suite.
"""

import re

from launch import ROOT, run

SOUND_SERVERS = re.compile(r"pulseaudio|pipewire(-bin|-pulse)?|wireplumber|jackd\d?|sndiod")


def installed_by(script):
    """The packages that apt would install for those that a line of shell prints."""
    said = run("bash", "-ec", f"""
        source tools/build.sh; source tools/private-apt.sh
        start_private_apt /dev/null "$(dpkg --print-architecture)"
        private_apt --simulate install $({script})""", cwd=ROOT, timeout=600)
    return set(re.findall(r"^Inst (\S+)", said, re.M))


def test_no_job_pulls_in_a_sound_server():
    listing = (ROOT / "tools/packages.sh").read_text().partition("esac")[0]
    jobs = " ".join(re.findall(r"^    ([\w |-]+)\) ", listing, re.M)).replace("|", "")
    packages = installed_by(f"for job in {jobs}; do packages_of $job; done")
    assert {"csound", "gstreamer1.0-plugins-good", "libopenal1", "libpulse0"} <= packages
    assert [*filter(SOUND_SERVERS.fullmatch, packages)] == []
