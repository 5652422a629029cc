"""Names for files, which must be good in a command and on every file system."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import PurePath, PureWindowsPath

LONGEST = 60
# Windows reserves the names of devices, and a download has the last two.
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d|command|options", re.IGNORECASE)


def file_name(given: str, taken: Iterable[str] = ()) -> str:
    """A name like the given one, whose stem none of the taken ones has."""
    path = PurePath("".join(map(_harmless, PureWindowsPath(given).name)).strip(" .-") or "input")
    stem, suffix = path.stem[:LONGEST].strip(), path.suffix[:20] or ".txt"
    if _RESERVED.fullmatch(stem.partition(".")[0]):
        stem = f"_{stem}"
    stems = {PurePath(name).stem.casefold() for name in taken}
    free, number = stem, 1
    while free.casefold() in stems:
        number += 1
        free = f"{stem}-{number}"
    return free + suffix


def _harmless(character: str) -> str:
    is_kept = unicodedata.category(character)[0] in "LMN" or character in " .-_()+"
    return character if is_kept else "_"
