"""What is shown of an indexed model, besides the ranking of its tableaux."""

from sublex.errors import counted
from sublex.learners.ot.indexed import IndexedModel
from sublex.report.models import HOME_COLUMN
from sublex.report.ot.rankings import LEXICAL_CLASS
from sublex.report.table import Group, Table


def headline(model: IndexedModel, pairs: str) -> str:
    cloned = sum(len(ranks) > 1 for ranks in model.grammar.ranks)
    text = f"A ranking with {counted(cloned, 'cloned constraint')} derives {pairs}"
    if model.underived_bases:
        return f"{text}, but not the base of {counted(model.underived_bases, 'word')}."
    return f"{text}."


def proposal_table(model: IndexedModel) -> Table:
    proposed = model.constraints[model.settings["given_constraints"] :]
    rows = [(constraint.name, constraint.gloss or constraint.text) for constraint in proposed]
    title = "Proposed constraints, which grammar.txt has for editing"
    return Table(title, ["constraint", "what it is"], rows)


def stem_change_table(model: IndexedModel) -> Table:
    show = model.transcription.show
    rows = [(show(old) or "∅", show(new) or "∅") for old, new in model.stem_changes]
    title = "Stem changes, which are also tried wherever they could apply"
    return Table(title, ["from", "to"], rows)


def operation_table(model: IndexedModel) -> Table:
    names = (operation.describe(model.transcription.show) for operation in model.operations)
    return Table("Operations", ["operation", "size"], list(zip(names, model.sizes, strict=True)))


def member_groups(model: IndexedModel) -> list[Group]:
    """A training word's class is a list of all the clones that it needs."""
    homes = sorted({row.home for row in model.training})
    groups = []
    for clone in model.classes:
        with_clone = [home for home in homes if f", {clone}, " in f", {home}, "]
        groups.append(Group(LEXICAL_CLASS, clone, HOME_COLUMN, with_clone))
    return groups
