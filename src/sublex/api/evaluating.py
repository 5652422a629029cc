"""`evaluate`: a model against speakers, held-out words, another model, or other settings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sublex.api.inflecting import Paradigms
from sublex.api.loading import load
from sublex.api.model import Model
from sublex.api.result import Result, given_sources, provenance, sort_options
from sublex.errors import InputError, Progress, counted, listing, quiet
from sublex.formats.layout import Layout
from sublex.formats.output import Files
from sublex.formats.responses import read_responses
from sublex.formats.source import Source
from sublex.learners.evaluation import Comparison, Fit, Responses, compare, join, unproduced
from sublex.learners.lexicon import Entry, Learned
from sublex.learners.paradigms import validation as paradigm_validation
from sublex.learners.validation import HeldOut, cross_validate, learner_of, sweep
from sublex.report import evaluations as views
from sublex.report import figures
from sublex.report.page import Section, about
from sublex.report.rendering import show
from sublex.report.scatter import scatter
from sublex.report.table import Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_UNLIKE = (
    "The two models do not read the same responses. "
    "Train both on one transcription, with the same attributes."
)
_OTHER_RUNS = ("model.json", "strata.tsv", "conflict.tsv", "weights.tsv")
_BESIDE_A_RUN = {
    "report.html": "evaluation.html",
    "results.xlsx": "evaluation.xlsx",
    "results.tex": "evaluation.tex",
}


@dataclass(repr=False)
class Evaluation(Result):
    model: Model | Paradigms
    sources: dict[str, Source]
    second: Model | None = None
    fit: Fit | None = None
    rival: Fit | None = None
    comparison: Comparison | None = None
    held_out: HeldOut | None = None
    sweep: Table | None = None
    unjoined: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    read: list[str] = field(default_factory=list)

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
        methods = dict.fromkeys(
            [*self.model.methods, *(self.second.methods if self.second else ())]
        )
        return [main, about(self.model.learned.settings, provenance(self.sources), methods)]

    def _named_for(self, folder: Path, files: Files) -> Files:
        """In the folder of another command's run, that run keeps its report and exports."""
        if not any((folder / name).exists() for name in _OTHER_RUNS):
            return files
        return {_BESIDE_A_RUN.get(name, name): make for name, make in files.items()}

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

    def _against_speakers(self, first: Model, layout: Layout) -> Responses:
        source, model = self.sources["responses"], first.learned
        reading = read_responses(source, first.expected, layout)
        self.unjoined = reading.unjoined
        self.read.append(reading.statement)
        self.notices += reading.notices
        unheard = unproduced(model, reading.responses)
        if self.second:
            rival = self.second.learned
            theirs = read_responses(source, self.second.expected, layout).responses
            # Both are scored on every form that either predicts.
            their_unheard = unproduced(rival, theirs)
            theirs = theirs.with_forms(_together(rival, their_unheard, unheard))
            unheard = _together(model, unheard, their_unheard)
            self.rival = Fit.of(join(rival, theirs))
        self.fit = Fit.of(join(model, reading.responses.with_forms(unheard)))
        self.notices += self._training_notices(first, reading.responses)
        self.notices += self._scoring_notices(self.fit, unheard)
        if self.rival:
            if [item[:4] for item in self.rival.items] != [item[:4] for item in self.fit.items]:
                raise InputError(_UNLIKE)
            self.comparison = compare(self.fit.items, self.rival.items)
        return reading.responses

    def _training_notices(self, model: Model, responses: Responses) -> Iterator[str]:
        bases = {form.base: form.typed[0] for form in responses.forms}
        trained = {entry.base for entry in model.expected.lexicon().entries}
        if seen := sorted(bases[base] for base in trained.intersection(bases)):
            yield (
                f"The model was trained on {len(seen):,} of the {counted(len(bases), 'base')}, "
                f"so the fit may flatter it on new words: {listing(seen)}."
            )

    def _scoring_notices(self, fit: Fit, unheard: list[Entry]) -> Iterator[str]:
        if self.unjoined:
            rows = counted(len(self.unjoined), "row")
            yield f"{rows} did not join. {listing(self.unjoined, 20, ' ')}"
        if unmade := [f"{item.base} → {item.derivative}" for item in fit.items if not item.made]:
            forms = counted(len(unmade), "form")
            yield f"The model cannot make {forms}, scored as 0: {listing(unmade, 12)}."
        if unheard:
            forms = counted(len(unheard), "predicted form")
            pairs = sorted(" → ".join(entry.typed) for entry in unheard)
            yield f"Nobody gave {forms}, scored with a share of 0: {listing(pairs, 12)}."


def _together(model: Learned, its_forms: list[Entry], other_forms: list[Entry]) -> list[Entry]:
    """Its own forms, and those of another model as this one reads them."""
    known = {(entry.typed, *entry.columns.values()) for entry in its_forms}
    added = [e for e in other_forms if (e.typed, *e.columns.values()) not in known]
    if any(not {*model.attributes} <= entry.columns.keys() for entry in added):
        raise InputError(_UNLIKE)
    read = model.transcription.read
    return its_forms + [
        entry._replace(
            base=read(entry.typed[0]),
            derivative=read(entry.typed[1]),
            underlying=read(entry.typed_underlying),
        )
        for entry in added
    ]


def evaluate(
    model: Any,
    responses: Any = None,
    *,
    against: Any = None,
    folds: int | None = None,
    sigmas: Sequence[float] = (),
    min_sizes: Sequence[int] = (),
    jobs: int = 1,
    progress: Progress = quiet,
    **options: Any,
) -> Evaluation:
    """`model` and `against` are models or their files. `sigmas` and `min_sizes` are swept."""
    model, rival = (
        own if own is None or isinstance(own, Model | Paradigms) else load(own)
        for own in (model, against)
    )
    if responses is None and (rival or sigmas or min_sizes or folds is None):
        raise InputError("Give a file of responses. Without one, only --folds can be worked out.")
    if isinstance(rival, Paradigms) or (isinstance(model, Paradigms) and responses is not None):
        raise InputError(
            "A model of paradigms is evaluated with --folds alone. To compare two of its cells "
            "with speakers, learn them with --cells."
        )
    if jobs == 0:
        raise InputError("--jobs must be at least 1, or -1 for all the cores.")
    second = {f"second {role}": source for role, source in rival.sources.items()} if rival else {}
    result = Evaluation(model, model.sources | second | given_sources(responses=responses), rival)
    (layout,) = sort_options(options, Layout)
    if isinstance(model, Paradigms):
        progress("Cross-validating")
        result.read.append(f"{model.origin} {paradigm_validation.METHOD}")
        result.held_out = paradigm_validation.cross_validate(
            model.learned.paradigms, folds or 0, jobs
        )
        return result
    progress("Comparing with the speakers")
    answers = Responses([], []) if responses is None else result._against_speakers(model, layout)
    result.read.append(model.origin)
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
        scores = sweep(learners, model.learned.lexicon(), answers, jobs)
        rows = [
            (float(sigma) if sigma else "default", size or 1, score)
            for (sigma, size), score in zip(grid, scores, strict=True)
        ]
        result.sweep = Table("Sweep", ["sigma", "min_size", "spearman"], rows)
    return result
