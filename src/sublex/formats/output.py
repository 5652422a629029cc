"""Writing: tables as text or as a workbook, and files that appear whole or not at all."""

import csv
import io
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path

from sublex.errors import InputError, LimitError

Rows = Iterable[Sequence[object]]
Files = Mapping[str, Callable[[], str | bytes]]  # each file's content is made when it is wanted
MAX_SHEET_ROWS = 1_048_576


def tsv(rows: Rows) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def workbook(sheets: Mapping[str, Rows]) -> bytes:
    """Text stays text, even if it starts like a formula."""
    from xlsxwriter import Workbook

    data = io.BytesIO()
    with Workbook(data, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        book.set_properties(
            {"created": datetime(2000, 1, 1)}
        )  # the same input gives the same bytes
        text, heading = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for r, row in enumerate(rows):
                if r >= MAX_SHEET_ROWS:
                    raise LimitError(
                        f"The {name} have too many rows for a workbook. Use the TSV file."
                    )
                for c, value in enumerate(row):
                    if isinstance(value, int | float):
                        sheet.write_number(r, c, value)
                    else:
                        sheet.write_string(r, c, str(value), text if r else heading)
            sheet.autofit()
    return data.getvalue()


def as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def write_files(folder: Path, files: Files, inputs: Iterable[Path] = ()) -> list[Path]:
    """Every file is written in full under another name before any takes its place."""
    targets = [folder / name for name in files]
    for given in inputs:
        if clash := next(
            (t for t in targets if t.exists() and given.exists() and t.samefile(given)), None
        ):
            raise InputError(
                f"{clash} is an input, and would be overwritten. Choose another folder with --out."
            )
    drafts = [target.with_name(f".{target.name}.{os.getpid()}.part") for target in targets]
    try:
        if blocked := next((target for target in targets if target.is_dir()), None):
            raise InputError(f"{blocked} is a folder. Move it, or choose another place with --out.")
        folder.mkdir(parents=True, exist_ok=True)
        for draft, make in zip(drafts, files.values(), strict=True):
            with draft.open("wb") as file:
                file.write(as_bytes(make()))
                file.flush()
                os.fsync(file.fileno())
        for draft, target in zip(drafts, targets, strict=True):
            draft.replace(target)
    except OSError as error:
        raise InputError(
            f"Cannot write to {folder}: {error.strerror}. Earlier results are unchanged. "
            "Free some space, or choose another folder."
        ) from None
    finally:
        for draft in drafts:
            if os.path.exists(draft):  # noqa: PTH110 (Path.exists raises in an unreadable folder)
                draft.unlink()
    return targets
