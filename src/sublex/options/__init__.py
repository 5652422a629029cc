"""Every command and option, declared once. The command line, the page and the API follow these."""

from sublex.options import experiments, lexicons, tableaux
from sublex.options.option import Command, Kind, Option

__all__ = ["COMMANDS", "Command", "Kind", "Option"]

COMMANDS = {
    command.name: command
    for command in (
        lexicons.LEARN,
        lexicons.INDEX,
        lexicons.PARADIGMS,
        tableaux.RANK,
        tableaux.TYPOLOGY,
        lexicons.PREDICT,
        experiments.WUGS,
        experiments.EVALUATE,
    )
}
