"""`learn`, `index` and `load`."""

from dataclasses import asdict, dataclass
from typing import Any

from sublex.api.model import Model
from sublex.api.ranking import RankedTableaux, check_rule
from sublex.api.result import given_sources, provenance, sort_options
from sublex.constraints.constraint import Constraint
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, Progress, quiet
from sublex.formats.config import read_config
from sublex.formats.constraints import read_constraints
from sublex.formats.layout import Layout
from sublex.formats.models import load_model
from sublex.formats.pairs import read_pairs
from sublex.formats.source import Source
from sublex.formats.wugs import Expected, Items, read_wugs, wugs_of
from sublex.learners import indexed, training
from sublex.learners.lexicon import Learned, Lexicon
from sublex.learners.settings import Settings
from sublex.report.rankings import findings


@dataclass
class _Inputs:
    """Everything is read before anything is learned, so that a bad file is found at once."""

    lexicon: Lexicon
    constraints: list[Constraint]
    wugs: Items | None
    sources: dict[str, Source]
    notices: list[str]
    layout: Layout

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
        expected, plain = (
            Expected(lexicon.transcription, lexicon.attributes, lexicon.cells),
            Layout(layout.encoding),
        )
        wugs = wugs_of(reading.wugs, expected, plain) if reading.wugs else None
        if "wugs" in sources:
            wugs = read_wugs(sources["wugs"], expected, plain)
        packaged = (
            {"package": sources["pairs"]}
            if reading.sources["pairs"] is not sources["pairs"]
            else {}
        )
        return cls(
            lexicon, given, wugs, sources | reading.sources | packaged, reading.notices, layout
        )

    def model(
        self, learned: Learned, progress: Progress, ranking: RankedTableaux | None = None
    ) -> Model:
        learned.notices[:0] = self.notices
        defaults = asdict(Layout())
        learned.settings["reading"] = {
            name: v for name, v in asdict(self.layout).items() if v != defaults[name]
        }
        progress("Predicting")
        return Model(learned, provenance(self.sources), self.sources, self.wugs, ranking)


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
        if options.get("method") == "joint":
            del own.options["sigma"]  # the paper's σ is on another scale
        options = own.options | {
            name: value for name, value in options.items() if value is not None
        }
    settings, layout = sort_options(options, Settings, Layout)
    inputs = _Inputs.read(sources, layout, progress)
    inputs.notices += notices
    return inputs.model(
        training.learn(inputs.lexicon, inputs.constraints, settings, progress), progress
    )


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
    inputs = _Inputs.read(sources, *sort_options(options, Layout), progress=progress)  # type: ignore[misc]
    learned, ranking = indexed.index(inputs.lexicon, inputs.constraints, assign, progress)
    learned.notices += findings(ranking)
    return inputs.model(learned, progress, RankedTableaux(ranking, assign, inputs.sources))


def load(path: Any) -> Model:
    """Open a saved model."""
    source = Source.of(path, "model")
    return Model(*load_model(source), {"model": source})
