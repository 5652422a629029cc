"""Words and constraints, tried on a model."""

from playwright.sync_api import expect


def test_a_misread_word_shows_it_and_the_palette_mends_it(bench):
    bench.example("English past")
    bench.run()
    expect(bench.control("A new word")).not_to_have_value("")
    expect(bench.likeliest()).to_be_visible()
    bench.set("A new word", "spling")
    expect(bench["#segments .segment"]).to_have_text(["s", "p", "l", "i", "n", "ɡ"])
    expect(bench["#segments .against"]).to_have_text("i")
    expect(bench["#word-answers"]).to_contain_text("may mislead")
    bench.set("A new word", "")
    for symbol in "ˈsplɪŋ":
        bench["#palette"].get_by_role("button", name=symbol, exact=True).click()
    expect(bench["#word-answers"]).to_contain_text("ˈsplʌŋ")
    expect(bench["#segments .against, #word-answers .notices"]).to_have_count(0)


def test_a_predictors_value_is_a_menu_that_survives_a_new_run(bench):
    stems = ("tal", "mik", "sun", "pol", "ren", "kam")
    rows = [f"{stem}\t{stem}a\tnoun\n{stem}e\t{stem}ei\tverb\n" for stem in stems]
    rows += [f"{stem}\t{stem}i\tverb\n" for stem in stems]
    bench.give("Word pairs", "pairs.tsv", "base\tderivative\tword\n" + "".join(rows))
    bench.page.get_by_label("Role of word").select_option(label="predictor")
    bench.run()
    bench.set("A new word", "lom")
    expect(bench.likeliest()).to_have_text("lomi")
    bench["#attributes select"].select_option("noun")
    expect(bench.likeliest()).to_have_text("loma")
    bench.set("σ", "2")
    bench.run()
    bench.page.reload()
    expect(bench["#attributes select"]).to_have_value("noun")
    expect(bench.likeliest()).to_have_text("loma")


def test_a_constraint_lists_its_violators_and_joins_the_induced_grammar(bench):
    stems = [onset + vowel for onset in "ptkmnl" for vowel in "aeiou"]
    rows = [f"{stem}t\t{stem}ts\n{stem}g\t{stem}gz\n{stem}p\t{stem}ps\n" for stem in stems]
    bench.learn("".join(rows) + "".join(f"{stem}b\t{stem}bz\n" for stem in stems))
    bench.set("A constraint", "*[+vioce]")
    expect(bench["#constraint-answer"]).to_contain_text("Did you mean")
    expect(bench["#add-constraint"]).to_be_hidden()
    bench.set("A constraint", "*#[+nasal]")
    expect(bench["#constraint-answer"]).to_contain_text("40 of 120 pairs violate")
    bench["#constraint-answer input"].fill("nubz")
    expect(bench["#constraint-answer tbody tr"]).to_have_count(1)
    bench.click("Add it to the model")
    expect(bench.control("Run")).to_have_value("2 Sublexical learner, with *#[+nasal]")
    bench.report()
    bench["#reports summary"].first.click()
    grammar = bench.download("grammar.txt").read_text(encoding="utf-8")
    assert "*#[+nasal]" in grammar
    assert "voice" in grammar
