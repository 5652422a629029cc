"""`learn`, and what a sublexical model adds to its reports and files."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from sublex.api.lexicons.inputs import LexiconInputs
from sublex.api.lexicons.model import Model
from sublex.api.result import given_sources, sort_options
from sublex.errors import Progress, quiet
from sublex.formats.layout import Layout
from sublex.formats.lexicons.config import read_config
from sublex.learners.sublexical import training
from sublex.learners.sublexical.model import SublexicalModel
from sublex.learners.sublexical.settings import Settings
from sublex.report import sublexicons as views
from sublex.report.page import Section
from sublex.report.table import Table

if TYPE_CHECKING:
    pass


class Sublexical(Model):
    learned: SublexicalModel
    methods = ("sublexical",)
    home = "sublexicon"
    tableau_key = (
        "Its cells are weighted violations: the lower a row's total, the likelier the form."
    )

    def _headline(self, pairs: str) -> str:
        return views.headline(self.learned, pairs)

    @cached_property
    def sublexicons(self) -> Table:
        return views.sublexicon_table(self.learned)

    def _findings(self) -> Section:
        cards = views.process_views(self.learned)
        if self.learned.has_whole_operations:
            return Section("Sublexicons", processes=cards)
        is_combined = set(self.learned.descriptions) != {card["name"] for card in cards}
        tables = [
            *[self._sizes()] * is_combined,
            *filter(None, [views.exception_table(self.learned)]),
        ]
        return Section("Processes", tables=tables, processes=cards)

    def _grammar(self) -> str:
        own = self.learned.constraints
        return "".join(f"{c.line}\n" for c in own[: len(own) - len(self.learned.phonotactics)])

    def tables(self) -> dict[str, Table]:
        processes, weights = views.process_table(self.learned), views.weight_table(self.learned)
        return super().tables() | {"processes": processes, "weights": weights}

    def _printed(self) -> Iterable[Table]:
        return [*super()._printed(), views.reason_table(self.learned)]


def learn(
    pairs: Any = None,
    *,
    features: Any = None,
    constraints: Any = None,
    wugs: Any = None,
    config: Any = None,
    progress: Progress = quiet,
    **options: Any,
) -> Model:
    """Find sublexicons and their grammars. Each input is a path, a list or a data frame.

    The options are those of `sublex learn`: the fields of `Settings` and of `Layout`.
    """
    sources = given_sources(
        pairs=pairs, features=features, constraints=constraints, wugs=wugs, config=config
    )
    notices = []
    if "config" in sources:
        own = read_config(sources["config"])
        sources, notices = own.files | sources, own.notices
        if pairs is None:  # its own files have the pair first, and may have more columns
            own.options.update(base="1", derivative="2")
        if options.get("method") == "joint":
            del own.options["sigma"]  # the paper's σ is on another scale
        options = own.options | {
            name: value for name, value in options.items() if value is not None
        }
    settings, layout = sort_options(options, Settings, Layout)
    inputs = LexiconInputs.read(sources, layout, progress)
    inputs.notices += notices
    if "config" in sources:  # its constraints were written for the original learner's count
        inputs.constraints = [constraint.without_overlap() for constraint in inputs.constraints]
    learned = training.learn(inputs.lexicon, inputs.constraints, settings, progress)
    return inputs.model(Sublexical, learned, progress)
