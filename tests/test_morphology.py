"""Each kind of morphology, on a generated language and on its bundled example."""

import random
from unicodedata import normalize

import pytest
from helpers import DATA, best, chances, lexicon, needs_data, operations, pairs
from languages import CONDITIONED, UNIFORM, flat, sample, stem

import sublex


def accuracy(model, tests):
    predicted = best(model, [base for base, _ in tests])
    return sum(predicted[base] == derivative for base, derivative in tests) / len(tests)


def composed(rows):
    return [(normalize("NFC", base), normalize("NFC", derivative)) for base, derivative in rows]


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("pattern", UNIFORM)
def test_a_uniform_pattern_is_one_operation(pattern, seed):
    model = sublex.learn(composed(sample(pattern, 200, seed)))
    assert len(model.sublexicons) == 1, operations(model)
    assert accuracy(model, composed(sample(pattern, 200, -seed, new=True))) >= 0.98, operations(
        model
    )


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("pattern", CONDITIONED)
def test_a_nonlocal_condition_is_induced(pattern, seed):
    model = sublex.learn(sample(pattern, 200, seed))
    assert accuracy(model, sample(pattern, 300, 100 + seed, new=True)) >= 0.98


def test_an_attribute_predicts_the_class():
    rng, suffixes = random.Random(0), {"f": "en", "m": "a", "n": "or"}
    rows = [
        {"base": flat(stem(rng, new=i >= 200)), "gender": rng.choice("fmn")} for i in range(300)
    ]
    model = sublex.learn(
        [r | {"derivative": r["base"] + suffixes[r["gender"]]} for r in rows[:200]],
        attributes="gender",
    )
    likely = [row for row in model.predict(rows[200:]) if row["probability"] > 0.5]
    assert len(likely) == len({tuple(row.values()) for row in rows[200:]})
    assert all(row["derivative"] == row["base"] + suffixes[row["gender"]] for row in likely)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_shuffled_classes_stay_near_their_proportions(seed):
    rng = random.Random(seed)
    words = sorted({flat(stem(rng, least=2)) for _ in range(1200)})
    rng.shuffle(words)
    model = sublex.learn(
        [(w, w + ("ta" if i % 10 < 7 else "ki")) for i, w in enumerate(words[200:])]
    )
    shares = [
        row["probability"]
        for row in model.predict(words[:200])
        if row["derivative"] == row["base"] + "ta"
    ]
    assert sum(shares) / len(shares) == pytest.approx(0.7, abs=0.03)
    assert sum(abs(share - 0.7) for share in shares) / len(shares) < 0.08


@pytest.mark.parametrize(
    ("name", "operation", "wug", "derivative"),
    [
        ("berber", "make the last segment [-continuant,-delayed_release,-voice]", "asiɣ", "tasik"),
        ("rotuman", "swap the last 2 segments", "tupi", "typ"),
        ("tagalog", "add [in] after the first segment", "tabis", "tinabis"),
        ("ulwa", "add [ka] after the first foot", "anaalaaka", "anaakalaaka"),
        ("chaha", "the last [-syllabic,-coronal] segment", "tæfænædæs", "tæfʷænædæs"),
        ("reduplication", "a copy of the first", "dukap", "dumudukap"),
        ("indonesian", "a copy of the whole word", "tobil", "tobil-tobil"),
        ("doubling", "a copy of the last segment + [ed]", "blop", "blopped"),
        ("harmony", "agreeing with the last nucleus", "tøl", "tølyn"),
        ("stress", "make the last nucleus [+primary_stress,+stress]", "ˈnapo", "naˈposi"),
        ("tone", "spread the tone of the first nucleus", "gùnápēló", "gùnàpèlò"),
        ("arabic", "the template [ʔa C₁ C₂ aː C₃]", "zabak", "ʔazbaːk"),
        ("melody", "make the last nucleus [i] and every other [u]", "tabarakas", "tuburukis"),
    ],
)
def test_bundled_example(name, operation, wug, derivative):
    model = sublex.example(name)
    assert any(operation in described for described in operations(model))
    assert best(model, [wug]) == {wug: derivative}


def test_the_gender_example():
    likely = [
        (row["gender"], row["derivative"])
        for row in sublex.example("gender").predictions
        if row["probability"] > 0.5
    ]
    assert likely == [("feminine", "Punden"), ("masculine", "Punde"), ("neuter", "Punder")]


def test_a_small_lexicon_is_taken_at_face_value():
    model = sublex.learn(
        pairs(
            "kat kats, mæp mæps, bʊk bʊks, dɔg dɔgz, bɛd bɛdz, pɛn pɛnz, bʌs bʌsɪz, "
            "ɹoz ɹozɪz, dɪʃ dɪʃɪz"
        )
    )
    assert best(model, ["wʌg", "blɪk", "tæs"]) == {"wʌg": "wʌgz", "blɪk": "blɪks", "tæs": "tæsɪz"}


def test_a_regular_pattern_stays_regular(english):
    assert chances(english, "ˈwʌɡ")["ˈwʌɡd"] > 0.9


@needs_data
@pytest.mark.parametrize(
    ("language", "size", "floor"),
    [
        ("eng", 100, 0.83),
        ("eng", 1000, 0.9),
        ("deu", 100, 0.72),
        ("deu", 600, 0.79),
        ("ara", 100, 0.45),
        ("ara", 1000, 0.66),
    ],
)
def test_inflection_accuracy(language, size, floor):
    folder = DATA / "inflection"
    model = sublex.learn(folder / f"{language}_train_{size}.tsv", spelling=True, attributes="tags")
    top = {}
    for row in model.predict(folder / f"{language}_dev.tsv"):
        top.setdefault((row["base"], row["tags"], row["attested"]), row["derivative"])
    assert sum(attested == form for (_, _, attested), form in top.items()) / len(top) >= floor


@needs_data
@pytest.mark.parametrize("name", ["english_past", "english_plural"])
def test_held_out_regulars(name):
    files = lexicon(name)
    rows = [line.split("\t") for line in files["pairs"].read_text(encoding="utf-8").splitlines()]
    model = sublex.learn([row for i, row in enumerate(rows) if i % 5], features=files["features"])
    suffixes = ("d", "t", "ə d", "Z", "S", "IH0 Z")
    regular = []
    for base, derivative, *weight in rows[::5]:
        if not weight and derivative in [f"{base} {suffix}" for suffix in suffixes]:
            regular.append((base, derivative))
    assert accuracy(model, regular) >= 0.995
