"""The order of the rows changes nothing, and nor does a column without a role."""

import random
from operator import itemgetter

import pytest
from helpers import csv
from hypothesis import given
from hypothesis import strategies as st
from samples import ANSWERS, MODEL, ROWS

import sublex
from sublex import SublexError

OUTCOME = itemgetter("base", "derivative", "probability")
TABLES = {
    "pairs": (lambda table: sublex.learn(table).predict(["tak"]).rows, "singular,plural", ROWS),
    "wugs": (
        lambda table: sorted(map(OUTCOME, MODEL.predict(table))),
        "nonce",
        [("tak",), ("god",), ("bez",)],
    ),
    "ratings": (
        lambda table: sublex.evaluate(MODEL, table).fit.items,
        "base,derivative,rating",
        [*ANSWERS, ("tak", "taks", 5)],
    ),
    "productions": (
        lambda table: sublex.evaluate(MODEL, table).fit.items,
        "base,derivative",
        [(base, form) for base, form, count in ANSWERS for _ in range(count)],
    ),
    "tableaux": (
        lambda table: [set(stratum) for stratum in sublex.rank(table).strata],
        "input,candidate,frequency,Max,Dep,NoCoda",
        [
            (form, *row)
            for form in ("pat", "kat")
            for row in (("a", 1, 1, 0, 0), ("b", 0, 0, 0, 1), ("c", 0, 0, 1, 0))
        ],
    ),
}
READ_AS = {"pairs": "pairs", "productions": "responses", "tableaux": "tableaux"}
NAMES = "id item notes gloss rt age frequency n length list Wort x syllable_count correct p"
CELLS = {
    "numbers": lambda rng: str(rng.randrange(900)),
    "small numbers": lambda rng: str(rng.randrange(3)),
    "words": lambda rng: "".join(rng.choices("ptkaiumn", k=5)),
    "labels": lambda rng: rng.choice("AB"),
    "answers": lambda rng: rng.choice(["yes", "no"]),
    "blanks": lambda rng: "",
}


def as_table(rows):
    return csv(" / ".join(",".join(map(str, row)) for row in rows))


@pytest.mark.parametrize("kind", TABLES)
@given(st.booleans(), st.integers(0, 10**6))
def test_shuffling_the_rows_changes_nothing(kind, headed, seed):
    result, header, rows = TABLES[kind]
    top = [header.split(",")] if headed or kind == "tableaux" else []
    shuffled = random.Random(seed).sample(rows, len(rows))
    assert result(as_table(top + shuffled)) == result(as_table([header.split(","), *rows]))


@pytest.mark.parametrize("kind", TABLES)
@given(st.sampled_from(NAMES.split()), st.sampled_from(sorted(CELLS)), st.integers(0, 10**6))
def test_an_irrelevant_column_changes_nothing_silently(kind, name, cells, seed):
    result, header, rows = TABLES[kind]
    rng, names = random.Random(seed), header.split(",")
    at = rng.randrange(len(names) + 1)
    wider = [[*names[:at], name, *names[at:]]]
    wider += [[*row[:at], CELLS[cells](rng), *row[at:]] for row in rows]
    try:
        found = result(as_table(wider))
    except SublexError as error:
        assert name in str(error) or ", row" in str(error)  # a question, or a cell to correct
        return
    if found != result(as_table([names, *rows])):
        # Only a name with a documented role may take one, or in tableaux a column of violations.
        assert name in ("n", "p") or (kind == "tableaux" and cells != "words")
        (line,) = sublex.check(as_table(wider), kind=READ_AS[kind]).read
        assert f"`{name}`" in line and f"`{name}` not used" not in line
