"""Time the workbench in Chromium.

    python benchmarks/page.py

Each time is by the clock, from the user's act until its effect is drawn. For what is tried several
times, it is the median and the worst.
"""

import shutil
import time
from pathlib import Path
from statistics import median
from threading import Thread

import inputs
from playwright.sync_api import expect, sync_playwright

from sublex.tuning import tune_process

ROWS = 10_000
# Acts on an element, waits until `awaited` has changed if one is named, then for the next frame.
TIMED = """async (target, [value, awaited]) => {
  const start = performance.now();
  const changed = awaited && new Promise((resolve) =>
    new MutationObserver(resolve).observe(document.querySelector(awaited), { childList: true }));
  if (typeof value === "string") {
    target.focus();
    target.value = value;
    target.dispatchEvent(new Event("input", { bubbles: true }));
  } else target.scrollTop = value * target.scrollHeight;
  await changed;
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return (performance.now() - start) / 1000;
}"""
expect.set_options(timeout=300_000)


def tries(page, selector, values, awaited=None):
    seconds = []
    for value in values:
        seconds.append(page.locator(selector).evaluate(TIMED, [value, awaited]))
        page.wait_for_timeout(200)
    return seconds


def once(act, awaited, text):
    start = time.perf_counter()
    act()
    expect(awaited).to_contain_text(text)
    return [time.perf_counter() - start]


def give(page, slot, path, text):
    page.locator(f"#slots [data-slot={slot}]").click()
    choose = page.locator("#choose-file").set_input_files
    return once(lambda: choose(path), page.locator("#read"), text)


def run(page):
    return once(page.locator("#run").click, page.locator("#reports"), "About this run")


def timings(page):
    """What is timed, its seconds, and its budget."""
    past = inputs.DATA / "lexicons/english_past"
    give(page, "features", past / "features.txt", "feature table")
    yield "read the English past", give(page, "pairs", past / "train.txt", "4,253 pairs"), None
    yield "learn it", run(page), None
    expect(page.locator("#word-answers")).to_contain_text("%")
    page.wait_for_timeout(5_000)  # until the run's other files are written
    words = [word for (word,) in inputs.spaced_wugs(12)]
    yield "a typed word", tries(page, "#word", words, "#word-answers"), 0.1
    patterns = ["*[+voice]#", "*[+nasal]", "*#[+continuant]"]
    yield "a typed constraint", tries(page, "#constraint", patterns, "#constraint-answer"), None

    page.locator("#slots [data-slot=features]").click()
    page.locator("#remove-file").click()
    large = Path("large.tsv")
    lines = [f"{base}\t{derivative}\n" for base, derivative in inputs.made_up_pairs(ROWS)]
    large.write_text("".join(lines), encoding="utf-8")
    yield f"read {ROWS:,} rows", give(page, "pairs", large, f"{ROWS:,} pairs"), None
    yield "search the grid", tries(page, "#find", ["k", "ka", lines[-9].split()[1], "zzz"]), 0.2
    yield "scroll the grid", tries(page, ".tabulator-tableholder", [0.01, 0.3, 0.6, 1, 0]), 0.2


def workbench():
    tune_process()
    from sublex.web.server import Server

    yardstick = inputs.yardstick()
    server = Server(Path.cwd(), 0)
    Thread(target=server.serve, daemon=True).start()
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        page = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu"]
        ).new_page()
        page.goto(server.address)
        for name, seconds, budget in timings(page):
            usual, worst = median(seconds) / yardstick, max(seconds) / yardstick
            verdict = f"{budget} {'ok' if worst <= budget else 'OVER'}" if budget else ""
            print(f"| {name:<24} | {usual:.3f} | {worst:.3f} | {verdict} |")


if __name__ == "__main__":
    inputs.print_tables(workbench)
