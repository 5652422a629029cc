"""Reading speakers' responses: means, counts or single trials."""

from dataclasses import dataclass, field
from math import fsum, isclose

from sublex.errors import InputError, place
from sublex.formats.entries import WordReader
from sublex.formats.expectations import Expected
from sublex.formats.gaps import is_gap
from sublex.formats.layout import Layout
from sublex.formats.scales import Scale, find_scale
from sublex.formats.source import Source
from sublex.formats.tables.faults import find_faults
from sublex.formats.tables.roles import Roles, text_role
from sublex.formats.wugs import WORD_ROLES
from sublex.learners.evaluation import Responses
from sublex.learners.lexicon import Entry


@dataclass
class ResponseReading:
    responses: Responses
    notices: list[str]
    unjoined: list[str]
    statement: str


@dataclass
class _Form:
    entry: Entry
    values: list[float] = field(default_factory=list)
    totals: list[float] = field(default_factory=list)


def read_responses(source: Source, expected: Expected, layout: Layout) -> ResponseReading:
    table, transcription = expected.table(source, layout, words=2), expected.transcription
    if not table.rows:
        raise InputError(f"{source.name} has no responses. Give one row for each.")
    roles = expected.roles(table, layout.given("base", "derivative", "response", "count", "class"))
    scale = response_scale(roles)
    problems, _ = find_faults(table, roles.used)
    if problems:
        raise InputError(*problems)
    carried = roles.attributes | ({"class": roles["class"]} if "class" in roles else {})
    typed = [expected.typed_entry(row, roles, carried) for row in table.rows]
    reader = WordReader(transcription.notation, table, typed, for_model=True)
    entries = reader.entries(transcription.inventory)
    forms, unjoined = _forms(entries, scale, [*carried])
    readable = [entry for entry in entries if entry.base]
    problems += expected.problems(source.name, readable if forms else entries)
    if not problems and len(forms) < 2:
        problems = [f"{source.name} has fewer than two forms to compare.", *reader.problems()]
    if problems:
        raise InputError(*problems)
    responses = _rated(forms) if scale.is_rating else _shared_out(forms, expected.attributes)
    notices = [*table.sheet.notices, *expected.notices(source.name, readable)]
    return ResponseReading(responses, notices, unjoined, scale.statement())


def response_scale(roles: Roles) -> Scale:
    """Settle all the roles. Without a header, words after the pair are its class."""
    for role in WORD_ROLES:
        roles.find(role)
    scale = find_scale(roles)
    roles.find(text_role("class"))
    unnamed = [column for column in roles.free if column.has_words and not roles.table.header]
    if unnamed and not roles.is_given("class"):
        roles.columns["class"] = unnamed[0]
    return scale


def _forms(entries: list[Entry], scale: Scale, columns: list[str]) -> tuple[list[_Form], list[str]]:
    """The rows by form, and those that have no answer or cannot be read."""
    table = scale.roles.table
    forms: dict[tuple[str, ...], _Form] = {}
    unjoined = []
    for row, entry in zip(table.rows, entries, strict=True):
        value = scale.value(row)
        total = None if value is None else scale.total(row)
        if not entry.base or is_gap(*entry.typed[::-1]) or value is None or total == 0:
            why = "a cell is empty, or the base has an unknown symbol"
            where = place(table.sheet.name, row.number)
            unjoined.append(f"{where}: {' → '.join(entry.typed)}: {why}.")
            continue
        key = (*entry.word(columns), entry.derivative or entry.typed[1])
        form = forms.setdefault(key, _Form(entry))
        form.entry = min(form.entry, entry, key=lambda spelled: spelled.typed)
        form.values.append(value)
        if total is not None:
            form.totals.append(total)
    return list(forms.values()), unjoined


def _rated(forms: list[_Form]) -> Responses:
    means = [
        form.entry._replace(weight=fsum(form.values) / (fsum(form.totals) or len(form.values)))
        for form in forms
    ]
    return Responses(means, exhausted=[])


def _shared_out(forms: list[_Form], attributes: tuple[str, ...]) -> Responses:
    """Each count as a share of its total, or else of all the counts for its word."""
    words: dict[tuple[str, ...], list[_Form]] = {}
    for form in forms:
        words.setdefault(form.entry.word(attributes), []).append(form)
    entries, exhausted = [], []
    for answers in words.values():
        everyone = fsum(value for form in answers for value in form.values)
        shares = [fsum(form.values) / (fsum(form.totals) or everyone or 1) for form in answers]
        for form, share in zip(answers, shares, strict=True):
            entries.append(form.entry._replace(weight=share))
        if isclose(fsum(shares), 1):
            exhausted.append(min((form.entry for form in answers), key=lambda entry: entry.typed))
    return Responses(entries, exhausted)
