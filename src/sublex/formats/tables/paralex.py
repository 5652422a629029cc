"""Finding the tables of a Paralex package."""

import json
from collections.abc import Callable

from sublex.errors import InputError, listing
from sublex.formats.source import Source
from sublex.formats.tables.sheets import read_sheet


def is_package(source: Source) -> bool:
    return source.name.lower().endswith(".json")


def paralex_tables(package: Source) -> tuple[Source, Source | None]:
    """The forms and the sounds that a Paralex package lists, by their names or their columns."""
    paths = _paths(package)
    forms = _resource(package, paths, "forms", _heads_forms)
    if forms is None:
        raise InputError(f"{package.name} is not a Paralex package that lists a forms table.")
    return forms, _resource(package, paths, "sounds", lambda header: "sound_id" in header)


def _heads_forms(header: set[str]) -> bool:
    return {"lexeme", "cell"} <= header and not header.isdisjoint(("phon_form", "orth_form"))


def _paths(package: Source) -> dict[str, list[str]]:
    """The files of each resource, by its name. A damaged package has none."""
    paths = {}
    try:
        for resource in json.loads(package.text())["resources"]:
            if resource.get("path"):
                files = resource["path"]
                paths[resource["name"]] = [files] if isinstance(files, str) else [*map(str, files)]
    except (ValueError, KeyError, TypeError, RecursionError):
        return {}
    return paths


def _resource(
    package: Source, paths: dict[str, list[str]], name: str, suits: Callable[[set[str]], bool]
) -> Source | None:
    """The table of this name, or else with a header that suits. It may fill several files."""
    names = [name]
    if name not in paths:
        names = [other for other, (file, *_) in paths.items() if suits(_header(package, file))]
    if len(names) > 1:
        raise InputError(
            f"{package.name}: is {listing(names, separator=' or ')} the table of {name}? "
            "Give that table's file itself."
        )
    if not names:
        return None
    first, *rest = map(package.beside, paths[names[0]])
    data = first.data
    for part in rest:
        _, _, below_header = part.data.partition(b"\n")
        data += b"\n" + below_header
    return Source(first.name, data, first.path)


def _header(package: Source, file: str) -> set[str]:
    if not file.lower().endswith((".csv", ".tsv")):
        return set()
    return set(read_sheet(package.beside(file)).rows[0].cells)
