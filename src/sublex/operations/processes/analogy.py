"""The processes that relate two forms of one lexeme, read off that pair alone.

A paradigm has too many pairs of cells, and often too few lexemes, for a search over readings. So
each pair gets one reading: a shared start, or else the longest shared stretch, is the stem, and
what differs on either side is counted from that edge.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sublex.operations.alignment import shared_start

SURE_STEM = 3  # segments


class Replacement(NamedTuple):
    """An affix, if it is at the edge, or else a stem change. At the right edge, all is mirrored."""

    at: int
    old: str
    new: str


Side = tuple[Replacement, ...]  # from the edge inwards


class Rule(NamedTuple):
    left: Side
    right: Side


class Attempt(NamedTuple):
    """What a rule makes of a word, and how far it had to be bent to do so."""

    form: str  # empty if the word is too short for the rule
    forced: int = 0  # affixes that took the place of other segments than their own
    moved: int = 0  # stem changes that found their target elsewhere
    skipped: int = 0  # stem changes that found none


def reach(side: Side) -> int:
    """How far into the word its processes look."""
    return side[-1].at + len(side[-1].old) if side else 0


def longest_shared(words: Sequence[str]) -> str:
    """The first of the longest stretches that all the words have."""
    first, *others = words
    longest, start = "", 0
    while start + len(longest) < len(first):
        longer = first[start : start + len(longest) + 1]
        for other in others:
            if longer not in other:
                start += 1
                break
        else:
            longest = longer
    return longest


def is_sure_stem(shared: Any, shorter: Any) -> Any:
    """Whether a shared start is the stem, given the length of the shorter form. Of numbers or
    arrays."""
    return (shared >= SURE_STEM) | (2 * shared >= shorter)


def rule_between(base: str, derivative: str) -> Rule:
    start = shared_start(base, derivative)
    if is_sure_stem(start, min(len(base), len(derivative))):
        stem = base[:start]
    else:
        stem = longest_shared((base, derivative))
    if not stem:
        return Rule((), (Replacement(0, base[::-1], derivative[::-1]),))
    old_head, _, old_tail = base.partition(stem)
    new_head, _, new_tail = derivative.partition(stem)
    return Rule(_side(old_head, new_head), _side(old_tail[::-1], new_tail[::-1]))


@lru_cache(maxsize=1 << 17)
def _side(old: str, new: str) -> Side:
    if old == new:
        return ()
    kept = longest_shared((old, new))
    if not kept:
        return (Replacement(0, old, new),)
    old_outer, _, old_inner = old.partition(kept)
    new_outer, _, new_inner = new.partition(kept)
    offset = len(old_outer) + len(kept)
    inner = [change._replace(at=change.at + offset) for change in _side(old_inner, new_inner)]
    return (*_side(old_outer, new_outer), *inner)


def apply_rule(rule: Rule, word: str) -> Attempt:
    """Like the other processes, a rule is product-oriented: it does what it can with the word."""
    if not rule.left:
        return _apply(rule.right, word, step=-1) if len(word) >= reach(rule.right) else Attempt("")
    room = len(word) - reach(rule.left)
    if room < reach(rule.right):
        return Attempt("")
    head = _apply(rule.left, word[: len(word) - room])
    if head.forced or head.moved or head.skipped:  # a stem change may have to look further in
        room = reach(rule.right)
        head = _apply(rule.left, word[: len(word) - room])
    tail = _apply(rule.right, word[len(word) - room :], step=-1)
    return Attempt(
        head.form + tail.form,
        head.forced + tail.forced,
        head.moved + tail.moved,
        head.skipped + tail.skipped,
    )


def _apply(side: Side, word: str, step: int = 1) -> Attempt:
    """With a step of -1, from the right."""
    word, made, done = word[::step], "", 0
    forced = moved = skipped = 0
    for at, old, new in side:
        if at < done or not word.startswith(old, at):
            if at == 0:
                forced += 1
                new = _echoing(new, old, word)
            else:
                at = _nearest(word, old, at, done)
                if at < 0:
                    skipped += 1
                    continue
                moved += 1
        made += word[done:at] + new
        done = at + len(old)
    return Attempt((made + word[done:])[::step], forced, moved, skipped)


def _echoing(new: str, old: str, word: str) -> str:
    """Where the word has another segment than the old affix, so does the new one, as in harmony."""
    return new.translate(str.maketrans(old, word[: len(old)]))


def _nearest(word: str, target: str, at: int, start: int) -> int:
    places = [word.find(target, max(at, start)), word.rfind(target, start, at + len(target))]
    occurrences = [place for place in places if place >= 0]
    return min(occurrences, key=lambda place: abs(place - at), default=-1)
