"""A file of options, in JSON: each as it would be typed, under its name in the API."""

from typing import Any

import msgspec

from sublex.errors import InputError, suggestion
from sublex.formats.source import Source
from sublex.options import Command, Kind, Option

Typed = bool | str | list[str]


def read_options(source: Source, command: Command) -> dict[str, Typed]:
    try:
        values = msgspec.json.decode(source.text(), type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{source.name}: {error}. Give an object of options.") from None
    options = {option.name: option for option in command.options}
    for name, value in values.items():
        if name not in options:
            raise InputError(
                f'{source.name}: there is no option "{name}". {suggestion(name, options)}'
            )
        values[name] = as_typed(options[name], value, source.name)
    return values


def as_typed(option: Option, value: Any, where: str) -> Typed:
    """The value, if it has the shape in which the option is typed."""
    if option.is_numeric and isinstance(value, list | int | float):
        value = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    try:
        shaped = msgspec.convert(value, _shape(option))
    except msgspec.ValidationError as error:
        raise InputError(f"{where}: {option.name}: {error}. Correct it.") from None
    return list(shaped) if isinstance(shaped, tuple) else shaped


def _shape(option: Option) -> Any:
    if option.kind in (Kind.SWITCH, Kind.YES_NO):
        return bool
    if option.kind is Kind.CELLS:
        return tuple[str, str]
    return list[str] if option.is_multiple and not option.is_numeric else str
