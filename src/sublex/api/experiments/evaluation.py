"""What `evaluate` gives back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sublex.api.experiments.tidy import tidy_table
from sublex.api.provenance import provenance
from sublex.api.result import Result
from sublex.errors import counted
from sublex.formats.output import Files
from sublex.formats.responses.reading import ResponseReading
from sublex.formats.source import Source
from sublex.learners.experiments.fit import Comparison, Fit
from sublex.learners.experiments.study import Study
from sublex.learners.experiments.usage import Usage
from sublex.learners.validation import HeldOut
from sublex.report import glossary
from sublex.report.about import about
from sublex.report.experiments import fits, usage
from sublex.report.experiments.held_out import held_out_table
from sublex.report.experiments.scatter import point_table, scatter, scatter_with_points
from sublex.report.experiments.shares import omissions, shares_figure
from sublex.report.figures import Drawing
from sublex.report.page import Section, illustration
from sublex.report.rendering import show
from sublex.report.table import Table, with_small_p

if TYPE_CHECKING:
    from sublex.api.inflecting import Paradigms
    from sublex.api.lexicons.model import Model

MOST_ERRORS = 10  # rows, in the terminal
_OTHER_RUNS = ("model.json", "strata.tsv", "conflict.tsv", "weights.tsv", "languages.tsv")
_BESIDE_A_RUN = {
    "report.html": "evaluation.html",
    "results.xlsx": "evaluation.xlsx",
    "results.tex": "evaluation.tex",
}
_BESIDE_WEIGHTS = {"fit.tsv": "evaluation-fit.tsv", "comparison.tsv": "evaluation-comparison.tsv"}


@dataclass(repr=False)
class Evaluation(Result):
    terms = glossary.EXPERIMENTS

    model: "Model | Paradigms"
    sources: dict[str, Source]
    cited: Sequence[str]
    reading: ResponseReading | None = None
    study: Study | None = None
    usage: Usage | None = None
    chosen_again: dict[str, float] = field(default_factory=dict)
    held_out: HeldOut | None = None
    errors: dict[str, Table] = field(default_factory=dict)  # of the held-out words
    sweep: Table | None = None
    notices: list[str] = field(default_factory=list)
    read: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:  # type: ignore[override]
        return f"The fit of {self.model.title}"

    @property
    def headline(self) -> str:  # type: ignore[override]
        if self.fit and isnan(self.fit.overall.spearman):
            return (
                f"Spearman's ρ is undefined: either the model or the speakers give all "
                f"{counted(len(self.fit.items), 'form')} the same score."
            )
        if self.fit:
            return (
                f"Spearman's ρ with the speakers is {show(self.fit.overall.spearman)}, "
                f"over {counted(len(self.fit.items), 'form')}."
            )
        return f"{self.held_out.accuracy:.1%} of held-out words are right." if self.held_out else ""

    @property
    def fits(self) -> dict[str, Fit]:
        """Of each model, by its name."""
        return self.study.fits if self.study else {}

    @property
    def fit(self) -> Fit | None:
        return next(iter(self.fits.values()), None)

    @property
    def rival(self) -> Fit | None:
        """Of the second model."""
        return next(islice(self.fits.values(), 1, None), None)

    @property
    def comparison(self) -> Comparison | None:
        """With the second model."""
        return next(iter(self.study.comparisons.values()), None) if self.study else None

    @cached_property
    def _findings(self) -> dict[str, Table]:
        tables, study = {}, self.study
        if study and self.fit:
            tables["fit"] = fits.fit_table(study, self.fit)
            if study.comparisons:
                tables["models"] = fits.model_table(study)
                tables["comparison"] = fits.comparison_table(study)
            tables |= {"outcomes": fits.outcome_table(study), "misses": fits.miss_table(self.fit)}
        if self.usage:
            tables["constraints"] = usage.usage_table(self.usage, self.chosen_again)
        if self.held_out:
            tables |= {"held-out": held_out_table(self.held_out), **self.errors}
        return tables | ({"sweep": self.sweep} if self.sweep else {})

    @cached_property
    def _data(self) -> dict[str, Table]:
        """For analysis in another program."""
        if not (self.study and self.reading):
            return {}
        return {
            "responses": fits.item_table(self.study),
            "tidy": tidy_table(self.study, self.reading),
        }

    def tables(self) -> dict[str, Table]:
        return self._findings | self._data

    def summary(self) -> Sequence[Section]:
        errors = [table.head(MOST_ERRORS) for table in self.errors.values()]
        return self._sections(errors)

    def sections(self) -> Sequence[Section]:
        sections = self._sections(list(self.errors.values()))
        if self.study and self.fit:
            fit, by_outcome, *_ = sections
            fit.figures = [partial(scatter_with_points, self.fit)]
            fit.tables = [*fit.tables, point_table(self.fit)]
            by_outcome.figures = [illustration(partial(shares_figure, self.study))]
            by_outcome.text = omissions(self.study)
        cited = dict.fromkeys(self.cited)
        return [*sections, about(self.model.learned.settings, provenance(self.sources), cited)]

    def _sections(self, errors: list[Table]) -> list[Section]:
        def shown(*names: str) -> list[Table]:
            return [with_small_p(self._findings[name]) for name in names if name in self._findings]

        finding = "\n".join(fits.findings(self.study)) if self.study else ""
        temperature = usage.temperature_finding(self.usage.slope) if self.usage else ""
        sections = [
            Section("Fit", tables=shown("fit", "models", "comparison", "misses"), finding=finding),
            Section("By outcome", tables=shown("outcomes")),
            Section("Constraints", usage.ABOUT, shown("constraints"), finding=temperature),
            Section("Held-out words", tables=[*shown("held-out"), *errors]),
            Section("Other settings", tables=shown("sweep")),
        ]
        return [section for section in sections if section.tables]

    def _latex_tables(self) -> Iterable[Table]:
        *findings, _about = self.sections()
        for section in findings:
            yield from section.tables

    def _named_for(self, folder: Path, files: Files) -> Files:
        """In the folder of another command's run, that run keeps its report and exports."""
        if not any((folder / name).exists() for name in _OTHER_RUNS):
            return files
        has_weighted_tableaux = (folder / "candidates.tsv").exists()
        names = _BESIDE_A_RUN | _BESIDE_WEIGHTS if has_weighted_tableaux else _BESIDE_A_RUN
        return {names.get(name, name): make for name, make in files.items()}

    def figures(self) -> dict[str, Drawing]:
        figures: dict[str, Drawing] = {}
        for name, fit in (("scatter", self.fit), ("scatter-second", self.rival)):
            if fit:
                figures[name] = partial(scatter, fit)
        if self.study:
            figures["outcomes"] = partial(shares_figure, self.study)
        return figures

    def to_dict(self) -> dict[str, Any]:
        facts = self._study_facts(self.study, self.fit) if self.study and self.fit else {}
        facts |= _as_dicts(
            second=self.rival and self.rival.overall,
            comparison=self.comparison,
            held_out=self.held_out,
        )
        listed = ("outcomes", "constraints", "errors", "confusions", "sweep")
        facts |= {name: list(self._findings[name]) for name in listed if name in self._findings}
        if self.usage:
            facts |= usage.temperature(self.usage.slope)
        return facts | {"notices": self.notices}

    def _study_facts(self, study: Study, fit: Fit) -> dict[str, Any]:
        models = []
        for name, model_fit in study.fits.items():
            over_means, comparison = study.over_means.get(name), study.comparisons.get(name)
            extras = _as_dicts(over_means=over_means, comparison=comparison)
            models.append({"name": name, **model_fit.overall._asdict(), **extras})
        return fit.overall._asdict() | {
            "by_class": {name: figures._asdict() for name, figures in fit.by_class.items()},
            "baselines": study.baselines()._asdict(),
            "models": models,
            "findings": list(fits.findings(study)),
            "misses": [item._asdict() for item in fit.misses()],
            "not_generated": [(item.base, item.derivative) for item in fit.items if not item.made],
            "unjoined": self.reading.unjoined if self.reading else [],
        }


def _as_dicts(**named_tuples: Any) -> dict[str, dict[str, Any]]:
    """Of those that are not None."""
    return {name: figures._asdict() for name, figures in named_tuples.items() if figures}
