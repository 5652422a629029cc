"""Bad input, hard input, and earlier results."""

import contextlib
import random
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from helpers import ROOT, best, file, pairs, run, sizes
from hypothesis import given, settings
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

import sublex
from sublex import SublexError
from sublex.api import Source
from sublex.formats.output import workbook
from sublex.grammars.maxent import one_thread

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
        lambda source: sublex.learn(pairs("ta tat, at at"), features=source),
        "\tsyll\tvoice\nt\t-\t0\na\t+\t+\n",
    ),
    "constraints": (
        lambda source: sublex.learn(ROWS, constraints=source),
        "A = *[+voice]C₀# & !k on V\t1\t2\n^(?!t|d){2}.*$\nF: Ident [voice] [+cor]\n",
    ),
    "config": (
        lambda source: sublex.learn(ROWS, config=source),
        '{"learner": {"minProductiveSize": 1, "changeOrientations": {}}, "maxent": '
        '{"defaultMu": 0}}',
    ),
    "wugs": (MODEL.predict, "base\tgloss\nwug\tx\nˈbli.ka\ty\n"),
    "responses": (
        partial(sublex.evaluate, MODEL),
        "base,derivative,count,class\nwug,wugz,3,a\nwug,wugs,1,b\n",
    ),
    "tableaux": (
        lambda source: sublex.rank(source).to_dict(),
        "\t\t\tA\tMax\tmorphemes\ni\tx\t1\t*\t\tm\n\ty\t\t\t2\nj\tx\t\t1\t\tn\n\ty\t1\t\t1\n",
    ),
    "maxent": (
        partial(sublex.rank, algorithm="maxent"),
        "input,output,prob,tab.prob,A\ni,x,0.5,1,1\ni,y,0.5,1,0\n",
    ),
    "praat": (sublex.rank, PRAAT),
    "bias": (
        lambda source: sublex.rank(file(PRAAT), "maxent", bias=source, bias_spread="sigma"),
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


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_full_disk_leaves_earlier_results_whole(tmp_path):
    resource = pytest.importorskip("resource")
    run("example", "ulwa", "--out", tmp_path)
    before = contents(tmp_path)

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000))

    done = run("example", "arabic", "--out", tmp_path, preexec_fn=small_disk)
    assert (done.returncode, contents(tmp_path)) == (1, before)
    assert "Earlier results are unchanged" in done.stderr


@pytest.mark.parametrize("earlier", ["ulwa", None])
@pytest.mark.parametrize("locked", ["model.json", "report.html", "grammar.txt"])
def test_a_file_that_cannot_be_replaced_leaves_all_as_they_were(
    tmp_path, monkeypatch, earlier, locked
):
    if earlier:
        sublex.example(earlier).write(tmp_path)
    before, replace = contents(tmp_path), Path.replace

    def unless_locked(draft, target):
        if target.name == locked:
            raise PermissionError(13, "Permission denied", str(draft), None, str(target))
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", unless_locked)
    with pytest.raises(SublexError, match=f"{locked}: Permission denied. Earlier results are unch"):
        MODEL.write(tmp_path)
    assert contents(tmp_path) == before


def test_an_evaluation_keeps_the_report_of_the_run_beside_it(tmp_path):
    MODEL.write(tmp_path, export=True)
    before = contents(tmp_path)
    done = run("evaluate", tmp_path / "model.json", "--folds", 2, "--out", tmp_path, "--export")
    assert before.items() < contents(tmp_path).items()
    assert "held-out" in (tmp_path / "evaluation.html").read_text(encoding="utf-8")
    assert "evaluation.html to read" in done.stderr


def test_the_thread_limit_lasts_until_the_last_job_ends():
    def threads():
        return {pool["num_threads"] for pool in threadpool_info()}

    with threadpool_limits(2):
        one_thread.__enter__()  # a job starts, and then another…
        with one_thread:
            one_thread.__exit__()  # …which outlasts it
            assert threads() == {1}
        assert threads() == {2}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_leaves_earlier_results_whole(tmp_path, name):
    stop = getattr(signal, name)
    run("example", "ulwa", "--out", tmp_path)
    before = contents(tmp_path)
    command = [sys.executable, "-m", "sublex", "example", "--out", tmp_path, "--export"]
    with subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # ignored in background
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
