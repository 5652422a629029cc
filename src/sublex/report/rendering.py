"""The Jinja environment that the report and the workbench share. It escapes all text."""

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment

SCRIPTS = ("elements.js", "search.js", "tables.js", "words.js", "plots.js", "results.js")


def show(cell: str | float) -> str:
    """A cell as it is printed: numbers to three places."""
    if isinstance(cell, str):
        return cell
    if cell != cell:  # NaN
        return "n/a"
    return f"{cell:,}" if isinstance(cell, int) else f"{cell:z.3f}"


def asset(name: str) -> str:
    return files(__package__).joinpath("static", name).read_text(encoding="utf-8")


def script() -> str:
    """All the report's JavaScript. It defines `showResults`, `element` and `folded`."""
    code = "\n".join(map(asset, SCRIPTS))
    exports = "Object.assign(globalThis, { showResults, element, folded });"
    return f'(() => {{\n"use strict";\n{code}\n{exports}\n}})();\n'


@cache
def environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    from sublex.report import packing

    jinja = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters |= {
        "show": show,
        "within_limit": packing.within_limit,
        "packed_table": packing.packed_table,
        "packed_words": packing.packed_words,
    }
    jinja.globals |= {"asset": asset, "script": script}
    jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return jinja


def macros() -> Any:
    return environment().get_template("macros.html").module


def render(template: str, **context: Any) -> str:
    return environment().get_template(template).render(context)
