"""Work survives, stays apart, and can be deleted."""

from languages import harmony_across_neutral_vowels, sample
from playwright.sync_api import expect
from workbench import NOUNS, Workbench

import sublex


def test_files_settings_and_results_survive_a_reload_going_back_and_a_restart(bench, served, tab):
    bench.set("σ", "0,5")
    bench.learn()
    bench.set("A new word", "nip")
    expect(bench.likeliest()).to_have_text("nips")
    bench.task("Typology")
    bench.page.go_back()
    bench.page.reload()
    bench.settle()
    served.stop()
    bench.control("Smallest sublexicon").fill("2")
    expect(bench["#alert"]).to_contain_text("does not answer")
    served.start()
    reopened = Workbench(tab(served.address))
    bench.settle()
    for window in (bench, reopened):
        window.task("Sublexical learner")
        expect(window.cell(4, 2)).to_have_text("dogz")
        expect(window.control("σ")).to_have_value("0,5")
        expect(window.control("Smallest sublexicon")).to_have_value("2")
        expect(window.report()).to_contain_text("add [s] at the right edge")
        expect(window.likeliest()).to_have_text("nips")
        expect(window["#alert"]).to_be_hidden()


def test_a_run_can_be_cancelled_after_a_reload_and_says_if_it_was_cut_short(bench, served, tab):
    rows = sample(harmony_across_neutral_vowels, 60_000, 0, new=True)
    bench.give("Word pairs", "large.tsv", "".join(f"{base}\t{form}\n" for base, form in rows))
    bench.start()
    bench.page.reload()
    bench.click("Cancel")
    expect(bench["#runs"]).to_have_text("No runs yet")
    assert not list(served.folder.glob("workbench/runs/*"))
    bench.start()
    served.stop()
    served.start()
    tab(served.address)
    expect(bench["#problems"]).to_contain_text("cut short")


def test_runs_are_named_compared_and_marked_when_out_of_date(bench):
    bench.give("New words", "wugs.txt", "wug\nblik\n")
    bench.learn()
    bench.control("Run").fill("sharp")
    bench.set("σ", "0.1")
    expect(bench["#stale"]).to_contain_text("Out of date. Changed since this run: σ.")
    expect(bench["#word-answers"]).to_contain_text("out of date")
    bench.run()
    expect(bench["#stale"]).to_be_hidden()
    expect(bench["#runs button"]).to_have_text(["2 Sublexical learner, σ 0.1", "sharp out of date"])
    bench.set("Compare with", "sharp")
    expect(bench["#comparison tr"].filter(has_text="not given")).to_contain_text("σ0.1")
    expect(bench["#comparison tr"].filter(has_text="wugz")).to_have_count(1)
    expect(bench.likeliest()).to_have_text(["wugz", "wugz"])
    bench.click("sharp", "#runs")
    bench.click("Bring back")
    expect(bench.control("σ")).to_have_value("")
    expect(bench["#stale"]).to_be_hidden()


def test_responses_meet_the_latest_model_and_no_earlier_one(bench):
    bench.task("Lexical indexation")
    bench.learn("mat\tmada\nlip\tliba\nsan\tsana\n", "first.tsv")
    bench.task("Sublexical learner")
    bench.give("Word pairs", "nouns.tsv", NOUNS)
    bench.set("A constraint", "*t#")
    expect(bench["#cannot-add"]).to_contain_text("first bring back")
    bench.task("Evaluate")
    bench.give("Responses", "human.csv", "wug,wugz,7\nwug,wugs,2\nblik,bliks,6\nbem,bems,1\n")
    bench.start()
    expect(bench["#problems"]).to_contain_text("no model of the present data")
    bench.task("Sublexical learner")
    bench.run()
    bench.task("Evaluate")
    expect(bench.run()).to_contain_text("A model of 6 pairs in nouns.tsv")
    expect(bench["#reports"]).not_to_contain_text("first.tsv")


def test_two_tabs_follow_one_project_or_keep_to_their_own(bench, served, tab):
    bench.learn()
    second = Workbench(tab(served.address))
    second.cell(1, 1).click()
    second.type("hat\thats\n")
    expect(bench.cell(1, 2)).to_have_text("hats")
    expect(bench["#stale"]).to_contain_text("Word pairs")
    second.example("Indonesian")
    second.run()
    for window, form in ((bench, "sots"), (second, "sot-sot")):
        window.set("A new word", "sot")
        expect(window.likeliest()).to_have_text(form)


def test_an_example_neither_erases_data_nor_leaves_its_wugs_behind(bench):
    bench.give("Word pairs", "nouns.tsv", NOUNS)
    bench.click("Examples")
    for key in ("ArrowDown", "ArrowDown", "Escape"):
        bench.keys.press(key)
    expect(bench.cell(4, 2)).to_have_text("dogz")
    bench.example("Tagalog: reduplication")
    expect(bench.control("Segments of several")).to_have_value("ng")
    bench.cell(2, 1).click()
    bench.type("sulat\n")
    bench.settle()
    expect(bench["#slots"]).to_contain_text("wugs.txt")
    bench.keys.press("Control+a")
    bench.paste(NOUNS)
    expect(bench["#read"]).to_contain_text("6 pairs")
    expect(bench["#slots"]).not_to_contain_text("wugs.txt")
    expect(bench.control("Segments of several")).to_have_value("")
    bench.click("Undo")
    expect(bench["#slots"]).to_contain_text("wugs.txt")
    bench.click("Projects")
    bench.click("Open nouns", "dialog")
    expect(bench.cell(4, 2)).to_have_text("dogz")


def test_a_file_dropped_outside_its_slot_is_asked_about_and_a_model_opens(bench, tmp_path):
    bench.drop("h1", "nouns.tsv", NOUNS)
    bench.click("Word pairs", "dialog")
    expect(bench["#read"]).to_contain_text("6 pairs")
    bench.drop("[data-slot=wugs]", "mine.txt", "wug\n")
    expect(bench["#read"]).to_contain_text("1 wug in mine.txt")
    sublex.example("indonesian").save(tmp_path / "model.json")
    bench.drop("#editor", "model.json", (tmp_path / "model.json").read_text(encoding="utf-8"))
    bench.report()
    bench.set("A new word", "sot")
    expect(bench.likeliest()).to_have_text("sot-sot")
    expect(bench["#slots"]).to_contain_text("mine.txt")


def test_deleting_leaves_nothing_and_dead_links_say_so(bench, served, tab):
    bench.learn()
    link = bench.page.url
    (folder,) = served.folder.glob("workbench/runs/*")
    bench.download("Download everything")
    (folder / "results/report.html").unlink()
    bench.click("report.html", "#reports")
    expect(bench["#alert"]).to_contain_text("report.html is not there")
    bench.click("Delete this run")
    bench.click("Delete it", "dialog")
    expect(bench["#runs"]).to_have_text("No runs yet")
    expect(tab(link).locator("#alert")).to_contain_text("has been deleted")
    bench.click("Projects")
    bench.click("Delete nouns", "dialog")
    bench.click("Delete it", "dialog")
    expect(bench.control("Project")).to_have_value("Untitled")
    expect(tab(link).locator("#alert")).to_contain_text("That project has been deleted")
    kept = [path.read_bytes() for path in served.folder.rglob("*") if path.is_file()]
    assert not any(b"dogz" in content or b"nouns" in content for content in kept)


def test_without_the_key_the_page_shows_nothing(served, tab):
    page = tab(f"http://127.0.0.1:{served.port}/")
    expect(page.locator("#alert")).to_contain_text("This workbench is private")
    expect(page.locator("#bench")).to_be_hidden()
