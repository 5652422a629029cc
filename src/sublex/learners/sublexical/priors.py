"""The numbers that were chosen with speakers' responses in view. They serve every language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Priors:
    """docs/results.md says how they were chosen."""

    named: float = 1.2  # σ of a named constraint's weight
    resemblance: float = 0.2  # σ of all the traits of one place at the site of the change
    letters: float = 3.0  # times that in spelling, which has no features to name classes by
    fading: float = 0.8  # what each step away from the site leaves of that
    itself: float = 0.5  # the share of a place that goes to the very segment, and not its classes
    crossed: float = 0.2  # the share of an attribute in a context, beside what it has alone


PRIORS = Priors()
