"""Time the report of 10,000 words in Chromium.

    python benchmarks/report.py

Each time runs from the event to the end of the next frame, by the browser's clock, and is the worst
of its tries. The first search is among them, though it also prepares the texts.
"""

import runpy
import shutil
import time
from pathlib import Path

import inputs
from playwright.sync_api import sync_playwright

import sublex

WORDS, BUDGET = 10_000, 0.2
QUERIES = ["k", "ka", "kan", "'gi", "zzz", ""]
# Runs one action on an element, and gives the seconds until the page has been drawn again.
TIMED = """async (target, [action, value]) => {
  const start = performance.now();
  if (action === "type") {
    target.value = value;
    target.dispatchEvent(new Event("input"));
  } else if (action === "click") target.click();
  else scrollTo(0, value * document.documentElement.scrollHeight);
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return (performance.now() - start) / 1000;
}"""


def worst(target, action, values=(None,)):
    return max(target.evaluate(TIMED, [action, value]) for value in values)


def responses(page):
    """Seconds, by what was done."""
    wugs, lexicon = page.locator("#predictions"), page.locator("#training-words")
    return {
        "search the predictions": worst(wugs.get_by_role("searchbox"), "type", QUERIES),
        "search the training words": worst(lexicon.get_by_role("searchbox"), "type", QUERIES),
        "turn a page": worst(wugs.get_by_role("button", name="Next"), "click", range(5)),
        "open a tableau": worst(wugs.locator("summary").first, "click"),
        "list a process's words": worst(page.locator("button.members").first, "click"),
        "scroll": worst(page.locator("body"), "scroll", [0, 0.25, 0.5, 0.75, 1]),
    }


def report():
    yardstick = runpy.run_path(str(inputs.SHARED / "tools/yardstick.py"))["yardstick"]()
    model = sublex.learn(list(inputs.made_up_pairs(WORDS)), wugs=inputs.words(WORDS, seed=3))
    start = time.process_time()
    path = Path("report.html").resolve()
    path.write_text(model.page().html(), encoding="utf-8")
    writing = (time.process_time() - start) / yardstick
    print(f"{path.stat().st_size / 1e6:.1f} MB, written in {writing:.1f} yardsticks")
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        page = browser.new_page()
        page.goto(path.as_uri())
        loading = page.evaluate("performance.getEntriesByType('navigation')[0].duration") / 1000
        print(f"| {'open the file':<26} | {loading / yardstick:.3f} | |")
        for name, seconds in responses(page).items():
            verdict = "ok" if seconds / yardstick <= BUDGET else "OVER"
            print(f"| {name:<26} | {seconds / yardstick:.3f} | {BUDGET} {verdict} |")


if __name__ == "__main__":
    inputs.print_tables(report)
