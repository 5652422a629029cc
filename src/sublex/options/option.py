"""What there is to say about an option, and about a command."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple


class Kind(StrEnum):
    FILE = "file"
    MODEL = "model"  # a saved one; its `choices` are built-in ones
    COLUMN = "column"
    TEXT = "text"
    INTEGER = "integer"
    NUMBER = "number"
    CHOICE = "choice"
    SWITCH = "switch"  # off unless it is given
    YES_NO = "yes or no"
    CELLS = "cells"  # two names
    FAMILIES = "families"  # of constraints, by name


class Panel(StrEnum):
    """Where the page shows an option."""

    READING = "reading"  # with the command's table, to which it belongs
    MORE_READING = "more reading"
    MAIN = "main"
    MORE = "more"
    NOWHERE = "nowhere"


class Range(NamedTuple):
    least: float
    most: float
    wording: str


POSITIVE = Range(1e-9, 1e100, "a number above 0")
FINITE = Range(-1e100, 1e100, "a finite number")
FROM_ONE = Range(1, 1e18, "a whole number, 1 or more")
FROM_ZERO = Range(0, 1e18, "a whole number, 0 or more")


class Prerequisite(NamedTuple):
    """Another option has one of these values or, if none are listed, any value."""

    name: str
    values: tuple[str, ...] = ()
    is_enforced: bool = True  # or else only the page hides the option where it does not apply


@dataclass(frozen=True)
class Option:
    name: str  # in the API
    kind: Kind
    label: str  # on the page
    help: str
    default: Any = None
    otherwise: str = ""  # what happens by default, where no one value says it
    choices: Mapping[str, str] = field(default_factory=dict)  # each with its label
    range: Range | None = None
    is_multiple: bool = False
    may_be_none: bool = False  # "none" stands for no column
    prerequisite: Prerequisite | None = None
    panel: Panel = Panel.MAIN
    spelled: str = ""  # the flag, where it is not the name
    opposite: str = ""  # the flag for no, where it is not --no-…
    metavar: str = ""
    slot: str = ""  # on the page, commands share the file of a slot; by default, the name

    @property
    def flag(self) -> str:
        return self.spelled or "--" + self.name.replace("_", "-")

    @property
    def negative_flag(self) -> str:
        return self.opposite or "--no-" + self.flag.removeprefix("--")

    @property
    def is_numeric(self) -> bool:
        return self.kind in (Kind.INTEGER, Kind.NUMBER)

    @property
    def default_in_words(self) -> str:
        if isinstance(self.default, bool):
            return "yes" if self.default else "no"
        return self.otherwise if self.default is None else str(self.default)


@dataclass(frozen=True)
class Command:
    name: str
    title: str
    help: str
    arguments: tuple[Option, ...]  # given by position, on the command line
    options: tuple[Option, ...]
    last_is_optional: bool = False  # of the arguments
    writes_files: bool = True  # or else it prints one table

    @cached_property
    def parameters(self) -> dict[str, Option]:
        return {option.name: option for option in (*self.arguments, *self.options)}

    @property
    def required(self) -> tuple[Option, ...]:
        return self.arguments[:-1] if self.last_is_optional else self.arguments

    def applies(self, option: Option, values: Mapping[str, Any]) -> bool:
        """Whether the option bears on a run with these values."""
        if option.prerequisite is None:
            return True
        other = self.parameters[option.prerequisite.name]
        value = values.get(other.name, other.default)
        if option.prerequisite.values:
            return value in option.prerequisite.values
        return other.name in values and self.applies(other, values)
