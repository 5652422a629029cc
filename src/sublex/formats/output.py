"""Writing: tables as text or as a workbook, and files that appear all together or not at all."""

import csv
import io
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import chain
from pathlib import Path

from sublex.errors import ExportError, InputError, listing

Rows = Iterable[Sequence[object]]
Files = Mapping[str, Callable[[], str | bytes]]  # each file's content is made when it is wanted
EXCEL_LIMITS = {"rows": 1_048_576, "columns": 16_384, "characters in a cell": 32_767}


def tsv(rows: Rows) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def workbook(sheets: Mapping[str, Rows]) -> bytes:
    """Text stays text, even if it starts like a formula."""
    from xlsxwriter import Workbook

    tables = {name: list(rows) for name, rows in sheets.items()}
    for name, rows in tables.items():
        _check_excel_limits(name, rows)
    data = io.BytesIO()
    with Workbook(data, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same input, the same bytes
        text, heading = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        for name, rows in tables.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for line, row in enumerate(rows):
                for column, value in enumerate(row):
                    if isinstance(value, int | float):
                        sheet.write_number(line, column, value)
                    elif value != "":
                        sheet.write_string(line, column, str(value), text if line else heading)
            sheet.autofit()
    return data.getvalue()


def _check_excel_limits(name: str, rows: Sequence[Sequence[object]]) -> None:
    texts = (cell for cell in chain.from_iterable(rows) if isinstance(cell, str))
    sizes = len(rows), max(map(len, rows), default=0), max(map(len, texts), default=0)
    for size, (what, most) in zip(sizes, EXCEL_LIMITS.items(), strict=True):
        if size > most:
            raise ExportError(
                f'The table "{name}" has {size:,} {what}, and Excel holds only {most:,}. '
                "The other files have no such limit."
            )


def as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def contents(files: Files, refusals: list[str]) -> Iterator[tuple[str, bytes]]:
    """Each file whose format can hold the results. `refusals` is told of the others."""
    for name, make in files.items():
        try:
            yield name, as_bytes(make())
        except ExportError as error:
            refusals.append(f"{name} was not written. {error}")


def write_files(
    folder: Path, files: Files, inputs: Iterable[Path], refusals: list[str]
) -> list[Path]:
    """Every file is written in full under another name before any takes its place."""
    drafts: dict[Path, Path] = {}
    try:
        _check_targets([folder / name for name in files], list(inputs))
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in contents(files, refusals):
            draft = drafts[folder / name] = _beside(folder / name, "part")
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        _replace_all(drafts)
    except OSError as error:
        raise InputError(
            f"Cannot write {error.filename2 or f'to {folder}'}: {error.strerror}. Earlier results "
            "are unchanged. Close them in other programs, free some space, or choose another "
            "folder."
        ) from None
    finally:
        _remove(drafts.values())
    return list(drafts)


def _check_targets(targets: list[Path], inputs: list[Path]) -> None:
    for target in filter(Path.exists, targets):
        if any(given.exists() and target.samefile(given) for given in inputs):
            raise InputError(
                f"{target} is an input, and would be overwritten. Choose another folder with --out."
            )
        if target.is_dir():
            raise InputError(f"{target} is a folder. Move it, or choose another place with --out.")


def _replace_all(drafts: Mapping[Path, Path]) -> None:
    """If one file cannot be replaced, as when Excel has it open, the others are put back."""
    copies = {target: _beside(target, "old") for target in drafts if target.exists()}
    try:
        for target, copy in copies.items():
            shutil.copy2(target, copy)
        for target, draft in drafts.items():
            draft.replace(target)
    except BaseException:
        _put_back([target for target, draft in drafts.items() if not draft.exists()], copies)
        _remove(copies.values())
        raise
    _remove(copies.values())


def _put_back(replaced: list[Path], copies: Mapping[Path, Path]) -> None:
    stuck = []
    for target in replaced:
        try:
            if target in copies:
                copies[target].replace(target)
            else:
                target.unlink()
        except OSError:
            stuck.append(target)
    if stuck:
        raise InputError(
            f"Writing failed halfway, and {listing(stuck)} could not be put back. "
            "The earlier versions are beside them, in hidden files that end in .old."
        )


def _beside(target: Path, ending: str) -> Path:
    return target.with_name(f".{target.name}.{os.getpid()}.{ending}")


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
