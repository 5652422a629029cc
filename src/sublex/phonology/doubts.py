"""Signs that a lexicon's words are not being read as their writer meant."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from sublex.errors import listing
from sublex.phonology.chart import Chart
from sublex.phonology.inventory import Word
from sublex.phonology.ipa import IpaChart
from sublex.phonology.symbols import TIE, code_points, is_boundary, nfc, nfd, parts
from sublex.phonology.transcription import Transcription

MOST_PARTNERS = 3  # of the second letter of digraphs, as with ch, sh and th
ENOUGH_BASES = 4  # to suggest a digraph that is no affricate


def doubts(transcription: Transcription, pairs: Sequence[tuple[Word, Word]]) -> Iterator[str]:
    for twins in transcription.inventory.twins():
        yield (
            f"{listing(map(nfc, twins), separator=' and ')} have the same features. "
            "They stay distinct, but no class tells them apart."
        )
    if isinstance(transcription.inventory.chart, IpaChart):
        yield from _undefined_marks(transcription, transcription.inventory.chart)
        if _looks_like_spelling(transcription):
            yield (
                "The words look like ordinary spelling, but are read as IPA, in which an accent "
                "is a tone. If they are spelled, add --spelling."
            )
            return
    splitter = transcription.notation.splitter
    digraphs = [] if splitter.separator else _digraphs(transcription, pairs)
    if digraphs:
        declared = " ".join([*splitter.segments, *digraphs])
        each = " each" if len(digraphs) > 1 else ""
        yield (
            f"{listing(digraphs)} may be one segment{each}, and not two. "
            f'If so, add --segments "{declared}".'
        )


def _undefined_marks(transcription: Transcription, chart: IpaChart) -> Iterator[str]:
    symbols = transcription.inventory.symbols[1:]
    marks = sorted(set(chain.from_iterable(map(chart.undefined_marks, symbols))))
    if marks:
        named = listing(f"◌{mark} ({code_points(mark)})" for mark in marks)
        yield f"No usual features are known for {named}. Each is a feature of its own."


def _looks_like_spelling(transcription: Transcription) -> bool:
    """No letter that only the IPA has, and letters that transcriptions seldom have without."""
    typed = nfd("".join(transcription.habits.spellings.values()))
    if transcription.notation.splitter.separator or re.search("[^\0-\x7f\u0300-\u0328]", typed):
        return False
    tones = {parts(symbol).tone for symbol in transcription.inventory.symbols[1:]} - {""}
    telling = {"c", "q", "x", "y"}.intersection(typed)
    has_accent = len(tones) == 1 and not any(map(str.isdigit, typed))
    return has_accent or "c" in telling or len(telling) > 1


def _digraphs(transcription: Transcription, pairs: Sequence[tuple[Word, Word]]) -> list[str]:
    """Two consonants or two vowels, of which the second never occurs without such a first."""
    inventory = transcription.inventory
    if inventory.chart.kind == "table":
        return []
    cores = ["", *(_core(symbol, transcription) for symbol in inventory.symbols[1:])]
    in_bases: Counter[tuple[str, str]] = Counter()
    for (first, second), count in _neighbours({base for base, _ in pairs}).items():
        in_bases[cores[ord(first)], cores[ord(second)]] += count
    partners: dict[str, set[str]] = {}
    for first, second in _neighbours(set(chain.from_iterable(pairs))):
        partners.setdefault(cores[ord(second)], set()).add(cores[ord(first)])
    digraphs = []
    for (first, second), count in sorted(in_bases.items()):
        if not (first and second) or first == second:
            continue
        affricate = first + TIE + second
        enough = count >= ENOUGH_BASES or affricate in inventory.chart.rows
        if affricate in cores or (enough and _is_bound(second, partners[second], inventory.chart)):
            typed = transcription.habits.spellings
            digraphs.append(typed.get(first, first) + typed.get(second, second))
    return digraphs


def _is_bound(letter: str, partners: set[str], chart: Chart) -> bool:
    """Whether it follows only a few letters, which are vowels or consonants as it is."""
    return len(partners) <= MOST_PARTNERS and all(
        partner and chart.is_nucleus(partner) == chart.is_nucleus(letter) for partner in partners
    )


def _core(symbol: str, transcription: Transcription) -> str:
    if is_boundary(symbol):
        return ""
    return symbol.lower() if transcription.notation.splitter.spelling else parts(symbol).core


def _neighbours(words: set[Word]) -> Counter[tuple[str, str]]:
    """Segment 0 stands for the edge of a word."""
    return Counter(pairwise("\0" + "\0".join(words)))
