"""`load`: a saved model of any kind."""

from typing import Any

from sublex.api.inflecting import Paradigms
from sublex.api.lexicons.indexing import Indexed
from sublex.api.lexicons.learning import Sublexical
from sublex.api.lexicons.model import Model
from sublex.formats.models import load_model
from sublex.formats.source import Source
from sublex.learners.ot import indexed
from sublex.learners.paradigms.filling import ParadigmModel


def load(path: Any) -> Model | Paradigms:
    """Open a saved model."""
    source = Source.of(path, "model")
    learned, made = load_model(source)
    if isinstance(learned, ParadigmModel):
        return Paradigms(learned, made, {"model": source})
    kind = Indexed if isinstance(learned, indexed.IndexedModel) else Sublexical
    return kind(learned, made, {"model": source})
