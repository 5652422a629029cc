"""Trying a word or a constraint on a model."""

from collections import Counter
from itertools import product
from typing import Any

from sublex.api import Model
from sublex.errors import InputError, SublexError, without_place
from sublex.formats.lexicons.constraints import constraint_lines
from sublex.phonology.symbols import TIE, parts
from sublex.report.rendering import macros
from sublex.web import editing, grids
from sublex.web.records import Run, Setup
from sublex.web.workspace import Workspace

MOST_KEYS = 150  # in the palette


def starting_point(model: Model, wug: str) -> dict[str, Any]:
    """The lexicon's symbols and values, and a word to begin with."""
    words = [row for row in model.learned.training if row.weight]
    attributes = {}
    for name in model.learned.attributes:
        counts = Counter(word.columns.get(name, "") for word in words)
        attributes[name] = sorted(filter(None, counts), key=lambda value: (-counts[value], value))
    return {
        "palette": _palette(model),
        "separator": model.learned.transcription.notation.splitter.separator,
        "attributes": list(attributes.items()),
        "example": wug or _new_word(model),
    }


def _new_word(model: Model) -> str:
    """A base with the first consonant of another."""
    transcription = model.learned.transcription
    is_nucleus = transcription.inventory.nuclei()
    bases = sorted({entry.base for entry in model.expected.lexicon().entries})
    with_onsets = [base for base in bases if not is_nucleus[ord(base[0])]]
    onsets, known = sorted({base[0] for base in with_onsets}), set(bases)
    simple = [base for base in with_onsets if len(base) > 1 and is_nucleus[ord(base[1])]]
    for base, onset in product(simple[len(simple) // 2 :], onsets):
        if onset + base[1:] not in known:
            return transcription.write([onset + base[1:]])[0]
    return transcription.write(bases[:1])[0]


def _palette(model: Model) -> list[str]:
    """Unspaced IPA has keys for stress, and each vowel once. Other notations have whole symbols."""
    transcription = model.learned.transcription
    inventory, splitter = transcription.inventory, transcription.notation.splitter
    has_loose_stress = not (splitter.separator or splitter.spelling)
    marks: set[str] = set()
    nuclei: set[str] = set()
    others: set[str] = set()
    for number in inventory.attested:
        typed = transcription.show(chr(number))
        stress = parts(inventory.symbols[number])[0] if has_loose_stress else ""
        if stress:
            mark = transcription.habits.spellings.get(stress, stress)
            marks.add(mark)
            typed = typed.removeprefix(mark)
        (nuclei if inventory.nuclei()[number] else others).add(typed)
    keys = [*sorted(marks), *sorted(nuclei), *sorted(others)]
    return [key for key in keys if key.strip()][:MOST_KEYS]


def word_answer(model: Model, word: str, attributes: dict[str, str]) -> dict[str, Any]:
    segments = _segments(model, word)
    values = {name: attributes.get(name, "") for name in model.learned.attributes}
    try:
        section, notices = model.word_section(word, **values)
    except SublexError as error:
        return {
            "segments": segments,
            "problems": list(map(without_place, error.problems)),
            "html": "",
        }
    html = macros().notices(notices) + macros().words(section.words, "forms")
    return {"segments": segments, "problems": [], "html": html}


def _segments(model: Model, word: str) -> list[dict[str, Any]]:
    """As the model divides the word, and whether its lexicon has each."""
    transcription = model.learned.transcription
    inventory = transcription.inventory
    attested = {inventory.symbols[number]: number for number in inventory.attested}
    segments = []
    for symbol in transcription.notation.symbols(word):
        is_known = symbol in attested
        typed = transcription.show(chr(attested[symbol])) if is_known else symbol.replace(TIE, "")
        segments.append({"symbol": typed, "isKnown": is_known})
    return segments


def constraint_answer(model: Model, constraint: str) -> dict[str, Any]:
    try:
        table = model.violators(constraint)
    except SublexError as error:
        return {"problems": list(map(without_place, error.problems)), "html": ""}
    html = macros().table(table) if table.rows else macros().notices([f"{table.title}."])
    return {"problems": [], "html": html}


def with_constraint(workspace: Workspace, setup: Setup, run: Run, constraint: str) -> Setup:
    """The constraints that the learner found for itself stay in the grammar."""
    if run.job.command not in ("learn", "index"):
        raise InputError("A constraint can be added only to a model that was learned here.")
    if "constraints" in setup.files:
        earlier = "\n".join(constraint_lines(grids.as_read(workspace, setup.files["constraints"])))
        setup = editing.without_file(workspace, setup, "constraints")  # which may be a workbook
    elif run.job.command == "index":
        earlier = (workspace.results_of(run) / "grammar.txt").read_text(encoding="utf-8")
    else:
        earlier = ""
        setup = editing.with_options(
            setup, {"learn.induce": setup.options.get("learn.induce", True)}
        )
    lines = [*earlier.splitlines(), constraint.strip()]
    return editing.with_text(workspace, setup, "constraints", "\n".join(lines) + "\n")
