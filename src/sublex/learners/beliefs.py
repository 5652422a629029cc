"""The numbers that were chosen with speakers' responses in view. They serve every language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Beliefs:
    """docs/results.md says how they were chosen."""

    price: float = 1.0  # of a constraint, in nats, beyond that of picking it out among its kind
    named: float = 2.0  # σ of a named constraint's weight
    resemblance: float = 0.6  # σ of all the traits of one place at the site of the change
    fading: float = 0.6  # what each step away from the site leaves of that
    itself: float = 0.3  # the share of a place that goes to the very segment, and not its classes


BELIEFS = Beliefs()
