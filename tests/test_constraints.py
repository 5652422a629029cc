"""The constraint language."""

import re
from itertools import product

import pytest
from helpers import file, pairs
from hypothesis import given, settings
from hypothesis import strategies as st

import sublex
from sublex import SublexError


def marks(constraint, base, derivative=None, **options):
    """The violations of a base and of its derivative."""
    rows = [("base", "derivative"), (base, derivative or base)]
    for row in sublex.learn(rows, **options).violators(constraint):
        return row["in the base"], row["in the derivative"]
    return 0, 0


@pytest.mark.parametrize(
    ("constraint", "word", "count"),
    [
        ("t$", "m a t", 1),
        ("t", "tʲ a t", 1),
        ("t$", "m a tʲ", 0),
        ("[^td]$", "m a t", 0),
        ("[^td]$", "m a s", 1),
        ("[+voice,-sonorant]", "b a d a m", 2),
        ("[0back]", "t a p", 2),
        ("[-syllabic] [-syllabic]", "a s t r k a", 3),
        ("*CC nonoverlapping", "astrka", 2),
        ("*V[-voice]V", "kopuka", 2),
        ("*CC", "stra", 2),
        ("*C+#", "amst", 1),
        ("*C+", "stramp", 2),
        ("*σσ", "bandana", 2),
        ("^([-syllabic] ?)*([+syllabic] ?)+([-syllabic] ?)*$", "s t a m p", 1),
        ("^([-syllabic] ?)*([+syllabic] ?)+([-syllabic] ?)*$", "t a m a", 0),
        ("^([-syllabic] ?){2}", "s t a", 1),
        ("^(?!.*(f|θ)$)", "m a f", 0),
        ("^(?!.*(f|θ)$)", "m a t", 1),
        ("([^ ] )* (l|m) o$", "t a m o", 1),
        ("a .* a", "a t a t a t a", 1),
        ("a .*? a", "a t a t a t a", 3),
        ("(?<=m)a", "m a t a", 1),
        ("*[+voice]#", "bed", 1),
        ("*[+voi, -son]#", "bed", 1),
        ("*[t,d]#", "bed", 1),
        ("*[ɪ]C₀#", "spɪlk", 1),
        ("*[ɪ]C0#", "spɪlka", 0),
        ("*ɪ C₀ #", "spɪ", 1),
        ("*#CC", "spɪ", 1),
        ("*#σσ#", "banda", 1),
        ("*#σσ#", "bandana", 0),
        ("*a", "ˈbana", 2),
        ("*ˈa", "ˈbana", 1),
        ("*[tone=H]", "bánà", 1),
        ("*[+back][-back] on V", "kutilo", 1),
        ("*[+round]# on V skipping [+high]", "kotili", 1),
        ("*[+nasal] once", "mana", 1),
        ("*#m & a# & !t", "mana", 1),
        ("*#m & a# & !n", "mana", 0),
        ("*[-sonorant,+voice,+coda]", "bad.nag", 2),
        ("*[-sonorant,+voice,+coda]", "badra", 0),
        ("*[+nucleus,+stress,-heavy]", "ˈkatən", 1),
        ("*[+nucleus,+stress,-heavy]", "ˈkaːtən", 0),
        ("*[+nucleus,+stress,-heavy]", "ˈkaftən", 0),
        ("*tə", "kat-ən", 1),
        ('*"-"V', "kat-ən", 1),
        ("Final = *t#  // a comment", "kat", 1),
        ("Final: *t# # a comment", "kat", 1),
        ("*t# mu=2 sigma=0.5", "kat", 1),
        ("*ta", "ta" * 45, 45),
        ("*a[]a", "katama", 2),
        ("*#[]#", "ka", 0),
    ],
)
def test_markedness(constraint, word, count):
    assert marks(constraint, word) == (count, count)


@pytest.mark.parametrize(
    ("constraint", "count"),
    [
        ("F: Ident [voice]", 2),
        ("Ident[voice]", 2),
        ("Ident-OO[voice]", 2),
        ("OO: Ident [voice] [+labial]", 1),
        ("F: Ident [nasal]", 0),
        ("F: Max", 1),
        ("F: Max [+syllabic]", 0),
        ("IO: Dep", 2),
        ("F: Dep [+syllabic]", 1),
    ],
)
def test_faithfulness(constraint, count):
    assert marks(constraint, "s p a t u l a", "b a d u l a n i") == (0, count)


def test_scope():
    assert [marks(f"{scope} *t", "tat") for scope in ("base:", "derivative:")] == [(2, 0), (0, 2)]


atoms = st.sampled_from(["p", "t", "a", ".", "[pt]", "[^a]"])
patterns = st.lists(
    st.tuples(atoms, st.sampled_from(["", "", "+", "{2}"])).map("".join), min_size=1, max_size=3
).map("".join)


@settings(max_examples=150)
@given(
    st.sampled_from(["{}", "^{}", "{}$", "{}(?=a)", "t(?!{})", "(?:p|a){}t?"]),
    patterns,
    st.text("pta", min_size=2, max_size=12),
)
def test_patterns_agree_with_ordinary_regular_expressions(frame, pattern, word):
    text = frame.format(pattern)
    assert marks(f"{text} nonoverlapping", word)[0] == len(re.findall(text, word))
    ends = range(len(word) + 1)
    spans = {
        (start, end)
        for start, end in product(ends, ends)
        if re.compile(f"(?:{text})(?=.{{{len(word) - end}}}$)").match(word, start)
    }

    def is_inside_another(start, end):
        return any(before <= start and end <= after for before, after in spans - {(start, end)})

    loci = [span for span in spans if not is_inside_another(*span)]
    assert marks(text, word)[0] == len(loci)


def test_a_configuration_counts_as_the_original_learner_does():
    model = sublex.learn(pairs("stra stran"), constraints=["*CC"], config=file("{}", "_conf.txt"))
    assert model.files()["grammar.txt"]() == "*CC nonoverlapping\n"


@pytest.mark.parametrize(
    ("constraint", "nearest"),
    [("*[vioce]", "voice"), ("*V[voiceless]V", "voice"), ("*[^sonorent]#", "sonorant")],
)
def test_a_mistyped_feature_is_no_list_of_letters(constraint, nearest):
    with pytest.raises(SublexError, match=f'no feature .* Did you mean "{nearest}"'):
        marks(constraint, "kopuka")


@pytest.mark.parametrize(("listed", "count"), [("ptk", 3), ("aeiou", 3), ("ptkbdg", 3), ("aou", 3)])
def test_a_list_of_letters_is_still_one(listed, count):
    assert marks(f"*[{listed}]", "kopuka")[0] == count


def test_all_bad_lines_are_reported_with_the_nearest_feature():
    with pytest.raises(SublexError) as caught:
        sublex.learn(pairs("kat kats"), constraints=["*[+voise]#", "t$", "(a", "F: Ident [nasl]"])
    first, second, third = caught.value.problems
    assert "row 1" in first and 'Did you mean "voice"?' in first
    assert "row 3" in second and "not closed" in second
    assert 'Did you mean "nasal"?' in third


def test_empty_classes_and_idle_constraints_are_reported():
    notices = sublex.learn(
        pairs("kat kats, dog dogz"), constraints=["*[+high,+low]", "*kk", "*z#"]
    ).notices
    assert "the class [+high,+low] is empty" in notices[0]
    assert "Nothing in training violates *kk." in notices[1]


def test_a_pattern_that_would_backtrack_without_end_is_quick():
    assert marks("(a+)+(a*)*b", "a" * 90) == (0, 0)


@pytest.mark.parametrize("constraint", ["(" * 50 + "a" + ")" * 50, "((((a*)*)*)*)*", "a" * 3000])
def test_limits(constraint):
    with pytest.raises(SublexError, match="over"):
        marks(constraint, "aaa")


@pytest.mark.parametrize("line", ["m u$", "*V # V", "*[lab]", "ident[voice]", "*[+high+tense]"])
def test_lines_that_look_like_headers_or_comments_are_constraints(line):
    model = sublex.learn([("mu", "mus"), ("pi", "bis")], constraints=["*s#", line])
    assert [constraint.text for constraint in model.learned.constraints] == ["*s#", line]


@pytest.mark.parametrize(("line", "bases"), [("*Vː#", ["kaː"]), ("*#Cʲ", ["pʲi"])])
def test_a_shorthand_takes_diacritics(line, bases):
    model = sublex.learn([("kaː", "kaːs"), ("pʲi", "pʲin"), ("tu", "tun")])
    assert [row["base"] for row in model.violators(line)] == bases


@pytest.mark.parametrize(
    ("constraint", "word", "count"),
    [
        ("*[αvoice][-αvoice]", "abta", 2),
        ("*[-sonorant,αvoice][-sonorant,-αvoice]", "abtapdabda", 2),
        ("*[-son, α voice][-son, −α voice]", "abta", 1),
        ("*[αback][-αback] on V", "kutilo", 2),
        ("*[αback,βround][αback,-βround] on V", "kytilu", 1),
        ("*[αback][αround] on V", "kutolo", 2),
        ("*[+nasal,αplace][-syllabic,-αplace]", "anpandamka", 2),
        ("*[αtone][αtone] on V", "bánánàkā", 1),
        ("*[αtone][-αtone] on V", "bánánàkā", 2),
        ("*[β,b]", "βabɣa", 2),
    ],
)
def test_variables(constraint, word, count):
    assert marks(constraint, word) == (count, count)


@pytest.mark.parametrize(
    ("constraint", "message"),
    [
        ("*[αvioce][-αvioce]", 'no feature "vioce". Did you mean "voice"'),
        ("*[αvoice]# & #[αvoice]", "cannot reach across &"),
        ("*CC on [αvoice]", "not in its tier"),
        ("*[αplace][αvoice]", "both for a place and for a value"),
    ],
)
def test_a_variable_that_cannot_be_used(constraint, message):
    with pytest.raises(SublexError, match=message):
        marks(constraint, "abta")


def test_linearity_counts_each_reversed_pair():
    assert marks("Linearity", "hosa", "hoas") == (0, 1)
    assert marks("Linearity", "hosa", "hosat") == (0, 0)


def test_modifiers_come_in_any_order_and_malformed_ones_are_refused():
    model = sublex.learn([("badaga", "badagas"), ("pata", "patas")])
    for text in ("*[+voice] once on C", "*[+voice] on C once"):
        assert [row["in the base"] for row in model.violators(text)] == [1]
    for text in ("Max [+voice] [+nasal]", "*[+voice] on C on V", "*C{3,1}"):
        with pytest.raises(sublex.SublexError):
            model.violators(text)
