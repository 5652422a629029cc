"""The table of older models that serve as baselines."""

from sublex.learners.experiments.context_model import GeneralizedContext
from sublex.learners.experiments.minimal_generalization import MinimalGeneralization
from sublex.learners.experiments.structural_changes import Rival

RIVALS: dict[str, type[Rival]] = {"mgl": MinimalGeneralization, "gcm": GeneralizedContext}
