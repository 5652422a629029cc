"""`evaluate`: a model against speakers, held-out words, another model, or other settings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any

from sublex.api.learning import load
from sublex.api.model import Model
from sublex.api.result import Result, given_sources, provenance, sort_options
from sublex.errors import InputError, Progress, counted, listing, quiet
from sublex.formats.layout import Layout
from sublex.formats.responses import read_responses
from sublex.formats.source import Source
from sublex.learners.evaluation import Comparison, Fit, compare, join
from sublex.learners.lexicon import Entry
from sublex.learners.validation import HeldOut, cross_validate, learner_of, sweep
from sublex.report import evaluations as views
from sublex.report import figures
from sublex.report.page import Section, about
from sublex.report.rendering import show
from sublex.report.scatter import scatter
from sublex.report.table import Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(repr=False)
class Evaluation(Result):
    model: Model
    sources: dict[str, Source]
    fit: Fit | None = None
    rival: Fit | None = None
    comparison: Comparison | None = None
    held_out: HeldOut | None = None
    sweep: Table | None = None
    unjoined: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:  # type: ignore[override]
        return f"The fit of {self.model.title}"

    @property
    def headline(self) -> str:  # type: ignore[override]
        if self.fit:
            return (
                f"Spearman's ρ with the speakers is {show(self.fit.overall.spearman)}, "
                f"over {counted(len(self.fit.items), 'form')}."
            )
        return f"{self.held_out.accuracy:.1%} of held-out words are right." if self.held_out else ""

    def tables(self) -> dict[str, Table]:
        tables = {
            "fit": self.fit and views.fit_table(self.fit),
            "misses": self.fit and views.item_table("The worst misses", self.fit.misses()),
            "rival": self.rival and views.fit_table(self.rival, "The second model"),
            "comparison": self.comparison and views.comparison_table(self.comparison),
            "held-out": self.held_out and views.held_out_table(self.held_out),
            "sweep": self.sweep,
            "responses": self.fit and views.item_table("Every form", self.fit.items),
        }
        return {name: table for name, table in tables.items() if table}

    def summary(self) -> Sequence[Section]:
        return [
            Section(
                "Fit",
                tables=[table for name, table in self.tables().items() if name != "responses"],
            )
        ]

    def sections(self) -> Sequence[Section]:
        (main,) = self.summary()
        main.figure = "".join(figures.inline(draw()) for draw in self.figures().values())
        return [main, about(self.model.learned.settings, provenance(self.sources), ["sublexical"])]

    def figures(self) -> dict[str, Callable[[], "Figure"]]:
        fits = {"scatter": self.fit, "scatter-second": self.rival}
        return {name: partial(scatter, fit) for name, fit in fits.items() if fit}

    def to_dict(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        if self.fit:
            found = self.fit.overall._asdict() | {
                "by_class": {name: own._asdict() for name, own in self.fit.by_class.items()},
                "misses": [item._asdict() for item in self.fit.misses()],
                "not_generated": [item[:2] for item in self.fit.items if not item.made],
                "unjoined": self.unjoined,
            }
        others = {
            "second": self.rival and self.rival.overall,
            "comparison": self.comparison,
            "held_out": self.held_out,
        }
        found |= {name: own._asdict() for name, own in others.items() if own}
        return (
            found | ({"sweep": list(self.sweep)} if self.sweep else {}) | {"notices": self.notices}
        )

    def _against_speakers(self, layout: Layout, rival: Model | None) -> list[Entry]:
        responses, self.unjoined = read_responses(
            self.sources["responses"], self.model.expected, layout
        )
        self.fit = Fit.of(join(self.model.learned, responses.entries))
        self.notices += responses.notices
        if self.unjoined:
            self.notices.append(
                f"{counted(len(self.unjoined), 'row')} did not join. "
                f"{listing(self.unjoined, 20, ' ')}"
            )
        if unmade := [
            f"{item.base} → {item.derivative}" for item in self.fit.items if not item.made
        ]:
            self.notices.append(
                f"The model cannot make {counted(len(unmade), 'form')}, scored as 0: "
                f"{listing(unmade, 12)}."
            )
        if rival:
            theirs, _ = read_responses(self.sources["responses"], rival.expected, layout)
            self.rival = Fit.of(join(rival.learned, theirs.entries))
            if [item[:4] for item in self.rival.items] != [item[:4] for item in self.fit.items]:
                raise InputError(
                    "The two models do not read the same responses. "
                    "Train both on one transcription."
                )
            self.comparison = compare(self.fit.items, self.rival.items)
        return responses.entries


def evaluate(
    model: Any,
    responses: Any = None,
    *,
    against: Any = None,
    folds: int | None = None,
    sigmas: Sequence[float] = (),
    min_sizes: Sequence[int] = (),
    jobs: int = 1,
    response: str | None = None,
    progress: Progress = quiet,
    **options: Any,
) -> Evaluation:
    """`model` and `against` are models or their files. `sigmas` and `min_sizes` are swept."""
    model, rival = (
        own if own is None or isinstance(own, Model) else load(own) for own in (model, against)
    )
    if responses is None and (rival or sigmas or min_sizes or folds is None):
        raise InputError("Give a file of responses. Without one, only --folds can be worked out.")
    if jobs == 0:
        raise InputError("--jobs must be at least 1, or -1 for all the cores.")
    second = {f"second {role}": source for role, source in rival.sources.items()} if rival else {}
    result = Evaluation(model, model.sources | second | given_sources(responses=responses))
    (layout,) = sort_options(options | {"probability": response}, Layout)
    progress("Comparing with the speakers")
    entries = result._against_speakers(layout, rival) if responses is not None else []
    if folds is not None:
        progress("Cross-validating")
        result.held_out = cross_validate(
            learner_of(model.learned), model.learned.lexicon(), folds, jobs
        )
    if sigmas or min_sizes:
        progress("Sweeping the settings")
        own = model.learned.settings
        grid = list(product(sigmas or [own.get("sigma")], min_sizes or [own.get("min_size")]))
        learners = [learner_of(model.learned, sigma=sigma, min_size=size) for sigma, size in grid]
        scores = sweep(learners, model.learned.lexicon(), entries, jobs)
        rows = [
            (float(sigma) if sigma else "default", size or 1, score)
            for (sigma, size), score in zip(grid, scores, strict=True)
        ]
        result.sweep = Table("Sweep", ["sigma", "min_size", "spearman"], rows)
    return result
