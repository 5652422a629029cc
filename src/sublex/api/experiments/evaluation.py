"""What `evaluate` gives back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sublex.api.experiments.tidy import tidy_table
from sublex.api.inflecting import Paradigms
from sublex.api.lexicons.model import Model
from sublex.api.result import Result, provenance
from sublex.errors import counted
from sublex.formats.output import Files
from sublex.formats.responses.reading import ResponseReading
from sublex.formats.source import Source
from sublex.learners.experiments.fit import Comparison, Fit
from sublex.learners.experiments.study import Study
from sublex.learners.experiments.usage import Usage
from sublex.learners.validation import HeldOut
from sublex.report import figures
from sublex.report.experiments import fits, usage
from sublex.report.experiments.held_out import held_out_table
from sublex.report.experiments.scatter import scatter
from sublex.report.experiments.shares import shares_figure
from sublex.report.page import Section, about
from sublex.report.rendering import show
from sublex.report.table import Table, with_small_p

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_ERRORS = 10  # rows, in the terminal and in print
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
        return [*self.fits.values(), None, None][1]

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

    def tables(self) -> dict[str, Table]:
        if not (self.study and self.reading):
            return self._findings
        tidy = tidy_table(self.study, self.reading)
        return self._findings | {"responses": fits.item_table(self.study), "tidy": tidy}

    def _printed(self) -> Iterable[Table]:
        return [table for section in self.summary() for table in section.tables]

    def summary(self) -> Sequence[Section]:
        return self._sections(MOST_ERRORS)

    def _sections(self, most_errors: int | None) -> list[Section]:
        def shown(*names: str) -> list[Table]:
            return [with_small_p(self._findings[name]) for name in names if name in self._findings]

        finding = "\n".join(fits.findings(self.study)) if self.study else ""
        temperature = usage.temperature_finding(self.usage.slope) if self.usage else ""
        errors = [table.head(most_errors or len(table)) for table in self.errors.values()]
        sections = [
            Section("Fit", tables=shown("fit", "models", "comparison", "misses"), finding=finding),
            Section("By outcome", tables=shown("outcomes")),
            Section("Constraints", usage.ABOUT, shown("constraints"), finding=temperature),
            Section("Held-out words", tables=[*shown("held-out"), *errors]),
            Section("Other settings", tables=shown("sweep")),
        ]
        return [section for section in sections if section.tables]

    def sections(self) -> Sequence[Section]:
        sections, drawn = self._sections(None), self.figures()
        for section, name in zip(sections, ("scatter", "outcomes"), strict=False):
            section.figure = figures.inline(drawn[name]()) if name in drawn else ""
        cited = dict.fromkeys(self.cited)
        return [*sections, about(self.model.learned.settings, provenance(self.sources), cited)]

    def _named_for(self, folder: Path, files: Files) -> Files:
        """In the folder of another command's run, that run keeps its report and exports."""
        if not any((folder / name).exists() for name in _OTHER_RUNS):
            return files
        return {_BESIDE_A_RUN.get(name, name): make for name, make in files.items()}

    def figures(self) -> dict[str, Callable[[], "Figure"]]:
        drawn = {"scatter": self.fit, "scatter-second": self.rival}
        found: dict[str, Callable[[], Figure]] = {
            name: partial(scatter, fit) for name, fit in drawn.items() if fit
        }
        return found | ({"outcomes": partial(shares_figure, self.study)} if self.study else {})

    def to_dict(self) -> dict[str, Any]:
        found = self._of_study(self.study, self.fit) if self.study and self.fit else {}
        others = {
            "second": self.rival and self.rival.overall,
            "comparison": self.comparison,
            "held_out": self.held_out,
        }
        found |= {name: figures._asdict() for name, figures in others.items() if figures}
        listed = ("outcomes", "constraints", "errors", "confusions", "sweep")
        found |= {name: list(self._findings[name]) for name in listed if name in self._findings}
        found |= usage.temperature(self.usage.slope) if self.usage else {}
        return found | {"notices": self.notices}

    def _of_study(self, study: Study, fit: Fit) -> dict[str, Any]:
        models = []
        for name, of_model in study.fits.items():
            over_means, comparison = study.over_means.get(name), study.comparisons.get(name)
            more = {"over_means": over_means, "comparison": comparison}
            extras = {key: figures._asdict() for key, figures in more.items() if figures}
            models.append({"name": name, **of_model.overall._asdict(), **extras})
        return fit.overall._asdict() | {
            "by_class": {name: found._asdict() for name, found in fit.by_class.items()},
            "baselines": study.baselines()._asdict(),
            "models": models,
            "findings": list(fits.findings(study)),
            "misses": [item._asdict() for item in fit.misses()],
            "not_generated": [item[:2] for item in fit.items if not item.made],
            "unjoined": self.reading.unjoined if self.reading else [],
        }
