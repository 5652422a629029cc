"""Do speakers use a constraint? Its weight is fitted to the lexicon, and again to the responses.

As in Hayes, Zuraw, Siptár & Londe 2009, each outcome is set against all the others.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from sublex.arrays import Floats, Ints
from sublex.constraints.constraint import Constraint
from sublex.learners.experiments.outcomes import UNLISTED, Classing
from sublex.learners.experiments.predictors import UNMADE, LearnedPredictor
from sublex.learners.experiments.regression import Estimate, regress
from sublex.learners.experiments.responses import Responses, Trials
from sublex.learners.lexicon import Entry, Learned
from sublex.learners.ot.generation import attested_violations
from sublex.learners.sublexical.model import SublexicalModel

FEWEST_WORDS = 10  # among the responses and in the lexicon, for an outcome to be tested
MOST_OUTCOMES = 8
TELLING = 0.25  # the difference in share by which a process sets an outcome apart


class Use(NamedTuple):
    outcome: str
    constraint: Constraint
    judges: str  # "base" or "derivative"
    lexicon: Estimate | None  # None if these words cannot tell it from the other constraints
    speakers: Estimate | None


class Usage(NamedTuple):
    uses: list[Use]
    slope: Estimate | None  # of the speakers' log odds on the lexicon's: 1 over the temperature


@dataclass(frozen=True)
class _Words:
    """Words that could take one outcome, each with that form and with another."""

    forms: list[Entry]
    others: list[Entry]
    shares: Floats
    trials: Trials | None = None


class _Contrast(NamedTuple):
    """One word's likeliest form with an outcome, and its likeliest without."""

    form: Entry | None
    other: Entry | None


class _WordResponse(NamedTuple):
    """What speakers did with one word, as to one outcome."""

    item: int  # any of the word's, which has the number of its trials
    takers: list[int]  # the items that have the outcome


class _Regressor(NamedTuple):
    """A constraint in the regressions, with its marks for the real and the nonce words."""

    constraint: Constraint
    judges: str
    real: Ints
    nonce: Ints


class UsageTest:
    def __init__(
        self, predictor: LearnedPredictor, responses: Responses, classing: Classing
    ) -> None:
        self._predictor, self._responses, self._classing = predictor, responses, classing
        self._lexicon = predictor.model.lexicon()

    def outcomes(self) -> list[str]:
        """Those that most words could have. Of two that are each other's mirror, the first."""
        names, counts = np.unique(self._classing.of_items, return_counts=True)
        commonest_first = np.argsort(-counts, kind="stable")
        common = [str(names[i]) for i in commonest_first if counts[i] >= FEWEST_WORDS]
        testable = [name for name in common if name not in (UNLISTED, UNMADE)]
        are_mirrors = len(names) == 2 and self._responses.are_shares
        return testable[: 1 if are_mirrors else MOST_OUTCOMES]

    def run(self, constraints: Mapping[str, Sequence[Constraint]]) -> Usage:
        """`constraints` are by outcome."""
        uses, pooled = [], []
        for outcome, tested in constraints.items():
            nonce = self._of_speakers(outcome)
            real = self._of_lexicon(outcome, like=nonce)
            if min(len(real.forms), len(nonce.forms)) < FEWEST_WORDS or not tested:
                continue
            terms = [self._term(constraint, real, nonce) for constraint in tested]
            of_real = np.column_stack([term.real for term in terms]).astype(float)
            of_nonce = np.column_stack([term.nonce for term in terms]).astype(float)
            lexicon, speakers = _estimates(of_real, real), _estimates(of_nonce, nonce)
            for term, in_lexicon, in_speakers in zip(terms, lexicon, speakers, strict=True):
                uses.append(Use(outcome, term.constraint, term.judges, in_lexicon, in_speakers))
            pooled.append((of_nonce @ [fit.value if fit else 0 for fit in lexicon], nonce))
        return Usage(uses, _slope(pooled))

    def _of_lexicon(self, outcome: str, like: _Words) -> _Words:
        is_like = _edge_test(like.forms)
        entries: dict[tuple[str, ...], list[Entry]] = {}
        taking: dict[tuple[str, ...], float] = defaultdict(float)  # the weight with the outcome
        for entry, home in zip(self._lexicon.entries, self._predictor.model.homes(), strict=True):
            if entry.weight and is_like(entry.base):
                word = entry.word(self._lexicon.attributes)
                entries.setdefault(word, []).append(entry)
                if self._classing.of_operation(home) == outcome:
                    taking[word] += entry.weight
        words = sorted(entries)
        contrasts = self._contrasts([entries[word][0] for word in words], outcome)
        forms, others, shares = [], [], []
        for word, (form, other) in zip(words, contrasts, strict=True):
            if form and other:
                forms.append(form)
                others.append(other)
                shares.append(taking[word] / sum(entry.weight for entry in entries[word]))
        return _Words(forms, others, np.array(shares))

    def _of_speakers(self, outcome: str) -> _Words:
        """The forms that speakers had before them go before the model's own."""
        items, observations = self._responses.items, self._observations(outcome)
        contrasts = self._contrasts([items[seen.item].entry for seen in observations], outcome)
        forms, others, kept = [], [], []
        for observation, (form, other) in zip(observations, contrasts, strict=True):
            if observation.takers:
                item = items[observation.takers[0]]
                form, other = item.entry, item.rival or other
            if form and other and form.derivative and other.derivative:
                forms.append(form)
                others.append(other)
                kept.append(observation)
        return _Words(forms, others, *_shares(self._responses, kept))

    def _observations(self, outcome: str) -> list[_WordResponse]:
        """The shares of one word make one observation, and ratings one each."""
        observations = []
        for numbers in self._responses.by_word.values():
            takers = [number for number in numbers if self._classing.of_items[number] == outcome]
            if self._responses.are_shares:
                observations.append(_WordResponse(numbers[0], takers))
            else:
                observations += [_WordResponse(number, [number]) for number in takers]
        return observations

    def _contrasts(self, words: list[Entry], outcome: str) -> Iterator[_Contrast]:
        for word, outcomes in zip(words, self._predictor.outcomes(words), strict=True):
            best: dict[bool, Entry] = {}
            for predicted in outcomes.values():
                has_it = self._classing.of_operation(predicted.source) == outcome
                if has_it not in best:
                    best[has_it] = word._replace(derivative=predicted.derivative)
            yield _Contrast(best.get(True), best.get(False))

    def _term(self, constraint: Constraint, real: _Words, nonce: _Words) -> _Regressor:
        """A constraint judges the base, if it tells bases apart. Otherwise it counts what the form
        has beyond the other."""
        real_bases, real_forms = self._marks(constraint, real)
        nonce_bases, nonce_forms = self._marks(constraint, nonce)
        if np.ptp(real_bases) or np.ptp(nonce_bases) or not constraint.judges_derivatives:
            return _Regressor(constraint, "base", real_bases, nonce_bases)
        return _Regressor(constraint, "derivative", real_forms, nonce_forms)

    def _marks(self, constraint: Constraint, words: _Words) -> tuple[Ints, Ints]:
        """The violations of each base, and those of its form less those of the other."""
        lexicon = replace(self._lexicon, entries=words.forms + words.others)
        of_bases, of_derivatives = attested_violations(lexicon, constraint)
        of_forms, of_others = np.split(of_derivatives, 2)
        return of_bases[: len(words.forms)], of_forms - of_others


def _edge_test(items: list[Entry]) -> Callable[[str], bool]:
    """Whether a word ends as some item does, or begins so if the items vary less there."""
    firsts, lasts = {item.base[0] for item in items}, {item.base[-1] for item in items}
    if len(firsts) < len(lasts):
        return lambda base: base[0] in firsts
    return lambda base: base[-1] in lasts


def _shares(
    responses: Responses, observations: list[_WordResponse]
) -> tuple[Floats, Trials | None]:
    """The responses of each observation's items, added up and put on a scale from 0 to 1."""
    from scipy.sparse import csr_array

    items, columns = [], []
    for column, observation in enumerate(observations):
        items += observation.takers
        columns += [column] * len(observation.takers)
    shape = len(responses.items), len(observations)
    adding = csr_array((np.ones(len(items)), np.array([items, columns], int)), shape)
    low, high = _scale(responses.values)
    trials = responses.trials
    if trials:
        chances = trials.chances[:, [observation.item for observation in observations]]
        scores = (trials.scores @ adding - low * chances) / (high - low)
        trials = trials._replace(scores=scores, chances=chances)
    return ((responses.values @ adding - low) / (high - low)).clip(0, 1), trials


def named_constraints(model: Learned, classing: Classing, outcome: str) -> list[Constraint]:
    """The given ones, and the induced ones of the processes that set the outcome apart."""
    if not isinstance(model, SublexicalModel):
        return list(model.constraints)
    numbers = set(range(model.settings["given_constraints"]))
    sizes = np.zeros((2, len(model.processes) + 1))
    for sublexicon, operation in zip(model.sublexicons, model.descriptions, strict=True):
        has_outcome = classing.of_operation(operation) == outcome
        sizes[int(has_outcome), list(sublexicon.path)] += sublexicon.size
    others, ours = sizes / np.maximum(sizes.max(axis=1, keepdims=True), 1e-9)
    for process, ours_take, others_take in zip(model.processes, ours, others, strict=False):
        if abs(ours_take - others_take) > TELLING:
            numbers.update(process.grammars.gatekeeper, process.grammars.proper)
    return [model.constraints[number] for number in sorted(numbers)]


def _scale(values: Floats) -> tuple[float, float]:
    """Shares stay as they are. Ratings go from the whole number below the lowest to that above."""
    if values.min() >= 0 and values.max() <= 1:
        return 0, 1
    return float(np.floor(values.min())), float(max(np.ceil(values.max()), values.min() + 1))


def _bases(words: _Words) -> Ints:
    _, numbers = np.unique([form.base for form in words.forms], return_inverse=True)
    return numbers


def _estimates(marks: Floats, words: _Words) -> list[Estimate | None]:
    """With an intercept. A column that the earlier ones add up to gets no estimate."""
    design = np.ones((len(marks), 1))
    kept: list[int] = []
    for number, column in enumerate(marks.T):
        wider = np.column_stack([design, column])
        if np.linalg.matrix_rank(wider) == wider.shape[1]:
            design, kept = wider, [*kept, number]
    _, *estimates = regress(design, words.shares, _bases(words), words.trials)
    by_column = dict(zip(kept, estimates, strict=True))
    return [by_column.get(number) for number in range(marks.shape[1])]


def _slope(pooled: Sequence[tuple[Floats, _Words]]) -> Estimate | None:
    """One for all the outcomes, each with its own intercept."""
    from scipy.sparse import hstack

    pooled = [(penalties, words) for penalties, words in pooled if np.ptp(penalties) > 1e-9]
    if not pooled:
        return None
    penalties, sides = zip(*pooled, strict=True)
    intercepts = np.repeat(np.eye(len(sides)), [len(words.forms) for words in sides], axis=0)
    trials = sides[0].trials
    if trials:
        scores = hstack([words.trials.scores for words in sides])
        chances = hstack([words.trials.chances for words in sides])
        trials = trials._replace(scores=scores, chances=chances)
    forms = [form for words in sides for form in words.forms]
    whole = _Words(forms, [], np.concatenate([words.shares for words in sides]))
    design = np.column_stack([np.concatenate(penalties), intercepts])
    slope, *_ = regress(design, whole.shares, _bases(whole), trials)
    return slope
