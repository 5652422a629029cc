"""The table of constraints' weights in the lexicon and for speakers."""

from collections.abc import Mapping

from sublex.learners.experiments.regression import Estimate
from sublex.learners.experiments.usage import Usage
from sublex.report.experiments.fits import interval_text
from sublex.report.table import Cell, Table

NAN = float("nan")
ABOUT = (
    "A weight above 0 tells against the outcome, in log odds. An induced constraint was chosen for "
    "fitting the lexicon, so it has no test there, but the share of samples that choose it again."
)


def usage_table(usage: Usage, chosen_again: Mapping[str, float]) -> Table:
    """`chosen_again` has the induced constraints."""
    header = ["outcome", "constraint", "judges", "lexicon", "lexicon_interval", "lexicon_p"]
    header += ["speakers", "speakers_interval", "speakers_p", "difference_p", "chosen_again"]
    rows = []
    for outcome, constraint, judges, lexicon, speakers in usage.uses:
        of_lexicon, difference = _cells(lexicon), NAN
        if constraint.name in chosen_again:
            of_lexicon = [lexicon.value if lexicon else NAN, "n/a", NAN]
        elif lexicon and speakers:
            difference = speakers.minus(lexicon).p
        tests = [*of_lexicon, *_cells(speakers), difference, chosen_again.get(constraint.name, NAN)]
        rows.append([outcome, constraint.name, judges, *tests])
    table = Table("Constraints in the lexicon and for speakers", header, rows, keys=2)
    return table if chosen_again else table.without(["chosen_again"])


def _cells(estimate: Estimate | None) -> list[Cell]:
    if estimate is None:
        return [NAN, "n/a", NAN]
    return [estimate.value, interval_text(estimate.interval), estimate.p]


def temperature(slope: Estimate | None) -> dict[str, object]:
    """The lexicon's weights, divided by it, fit the speakers best. It has no upper limit if the
    speakers may not follow them at all."""
    if slope is None:
        return {}
    low, high = slope.interval
    interval = _inverse(high), _inverse(low)
    return {"temperature": _inverse(slope.value), "temperature_interval": interval}


def _inverse(slope: float) -> float:
    return 1 / slope if slope > 0 else float("inf")


def temperature_finding(slope: Estimate | None) -> str:
    if slope is None:
        return ""
    if slope.value <= 0:
        return "The speakers do not follow these weights at any temperature."
    low, high = slope.interval
    upper = f"{1 / low:.2f}" if low > 0 else "no limit"
    how = "much as"
    if high < 1:
        how = "more weakly than"
    elif low > 1:
        how = "more strongly than"
    return (
        f"The speakers' temperature is {1 / slope.value:.2f} (95% interval {1 / high:.2f} to "
        f"{upper}): they follow these constraints {how} the lexicon does."
    )
