"""Names for files, which must be good in a command and on every file system."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import PurePath, PureWindowsPath

LONGEST = 60
# Windows reserves the names of devices, and a download has the last two.
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d|command|options", re.IGNORECASE)


def file_name(given: str, taken: Iterable[str] = ()) -> str:
    """A name like the given one, and unlike all those that are taken."""
    path = PurePath("".join(map(_harmless, PureWindowsPath(given).name)).strip(" .-") or "input")
    stem, suffix = path.stem[:LONGEST].strip(), path.suffix[:20] or ".txt"
    if _RESERVED.fullmatch(stem.partition(".")[0]):
        stem = f"_{stem}"
    names = {name.casefold() for name in taken}
    free, number = stem + suffix, 1
    while free.casefold() in names:
        number += 1
        free = f"{stem}-{number}{suffix}"
    return free


def _harmless(character: str) -> str:
    is_kept = unicodedata.category(character)[0] in "LMN" or character in " .-_()+"
    return character if is_kept else "_"
