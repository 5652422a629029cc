"""Tables of how well a model fits speakers and held-out words."""

from collections.abc import Sequence
from math import isnan

from sublex.learners.evaluation import Comparison, Fit, Interval, Item
from sublex.learners.validation import HeldOut
from sublex.report.rendering import show
from sublex.report.table import Cell, Table


def _interval(interval: Interval) -> str:
    return show(interval[0]) if isnan(interval[0]) else " to ".join(map(show, interval))


def fit_table(fit: Fit, title: str = "Fit to speakers") -> Table:
    header = ["forms", "n", "Spearman", "95% interval", "with jitter", "Pearson", "its interval"]
    rows = [
        (
            name,
            own.n,
            own.spearman,
            _interval(own.spearman_interval),
            own.spearman_jitter,
            own.pearson,
            _interval(own.pearson_interval),
        )
        for name, own in [
            ("all", fit.overall),
            *(fit.by_class.items() if len(fit.by_class) > 1 else ()),
        ]
    ]
    return Table(title, header, rows)


def item_table(title: str, items: Sequence[Item]) -> Table:
    return Table(
        title,
        ["base", "derivative", "class", "response", "probability"],
        [item[:5] for item in items],
    )


def comparison_table(comparison: Comparison) -> Table:
    rows: list[list[Cell]] = [
        [
            "Spearman, first minus second",
            f"{show(comparison.difference)} ({_interval(comparison.interval)})",
            comparison.p,
        ]
    ]
    for name, statistic, p in zip(
        ("first adds to the second", "second adds to the first"),
        comparison.chi_squared,
        comparison.nested_p,
        strict=True,
    ):
        rows.append([f"What the {name}", f"χ²(1) = {statistic:.1f}", p])
    return Table("The two models", ["test", "result", "p"], rows)


def held_out_table(held_out: HeldOut) -> Table:
    return Table(
        "Cross-validation",
        ["folds", "accuracy", "log-loss", "share that no operation derives"],
        [held_out],
    )
