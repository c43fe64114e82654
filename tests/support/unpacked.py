"""The packages that ./dev unpacks and does not install: `unpacked_for` in tools/packages.sh."""

import os
from pathlib import Path

BUILD = Path(os.environ.get("WOPR_BUILD_DIR", Path(__file__).parents[2] / "build"))
FOLDER = Path(os.environ.get("WOPR_UNPACK_DIR", BUILD / "unpacked")).absolute()
# What would be / had they been installed. A package that the system has is not in here.
ROOT = FOLDER / "root"


def search_path():
    """A PATH with their programs first."""
    return f"{FOLDER / 'bin'}{os.pathsep}{os.environ['PATH']}"
