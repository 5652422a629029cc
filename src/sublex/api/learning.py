"""`learn`, `index` and `load`."""

from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from sublex.api.kinds import Indexed, NewlyIndexed, Sublexical
from sublex.api.model import Model, column_names
from sublex.api.ranking import RankedTableaux, check_rule
from sublex.api.result import given_sources, provenance, sort_options, without_folders
from sublex.constraints.constraint import Constraint
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, Progress, quiet
from sublex.formats.config import read_config
from sublex.formats.constraints import read_constraints
from sublex.formats.expectations import Expected
from sublex.formats.layout import Layout
from sublex.formats.models import load_model
from sublex.formats.pairs import read_pairs
from sublex.formats.source import Source
from sublex.formats.wugs import Wugs, read_wugs_beside, wugs_of
from sublex.learners import indexed, training
from sublex.learners.lexicon import Learned, Lexicon
from sublex.learners.settings import Settings

Kind = TypeVar("Kind", bound=Model)


@dataclass
class _Inputs:
    """Everything is read before anything is learned, so that a bad file is found at once."""

    lexicon: Lexicon
    constraints: list[Constraint]
    wugs: Wugs | None
    sources: dict[str, Source]
    notices: list[str]
    layout: Layout
    statement: str

    @classmethod
    def read(cls, sources: dict[str, Source], layout: Layout, progress: Progress) -> "_Inputs":
        if "pairs" not in sources:
            raise InputError("Give a file of word pairs, or a configuration that names one.")
        progress("Reading the files")
        reading = read_pairs(sources["pairs"], sources.get("features"), layout)
        if reading.problems:
            raise InputError(*reading.problems)
        lexicon = reading.lexicon
        vocabulary = Vocabulary(lexicon.transcription, lexicon.attributes)
        given = (
            read_constraints(sources["constraints"], vocabulary, layout.encoding)
            if "constraints" in sources
            else []
        )
        names = column_names(lexicon.cells, asdict(layout))
        expected = Expected(lexicon.transcription, lexicon.attributes, names, lambda: lexicon)
        wugs = wugs_of(reading.wugs, expected, Layout()) if reading.wugs else None
        if "wugs" in sources:
            wugs = read_wugs_beside(sources["pairs"], sources["wugs"], expected, layout)
        packaged = (
            {"package": sources["pairs"]}
            if reading.sources["pairs"] is not sources["pairs"]
            else {}
        )
        sources = sources | reading.sources | packaged
        return cls(lexicon, given, wugs, sources, reading.notices, layout, reading.statement)

    def model(self, kind: type[Kind], learned: Learned, progress: Progress) -> Kind:
        learned.notices[:0] = without_folders(self.notices, self.sources)
        defaults = asdict(Layout())
        learned.settings["reading"] = {
            name: v for name, v in asdict(self.layout).items() if v != defaults[name]
        }
        progress("Predicting")
        return kind(learned, provenance(self.sources), self.sources, self.wugs, self.statement)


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
    inputs = _Inputs.read(sources, layout, progress)
    inputs.notices += notices
    if "config" in sources:  # its constraints were written for the original learner's count
        inputs.constraints = [constraint.without_overlap() for constraint in inputs.constraints]
    learned = training.learn(inputs.lexicon, inputs.constraints, settings, progress)
    return inputs.model(Sublexical, learned, progress)


def index(
    pairs: Any,
    *,
    constraints: Any,
    features: Any = None,
    wugs: Any = None,
    assign: str = "default",
    progress: Progress = quiet,
    **options: Any,
) -> Model:
    """Rank constraints from word pairs, cloning them where words disagree."""
    check_rule(assign)
    sources = given_sources(pairs=pairs, features=features, constraints=constraints, wugs=wugs)
    (layout,) = sort_options(options, Layout)
    inputs = _Inputs.read(sources, layout, progress)
    learned, ranking = indexed.index(inputs.lexicon, inputs.constraints, assign, progress)
    ranked = RankedTableaux(ranking, assign, inputs.sources)
    learned.notices += ranked.notices
    model = inputs.model(NewlyIndexed, learned, progress)
    model.ranking = ranked
    return model


def load(path: Any) -> Model:
    """Open a saved model."""
    source = Source.of(path, "model")
    learned, made = load_model(source)
    kind = Indexed if isinstance(learned, indexed.IndexedModel) else Sublexical
    return kind(learned, made, {"model": source})
