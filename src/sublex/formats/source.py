"""An input: the bytes of a file or an upload, or rows given in Python."""

import csv
import hashlib
import io
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import webencodings

from sublex.errors import InputError, LimitError, place

MAX_BYTES = 200_000_000


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes
    path: Path | None = None
    bare: bool = False  # a list of strings from Python, which has no header or title

    @classmethod
    def of(cls, given: Any, name: str = "input") -> "Source":
        """From a path, a data frame, or a list of words, of pairs or of dictionaries."""
        if isinstance(given, Source):
            return given
        if isinstance(given, str | os.PathLike):
            return cls._read(Path(given))
        if hasattr(given, "itertuples"):
            header = [] if all(isinstance(c, int) for c in given.columns) else [given.columns]
            given = [*header, *given.astype(object).fillna("").itertuples(index=False)]
        if not isinstance(given, Iterable):
            raise InputError(f"The {name} must be a path, a list or a data frame.")
        rows = list(given)
        bare = all(isinstance(row, str) for row in rows)
        return cls(
            name, ("\n".join(rows) if bare else _as_text(rows)).encode(errors="replace"), bare=bare
        )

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


def _as_text(rows: list[Any]) -> str:
    if rows and isinstance(rows[0], Mapping):
        rows = [list(rows[0]), *([row.get(name, "") for name in rows[0]] for row in rows)]
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(
        row if isinstance(row, list | tuple) or hasattr(row, "dtype") else [row] for row in rows
    )
    return text.getvalue()
