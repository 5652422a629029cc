"""Tables of cross-validation."""

from collections import Counter
from collections.abc import Sequence

from sublex.learners.lexicon import Learned
from sublex.learners.validation import HeldOut, Mistake
from sublex.report.table import Table

_HEADER = ["attested", "predicted", "probability", "attested_probability"]
_OPERATIONS = ["attested_operation", "predicted_operation"]


def held_out_table(held_out: HeldOut) -> Table:
    return Table("Cross-validation", ["folds", "accuracy", "log-loss", "out of reach"], [held_out])


def paradigm_error_tables(mistakes: Sequence[Mistake]) -> dict[str, Table]:
    rows = [(mistake.word, mistake.kind, *_forms(mistake)) for mistake in mistakes]
    return {"errors": Table("Held-out errors", ["lexeme", "cell", *_HEADER], rows, keys=2)}


def error_tables(mistakes: Sequence[Mistake], model: Learned) -> dict[str, Table]:
    """An attested form has the operation that the whole lexicon's model gives it."""
    homes = {(row.base, row.derivative): row.home for row in model.training}
    rows = []
    counts: Counter[tuple[str, str]] = Counter()
    examples: dict[tuple[str, str], str] = {}
    for mistake in mistakes:
        operations = homes[mistake.word, mistake.attested] or "none", mistake.kind or "none"
        rows.append((mistake.word, *_forms(mistake), *operations))
        counts[operations] += 1
        examples.setdefault(operations, f"{mistake.word} → *{mistake.predicted}")
    confusions = [(*pair, count, examples[pair]) for pair, count in counts.most_common()]
    confusion_header = [*_OPERATIONS, "pairs", "example"]
    return {
        "errors": Table("Held-out errors", ["base", *_HEADER, *_OPERATIONS], rows),
        "confusions": Table("What was taken for what", confusion_header, confusions, keys=2),
    }


def _forms(mistake: Mistake) -> tuple[str, str, float, float]:
    return mistake.attested, mistake.predicted, mistake.probability, mistake.attested_probability
