"""Bad input, hard input, and earlier results."""

import contextlib
import json
import random
import resource
import signal
import subprocess
import sys
from functools import partial

import pytest
from helpers import ROOT, best, file, pairs, run, sizes
from hypothesis import given, settings
from hypothesis import strategies as st

import sublex
from sublex import SublexError
from sublex.api import Source, examples
from sublex.formats.output import workbook

ROWS = pairs("kat kats, dog dogz, map maps")
MODEL = sublex.learn(ROWS)
PRAAT = (
    '"ooTextFile" "Collection" 2 "OTGrammar 2" "g" <OptimalityTheory> 0 1 "A" 1 1 1 0 1 "i" 2 '
    '"x" 0 "y" 1 "PairDistribution" "d" 1 "i" "x" 1/2'
)
PARSERS = {
    "pairs": (sublex.learn, "singular,plural,count\nˈkat,ˈka.tən,2\nt͡ʃaː⁵,t͡ʃaː⁵s,1\n"),
    "spelling": (partial(sublex.learn, spelling=True), "Käse\tKäsen\nTag\tTage\n"),
    "workbook": (sublex.learn, workbook({"a": ROWS})),
    "paradigms": (partial(sublex.learn, cells=("SG", "PL")), "a\tta\tN;SG\na\ttas\tN;PL\n"),
    "mgl": (sublex.learn, "x\nInput forms:\nta\ttas\t3\nTest forms:\nat\nend\n"),
    "features": (
        lambda own: sublex.learn(pairs("ta tat, at at"), features=own),
        "\tsyll\tvoice\nt\t-\t0\na\t+\t+\n",
    ),
    "constraints": (
        lambda own: sublex.learn(ROWS, constraints=own),
        "A = *[+voice]C₀# & !k on V\t1\t2\n^(?!t|d){2}.*$\nF: Ident [voice] [+cor]\n",
    ),
    "config": (
        lambda own: sublex.learn(ROWS, config=own),
        '{"learner": {"minProductiveSize": 1, "changeOrientations": {}}, "maxent": '
        '{"defaultMu": 0}}',
    ),
    "wugs": (MODEL.predict, "base\tgloss\nwug\tx\nˈbli.ka\ty\n"),
    "responses": (
        partial(sublex.evaluate, MODEL),
        "base,derivative,count,class\nwug,wugz,3,a\nwug,wugs,1,b\n",
    ),
    "tableaux": (
        lambda own: sublex.rank(own).to_dict(),
        "\t\t\tA\tMax\tmorphemes\ni\tx\t1\t*\t\tm\n\ty\t\t\t2\nj\tx\t\t1\t\tn\n\ty\t1\t\t1\n",
    ),
    "maxent": (
        partial(sublex.rank, algorithm="maxent"),
        "input,output,prob,tab.prob,A\ni,x,0.5,1,1\ni,y,0.5,1,0\n",
    ),
    "praat": (sublex.rank, PRAAT),
    "bias": (
        lambda own: sublex.rank(file(PRAAT), "maxent", bias=own, bias_spread="sigma"),
        "A\t1\t2\n",
    ),
    "model": (sublex.load, MODEL.files()["model.json"]()),
    "check": (sublex.check, "base\tderivative\nkat\tkats\n"),
}


@pytest.mark.parametrize("parser", PARSERS)
@settings(max_examples=60)
@given(st.data())
def test_damaged_files_end_in_our_own_error(parser, data):
    read, sample = PARSERS[parser]
    whole = sample.encode() if isinstance(sample, str) else sample
    cut = data.draw(st.integers(0, len(whole)))
    noise = data.draw(
        st.binary(max_size=40) | st.text('\t\n ,;"*[]()-0129aˈ.', max_size=4).map(str.encode)
    )
    assert read(Source("x", whole)) is not None
    for damaged in (noise, whole[:cut], whole[:cut] + noise + whole[cut + len(noise) :]):
        with contextlib.suppress(SublexError):
            read(Source("x", damaged))


def random_words(count, size, seed=0):
    rng = random.Random(seed)
    return [
        "".join(rng.choice("ptkbdgmnsl") + rng.choice("aeiou") for _ in range(size))
        for _ in range(count)
    ]


def test_thousands_of_unrelated_pairs_are_refused():
    with pytest.raises(SublexError, match="related words"):
        sublex.learn(list(zip(random_words(3000, 4), random_words(3000, 4, seed=1), strict=True)))


def test_words_with_very_many_equal_alignments():
    model = sublex.learn([("a" * n, "a" * (n + 30)) for n in range(40, 70)])
    assert best(model, ["aaa"]) == {"aaa": "a" * 33}


def test_pairs_with_ten_changes():
    def changed(word):
        return "".join(word[i : i + 4] + "ʃ" for i in range(0, 40, 4))

    words = random_words(60, 20)
    model = sublex.learn([(word, changed(word)) for word in words[1:]])
    assert sizes(model) == [59]
    assert best(model, words[:1]) == {words[0]: changed(words[0])}


def test_limits_on_words_and_constraints():
    with pytest.raises(SublexError, match=r"row 2.*1 to 100 segments"):
        sublex.learn([("ta", "tas"), ("ta" * 5000, "ta")])
    with pytest.raises(SublexError, match="over 25,000 constraints"):
        sublex.learn(ROWS, constraints=["t"] * 25_001)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:-40], "damaged"),
        (lambda text: text.replace('"size": 2', '"size": 3'), "damaged"),
        (lambda text: text.replace('"format_version": 1', '"format_version": 99'), "newer sublex"),
        (lambda text: "[]", "not a sublex model"),
    ],
)
def test_a_damaged_or_newer_model(change, message):
    with pytest.raises(SublexError, match=message):
        sublex.load(file(change(MODEL.files()["model.json"]()), "model.json"))


@pytest.mark.parametrize(
    "path",
    sorted(ROOT.glob("tests/models/*/*.json")),
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)
def test_models_saved_by_a_release_still_open_whole(path, tmp_path):
    model, expected = (
        sublex.load(path),
        path.with_suffix(".tsv").read_text(encoding="utf-8").splitlines(),
    )
    predicted = model.predict(examples()[path.stem].files["wugs"])
    assert [row[:2] for row in predicted.rows] == [
        tuple(line.split("\t")[:2]) for line in expected[1:]
    ]
    assert [row[2] for row in predicted.rows] == pytest.approx(
        [float(line.split("\t")[2]) for line in expected[1:]]
    )
    model.save(tmp_path / "again.json")
    assert (
        json.loads((tmp_path / "again.json").read_bytes())["mappings"]
        == json.loads(path.read_bytes())["mappings"]
    )


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_full_disk_leaves_earlier_results_whole(tmp_path):
    run("example", "ulwa", "--out", tmp_path)
    before = contents(tmp_path)

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000))

    done = run("example", "arabic", "--out", tmp_path, preexec_fn=small_disk)
    assert (done.returncode, contents(tmp_path)) == (1, before)
    assert "Earlier results are unchanged" in done.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_leaves_earlier_results_whole(tmp_path, stop):
    run("example", "ulwa", "--out", tmp_path)
    before = contents(tmp_path)
    command = [sys.executable, "-m", "sublex", "example", "--out", tmp_path, "--export"]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        while not any(tmp_path.glob(".report*")):  # it has begun to write
            assert process.poll() is None
        process.send_signal(stop)
        assert "Traceback" not in process.communicate()[1]
    assert {
        name: data
        for name, data in contents(tmp_path).items()
        if stop == signal.SIGINT or name[0] != "."
    } == before


def test_output_never_overwrites_an_input(tmp_path):
    (tmp_path / "training.tsv").write_text("kat\tkats\n")
    done = run("learn", tmp_path / "training.tsv", "--out", tmp_path)
    assert "would be overwritten" in done.stderr
    assert contents(tmp_path) == {"training.tsv": b"kat\tkats\n"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["learn", "nowhere.tsv"], "No such file"),
        (["learn"], "Give a file"),
        (["example", "dutsh"], '"dutch"'),
        (["example", "--export"], "--out"),
        (["learn", "."], "directory"),
        (["predict", "README.md", "x"], "not a sublex model"),
    ],
)
def test_mistakes_get_a_message(arguments, message):
    done = run(*arguments, cwd=ROOT)
    assert done.returncode != 0
    assert message in done.stderr


def test_a_mistyped_option_suggests_the_nearest():
    with pytest.raises(SublexError, match='"min_size"'):
        sublex.learn(ROWS, minsize=3)


def test_shared_files_do_not_name_the_inputs_folder(tmp_path):
    (tmp_path / "pairs.tsv").write_text("My word list\n\nkat\tkats\nmap\tmaps\n")
    model = sublex.learn(tmp_path / "pairs.tsv")
    for name in ("model.json", "report.html"):
        assert "skipped as a title" in model.files()[name]()
        assert tmp_path.name not in model.files()[name]()
