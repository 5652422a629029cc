"""The command line, the page and the API follow one declaration of the options."""

import inspect
import json
import re
from dataclasses import fields

import pytest
from helpers import ROOT, pairs, run

import sublex
from sublex.api import examples
from sublex.formats.layout import Layout
from sublex.learners.experiments.rivals import RIVALS
from sublex.learners.ot.algorithms import ALGORITHMS, AlgorithmSettings
from sublex.learners.ot.typology import THEORIES
from sublex.learners.sublexical.settings import Settings
from sublex.options import COMMANDS, Kind
from sublex.options.checking import CHECK

EVERY_COMMAND = [*COMMANDS.values(), CHECK]
CONFIGURED_ONLY = {"costs", "signed"}  # by the original learner's file


def defaults(kind):
    return {field.name: field.default for field in fields(kind)}


@pytest.mark.parametrize("command", EVERY_COMMAND, ids=lambda command: command.name)
def test_the_api_has_each_option_with_its_default_and_no_others(command):
    parameters = dict(inspect.signature(getattr(sublex, command.name)).parameters)
    parameters.pop("progress", None)
    taken = defaults(Layout) if parameters.pop("options", None) else {}
    taken |= {name: parameter.default for name, parameter in parameters.items()}
    if command.name == "learn":
        taken |= defaults(Settings)
        assert defaults(Settings).keys() - command.parameters.keys() == CONFIGURED_ONLY
    if command.name == "rank":
        taken |= AlgorithmSettings._field_defaults | {"folds": 5}
    assert parameters.keys() <= command.parameters.keys() <= taken.keys()
    for option in command.options:
        assert (taken[option.name] or None) == (option.default or None), option.name


def test_the_choices_are_those_that_exist():
    for command, option, known in (
        ("rank", "algorithm", ALGORITHMS),
        ("typology", "theory", THEORIES),
        ("evaluate", "against", RIVALS),
    ):
        assert set(COMMANDS[command].parameters[option].choices) == set(known)


def test_each_flag_that_a_message_names_is_declared():
    declared = {"--out", "--json", "--list", "--help", "--port", "--workspace", "--export"}
    declared |= {"--options"}
    for command in EVERY_COMMAND:
        declared |= {option.flag for option in command.options}
        declared |= {o.negative_flag for o in command.options if o.kind is Kind.YES_NO}
    for path in (ROOT / "src/sublex").rglob("*.py"):
        if path.parent.name not in ("cli", "options"):
            named = set(re.findall(r"(?<=[ (\"])--[a-z][a-z-]+", path.read_text(encoding="utf-8")))
            assert named <= declared, path


@pytest.mark.parametrize(
    ("typed", "options", "message"),
    [
        (["--min-size", "0"], {"min_size": 0}, "--min-size must be a whole number, 1 or more."),
        (["--sigma", "nan"], {"sigma": float("nan")}, "--sigma must be a number above 0."),
        (["--mu", "inf"], {"mu": float("inf")}, "--mu must be a finite number."),
        (["--divide-by-z"], {"divide_by_z": True}, "--divide-by-z goes with --method paper."),
    ],
)
def test_a_bad_value_gets_one_message_everywhere(typed, options, message):
    assert message in run("learn", examples()["ulwa"].files["pairs"], *typed).stderr
    with pytest.raises(sublex.SublexError, match=message):
        sublex.learn(pairs("kat kats"), **options)


def test_options_may_come_from_a_file_and_the_command_line_overrides_them(tmp_path):
    (tmp_path / "pairs.tsv").write_text("Kat\tKats\nDog\tDogz\n")
    given = tmp_path / "options.json"
    given.write_text('{"spelling": true, "sigma": 3, "min_size": "9"}')
    command = ["learn", "pairs.tsv", "--options", given, "--min-size", "1", "--json"]
    assert len(json.loads(run(*command, cwd=tmp_path).stdout)["sublexicons"]) == 2
    for text, message in (('{"speling": true}', '"spelling"?'), ('{"spelling": 1}', "Expected")):
        given.write_text(text)
        assert message in run(*command, cwd=tmp_path).stderr


def test_a_comma_that_could_part_the_thousands_is_refused():
    assert "thousands comma" in run("learn", "pairs.tsv", "--sigma", "100,000").stderr
    with pytest.raises(sublex.SublexError, match="thousands comma"):
        sublex.learn(pairs("kat kats"), constraints=["*t# sigma=100,000"])
