"""Tables and sentences on how well models fit speakers."""

from collections.abc import Iterator
from math import isnan

from sublex.errors import counted, listing
from sublex.learners.experiments.fit import Comparison, Fit
from sublex.learners.experiments.statistics import Interval
from sublex.learners.experiments.study import Study
from sublex.report.rendering import show
from sublex.report.table import Cell, Table, distinct_names

SIGNIFICANT = 0.05


def interval_text(interval: Interval) -> str:
    return show(interval[0]) if isnan(interval[0]) else " to ".join(map(show, interval))


def fit_table(study: Study, fit: Fit) -> Table:
    """The columns on trials are there only if there are any."""
    header = ["forms", "n", "Spearman", "95% interval", "by participant", "ceiling"]
    header += ["frequencies alone", "class means", "with jitter", "Pearson", "its interval"]
    parts = [("all", fit.overall, study.baselines())]
    if len(fit.by_class) > 1:
        parts += [(name, c, study.baselines(fit.classes[name])) for name, c in fit.by_class.items()]
    rows: list[list[Cell]] = [
        [
            *(name, found.n, found.spearman, interval_text(found.spearman_interval)),
            *(interval_text(found.participant_interval), found.ceiling, *baselines),
            *(found.spearman_jitter, found.pearson, interval_text(found.pearson_interval)),
        ]
        for name, found, baselines in parts
    ]
    trials = study.responses.trials
    unused = {"by participant": not (trials and trials.are_participants), "ceiling": not trials}
    return Table("Fit to speakers", header, rows).without(n for n in unused if unused[n])


def model_table(study: Study) -> Table:
    rows = []
    for name, fit in study.fits.items():
        found = fit.overall
        row: list[Cell] = [
            name,
            found.spearman,
            interval_text(found.spearman_interval),
            found.pearson,
        ]
        rows.append(row + ([study.over_means[name].pearson] if study.over_means else []))
    header = ["model", "Spearman", "95% interval", "Pearson"]
    return Table("The models", header + ["Pearson over the means"] * bool(study.over_means), rows)


def comparison_table(study: Study) -> Table:
    first, rows = next(iter(study.fits)), []
    for name, comparison in study.comparisons.items():
        difference = f"{show(comparison.difference)} ({interval_text(comparison.interval)})"
        tests: list[list[Cell]] = [[f"Spearman, {first} minus {name}", difference, comparison.p]]
        for (one, other), statistic, p in zip(
            ((first, name), (name, first)), comparison.chi_squared, comparison.nested_p, strict=True
        ):
            tests.append([f"What {one} adds to {other}", f"χ²(1) = {statistic:.1f}", p])
        rows += tests
    return Table("Comparisons", ["test", "result", "p"], rows)


def verdict(first: str, second: str, comparison: Comparison) -> str:
    difference, (low, high), p = comparison[:3]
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
        count, r, _ = study.over_means[first]
        yield f"Over the {count} means of the outcomes, Pearson's r is {show(r)}."
    for name, comparison in study.comparisons.items():
        yield verdict(first, name, comparison)


def notices(study: Study) -> Iterator[str]:
    if study.is_halved:
        yield (
            "Each word is a choice between two forms, so it counts once. The prediction is "
            "P(form) / (P(form) + P(rival))."
        )
    fit, items = next(iter(study.fits.values())), study.responses.items
    if unmade := [f"{item.base} → {item.derivative}" for item in fit.items if not item.made]:
        forms = counted(len(unmade), "form")
        yield f"The model cannot make {forms}, scored as 0: {listing(dict.fromkeys(unmade), 12)}."
    if unheard := [" → ".join(item.entry.typed) for item in items if not item.given]:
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
    for (entry, rival, _), item, operation, values in zip(
        items, items, operations, columns, strict=True
    ):
        extras = [rival.typed[1] if rival else ""] * has_rivals + [entry.columns[k] for k in keys]
        rows.append([*entry.typed, item.group, entry.weight, *values, operation, *extras])
    ours = ["base", "derivative", "class", "response", *probability_names(study), "operation"]
    return Table("Every form", distinct_names(ours + ["rival"] * has_rivals, keys), rows)


def miss_table(fit: Fit) -> Table:
    speakers, model = (ranks.tolist() for ranks in fit.ranks)
    keys = fit.responses.keys
    rows: list[list[Cell]] = []
    for i in fit.worst():
        values = (fit.responses.items[i].entry.columns[key] for key in keys)
        rows.append([*fit.items[i][:5], round(speakers[i]), round(model[i]), *values])
    header = ["base", "derivative", "class", "response", "probability", "speakers' rank"]
    return Table("The worst misses", distinct_names([*header, "model's rank"], keys), rows)


def outcome_table(study: Study) -> Table:
    rows: list[list[Cell]] = [
        [*row.condition, row.outcome, row.items, row.speakers, *row.models]
        for row in study.outcomes
    ]
    names = ["outcome", "items", "speakers", *study.fits]
    conditions = distinct_names(names, study.conditions)[len(names) :]
    kind = "Shares" if study.responses.are_shares else "Mean responses and predictions"
    return Table(f"{kind} by outcome", [*conditions, *names], rows)
