"""The user's constraints in a step's joint model. Each has a weight in every gatekeeper, and one
on derivatives that all the processes share."""

import numpy as np

from sublex.arrays import Sparse, column_fingerprints
from sublex.constraints.constraint import prior_parameters
from sublex.errors import LimitError
from sublex.learners.sublexical.design import Gates, SharedWeights
from sublex.learners.sublexical.joint import Joint
from sublex.learners.sublexical.marks import Marks
from sublex.learners.sublexical.merged_columns import MergedColumns
from sublex.learners.sublexical.observations import Sample
from sublex.learners.sublexical.settings import Settings
from sublex.learners.sublexical.steps import DECIMALS, saved_weights

GIVEN = "given"  # the name of their blocks of weights
MAX_CELLS = 400_000_000  # pairs × constraints × processes


class GivenWeights:
    def __init__(
        self, marks: Marks, sample: Sample, joint: Joint, settings: Settings, sigma: float
    ) -> None:
        self._marks, self._joint = marks, joint
        self._mu, self._sigma = prior_parameters(marks.constraints, settings.mu, sigma)
        if marks.judges_bases.any():
            self._add_gatekeepers(sample)
        if marks.judges_derivatives.any() and settings.grammars_proper:
            self._add_grammars_proper(sample)

    def _add_gatekeepers(self, sample: Sample) -> None:
        marks = self._marks.of_bases()[sample.rows]
        self._on_bases = self._merged([marks])
        sigma = np.outer(self._on_bases.sigma, np.ones(len(self._joint.sizes)))
        distinct = marks[:, self._on_bases.kept].astype(np.float32)
        self._joint.gates[GIVEN] = Gates([distinct], sigma, self._on_bases.mu[:, None])

    def _add_grammars_proper(self, sample: Sample) -> None:
        if int(self._marks.judges_derivatives.sum()) * sample.fits.size > MAX_CELLS:
            raise LimitError(
                f"Pairs × constraints × processes is over {MAX_CELLS:,}. Use fewer constraints, "
                "raise --min-size, or use --method paper with --no-induce."
            )
        processes = range(len(self._joint.sizes))
        by_process = [self._marks.of_derivatives(process)[sample.rows] for process in processes]
        self._violated = [np.unique(marks.indices) for marks in by_process]
        merged = self._on_derivatives = self._merged(by_process)
        distinct = [marks[:, merged.kept] for marks in by_process]
        self._joint.shared[GIVEN] = SharedWeights.of(distinct, merged.sigma, merged.mu)

    def _merged(self, matrices: list[Sparse]) -> MergedColumns:
        return MergedColumns(column_fingerprints(matrices), self._mu, self._sigma)

    def gatekeeper(self, process: int) -> dict[int, float]:
        if GIVEN not in self._joint.gates:
            return {}
        weights = self._on_bases.shared_out(self._joint.gates[GIVEN].weights[:, process])
        return saved_weights(weights * self._marks.judges_bases)

    def proper(self, process: int) -> dict[int, float]:
        """The weights of the constraints that something which the process makes violates."""
        if GIVEN not in self._joint.shared:
            return {}
        weights = self._on_derivatives.shared_out(self._joint.shared[GIVEN].weights)
        violated = self._violated[process]
        return dict(zip(violated.tolist(), weights[violated].round(DECIMALS).tolist(), strict=True))
