"""The values of options: read from what a user types, and checked against their declarations."""

import re
from collections.abc import Mapping
from numbers import Real
from typing import Any

from sublex.errors import InputError, listing
from sublex.options.option import FINITE, Command, Kind, Option


def from_text(option: Option, typed: Any) -> Any:
    """The API's value for a text, or a list of texts, from the command line or the page."""
    if option.is_numeric and option.is_multiple:
        return [_number(option, text) for text in typed.replace(",", " ").split()]
    if option.is_numeric:
        return _number(option, typed)
    if option.kind is Kind.FAMILIES:
        if not all("=" in declaration for declaration in typed):
            raise InputError(f"{option.flag} takes NAME=FAMILY, as in Faith=IO.")
        return dict(declaration.rsplit("=", 1) for declaration in typed)
    return typed


def _number(option: Option, text: str) -> float:
    try:
        return int(text) if option.kind is Kind.INTEGER else decimal(text)
    except ValueError:
        raise InputError(f'{option.flag} must be {_wanted(option)}, not "{text}".') from None


def decimal(text: str) -> float:
    """A typed number may have a decimal comma, unless that could part the thousands."""
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text.strip()):
        raise InputError(f'"{text}" could have a decimal or a thousands comma. Write it without.')
    return float(text.replace(",", "."))


def _wanted(option: Option) -> str:
    return option.range.wording if option.range else "a whole number"


def is_given(value: Any) -> bool:
    return value is not None and not (isinstance(value, list | tuple | dict) and not value)


def checked(command: Command, values: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are given. A value that its option does not take is refused, and so is an option
    that does not apply."""
    given = {name: value for name, value in values.items() if is_given(value)}
    options = [option for option in command.options if option.name in given]
    for option in options:
        given[option.name] = _checked_value(option, given[option.name])
    for option in options:
        is_on = given[option.name] is not False
        if is_on and not command.applies(option, given):
            _refuse_if_enforced(command, option)
    return given


def _checked_value(option: Option, value: Any) -> Any:
    if option.kind is Kind.CHOICE and value not in tuple(option.choices):
        raise InputError(f"{option.flag} must be one of: {', '.join(option.choices)}.")
    if option.is_numeric and option.is_multiple:
        numbers = [value] if isinstance(value, Real | str) else value
        return [_checked_number(option, number) for number in numbers]
    return _checked_number(option, value) if option.is_numeric else value


def _checked_number(option: Option, given: Any) -> float:
    if isinstance(given, str):
        raise InputError(f"{option.flag} must be a number. Remove the quotation marks.")
    allowed = option.range or FINITE
    is_right = isinstance(given, Real) and allowed.least <= given <= allowed.most  # type: ignore[operator]
    if not is_right or (option.kind is Kind.INTEGER and given != int(given)):
        raise InputError(f"{option.flag} must be {_wanted(option)}.")
    return int(given) if option.kind is Kind.INTEGER else given


def _refuse_if_enforced(command: Command, option: Option) -> None:
    if option.prerequisite and option.prerequisite.is_enforced:
        raise InputError(f"{option.flag} goes with {prerequisite_in_words(command, option)}.")


def prerequisite_in_words(command: Command, option: Option) -> str:
    assert option.prerequisite
    other = command.parameters[option.prerequisite.name]
    if other in command.arguments:
        return f"a file of {other.name}"
    return f"{other.flag} {listing(option.prerequisite.values, separator=' or ')}".strip()
