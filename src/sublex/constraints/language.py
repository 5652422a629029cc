"""Lines of a constraints file into constraints. docs/constraints.md describes the language."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sublex.arrays import Bools
from sublex.constraints.constraint import (
    Condition,
    Conjunction,
    Constraint,
    Faithfulness,
    HasAttribute,
    Linearity,
    Matches,
    Tier,
)
from sublex.constraints.patterns import Choice
from sublex.constraints.segments import ANY, BOUNDARY, SegmentSet
from sublex.constraints.syntax import PatternParser
from sublex.constraints.variables import check_variables, has_variables, readings
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, LimitError, SublexError, listing, place, suggestion
from sublex.families import IO, MARKEDNESS, OO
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
            if constraint := parse_constraint(line, vocabulary):
                constraints.append(constraint)
                if typed:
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
        named[name] = replace(constraint, name=name)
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
    if named := _NAME.fullmatch(text):
        name, text = (named["name"] or named["label"]).strip(), named["body"] or named["rest"]
    scope = re.match(r"(base|derivative)\s*:\s*|M\s*:\s*|", text)
    assert scope
    gloss = (comment["gloss"] or "").strip() if comment else ""
    condition = _condition(text[scope.end() :], vocabulary)
    found = Constraint(text, condition, name, scope[1] or "both", mu, sigma, gloss, bool(signed))
    return found.without_overlap() if disjoint else found


def _check_spelling(constraint: Constraint, vocabulary: Vocabulary) -> None:
    """Square brackets may list letters, so a mistyped feature would pass for such a list."""
    is_pattern = constraint.family == MARKEDNESS
    text = (
        readings(constraint.text, vocabulary)[0] if is_pattern else constraint.text.replace("α", "")
    )
    for inside in re.findall(r"\[([^\[\]]*)\]", text):
        if name := vocabulary.misspelt_feature(inside):
            raise InputError(
                f'There is no feature "{name}". {suggestion(name, vocabulary.feature_names)} '
                "To list segments, put commas between them."
            )


def _without_prior(text: str) -> tuple[str, float | None, float | None]:
    given = {"mu" if key in ("mu", "μ") else "sigma": value for key, value in _PRIOR.findall(text)}
    text = _PRIOR.sub("", text).rstrip()
    if columns := _COLUMNS.search(text):
        given = {"mu": columns[1], "sigma": columns[2]} | given
        text = text[: columns.start()]
    mu, sigma = (
        float(v.replace(",", ".")) if (v := given.get(k)) else None for k in ("mu", "sigma")
    )
    if not math.isfinite(mu or 0) or (sigma is not None and not 1e-9 < sigma < math.inf):
        raise InputError("μ must be a finite number, and σ a number above 0.")
    return text.strip(), mu, sigma


def _condition(text: str, vocabulary: Vocabulary) -> Condition:
    if match := _FAITHFULNESS.fullmatch(text):
        if match["before"] or text[0].isupper() or match["kind"] == "ident":
            return _faithfulness(match, vocabulary)
    elif re.match(r"(F|IO|OO)\s*:\s*\w\w", text):
        raise InputError(
            "Faithfulness is written Ident [feature], Max or Dep, then an optional class; or "
            "Linearity."
        )
    terms = [
        term.strip().removesuffix(" once") for term in re.split(r"\s&\s", text.removeprefix("*"))
    ]
    check_variables(terms, vocabulary)
    required = tuple(_term(t, vocabulary) for t in terms if not t.startswith("!"))
    excluded = tuple(_term(t[1:], vocabulary) for t in terms if t.startswith("!"))
    counts = len(terms) == len(required) == 1 and not text.endswith(" once")
    return required[0] if counts else Conjunction(required, excluded)


def _faithfulness(match: re.Match[str], vocabulary: Vocabulary) -> Faithfulness:
    kind = {"id": "Ident"}.get(match["kind"].lower(), match["kind"].capitalize())
    family = OO if "OO" in [(match[g] or "").upper() for g in ("before", "after", "last")] else IO
    first, second = match["first"], match["second"]
    if kind == "Linearity":
        if first or second:
            raise InputError("Linearity takes no class. Remove the brackets.")
        return Linearity(kind, family, ANY)
    named = kind == "Ident" and first
    feature = vocabulary.inventory.feature(first.strip().lstrip("±α")) if named else None
    inside = second if kind == "Ident" else first
    segments = (
        _segments(f"[{inside}]" if inside not in ("C", "V") else inside, vocabulary)
        if inside
        else ANY
    )
    if segments.positions:
        raise InputError("Faithfulness takes a class of segments, not a syllable position.")
    return Faithfulness(kind, family, segments, feature)


def _segments(text: str, vocabulary: Vocabulary) -> SegmentSet:
    shorthands = {"C": vocabulary.consonant, "V": vocabulary.vowel}
    return shorthands.get(text) or vocabulary.segment_set(text[1:-1])


def _term(text: str, vocabulary: Vocabulary) -> Condition:
    if attribute := re.fullmatch(r"\{([^={}]+)=(.+)\}", text):
        column = attribute[1].strip()
        if column not in vocabulary.attributes:
            hint = suggestion(column, vocabulary.attributes) or f"Add --attribute {column}."
            raise InputError(f'"{column}" is not an attribute column. {hint}')
        return HasAttribute(column, attribute[2].strip())
    tiers = [(word, _segments(inside, vocabulary)) for word, inside in _TIER.findall(text)]
    texts = readings(_TIER.sub("", text).removeprefix("*"), vocabulary)
    parsers = [PatternParser(reading, vocabulary) for reading in texts]
    patterns = tuple(parser.parse() for parser in parsers)
    pattern = Choice(patterns) if len(patterns) > 1 else patterns[0]
    skipping = tuple(segments for word, segments in tiers if word == "skipping")
    if not any(_names_boundary(segments, vocabulary) for segments in pattern.segment_sets()):
        skipping += (BOUNDARY,)
    return Matches(pattern, Tier(dict(tiers).get("on"), skipping), parsers[0].lazy)


def _names_boundary(segments: SegmentSet, vocabulary: Vocabulary) -> bool:
    features = (
        vocabulary.inventory.chart.features(symbol) or {} for symbol in segments.symbols or ()
    )
    return ("boundary", "+") in segments.values or any("boundary" in own for own in features)


def idle_notices(
    constraints: Sequence[Constraint], violated: Bools, inventory: Inventory
) -> Iterator[str]:
    """Report classes with no members, and constraints that nothing violates."""
    idle = []
    for constraint, active in zip(constraints, violated, strict=True):
        sets = [s for s in constraint.condition.segment_sets() if s.symbols is None]
        if active and has_variables(constraint.text):
            continue  # a variable need not take all its values
        if empty := next(
            (s for s in sets if not s.members(inventory)[inventory.attested].any()), None
        ):
            yield f"In {constraint.name}, the class {empty} is empty: no segment has those values."
        elif not active:
            idle.append(constraint.name)
    if idle:
        yield (
            f"Nothing in training violates {listing(idle, 12, '; ')}. Check the spelling, "
            "if that is unexpected."
        )
