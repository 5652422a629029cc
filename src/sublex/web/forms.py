"""The declared commands as the page's forms."""

from typing import Any

from sublex.options import COMMANDS, Command, Kind, Option
from sublex.options.option import Panel

TYPED_AS_LINES = frozenset(("constraints", "tested", "a_priori", "fixed"))  # the rest are tables


def controls(command: Command) -> list[Option]:
    return [option for option in command.parameters.values() if option.panel is not Panel.NOWHERE]


def slot_of(option: Option) -> str:
    return option.slot or option.name


def main_slot(command: Command) -> str:
    """That of the table to which the command's reading options belong, if it has one."""
    last = command.arguments[-1]
    return slot_of(last) if last.kind is Kind.FILE else ""


def reading_prefix(slot: str) -> str:
    """Of the keys of the options that say how its table is read."""
    return f"{slot}/"


def key_of(command: Command, option: Option) -> str:
    """Where a setup has the option's value. Commands that share a table read it alike."""
    if option.kind is Kind.FILE:
        return slot_of(option)
    is_reading = option.panel in (Panel.READING, Panel.MORE_READING)
    return (
        reading_prefix(main_slot(command)) + option.name
        if is_reading
        else f"{command.name}.{option.name}"
    )


def _by_key() -> dict[str, Option]:
    options: dict[str, Option] = {}
    for command in COMMANDS.values():
        options |= {key_of(command, option): option for option in controls(command)}
    return options


SLOTS = {key: option for key, option in _by_key().items() if option.kind is Kind.FILE}
SETTINGS = {key: option for key, option in _by_key().items() if key not in SLOTS}


def slots_beside(slot: str) -> set[str]:
    """The others of any command that has it."""
    beside = set()
    for command in COMMANDS.values():
        slots = {slot_of(option) for option in controls(command) if option.kind is Kind.FILE}
        if slot in slots:
            beside |= slots
    return beside - {slot}


def describe(command: Command) -> dict[str, Any]:
    return {
        "name": command.name,
        "title": command.title,
        "help": command.help,
        "mainSlot": main_slot(command),
        "options": [_describe_option(command, option) for option in controls(command)],
    }


def _describe_option(command: Command, option: Option) -> dict[str, Any]:
    return {
        "name": option.name,
        "key": key_of(command, option),
        "kind": option.kind,
        "label": option.label,
        "help": option.help,
        "default": option.default_in_words,
        "choices": list(option.choices.items()),
        "isMultiple": option.is_multiple,
        "mayBeNone": option.may_be_none,
        "isArgument": option in command.arguments,
        "panel": option.panel,
        "flag": option.flag,
        "negativeFlag": option.negative_flag,
    }
