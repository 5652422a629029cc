"""The arguments of the API's functions, brought into the forms that the rest takes."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from functools import wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar

from sublex.errors import InputError, suggestion
from sublex.formats.source import Source
from sublex.options import Command
from sublex.options.values import checked

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")


def follows(
    command: Command,
) -> Callable[[Callable[Parameters, Returned]], Callable[Parameters, Returned]]:
    """The function's arguments are checked against the command's declared options."""

    def decorate(function: Callable[..., Returned]) -> Callable[..., Returned]:
        @wraps(function)
        def with_checks(*arguments: Any, **keywords: Any) -> Returned:
            bound = signature(function).bind(*arguments, **keywords).arguments
            values = bound.pop("options", {}) | bound
            return function(**values | checked(command, values))

        return with_checks

    return decorate


def as_list(given: Any) -> list[Any]:
    """One file or name, or several."""
    if given is None:
        return []
    is_one = isinstance(given, str | os.PathLike | Source) or hasattr(given, "itertuples")
    return [given] if is_one or not isinstance(given, Iterable) else list(given)


def given_sources(**inputs: Any) -> dict[str, Source]:
    """By their roles."""
    return {role: Source.of(given, role) for role, given in inputs.items() if given is not None}


def given_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """An option that is None keeps its default."""
    return {name: value for name, value in options.items() if value is not None}


def sort_options(options: Mapping[str, Any], *kinds: type) -> list[Any]:
    """Keyword options, as one object of each of these dataclasses."""
    known: set[str] = set()
    for kind in kinds:
        known.update(field.name for field in fields(kind))
    unknown = min(options.keys() - known, default=None)
    if unknown is not None:
        raise InputError(f'There is no option "{unknown}". {suggestion(unknown, known)}')
    given = {name: _normalised(name, value) for name, value in given_options(options).items()}
    return [_filled(kind, given) for kind in kinds]


def _filled(kind: type, options: Mapping[str, Any]) -> Any:
    names = [field.name for field in fields(kind) if field.name in options]
    return kind(**{name: options[name] for name in names})


def _normalised(name: str, value: Any) -> Any:
    if isinstance(value, str):
        if name in ("attributes", "ignore"):
            return (value,)
        if name in ("segments", "source_oriented"):
            return tuple(value.replace(",", " ").split())
    if hasattr(value, "tolist"):  # from NumPy or pandas
        value = value.tolist()
    return tuple(value) if isinstance(value, list) else value
