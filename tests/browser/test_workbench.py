"""The workbench and the report, in real Chromium."""

import shutil
import threading
import zipfile

import pytest
from languages import harmony_across_neutral_vowels, sample
from playwright.sync_api import expect, sync_playwright

from sublex.formats.output import workbook
from sublex.web import make_server

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
NOUNS = [
    ("cat", "kat", "kats"),
    ("map", "map", "maps"),
    ("book", "buk", "buks"),
    ("dog", "dog", "dogz"),
    ("bed", "bed", "bedz"),
]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def server():
    own = make_server(0)
    threading.Thread(target=own.serve_forever, daemon=True).start()
    yield own
    own.shutdown()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def tab(browser, server):
    """Opens a tab. No script may fail or open a dialog, and nothing may come from elsewhere."""
    address, faults = f"http://127.0.0.1:{server.port}/", []
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    context.on(
        "request",
        lambda request: request.url.startswith((address, "file:")) or faults.append(request.url),
    )

    def open_tab(url=address):
        page = context.new_page()
        page.goto(url)
        return page

    yield open_tab
    context.close()
    assert faults == []


def give(page, label, name, data):
    content = {
        "name": name,
        "mimeType": "text/plain",
        "buffer": data if isinstance(data, bytes) else data.encode(),
    }
    page.get_by_label(label).set_input_files(content)


def learn(page):
    expect(page.locator("#read")).to_have_class("faint done")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#step")).to_have_text("Done.")


def test_from_a_workbook_to_predictions_and_downloads(tab):
    page = tab()
    give(
        page,
        "Word pairs file",
        "nouns.xlsx",
        workbook({"nouns": [("Wort", "Eins", "Viele"), *NOUNS]}),
    )
    expect(page.locator("#read-problems")).to_contain_text("do the pairs go from")
    page.get_by_label("Base", exact=False).first.select_option("Eins")
    page.locator("[name=derivative]").select_option("Viele")
    expect(page.locator("#read")).to_contain_text("from `Eins` to `Viele`")
    page.get_by_role("group", name="New words").get_by_role("button", name="Type or paste").click()
    page.keyboard.type("wug\nblik")
    learn(page)
    expect(page.locator(".panel .sublexicon").first).to_contain_text("add [s] at the right edge")
    expect(page.locator(".panel .word").first).to_contain_text("wugz")
    page.get_by_label("A nonce word").fill("nip")
    expect(page.locator("#word-answers .forms .form").first).to_have_text("nips")
    expect(page.locator("#word-answers")).to_contain_text('No training word has "n"')
    page.get_by_label("A constraint").fill("*[+voice]#")
    expect(page.locator("#constraint-answers")).to_contain_text("2 of 5 pairs violate")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download everything").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert {"nouns.xlsx", "results/report.html", "results/results.xlsx"} <= set(
            archive.namelist()
        )
        assert b"wug\twugz" in archive.read("results/predictions.tsv")
    page.get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()").startswith(
        "sublex learn nouns.xlsx --wugs wugs.txt --base Eins"
    )


def test_the_dutch_example_with_both_learners_side_by_side(tab):
    page = tab()
    page.get_by_label("Example").select_option("dutch")
    learn(page)
    expect(page.locator(".panel figure")).to_contain_text("Ident-OO[NA]")
    page.locator(".panel .word", has_text="ˈxaːtən").locator("summary").press("Enter")
    expect(page.locator(".panel .tableau tr", has_text="☞ˈxaːtən")).to_be_visible()
    expect(page.locator(".panel .tableau").last).to_contain_text("*!")
    page.get_by_label("Sublexical learner").check()
    learn(page)
    page.get_by_label("A nonce word").fill("ˈnɔl")
    expect(page.locator("#word-answers h3")).to_have_text(
        ["Sublexical learner", "Lexical indexation"]
    )
    give(
        page,
        "Compare with speakers",
        "human.csv",
        "ˈnɔl,ˈnɔlən,7\nˈnɔl,ˈnoːlən,3\nˈbɛk,ˈbɛkən,6\nˈbɛk,ˈbeːkən,2\n",
    )
    expect(page.locator(".panel:visible")).to_contain_text("Spearman, sublexical minus indexed")


def test_a_cancelled_run_stops(tab, server):
    page = tab()
    rows = sample(harmony_across_neutral_vowels, 40_000, 0, new=True)
    give(
        page,
        "Word pairs file",
        "large.tsv",
        "".join(f"{base}\t{derivative}\n" for base, derivative in rows),
    )
    with page.expect_response("**/runs") as started:
        page.get_by_role("button", name="Run").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#step")).to_have_text("Cancelled.")
    run = server.app.extensions["runs"][started.value.json()["run"]]
    assert (run.state, run.result) == ("cancelled", None)
    page.get_by_label("Example").select_option("ulwa")
    expect(page.locator("#read")).to_contain_text("6 pairs")
    learn(page)
    expect(page.locator(".panel")).to_contain_text("after the first foot")


def test_a_bad_file_gets_its_message_and_a_retry_works(tab):
    page = tab()
    name = "<img src=x onerror=alert(1)>.csv"
    give(
        page,
        "Word pairs file",
        name,
        "Hund,Hunde\n<script>alert(1)</script>,<script>alert(1)</script>e\n",
    )
    expect(page.locator("#read-problems")).to_contain_text(f"{name} does not look like IPA")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#problems")).to_contain_text("U+0048")
    page.get_by_label("Ordinary spelling").check()
    expect(page.locator("#read-problems")).to_be_hidden()
    learn(page)
    expect(page.locator(".panel .examples")).to_contain_text("<script>alert(1)</script>e")


def test_two_tabs_do_not_disturb_each_other(tab):
    pages = {"harmony": tab(), "indonesian": tab()}
    for name, page in pages.items():
        page.get_by_label("Example").select_option(name)
        learn(page)
    for page, form in zip(pages.values(), ("sotun", "sot-sot"), strict=True):
        page.get_by_label("A nonce word").fill("sot")
        expect(page.locator("#word-answers .forms .form")).to_have_text(form)


def test_tableaux_in_a_narrow_window(tab):
    page = tab()
    page.set_viewport_size({"width": 360, "height": 700})
    page.get_by_label("Example").select_option("tableaux")
    learn(page)
    expect(page.locator(".panel")).to_contain_text("*VoicedCoda ≫ Max")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
