"""report.html, in real Chromium."""

import shutil
import subprocess
from itertools import islice, product

import pytest
from playwright.sync_api import expect

import sublex
from sublex.api import Source

needs_pdftotext = pytest.mark.skipif(not shutil.which("pdftotext"), reason="no pdftotext")
PAPER_WIDTH = 658  # pixels, between the margins of A4


@pytest.fixture
def report(tab, tmp_path):
    def open_report(result):
        result.write(tmp_path)
        return tab((tmp_path / "report.html").as_uri())

    return open_report


def made_up_words(count, start=0):
    letters = product("ptkmnsl", "aeiou", "ptkmnsl", "aeiou", "tdkb")
    return ["".join(word) for word in islice(letters, start, start + count)]


def wide_tableaux(constraints):
    names = [f"Constraint{number}x" for number in range(constraints)]
    lines = ["\t\t\t" + "\t".join(names), "in\twinner\t1", "\tloser\t" + "\t1" * constraints]
    return names, Source("wide.txt", "\n".join(lines).encode())


def printed_words(page, folder):
    """All the words on the A4 pages. Chromium would shrink pages that were too wide, so the width
    is checked on the screen first."""
    page.set_viewport_size({"width": PAPER_WIDTH, "height": 900})
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.evaluate("document.documentElement.scrollWidth") == PAPER_WIDTH
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.pdf(path=folder / "report.pdf", prefer_css_page_size=True)
    return (
        subprocess.check_output(["pdftotext", "-raw", folder / "report.pdf", "-"]).decode().split()
    )


def test_the_report_is_searchable_offline(report, english):
    page = report(english)
    search = page.get_by_role("searchbox", name="predictions")
    search.fill("splʌ")
    expect(page.locator(".word")).to_have_count(1)
    page.locator(".word summary").click()
    expect(page.locator(".tableau")).to_contain_text("☞ˈsplʌŋmake the last nucleus [ˈʌ]")
    search.fill("zzz")
    expect(page.get_by_text("No word matches.")).to_be_visible()


def test_a_training_word_is_found_from_a_plain_keyboard(report, english):
    words = report(english).locator("#training-words")
    bases = {"gɛt": "ˈɡɛt", "'si:": "ˈsiː", "goʊ": "ˈɡoʊ̯", "S I : ": "ˈsiː", "zip": "ˈzɪp"}
    for typed, base in bases.items():
        words.get_by_role("searchbox").fill(typed)
        expect(words.locator("td").first).to_have_text(base)


def test_a_process_leads_to_all_its_words(report, english):
    page = report(english)
    process = next(row for row in english.tables()["processes"] if "[t]" in row["process"])
    card = page.locator(".sublexicon", has=page.get_by_text(process["process"], exact=True)).first
    card.get_by_role("button", name="All its words").press("Enter")
    words = page.locator("#training-words")
    expect(words.get_by_role("status")).to_have_text(f"1–30 of {process['size']:,}")
    expect(words.get_by_role("combobox")).to_be_focused()
    words.get_by_role("button", name="Next").click()
    expect(words.get_by_role("status")).to_have_text(f"31–60 of {process['size']:,}")

    sublexicon = english.sublexicons[5]
    page.get_by_role("button", name=sublexicon["operation"], exact=True).click()
    members = [row for row in english.training if row["sublexicon"] == sublexicon["operation"]]
    expect(words.locator("td:first-child")).to_have_text([row["base"] for row in members])


def test_a_lexical_class_leads_to_its_words(report, dutch):
    page = report(dutch)
    page.get_by_role("button", name="Ident-OO[A]").click()
    bases = [row["base"] for row in dutch.training if row["class"] == "Ident-OO[A]"]
    assert len(bases) == 4
    expect(page.locator("#training-words td:first-child")).to_have_text(bases)


def test_an_inflection_class_leads_to_its_lexemes_and_a_form_to_its_lexeme(report):
    page = report(sublex.example("latin"))
    lexemes = page.locator(".table", has_text="with their attested forms")
    lexemes.get_by_role("searchbox").fill("puellarum")
    expect(lexemes.locator("td:first-child")).to_have_text(["girl"])
    page.get_by_role("button", name="4.1").click()
    expect(lexemes.locator("td:nth-child(3)")).to_have_text(["4.1"] * 6)


@pytest.mark.parametrize("width", [400, 1280])
def test_p_stays_in_view_and_the_page_does_not_scroll_sideways(report, width):
    _, tableaux = wide_tableaux(30)
    page = report(sublex.rank(tableaux, "maxent"))
    page.set_viewport_size({"width": width, "height": 800})
    box = page.locator(".word .scroll")
    box.scroll_into_view_if_needed()
    for scrolled in (0, 600):
        box.evaluate("(box, left) => (box.scrollLeft = left)", scrolled)
        expect(box.get_by_role("columnheader", name="p", exact=True)).to_be_in_viewport(ratio=0.95)
        expect(box.get_by_text("winner")).to_be_in_viewport(ratio=0.95)
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_every_point_of_the_scatter_plot_can_be_named(report, english):
    forms = [row for row in english.predictions if row["probability"] > 0.02]
    responses = [(row["base"], row["derivative"], 1 + n % 7) for n, row in enumerate(forms)]
    page = report(sublex.evaluate(english, responses))
    plot, named = page.locator(".plot"), set()
    first_line = plot.locator("figcaption div").first
    for _ in responses:
        plot.press("ArrowRight")
        named.add(first_line.inner_text().partition(" (")[0])
    assert named == {f"{base} → {derivative}" for base, derivative, _ in responses}

    likeliest = max(forms, key=lambda row: row["probability"])
    base, derivative = likeliest["base"], likeliest["derivative"]
    dots = [dot.bounding_box() for dot in plot.locator("[id^=PathCollection] use").all()]
    dot = max(dots, key=lambda box: box["x"])
    plot.press("Home")
    page.mouse.move(dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2)
    expect(plot.locator("figcaption")).to_contain_text(f"{base} → {derivative}")
    points = page.locator(".table", has_text="Every point")
    expect(points.locator("tbody tr")).to_have_count(len(responses))
    expect(points.locator("tbody tr").last).to_contain_text(derivative)


@needs_pdftotext
def test_a_printed_report_has_every_row(report, tmp_path):
    bases, wugs = made_up_words(150), made_up_words(45, start=2000)
    pairs = [(base, base + ("z" if base[-1] in "db" else "s")) for base in bases]
    page = report(sublex.learn(pairs, wugs=wugs))
    page.get_by_role("searchbox", name="lexicon").fill(bases[0])
    words = printed_words(page, tmp_path)
    assert {derivative for _, derivative in pairs} | set(wugs) <= set(words)
    assert words.count("☞") >= len(wugs)
    expect(page.locator(".on-paper")).to_have_count(0)


@needs_pdftotext
def test_a_printed_tableau_has_every_column(report, tmp_path):
    names, tableaux = wide_tableaux(45)
    words = printed_words(report(sublex.rank(tableaux)), tmp_path)
    start, end = words.index("tableau."), words.index("Learning")
    assert set(names) <= set(words[start:end])
    assert set(names) <= set(words[words.index("Support") :])
    assert words[start:end].count("loser") > 2  # each block repeats the candidates


@needs_pdftotext
def test_very_long_names_and_forms_wrap_on_paper(report, tmp_path):
    names = [f"{'W' * (7 * number % 90)}Max{number}" for number in range(20)]
    lines = ["\t\t\t" + "\t".join(names), f"{'m' * 150}\t{'a' * 200}end\t1", "\tb\t" + "\t1" * 20]
    result = sublex.rank(Source("long.txt", "\n".join(lines).encode()), "maxent")
    assert "a" * 200 + "end" in "".join(printed_words(report(result), tmp_path))


@needs_pdftotext
def test_the_workbench_prints_every_row_too(bench, tmp_path):
    pairs = [(base, base + "s") for base in made_up_words(80)]
    bench.learn("".join(f"{base}\t{derivative}\n" for base, derivative in pairs))
    assert {derivative for _, derivative in pairs} <= set(printed_words(bench.page, tmp_path))
