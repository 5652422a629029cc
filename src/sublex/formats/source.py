"""An input: the bytes of a file or an upload, or rows given in Python."""

import csv
import hashlib
import io
import os
import re
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import webencodings

from sublex.errors import InputError, LimitError, place

MAX_BYTES = 200_000_000
_FILE_NAME = re.compile(r"(?i)\.(txt|[ct]sv|tab|xls[xmb]?|ods|json|in|dat)$|\w[/\\]\w|^~")
# What shows that a string is itself the input, where no file has that name.
_CONTENT = {
    "wugs": re.compile("."),
    "constraints": re.compile(r"[*\[#^$]|\b(Ident|Max|Dep)\b"),
}


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes
    path: Path | None = None
    header: bool | None = None  # whether it has one, where Python's types leave no doubt

    @classmethod
    def of(cls, given: Any, name: str = "input") -> "Source":
        """From a path, a data frame, a dictionary of columns, or a list of words, of pairs or of
        dictionaries. One wug or one constraint may be a plain string."""
        if isinstance(given, Source):
            return given
        if isinstance(given, str) and _is_content(given, name):
            return cls(
                name, given.encode(errors="replace"), header=None if "\n" in given else False
            )
        if isinstance(given, str | os.PathLike):
            return cls._read(Path(given))
        if isinstance(given, bytes) or not isinstance(given, Iterable):
            raise InputError(f"The {name} must be a path, a list or a data frame.")
        rows, header = _rows(given, name)
        if all(isinstance(row, str) for row in rows):
            return cls(name, "\n".join(rows).encode(errors="replace"), header=False)
        return cls(name, _as_text(rows).encode(errors="replace"), header=header)

    @classmethod
    def _read(cls, path: Path) -> "Source":
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}. Check the name and the folder.") from None
        if len(data) > MAX_BYTES:
            raise LimitError(
                f"{path} is over {MAX_BYTES // 10**6} MB. Keep only the rows that you need."
            )
        return cls(os.fsencode(path).decode(errors="replace"), data, path)

    def beside(self, name: str) -> "Source":
        """A file that this one names. An upload has no folder, so it can name none."""
        if self.path is None:
            raise InputError(f"{self.name} needs the file {name}. Give that file itself.")
        return Source.of(self.path.parent / name)

    def sibling(self, suffix: str) -> "Source | None":
        path = self.path and self.path.with_suffix(suffix)
        return Source.of(path) if path and path.is_file() else None

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def text(self, encoding: str = "utf-8") -> str:
        """With every kind of line end as a newline."""
        remedy = (
            "Save it as UTF-8, or name its encoding with --encoding, as in --encoding windows-1252."
        )
        try:
            text: str = webencodings.decode(self.data, encoding, errors="strict")[0]
        except UnicodeError as error:
            row = self.data[: getattr(error, "start", 0)].count(b"\n") + 1
            raise InputError(
                f"{place(self.name, row)}: this is not {encoding} text. {remedy}"
            ) from None
        except LookupError:
            raise InputError(
                f'--encoding: "{encoding}" is unknown. Try windows-1252 or macintosh.'
            ) from None
        if "\0" in text:
            raise InputError(f"{self.name} is not {encoding} text. {remedy}")
        return text.replace("\r\n", "\n").replace("\r", "\n")


def _is_content(text: str, role: str) -> bool:
    if os.path.exists(text):  # noqa: PTH110 (Path.exists raises on a very long name)
        return False
    if "\n" in text:
        return True
    return role in _CONTENT and bool(_CONTENT[role].search(text)) and not _FILE_NAME.search(text)


def _rows(given: Any, role: str) -> tuple[list[Any], bool | None]:
    """The rows of a Python value, and whether the first is a header, if that is known."""
    given = _with_index_as_columns(given)
    if hasattr(given, "itertuples"):
        rows = list(given.itertuples(index=False))
        is_named = not all(isinstance(name, int) for name in given.columns)
        return ([given.columns, *rows], True) if is_named else (rows, None)
    if isinstance(given, Mapping):
        return _rows_of_mapping(given, role)
    rows = sorted(given, key=repr) if isinstance(given, AbstractSet) else list(given)
    if not rows or not all(isinstance(row, Mapping) for row in rows):
        return rows, None
    names = list(dict.fromkeys(name for row in rows for name in row))
    return [names, *([row.get(name) for name in names] for row in rows)], True


def _with_index_as_columns(given: Any) -> Any:
    """The named levels of a pandas index are data, as after a `groupby`."""
    if not hasattr(given, "reset_index"):
        return given
    columns = list(given.columns) if hasattr(given, "itertuples") else [given.name]
    levels = [name for name in given.index.names if name is not None and name not in columns]
    return given.reset_index(levels) if levels and columns != [None] else given


def _rows_of_mapping(given: Mapping[Any, Any], role: str) -> tuple[list[Any], bool]:
    """Columns by name, or one row by name, or each base with its derivative."""
    values = list(given.values())
    if not any(map(_is_row, values)):
        if role == "pairs" and "base" not in given:
            return list(given.items()), False
        return [list(given), values], True
    if not all(map(_is_row, values)) or len({len(column) for column in values}) > 1:
        raise InputError(f"The columns of the {role} differ in length. Give lists of one length.")
    return [list(given), *zip(*values, strict=True)], True


def _is_row(value: Any) -> bool:
    return hasattr(value, "__len__") and not isinstance(value, str | Mapping)


def _as_text(rows: list[Any]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t")
    for row in rows:
        writer.writerow(map(_as_cell, row if _is_row(row) else [row]))
    return text.getvalue()


def _as_cell(value: Any) -> Any:
    """None, NaN and the like are empty cells. The string "nan" is a word."""
    is_missing = not isinstance(value, str) and str(value) in ("None", "nan", "<NA>", "NaT")
    return "" if is_missing else value
