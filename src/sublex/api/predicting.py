"""`predict`: a model of any kind, applied to new words."""

from typing import Any

from sublex.api.arguments import follows
from sublex.api.loading import opened
from sublex.api.saving import Predictions
from sublex.errors import Progress, quiet
from sublex.options.lexicons import PREDICT


@follows(PREDICT)
def predict(model: Any, wugs: Any, *, progress: Progress = quiet, **options: Any) -> Predictions:
    """`model` is a model or its file. For a model of paradigms, `wugs` are new lexemes."""
    model = opened(model)
    progress("Predicting")
    return model.predict(wugs, **options)
