"""Tables that show how a file was read."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from sublex.errors import counted, listing
from sublex.grammars.tableaux import Tableaux
from sublex.learners.lexicon import Entry, Lexicon
from sublex.learners.sublexical.highlights import evenly
from sublex.phonology.chart import Chart
from sublex.phonology.symbols import code_points
from sublex.report.table import Cell, Table

RARE = 2  # rows
_USES = {
    "probability": "probability: the weight of its row",
    "count": "count: shares out a base among its derivatives",
    "frequency": "token frequency: carried through; every word counts once",
}


def transcription_summary(lexicon: Lexicon) -> str:
    notation, inventory = lexicon.transcription.notation, lexicon.transcription.inventory
    features = {"ipa": "built-in IPA features", "letters": "letter classes from the data"}.get(
        notation.chart.kind, "a feature table"
    )
    spacing = {" ": "spaced", ".": "dotted", "": "unspaced"}[notation.splitter.separator]
    return f"{spacing}, with {counted(len(inventory.attested), 'segment')} and {features}"


def column_table(
    columns: Sequence[str], roles: Mapping[str, str], lexicon: Lexicon, samples: Sequence[str]
) -> Table:
    uses = dict.fromkeys(lexicon.entries[0].columns if lexicon.entries else (), "carried through")
    uses |= dict.fromkeys(lexicon.attributes, "attribute") | {
        c: _USES.get(role, role) for role, c in reversed([*roles.items()])
    }
    rows = [
        (name, uses.get(name, "not used"), sample)
        for name, sample in zip(columns, samples, strict=True)
        if sample
    ]
    return Table("Columns", ["column", "read as", "first value"], rows)


def word_tables(lexicon: Lexicon) -> dict[str, Table]:
    entries, show = lexicon.entries, lexicon.transcription.show
    inventory = lexicon.transcription.inventory
    counts = Counter("".join(entry.base + entry.derivative for entry in entries))
    kinds = {"nuclei": True, "others": False}
    by_kind = [
        (
            kind,
            ", ".join(
                f"{show(s) or '␣'} {n:,}"
                for s, n in sorted(counts.items(), key=lambda i: (-i[1], i[0]))
                if inventory.nuclei()[ord(s)] == wanted
            ),
        )
        for kind, wanted in kinds.items()
    ]
    samples: list[tuple[Cell, ...]] = [
        (e.row, *(" · ".join(map(show, word)) for word in e[:2]))
        for e in (entries[i] for i in evenly(np.arange(len(entries)), 6))
    ]
    few = (s for s in sorted(counts) if counts[s] <= 2 * RARE and len(entries) > 50)
    rare = [
        (
            show(s),
            code_points(inventory.symbols[ord(s)]),
            listing(e.row for e in entries if s in e.base + e.derivative),
        )
        for s in few
    ]
    return {
        "segmentations": Table("Sample segmentations", ["row", "base", "derivative"], samples),
        "inventory": Table("Inventory", ["kind", "segments, with counts"], by_kind),
        "rare": Table(
            "Rare symbols, which may be typing errors", ["symbol", "code points", "rows"], rare
        ),
        "duplicates": _duplicates(entries),
    }


def _duplicates(entries: Sequence[Entry]) -> Table:
    by_base: dict[str, list[Entry]] = {}
    for entry in entries:
        by_base.setdefault(entry.base, []).append(entry)
    rows = [
        (
            own[0].typed[0],
            listing(dict.fromkeys(e.typed[1] for e in own)),
            listing(e.row for e in own),
        )
        for own in by_base.values()
        if len(own) > 1
    ]
    return Table(
        "Duplicates: bases on several rows, each of which counts",
        ["base", "derivatives", "rows"],
        rows,
    )


def feature_table(chart: Chart) -> Table:
    rows = [
        (name, " ".join(s for s, row in chart.rows.items() if row.get(name) == "+"))
        for name in chart.names
    ]
    return Table("Features", ["feature", "the segments that are +"], rows)


def family_table(tableaux: Tableaux, inferred: Sequence[str]) -> Table:
    totals = np.count_nonzero(tableaux.violations, axis=0).tolist()
    rows = [
        (name, family + " (from its name)" * (name in inferred), total)
        for name, family, total in zip(tableaux.constraints, tableaux.families, totals, strict=True)
    ]
    return Table("Constraints", ["constraint", "family", "candidates that violate it"], rows)
