"""Print the path of the newest Python on which a requirement installs from wheels.

    python .ci/newest.py REQUIREMENT SCRATCH_FOLDER

It comes from conda-forge if micromamba is installed, or else from this machine.
"""

import shutil
import subprocess
import sys
from pathlib import Path

requirement, scratch = sys.argv[1], Path(sys.argv[2])


def succeeds(*command):
    return subprocess.run(command, capture_output=True).returncode == 0


def interpreters(version):
    folder = scratch / f"python{version}"
    create = ("create", "-y", "-p", folder, "-c", "conda-forge", f"python={version}", "pip")
    if shutil.which("micromamba") and succeeds("micromamba", *create):
        yield folder / "bin/python"
    yield from Path.home().glob(f".pyenv/versions/{version}.*/bin/python")
    yield from filter(None, [shutil.which(f"python{version}")])


def newest():
    install = ("-m", "pip", "install", "--dry-run", "--only-binary", ":all:", requirement)
    for minor in range(sys.version_info.minor + 8, sys.version_info.minor, -1):
        for python in interpreters(f"3.{minor}"):
            if succeeds(python, *install):
                return python
    return sys.executable


print(newest())
