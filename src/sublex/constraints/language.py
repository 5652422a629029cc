"""Lines of a constraints file into constraints. docs/constraints.md describes the language."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from sublex.arrays import Bools
from sublex.constraints.conditions import (
    Condition,
    Conjunction,
    Faithfulness,
    HasAttribute,
    Linearity,
    Matches,
    Tier,
)
from sublex.constraints.constraint import Constraint
from sublex.constraints.patterns import Alternatives
from sublex.constraints.segments import ANY, BOUNDARY, SegmentSet
from sublex.constraints.syntax import PatternParser
from sublex.constraints.variables import check_variables, has_variables, instances
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, LimitError, SublexError, listing, place, suggestion
from sublex.families import IO, MARKEDNESS, OO
from sublex.options.values import decimal
from sublex.phonology.inventory import Inventory

MAX_CONSTRAINTS = 25_000
MAX_LENGTH = 2_000

_COMMENT = re.compile(
    r"^\s*(?:#|%).*|(?:^|\s)(?://|%)(?P<gloss>.*)|(?<=[^\s*(&|:!=])\s+#\s+(?!on "
    r"|once|signed|nonoverlapping|skipping |mu=|sigma=)(?=.*\b[^\W\d]{3,}(?![^\[]*\]))\w.*"
)
_FAITHFULNESS = re.compile(
    r"(?:(?P<before>F|IO|OO)\s*:\s*)?(?P<kind>Ident|Id|Max|Dep|Linearity)"
    r"(?:[-_]?(?P<after>IO|OO))?\s*"
    r"(?:[\[(](?P<first>[^\[\]]*)[\])])?\s*(?:\[(?P<second>[^\[\]]*)\])?(?:[-_]?(?P<last>IO|OO))?",
    re.IGNORECASE,
)
_NAME = re.compile(
    r"(?P<name>.+?)(?:\s+=\s+|\t+)(?P<body>.+)"
    r"|(?!(?:F|IO|OO|M|base|derivative)\s*:)(?P<label>[^\s:]+):\s*(?P<rest>(?:\*|F:|IO:|OO:|Ident|Max|Dep).*)"
)
_NUMBER = r"[-+]?(?:\d+[.,]?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_PRIOR = re.compile(rf"\s(mu|μ|sigma|σ)\s*=\s*({_NUMBER})")
_COLUMNS = re.compile(rf"\t *({_NUMBER})?(?: *\t *({_NUMBER}))?\s*$")
_TIER = re.compile(r"\s(on|skipping)\s+(\[[^\[\]]*\]|C|V)(?=\s|$)")


def parse_constraints(
    lines: Iterable[str], vocabulary: Vocabulary, source: str = "constraints", typed: bool = True
) -> list[Constraint]:
    """All the constraints, or one error with every bad line. `typed` ones may have slips."""
    constraints, problems = [], []
    for row, line in enumerate(lines, 1):
        try:
            constraint = parse_constraint(line, vocabulary)
            if constraint:
                constraints.append(constraint)
                if typed:
                    _check_form(constraint.text)
                    _check_spelling(constraint, vocabulary)
        except SublexError as error:
            problems.append(f"{place(source, row)}: {line.strip()[:60]}: {error}")
        if len(constraints) > MAX_CONSTRAINTS:
            raise LimitError(f"{source} has over {MAX_CONSTRAINTS:,} constraints. Use fewer.")
    if problems:
        raise InputError(*problems)
    return _with_distinct_names(constraints)


def _with_distinct_names(constraints: Sequence[Constraint]) -> list[Constraint]:
    named: dict[str, Constraint] = {}
    for constraint in constraints:
        name, copy = constraint.name, 1
        while name in named:
            copy += 1
            name = f"{constraint.name} ({copy})"
        named[name] = constraint if copy == 1 else replace(constraint, name=name)
    return list(named.values())


def parse_constraint(line: str, vocabulary: Vocabulary) -> Constraint | None:
    """One line's constraint, or None for a blank line or a comment."""
    if len(line) > MAX_LENGTH:
        raise LimitError(f"The line has over {MAX_LENGTH:,} characters. Split the constraint.")
    comment = _COMMENT.search(line)
    text, signed = re.subn(r"\ssigned(?=\s|$)", "", line[: comment.start()] if comment else line)
    text, disjoint = re.subn(r"\snonoverlapping(?=\s|$)", "", text)
    text, mu, sigma = _without_prior(text)
    if not text:
        return None
    name = text
    named = _NAME.fullmatch(text)
    if named:
        name, text = (named["name"] or named["label"]).strip(), named["body"] or named["rest"]
    scope = re.match(r"(base|derivative)\s*:\s*|M\s*:\s*|", text)
    assert scope
    gloss = (comment["gloss"] or "").strip() if comment else ""
    condition = parse_condition(text[scope.end() :], vocabulary)
    constraint = Constraint(
        text, condition, name, scope[1] or "both", mu, sigma, gloss, signed=bool(signed)
    )
    return constraint.without_overlap() if disjoint else constraint


def _check_form(text: str) -> None:
    """These can be parsed, as a saved model needs, but cannot mean what their writer meant."""
    match = _FAITHFULNESS.fullmatch(text)
    if match and match["second"] and match["first"] and match["kind"].lower() in ("max", "dep"):
        raise InputError(f"{match['kind']} takes one class. Put all its features in one bracket.")
    for term in text.split(" & "):
        if sum(word == "on" for word, _ in _TIER.findall(term)) > 1:
            raise InputError('A pattern is on one tier. Write "on" once, with one class.')
    for least, most in re.findall(r"\{(\d+),(\d+)\}", text):
        if int(most) < int(least):
            raise InputError(f"{{{least},{most}}} cannot match. Write the smaller number first.")


def _check_spelling(constraint: Constraint, vocabulary: Vocabulary) -> None:
    """Square brackets may list letters, so a mistyped feature would pass for such a list."""
    if constraint.family == MARKEDNESS:
        text, *_ = instances(constraint.text, vocabulary)
    else:
        text = constraint.text.replace("α", "")
    for inside in re.findall(r"\[([^\[\]]*)\]", text):
        name = vocabulary.misspelt_feature(inside)
        if name:
            raise InputError(
                f'There is no feature "{name}". {suggestion(name, vocabulary.feature_names)} '
                "To list segments, put commas between them."
            )


def _without_prior(text: str) -> tuple[str, float | None, float | None]:
    given = {"mu" if key in ("mu", "μ") else "sigma": value for key, value in _PRIOR.findall(text)}
    text = _PRIOR.sub("", text).rstrip()
    columns = _COLUMNS.search(text)
    if columns:
        given = {"mu": columns[1], "sigma": columns[2]} | given
        text = text[: columns.start()]
    mu, sigma = _number(given.get("mu")), _number(given.get("sigma"))
    if not math.isfinite(mu or 0) or (sigma is not None and not 1e-9 < sigma < math.inf):
        raise InputError("μ must be a finite number, and σ a number above 0.")
    return text.strip(), mu, sigma


def _number(text: str | None) -> float | None:
    return decimal(text) if text else None


def parse_condition(text: str, vocabulary: Vocabulary) -> Condition:
    """The body of a constraint, without its name, scope, prior or comment."""
    match = _FAITHFULNESS.fullmatch(text)
    if match:
        if match["before"] or text[0].isupper() or match["kind"] == "ident":
            return _faithfulness(match, vocabulary)
    elif re.match(r"(F|IO|OO)\s*:\s*\w\w", text):
        raise InputError(
            "Faithfulness is written Ident [feature], Max or Dep, then an optional class; or "
            "Linearity."
        )
    text, once = re.subn(r"\sonce(?=\s|$)", "", text)
    terms = [term.strip() for term in re.split(r"\s&\s", text.removeprefix("*"))]
    check_variables(terms, vocabulary)
    required = tuple(_term(term, vocabulary) for term in terms if not term.startswith("!"))
    excluded = tuple(_term(term[1:], vocabulary) for term in terms if term.startswith("!"))
    counts_each_match = len(terms) == len(required) == 1 and not once
    return required[0] if counts_each_match else Conjunction(required, excluded)


def _faithfulness(match: re.Match[str], vocabulary: Vocabulary) -> Faithfulness:
    kind = {"id": "Ident"}.get(match["kind"].lower(), match["kind"].capitalize())
    families = filter(None, match.group("before", "after", "last"))
    family = OO if "OO" in map(str.upper, families) else IO
    first, second = match["first"], match["second"]
    if kind == "Linearity":
        if first or second:
            raise InputError("Linearity takes no class. Remove the brackets.")
        return Linearity(kind, family, ANY)
    named = kind == "Ident" and first
    feature = vocabulary.inventory.feature(first.strip().lstrip("±α")) if named else None
    inside = second if kind == "Ident" else first
    segments = ANY
    if inside:
        segments = _segments(inside if inside in ("C", "V") else f"[{inside}]", vocabulary)
    if segments.positions:
        raise InputError("Faithfulness takes a class of segments, not a syllable position.")
    return Faithfulness(kind, family, segments, feature)


def _segments(text: str, vocabulary: Vocabulary) -> SegmentSet:
    shorthands = {"C": vocabulary.consonant, "V": vocabulary.vowel}
    return shorthands.get(text) or vocabulary.segment_set(text[1:-1])


def _term(text: str, vocabulary: Vocabulary) -> Condition:
    attribute = re.fullmatch(r"\{([^={}]+)=(.+)\}", text)
    if attribute:
        column = attribute[1].strip()
        if column not in vocabulary.attributes:
            hint = suggestion(column, vocabulary.attributes) or f"Add --attribute {column}."
            raise InputError(f'"{column}" is not an attribute column. {hint}')
        return HasAttribute(column, attribute[2].strip())
    tiers = [(word, _segments(inside, vocabulary)) for word, inside in _TIER.findall(text)]
    texts = instances(_TIER.sub("", text).removeprefix("*"), vocabulary)
    parsers = [PatternParser(instance, vocabulary) for instance in texts]
    patterns = tuple(parser.parse() for parser in parsers)
    pattern = Alternatives(patterns) if len(patterns) > 1 else patterns[0]
    skipping = tuple(segments for word, segments in tiers if word == "skipping")
    if not any(_names_boundary(segments, vocabulary) for segments in pattern.segment_sets()):
        skipping += (BOUNDARY,)
    return Matches(pattern, Tier(dict(tiers).get("on"), skipping), parsers[0].lazy)


def _names_boundary(segments: SegmentSet, vocabulary: Vocabulary) -> bool:
    chart = vocabulary.inventory.chart
    is_listed = any("boundary" in (chart.features(s) or {}) for s in segments.symbols or ())
    return is_listed or ("boundary", "+") in segments.values


def idle_notices(
    constraints: Sequence[Constraint], violated: Bools, inventory: Inventory
) -> Iterator[str]:
    """Report classes with no members, and constraints that nothing violates."""

    @cache
    def is_empty_class(segments: SegmentSet) -> bool:
        return (
            segments.symbols is None and not segments.members(inventory)[inventory.attested].any()
        )

    idle = []
    for constraint, active in zip(constraints, violated, strict=True):
        if active and has_variables(constraint.text):
            continue  # a variable need not take all its values
        empty = next(filter(is_empty_class, constraint.condition.segment_sets()), None)
        if empty:
            yield f"In {constraint.name}, the class {empty} is empty: no segment has those values."
        elif not active:
            idle.append(constraint.name)
    if idle:
        yield (
            f"Nothing in training violates {listing(idle, 12, '; ')}. Check the spelling, "
            "if that is unexpected."
        )
