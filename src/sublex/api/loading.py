"""`load`: a saved model of any kind."""

from typing import TYPE_CHECKING, Any

from sublex.api.saving import SavableResult
from sublex.formats.models import load_model
from sublex.formats.source import Source
from sublex.learners.lexicon import Learned
from sublex.learners.sublexical.model import SublexicalModel

if TYPE_CHECKING:
    from sublex.api.inflecting import Paradigms
    from sublex.api.lexicons.model import Model


def load(path: Any) -> "Model | Paradigms":
    """Open a saved model."""
    source = Source.of(path, "model")
    learned, provenance = load_model(source)
    sources = {"model": source}
    # Only the code for this kind of model is imported.
    if isinstance(learned, SublexicalModel):
        from sublex.api.lexicons.learning import Sublexical

        return Sublexical(learned, provenance, sources)
    if isinstance(learned, Learned):
        from sublex.api.lexicons.indexing import Indexed

        return Indexed(learned, provenance, sources)
    from sublex.api.inflecting import Paradigms

    return Paradigms(learned, provenance, sources)


def opened(model: Any) -> SavableResult:
    """A model, or the one in this file."""
    return model if isinstance(model, SavableResult) else load(model)
