"""A parser for patterns, in the original's regular expressions or in the paper's notation."""

import re

from sublex.constraints.patterns import Alternatives, Chain, Look, One, Pattern, Repeat, WordEdge
from sublex.constraints.segments import ANY, SegmentSet
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, LimitError

MAX_NESTING = 20
MAX_NESTED_REPEATS = 3

_TOKEN = re.compile(
    r"""(?P<space>\s+[?*]?|\\s[?*+]?|\\b)
      | (?P<set>\[[^\[\]]*\])
      | (?P<open>\((?:\?(?::|<?[=!]))?)
      | (?P<repeat>(?:[?*+]|\{\d+,?\d*\}|[₀-₉]|(?<=[CV\]])0)\??)
      | (?P<mark>[)|^$\#.])
      | "(?P<quoted>[^"]+)" | \\(?P<escaped>\W)
      | (?P<letters>(?:(?<![CV])0|[^\s\[\](){}|^$\#.?*+"\\₀-₉0])+)
      | (?P<unknown>.)""",
    re.VERBOSE,
)
_REPEATS = {"?": (0, 1), "*": (0, None), "0": (0, None), "+": (1, None)}
_EDGES = {"^": WordEdge(right=False), "$": WordEdge(left=False), "#": WordEdge()}


class PatternParser:
    """Spaces only separate segments, so the original's optional spaces mean nothing."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._tokens = [  # kinds and texts, from last to first
            (str(match.lastgroup), match[str(match.lastgroup)])
            for match in _TOKEN.finditer(text)
            if match.lastgroup != "space"
        ][::-1]
        self.lazy = any(kind == "repeat" and text[1:].endswith("?") for kind, text in self._tokens)

    def parse(self) -> Pattern:
        if not self._tokens:
            raise InputError("The pattern is empty.")
        pattern = self._alternatives(0)
        if self._tokens:
            raise InputError('A ")" has no "(". Remove it or add the other.')
        if _repeat_depth(pattern) > MAX_NESTED_REPEATS:
            raise LimitError(
                f"Repetitions are nested over {MAX_NESTED_REPEATS} deep. Simplify them."
            )
        return pattern

    def _take(self, mark: str) -> bool:
        """Pass over this mark, if it is next."""
        is_next = self._tokens[-1:] == [("mark", mark)]
        if is_next:
            self._tokens.pop()
        return is_next

    def _alternatives(self, depth: int) -> Pattern:
        if depth > MAX_NESTING:
            raise LimitError(f"Brackets are nested over {MAX_NESTING} deep. Simplify them.")
        options = [self._chain(depth)]
        while self._take("|"):
            options.append(self._chain(depth))
        return options[0] if len(options) == 1 else Alternatives(tuple(options))

    def _chain(self, depth: int) -> Pattern:
        parts: list[Pattern] = []
        while self._tokens and self._tokens[-1] not in (("mark", "|"), ("mark", ")")):
            kind, text = self._tokens.pop()
            if kind == "repeat" and parts:
                parts[-1] = Repeat(parts[-1], *_bounds(text))
            elif kind == "open":
                parts.append(self._group(text, depth))
            else:
                parts += self._atoms(kind, text)
        return Chain(tuple(parts))

    def _group(self, opening: str, depth: int) -> Pattern:
        inner = self._alternatives(depth + 1)
        if not self._take(")"):
            raise InputError('A "(" is not closed. Add a ")".')
        return Look(inner, "<" in opening, "!" in opening) if opening[-1] in "=!" else inner

    def _atoms(self, kind: str, text: str) -> list[Pattern]:
        if kind == "mark":
            return [_EDGES.get(text) or One(ANY)]
        if kind == "set":
            return [One(self._vocabulary.segment_set(text[1:-1]))]
        if kind in ("quoted", "escaped"):
            return [One(SegmentSet(symbols=(self._vocabulary.inventory.chart.symbol(text),)))]
        if kind == "letters":
            return self._letters(text)
        raise InputError(
            f'"{text}" is not understood here. Check the brackets, '
            "or put a symbol in double quotes."
        )

    def _letters(self, text: str) -> list[Pattern]:
        """C, V and σ are shorthands unless the language has such a segment. C₀ always is."""
        vocabulary = self._vocabulary
        consonant, vowel = One(vocabulary.consonant), One(vocabulary.vowel)
        syllable = Chain((Repeat(consonant), vowel, Repeat(consonant)))
        shorthands = {"C": consonant, "V": vowel, "σ": syllable}
        is_subscripted = any(following in "0₀₁₂₃" for _, following in self._tokens[-1:])
        if is_subscripted and text[-1] in shorthands:
            return [*self._letters_before(text[:-1]), shorthands[text[-1]]]
        return [
            shorthands[symbol]
            if symbol in shorthands and not vocabulary.is_segment(symbol)
            else One(vocabulary.literal(symbol))
            for symbol in vocabulary.symbols(text)
        ]

    def _letters_before(self, text: str) -> list[Pattern]:
        return [PatternParser(text, self._vocabulary).parse()] if text else []


def _bounds(text: str) -> tuple[int, int | None]:
    """The least and the most repetitions. Four digits are already more than any word has."""
    if text[0] == "{":
        least, comma, most = text.rstrip("?")[1:-1].partition(",")
        if not comma:
            most = least
        return int(least[:4]), int(most[:4]) if most else None
    if text[0] in _REPEATS:
        return _REPEATS[text[0]]
    return ord(text[0]) - ord("₀"), None


def _repeat_depth(pattern: Pattern) -> int:
    if isinstance(pattern, Repeat | Look):
        repeats = isinstance(pattern, Repeat) and pattern.most != 1
        return _repeat_depth(pattern.part) + repeats
    return max(map(_repeat_depth, pattern.parts), default=0) if isinstance(pattern, Chain) else 0
