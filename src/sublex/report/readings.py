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

SAMPLES = 6
RARE = 4  # occurrences: those of two rows
SMALL_LEXICON = 50  # pairs, among which any segment may be rare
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
    carried = lexicon.entries[0].columns if lexicon.entries else ()
    uses = dict.fromkeys(carried, "carried through") | dict.fromkeys(
        lexicon.attributes, "attribute"
    )
    for role, column in reversed(list(roles.items())):
        uses[column] = _USES.get(role, role)
    rows = [
        (name, uses.get(name, "not used"), sample)
        for name, sample in zip(columns, samples, strict=True)
        if sample
    ]
    return Table("Columns", ["column", "read as", "first value"], rows)


def word_tables(lexicon: Lexicon) -> dict[str, Table]:
    counts = Counter("".join(entry.base + entry.derivative for entry in lexicon.entries))
    return {
        "segmentations": _segmentations(lexicon),
        "inventory": _inventory(lexicon, counts),
        "rare": _rare_symbols(lexicon, counts),
        "duplicates": _duplicates(lexicon.entries),
    }


def _segmentations(lexicon: Lexicon) -> Table:
    rows: list[list[Cell]] = []
    for number in evenly(np.arange(len(lexicon.entries)), SAMPLES):
        entry = lexicon.entries[number]
        words = [" · ".join(map(lexicon.transcription.show, word)) for word in entry.pair]
        rows.append([entry.row, *words])
    return Table("Sample segmentations", ["row", "base", "derivative"], rows)


def _inventory(lexicon: Lexicon, counts: Counter[str]) -> Table:
    is_nucleus = lexicon.transcription.inventory.nuclei()
    kinds: dict[str, list[str]] = {"nuclei": [], "others": []}
    for segment in sorted(counts, key=lambda segment: (-counts[segment], segment)):
        kind = "nuclei" if is_nucleus[ord(segment)] else "others"
        kinds[kind].append(f"{lexicon.transcription.show(segment) or '␣'} {counts[segment]:,}")
    rows = [(kind, ", ".join(segments)) for kind, segments in kinds.items()]
    return Table("Inventory", ["kind", "segments, with counts"], rows)


def _rare_symbols(lexicon: Lexicon, counts: Counter[str]) -> Table:
    transcription, rows = lexicon.transcription, []
    for segment in sorted(counts):
        if counts[segment] <= RARE and len(lexicon.entries) > SMALL_LEXICON:
            numbers = [entry.row for entry in lexicon.entries if segment in "".join(entry.pair)]
            symbol = transcription.inventory.symbols[ord(segment)]
            rows.append((transcription.show(segment), code_points(symbol), listing(numbers)))
    title = "Rare symbols, which may be typing errors"
    return Table(title, ["symbol", "code points", "rows"], rows)


def _duplicates(entries: Sequence[Entry]) -> Table:
    by_base: dict[str, list[Entry]] = {}
    for entry in entries:
        by_base.setdefault(entry.base, []).append(entry)
    rows = []
    for repeats in by_base.values():
        if len(repeats) > 1:
            bases, derivatives = zip(*(entry.typed for entry in repeats), strict=True)
            numbers = listing(entry.row for entry in repeats)
            rows.append((bases[0], listing(dict.fromkeys(derivatives)), numbers))
    title = "Duplicates: bases on several rows, each of which counts"
    return Table(title, ["base", "derivatives", "rows"], rows)


def feature_table(chart: Chart) -> Table:
    rows = []
    for name in chart.names:
        symbols = [symbol for symbol, values in chart.rows.items() if values.get(name) == "+"]
        rows.append((name, " ".join(symbols)))
    return Table("Features", ["feature", "the segments that are +"], rows)


def family_table(tableaux: Tableaux, inferred: Sequence[str]) -> Table:
    totals = np.count_nonzero(tableaux.violations, axis=0).tolist()
    rows = []
    for name, family, total in zip(tableaux.constraints, tableaux.families, totals, strict=True):
        rows.append((name, f"{family} (from its name)" if name in inferred else family, total))
    return Table("Constraints", ["constraint", "family", "candidates that violate it"], rows)
