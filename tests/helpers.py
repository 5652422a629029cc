"""What many tests need: the shared data, the real command, and quick ways to read results."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from sublex.api import Source

ROOT = Path(__file__).parents[1]
DATA = Path(os.environ.get("SUBLEX_SHARED", ROOT.parent / "shared")) / "data"
needs_data = pytest.mark.skipif(
    not DATA.is_dir(), reason="other people's data are not in ../shared or in $SUBLEX_SHARED"
)


def lexicon(name, constraints=False):
    """The files of a shared lexicon, as arguments for `learn`."""
    folder = DATA / "lexicons" / name
    files = {"pairs": folder / "train.txt"}
    if (folder / "features.txt").exists():
        files["features"] = folder / "features.txt"
    return files | ({"constraints": folder / "constraints.txt"} if constraints else {})


def file(text, name="pairs.tsv", encoding="utf-8"):
    return Source(name, text.encode(encoding))


def pairs(text):
    return [tuple(pair.split()) for pair in text.split(",")]


def run(*arguments, env=None, **options):
    done = subprocess.run(
        [sys.executable, "-m", "sublex", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | (env or {}),
        timeout=300,
        **options,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def best(model, wugs):
    """Each wug's likeliest derivative."""
    found = {}
    for row in model.predict(wugs):
        found.setdefault(row["base"], row["derivative"])
    return found


def chances(model, wug):
    return {row["derivative"]: row["probability"] for row in model.predict([wug])}


def operations(model):
    return [row["operation"] for row in model.sublexicons]


def sizes(model):
    return [row["size"] for row in model.sublexicons]


def csv(text, name="table.csv"):
    """Rows parted by " / "."""
    return file(text.replace(" / ", "\n") + "\n", name)


def trained(model):
    """The pairs that were learned."""
    return {(row.base, row.derivative) for row in model.learned.training if row.weight}


def said(result):
    return " ".join(result.notices)
