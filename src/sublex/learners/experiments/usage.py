"""Do speakers use a constraint? Its weight is fitted to the lexicon, and again to the responses.

As in Hayes, Zuraw, Siptár & Londe 2009, each outcome is set against all the others.
"""

from collections.abc import Iterator, Mapping, Sequence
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


class UsageTest:
    def __init__(
        self, predictor: LearnedPredictor, responses: Responses, classing: Classing
    ) -> None:
        self._predictor, self._responses, self._classing = predictor, responses, classing
        self._lexicon = predictor.model.lexicon()

    def outcomes(self) -> list[str]:
        """Those that most words could have. Of two that are each other's mirror, the first."""
        names, counts = np.unique(self._classing.of_items, return_counts=True)
        ranked = [
            str(names[i]) for i in np.argsort(-counts, kind="stable") if counts[i] >= FEWEST_WORDS
        ]
        ranked = [name for name in ranked if name not in (UNLISTED, UNMADE)]
        return ranked[: 1 if len(names) == 2 and self._responses.are_shares else MOST_OUTCOMES]

    def run(self, constraints: Mapping[str, Sequence[Constraint]]) -> Usage:
        """`constraints` are by outcome."""
        uses, pooled = [], []
        for outcome, tested in constraints.items():
            nonce = self._of_speakers(outcome)
            real = self._of_lexicon(outcome, like=nonce)
            if min(len(real.forms), len(nonce.forms)) < FEWEST_WORDS or not tested:
                continue
            terms, (of_real, of_nonce) = self._marks(tested, real, nonce)
            lexicon, speakers = _estimates(of_real, real), _estimates(of_nonce, nonce)
            uses += [
                Use(outcome, *term, *fits)
                for term, *fits in zip(terms, lexicon, speakers, strict=True)
            ]
            pooled.append((of_nonce @ [fit.value if fit else 0 for fit in lexicon], nonce))
        return Usage(uses, _slope(pooled))

    def _of_lexicon(self, outcome: str, like: _Words) -> _Words:
        """Only words that end as some item does, or begin so if the items vary less there."""
        segments = {edge: {form.base[edge] for form in like.forms} for edge in (-1, 0)}
        edge = min(segments, key=lambda edge: len(segments[edge]))
        homes = self._predictor.model.homes()
        words: dict[tuple[str, ...], list[tuple[Entry, str]]] = {}
        for entry, home in zip(self._lexicon.entries, homes, strict=True):
            if entry.weight and entry.base[edge] in segments[edge]:
                words.setdefault(entry.word(self._lexicon.attributes), []).append((entry, home))
        pairs = [words[word] for word in sorted(words)]
        choices = self._choices([of_word[0][0] for of_word in pairs], outcome)
        forms, others, shares = [], [], []
        for of_word, (form, other) in zip(pairs, choices, strict=True):
            if form and other:
                takers = [e for e, home in of_word if self._classing.of_operation(home) == outcome]
                forms.append(form)
                others.append(other)
                shares.append(sum(e.weight for e in takers) / sum(e.weight for e, _ in of_word))
        return _Words(forms, others, np.array(shares))

    def _of_speakers(self, outcome: str) -> _Words:
        """Shares of one word are added up. Ratings are put on a scale from 0 to 1."""
        from scipy.sparse import csr_array

        responses, trials = self._responses, self._responses.trials
        rows = []
        for numbers in responses.by_word.values():
            takers = [number for number in numbers if self._classing.of_items[number] == outcome]
            rows += [(numbers[0], takers)] if responses.are_shares else [(n, [n]) for n in takers]
        choices = list(self._choices([responses.items[first].entry for first, _ in rows], outcome))
        forms, others, kept = [], [], []
        for (first, takers), (form, other) in zip(rows, choices, strict=True):
            item = responses.items[takers[0]] if takers else None
            form, other = item.entry if item else form, (item and item.rival) or other
            if form and other and form.derivative and other.derivative:
                forms.append(form)
                others.append(other)
                kept.append((first, takers))
        places = [(number, word) for word, (_, takers) in enumerate(kept) for number in takers]
        shape = (len(responses.items), len(kept))
        adding = csr_array((np.ones(len(places)), np.array(places, int).reshape(-1, 2).T), shape)
        low, high = _scale(responses.values)
        if trials:
            chances = trials.chances[:, [first for first, _ in kept]]
            scores = (trials.scores @ adding - low * chances) / (high - low)
            trials = trials._replace(scores=scores, chances=chances)
        return _Words(
            forms, others, ((responses.values @ adding - low) / (high - low)).clip(0, 1), trials
        )

    def _choices(self, words: list[Entry], outcome: str) -> Iterator[tuple[Entry | None, ...]]:
        """For each word, the model's likeliest form with this outcome, and without it."""
        for word, outcomes in zip(words, self._predictor.outcomes(words), strict=True):
            best: dict[bool, Entry] = {}
            for derivative, _, source in outcomes.values():
                has_it = self._classing.of_operation(source) == outcome
                if has_it not in best:
                    best[has_it] = word._replace(derivative=derivative)
            yield best.get(True), best.get(False)

    def _marks(
        self, constraints: Sequence[Constraint], *sides: _Words
    ) -> tuple[list[tuple[Constraint, str]], list[Floats]]:
        """A constraint judges the base, if it tells bases apart. Otherwise it counts what the form
        has beyond the other."""
        terms, columns = [], []
        for constraint in constraints:
            of_bases, of_forms = [], []
            for words in sides:
                lexicon = replace(self._lexicon, entries=words.forms + words.others)
                bases, forms = (np.split(v, 2) for v in attested_violations(lexicon, constraint))
                of_bases.append(bases[0])
                of_forms.append(forms[0] - forms[1])
            is_on_bases = (
                any(np.ptp(marks) for marks in of_bases) or not constraint.judges_derivatives
            )
            terms.append((constraint, "base" if is_on_bases else "derivative"))
            columns.append(of_bases if is_on_bases else of_forms)
        return terms, [np.column_stack(side).astype(float) for side in zip(*columns, strict=True)]


def named_constraints(model: Learned, classing: Classing, outcome: str) -> list[Constraint]:
    """The given ones, and the induced ones of the processes that set the outcome apart."""
    numbers = set(range(model.settings["given_constraints"]))
    if not isinstance(model, SublexicalModel):
        return list(model.constraints)
    sizes = np.zeros((2, len(model.processes) + 1))
    for sublexicon, operation in zip(model.sublexicons, model.descriptions, strict=True):
        sizes[int(classing.of_operation(operation) == outcome), list(sublexicon.path)] += (
            sublexicon.size
        )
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
    return np.unique([form.base for form in words.forms], return_inverse=True)[1]


def _estimates(marks: Floats, words: _Words) -> list[Estimate | None]:
    """With an intercept. A column that the earlier ones add up to gets no estimate."""
    design = np.ones((len(marks), 1))
    kept: list[int] = []
    for number, column in enumerate(marks.T):
        wider = np.column_stack([design, column])
        if np.linalg.matrix_rank(wider) == wider.shape[1]:
            design, kept = wider, [*kept, number]
    _, *estimates = regress(design, words.shares, _bases(words), words.trials)
    found = dict(zip(kept, estimates, strict=True))
    return [found.get(number) for number in range(marks.shape[1])]


def _slope(pooled: Sequence[tuple[Floats, _Words]]) -> Estimate | None:
    """One for all the outcomes, each with its own intercept."""
    from scipy.sparse import hstack

    pooled = [(penalties, words) for penalties, words in pooled if np.ptp(penalties) > 1e-9]
    if not pooled:
        return None
    penalties, sides = zip(*pooled, strict=True)
    intercepts = np.repeat(np.eye(len(sides)), [len(words.forms) for words in sides], axis=0)
    trials = sides[0].trials and sides[0].trials._replace(
        scores=hstack([words.trials.scores for words in sides]),
        chances=hstack([words.trials.chances for words in sides]),
    )
    forms = [form for words in sides for form in words.forms]
    whole = _Words(forms, [], np.concatenate([words.shares for words in sides]))
    design = np.column_stack([np.concatenate(penalties), intercepts])
    return regress(design, whole.shares, _bases(whole), trials)[0]
