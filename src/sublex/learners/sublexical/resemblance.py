"""Resemblance in a step's joint model: each process has a small weight for each trait of its own
words."""

from functools import cached_property

import numpy as np

from sublex.arrays import Bools, Floats, fingerprint_keys
from sublex.learners.sublexical import priors
from sublex.learners.sublexical.design import Gates
from sublex.learners.sublexical.merged_columns import MergedColumns
from sublex.learners.sublexical.steps import saved_weights
from sublex.learners.sublexical.trait_places import ATTRIBUTE
from sublex.learners.sublexical.traits import Traits

FAINT = 0.002  # a trait's weight that is not worth keeping
SHUFFLES = 19  # that resemblance must beat, which noise does once in twenty times


class Resemblance:
    def __init__(
        self, traits: Traits, derives: Bools, scale: float, named_sigma: float, is_spelled: bool
    ) -> None:
        """An attribute's trait has the σ of a named constraint. `scale` multiplies the others'."""
        self._traits, self._numbers = traits, traits.informative()
        prior = priors.PRIORS
        at_the_site = scale * prior.resemblance * (prior.letters if is_spelled else 1)
        by_place = np.where(
            traits.distances == ATTRIBUTE, named_sigma, at_the_site * prior.fading**traits.distances
        )
        sigma = (by_place * np.sqrt(traits.shares))[self._numbers]
        # Many traits belong to the very same words, and often to one word alone.
        fingerprints = traits.meanings.T @ (traits.cues.T @ fingerprint_keys(len(derives)))
        self._merged = MergedColumns(fingerprints[self._numbers], np.zeros(len(sigma)), sigma)
        meanings = traits.meanings[:, self._numbers[self._merged.kept]]
        meaningful = np.flatnonzero(np.diff(meanings.indptr))
        factors = [traits.cues[:, meaningful], meanings[meaningful]]
        self.gates = Gates(factors, np.zeros((meanings.shape[1], derives.shape[1]), np.float32))
        has_members = self.gates.gather(derives.astype(np.float32)) > 0
        self.gates.sigma[:] = self._merged.sigma[:, None] * has_members

    def beats_chance(self, surplus: Floats) -> bool:
        """Whether words that share traits surprise the model in the same way: more so than if each
        word's surprise had a random sign."""
        sigma = self.gates.sigma.max(axis=1, keepdims=True)

        def agreement(surprises: Floats) -> float:
            centred = (surprises - surprises.mean(axis=0)).astype(np.float32)
            return float(np.square(sigma * self.gates.gather(centred)).sum())

        observed = agreement(surplus)
        shuffles = np.random.default_rng(0).choice([-1, 1], (SHUFFLES, len(surplus), 1))
        return all(agreement(signs * surplus) <= observed for signs in shuffles)

    def weights(self, process: int) -> dict[str, float]:
        """By the names of the traits."""
        weights = saved_weights(self._merged.shared_out(self.gates.weights[:, process]), FAINT)
        return {self._names[trait]: weight for trait, weight in weights.items()}

    @cached_property
    def _names(self) -> dict[int, str]:
        """Of the traits that some process keeps a weight for."""
        largest = self._merged.shared_out(np.abs(self.gates.weights).max(axis=1))
        kept = np.flatnonzero(largest >= FAINT)
        return dict(zip(kept.tolist(), self._traits.names(self._numbers[kept]), strict=True))
