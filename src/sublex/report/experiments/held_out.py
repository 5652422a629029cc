"""Tables of cross-validation."""

from collections import Counter
from collections.abc import Sequence

from sublex.learners.lexicon import Learned
from sublex.learners.validation import HeldOut, Mistake
from sublex.report.table import Table

_HEADER = ["attested", "predicted", "probability", "attested_probability"]


def held_out_table(held_out: HeldOut) -> Table:
    return Table("Cross-validation", ["folds", "accuracy", "log-loss", "out of reach"], [held_out])


def paradigm_error_tables(mistakes: Sequence[Mistake]) -> dict[str, Table]:
    rows = [(mistake.word, mistake.kind, *mistake[1:5]) for mistake in mistakes]
    return {"errors": Table("Held-out errors", ["lexeme", "cell", *_HEADER], rows)}


def error_tables(mistakes: Sequence[Mistake], model: Learned) -> dict[str, Table]:
    """An attested form has the operation that the whole lexicon's model gives it."""
    homes = {(row.base, row.derivative): row.home for row in model.training}
    rows = [(*m[:5], homes[m.word, m.attested] or "none", m.kind or "none") for m in mistakes]
    header = ["base", *_HEADER, "attested_operation", "predicted_operation"]
    examples = {row[5:]: f"{row[0]} → *{row[2]}" for row in reversed(rows)}
    counts = Counter(row[5:] for row in rows).most_common()
    confused = [(*pair, count, examples[pair]) for pair, count in counts]
    return {
        "errors": Table("Held-out errors", header, rows),
        "confusions": Table("What was taken for what", [*header[5:], "pairs", "example"], confused),
    }
