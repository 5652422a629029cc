"""How one pair is made from processes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sublex.operations.changes import Change, Deletion, Insertion
from sublex.operations.loci import LAST, Counted
from sublex.operations.material import Fixed, Material, Show
from sublex.operations.operation import Members, Operation

NEARLY_ALL = 0.9  # of some words


class Recipe(NamedTuple):
    """The base loses its ending, the stem that is left changes, and the suffixes follow it."""

    ending: Operation = Operation()  # which may also put a suffix in the ending's place
    changes: tuple[Operation, ...] = ()
    suffixes: tuple[Operation, ...] = ()

    @property
    def processes(self) -> list[Operation]:
        return [
            process for process in (self.ending, *self.changes, *self.suffixes) if process.changes
        ]

    def describe(self, show: Show) -> str:
        lost, *replacement = self.ending.changes or [None]
        added = [*replacement, *Operation.of_all(self.suffixes).changes]
        parts = [process.describe(show) for process in self.changes]
        right_edge = describe_right_edge(lost, materials(added), show)
        # Loci are in the stem, so they are named after the ending has gone.
        parts = [right_edge, *parts] if lost else [*parts, right_edge]
        return ", ".join(filter(None, parts)) or "no change"


def materials(changes: Iterable[Change]) -> list[Material]:
    return [part for change in changes if isinstance(change, Insertion) for part in change.material]


def describe_right_edge(lost: Change | None, added: Sequence[Material], show: Show) -> str:
    new = " + ".join(part.describe(show) for part in added)
    if isinstance(lost, Deletion):
        old = f"the ending [{show(lost.source)}]" if lost.source else str(lost.locus)
        if lost.source and list(added) == [Fixed(lost.source)]:
            return f"keep {old}"
        return f"replace {old} with {new}" if new else f"delete {old}"
    parts = [lost.describe(show) if lost else "", f"add {new} at the right edge" if new else ""]
    return ", ".join(filter(None, parts))


def ending(segments: str) -> Deletion:
    """The loss of this very ending."""
    return Deletion(Counted("right", 0, len(segments)), segments)


def suffix(*material: Material) -> Operation:
    return Operation((Insertion(LAST, "after", material),))


def is_suffix(change: Change) -> bool:
    return isinstance(change, Insertion) and change.edge == "right"


def fixed_suffix(process: Operation) -> str:
    """The segments of a suffix that has no copy or harmony in it, or else nothing."""
    parts = materials(filter(is_suffix, process.changes))
    return parts[0].segments if len(parts) == 1 and isinstance(parts[0], Fixed) else ""


def rows_by_process(taken: Iterable[Iterable[Operation]]) -> Members:
    """From the processes that each row takes, to the rows that take each process."""
    members: Members = {}
    for row, processes in enumerate(taken):
        for process in processes:
            members.setdefault(process, []).append(row)
    return members
