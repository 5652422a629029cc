"""Finding the tables of a Paralex package."""

import json

from sublex.errors import InputError, listing
from sublex.formats.source import Source
from sublex.formats.tables.sheets import read_sheet


def paralex_tables(package: Source) -> tuple[Source, Source | None]:
    """The forms and the sounds that a Paralex package lists, by their names or their columns."""
    try:
        resources = json.loads(package.text())["resources"]
        paths = {
            resource["name"]: [path] if isinstance(path := resource["path"], str) else list(path)
            for resource in resources
            if "path" in resource
        }
    except (ValueError, KeyError, TypeError, RecursionError):
        paths = {}
    forms = _resource(package, paths, "forms", {"lexeme", "cell"})
    if forms is None:
        raise InputError(f"{package.name} is not a Paralex package that lists a forms table.")
    return forms, _resource(package, paths, "sounds", {"sound_id"})


def _resource(
    package: Source, paths: dict[str, list[str]], name: str, columns: set[str]
) -> Source | None:
    """One table, which may be spread over several files."""
    found = [name] if paths.get(name) else []
    for other in paths if not found else ():
        if paths[other] and str(paths[other][0]).lower().endswith((".csv", ".tsv")):
            header = set(read_sheet(package.beside(paths[other][0])).rows[0].cells)
            if columns <= header and (name != "forms" or header & {"phon_form", "orth_form"}):
                found.append(other)
    if len(found) > 1:
        raise InputError(
            f"{package.name}: is {listing(found, separator=' or ')} the table of {name}? "
            "Give that table's file itself."
        )
    if not found:
        return None
    first, *rest = (package.beside(str(path)) for path in paths[found[0]])
    more = b"".join(b"\n" + part.data.partition(b"\n")[2] for part in rest)
    return Source(first.name, first.data + more, first.path)
