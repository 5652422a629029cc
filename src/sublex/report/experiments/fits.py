"""Tables and sentences on how well models fit speakers."""

from collections.abc import Iterator
from math import isnan

from sublex.errors import counted, listing
from sublex.learners.experiments.fit import Comparison, Correlation, Fit
from sublex.learners.experiments.statistics import Interval
from sublex.learners.experiments.study import Baselines, Study
from sublex.report.rendering import show
from sublex.report.table import Cell, Table, distinct_names

SIGNIFICANT = 0.05


def interval_text(interval: Interval) -> str:
    low, high = interval
    return show(low) if isnan(low) else f"{show(low)} to {show(high)}"


def fit_table(study: Study, fit: Fit) -> Table:
    """The columns on trials are there only if there are any."""
    header = ["forms", "n", "Spearman", "95% interval", "by participant", "ceiling"]
    header += ["frequencies alone", "class means", "with jitter", "Pearson", "its interval"]
    rows = [_fit_row("all", fit.overall, study.baselines())]
    if len(fit.by_class) > 1:
        for name, correlation in fit.by_class.items():
            rows.append(_fit_row(name, correlation, study.baselines(fit.classes[name])))
    table, trials = Table("Fit to speakers", header, rows), study.responses.trials
    if not trials:
        return table.without(["by participant", "ceiling"])
    return table if trials.are_participants else table.without(["by participant"])


def _fit_row(name: str, correlation: Correlation, baselines: Baselines) -> list[Cell]:
    return [
        name,
        correlation.n,
        correlation.spearman,
        interval_text(correlation.spearman_interval),
        interval_text(correlation.participant_interval),
        correlation.ceiling,
        baselines.frequencies,
        baselines.class_means,
        correlation.spearman_jitter,
        correlation.pearson,
        interval_text(correlation.pearson_interval),
    ]


def model_table(study: Study) -> Table:
    header = ["model", "Spearman", "95% interval", "Pearson"]
    rows: list[list[Cell]] = []
    for name, fit in study.fits.items():
        interval = interval_text(fit.overall.spearman_interval)
        rows.append([name, fit.overall.spearman, interval, fit.overall.pearson])
    if study.over_means:
        header.append("Pearson over the means")
        for name, row in zip(study.fits, rows, strict=True):
            row.append(study.over_means[name].pearson)
    return Table("The models", header, rows)


def comparison_table(study: Study) -> Table:
    first, rows = next(iter(study.fits)), []
    for name, comparison in study.comparisons.items():
        difference = f"{show(comparison.difference)} ({interval_text(comparison.interval)})"
        rows.append((f"Spearman, {first} minus {name}", difference, comparison.p))
        tests = [f"What {first} adds to {name}", f"What {name} adds to {first}"]
        for test, chi, p in zip(tests, comparison.chi_squared, comparison.nested_p, strict=True):
            rows.append((test, f"χ²(1) = {chi:.1f}", p))
    return Table("Comparisons", ["test", "result", "p"], rows)


def verdict(first: str, second: str, comparison: Comparison) -> str:
    difference, (low, high), p = comparison.difference, comparison.interval, comparison.p
    if isnan(difference):
        return f"`{first}` and `{second}` cannot be compared: one predicts the same for every item."
    if abs(difference) < 0.0005:
        return f"Neither `{first}` nor `{second}` can be said to fit better."
    better, worse = (first, second) if difference > 0 else (second, first)
    low, high = (low, high) if difference > 0 else (-high, -low)
    lead = f"The model `{better}` fits better than `{worse}`, by {abs(difference):.3f} in ρ"
    if isnan(p):
        return f"{lead}, on too few bases to say how surely."
    sureness = "a reliable difference" if p < SIGNIFICANT else "which could be chance"
    return f"{lead} (95% interval {interval_text((low, high))}, p = {p:.3f}): {sureness}."


def findings(study: Study) -> Iterator[str]:
    first, fit = next(iter(study.fits.items()))
    if not isnan(fit.overall.ceiling):
        yield f"Speakers agree with each other well enough for a ρ of {fit.overall.ceiling:.3f}."
    if study.over_means:
        means = study.over_means[first]
        yield f"Over the {means.n} means of the outcomes, Pearson's r is {show(means.pearson)}."
    for name, comparison in study.comparisons.items():
        yield verdict(first, name, comparison)


def notices(study: Study) -> Iterator[str]:
    if study.is_halved:
        yield (
            "Each word is a choice between two forms, so it counts once. The prediction is "
            "P(form) / (P(form) + P(rival))."
        )
    fit, items = next(iter(study.fits.values())), study.responses.items
    unmade = [f"{item.base} → {item.derivative}" for item in fit.items if not item.made]
    if unmade:
        forms = counted(len(unmade), "form")
        yield f"The model cannot make {forms}, scored as 0: {listing(dict.fromkeys(unmade), 12)}."
    unheard = [" → ".join(item.entry.typed) for item in items if not item.given]
    if unheard:
        forms = counted(len(unheard), "predicted form")
        pairs = listing(dict.fromkeys(unheard), 12)
        yield f"Nobody gave {forms}, scored with a share of 0: {pairs}."


def probability_names(study: Study) -> list[str]:
    return ["probability", *(f"probability ({name})" for name in list(study.fits)[1:])]


def item_table(study: Study) -> Table:
    items = study.responses.items
    has_rivals, keys = any(item.rival for item in items), list(study.responses.keys)
    operations = study.main.operations([item.entry for item in items])
    columns = zip(*(fit.predictions.values.tolist() for fit in study.fits.values()), strict=True)
    rows: list[list[Cell]] = []
    for item, operation, probabilities in zip(items, operations, columns, strict=True):
        row: list[Cell] = [*item.entry.typed, item.group, item.entry.weight]
        row += [*probabilities, operation]
        if has_rivals:
            row.append(item.rival.typed[1] if item.rival else "")
        rows.append([*row, *(item.entry.columns[key] for key in keys)])
    header = ["base", "derivative", "class", "response", *probability_names(study), "operation"]
    if has_rivals:
        header.append("rival")
    return Table("Every form", distinct_names(header, keys), rows, keys=2)


def miss_table(fit: Fit) -> Table:
    by_speakers, by_model = (ranks.tolist() for ranks in fit.ranks)
    keys = fit.responses.keys
    rows: list[list[Cell]] = []
    for number in fit.worst():
        item, columns = fit.items[number], fit.responses.items[number].entry.columns
        form = item.base, item.derivative, item.group, item.response, item.probability
        ranks = round(by_speakers[number]), round(by_model[number])
        rows.append([*form, *ranks, *(columns[key] for key in keys)])
    header = ["base", "derivative", "class", "response", "probability", "speakers' rank"]
    return Table("The worst misses", distinct_names([*header, "model's rank"], keys), rows, keys=2)


def outcome_table(study: Study) -> Table:
    rows: list[list[Cell]] = [
        [*row.condition, row.outcome, row.items, row.speakers, *row.models]
        for row in study.outcomes
    ]
    names = ["outcome", "items", "speakers", *study.fits]
    conditions = distinct_names(names, study.conditions)[len(names) :]
    kind = "Shares" if study.responses.are_shares else "Mean responses and predictions"
    return Table(f"{kind} by outcome", [*conditions, *names], rows)
