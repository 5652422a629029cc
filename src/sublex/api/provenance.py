"""What made a result. Files are named without their folders, which may be private."""

import platform
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import sublex
from sublex.formats.source import Source


def provenance(sources: Mapping[str, Source]) -> dict[str, Any]:
    loaded = {
        name: sys.modules[name].__version__ for name in ("numpy", "scipy") if name in sys.modules
    }
    inputs = {
        role: {"name": Path(source.name).name, "sha256": source.sha256}
        for role, source in sources.items()
    }
    return {
        "sublex_version": sublex.__version__,
        "libraries": {"Python": platform.python_version(), **loaded},
        "inputs": inputs,
    }


def without_folders(notices: Iterable[str], sources: Mapping[str, Source]) -> list[str]:
    """For files that may be shared."""
    plain = list(notices)
    for source in sources.values():
        plain = [notice.replace(source.name, Path(source.name).name) for notice in plain]
    return plain
