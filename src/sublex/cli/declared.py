"""A declared command as a click command. An option is None unless given, so that its default
lives in the API."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from sublex.options import Command, Kind, Option
from sublex.options.values import from_text, is_given, prerequisite_in_words

_METAVARS = {
    Kind.FILE: "FILE",
    Kind.MODEL: "MODEL",
    Kind.COLUMN: "COLUMN",
    Kind.INTEGER: "N",
    Kind.NUMBER: "X",
    Kind.CELLS: "FROM TO",
    Kind.FAMILIES: "NAME=FAMILY",
}


def declared(command: Command) -> Callable[[Callable[..., None]], click.Command]:
    """The function gets `values` for the API, and by name any options of its own."""

    def decorate(function: Callable[..., None]) -> click.Command:
        def callback(options_file: Path | None, **given: Any) -> None:
            typed = _read_options(command, options_file) if options_file else {}
            for name in command.parameters:
                value = given.pop(name)
                if is_given(value):
                    typed[name] = value
            options = command.parameters
            function({name: from_text(options[name], typed[name]) for name in typed}, **given)

        parameters: list[click.Parameter] = [
            click.Argument([argument.name], required=argument in command.required)
            for argument in command.arguments
        ]
        parameters += [_click_option(command, option) for option in command.options]
        parameters += click.command()(function).params
        parameters.append(
            click.Option(
                ["--options", "options_file"],
                type=Path,
                metavar="FILE",
                help="More options, in JSON, for text that a shell would change.",
            )
        )
        return click.Command(command.name, callback=callback, params=parameters, help=command.help)

    return decorate


def _click_option(command: Command, option: Option) -> click.Option:
    text = _help(command, option)
    if option.kind in (Kind.SWITCH, Kind.YES_NO):
        flags = option.flag
        if option.kind is Kind.YES_NO:
            flags += f"/{option.negative_flag}"
        return click.Option([flags, option.name], is_flag=True, default=None, help=text)
    names = [option.flag, option.name]
    if option.kind is Kind.CHOICE:
        choices = click.Choice(list(option.choices), case_sensitive=False)
        return click.Option(names, type=choices, help=text)
    metavar = option.metavar or _METAVARS[option.kind]
    if option.is_numeric and option.is_multiple:
        return click.Option(names, metavar=f"{metavar},{metavar},…", help=text)
    # The API might take a plain string for a word. Only a ranking may be typed in a file's place.
    is_path = option.kind is Kind.FILE and option.name != "a_priori"
    return click.Option(
        names,
        type=Path if is_path else str,
        metavar=metavar,
        multiple=option.is_multiple,
        nargs=2 if option.kind is Kind.CELLS else 1,
        help=text,
    )


def _help(command: Command, option: Option) -> str:
    notes = []
    if option.prerequisite:
        notes.append(f"with {prerequisite_in_words(command, option)}")
    if option.default_in_words:
        notes.append(f"default: {option.default_in_words}")
    return f"{option.help} [{'; '.join(notes)}]" if notes else option.help


def _read_options(command: Command, path: Path) -> dict[str, Any]:
    from sublex.formats.options import read_options
    from sublex.formats.source import Source

    return read_options(Source.of(path), command)
