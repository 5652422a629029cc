"""Time the report of 10,000 words in Chromium.

    python benchmarks/report.py

Each time runs from the event to the end of the next frame, and is the worst of its tries. The first
search is among them, though it also prepares the texts. The budget is on the CPU time of the page's
thread. The browser's clock is given too, which a busy machine slows.
"""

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


def cpu_seconds(session):
    metrics = session.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def worst(session, locator, action, values):
    """Seconds of CPU time, and by the clock."""
    target, cpu, clock = locator.element_handle(), [], []
    for value in values:
        start = cpu_seconds(session)
        clock.append(target.evaluate(TIMED, [action, value]))
        cpu.append(cpu_seconds(session) - start)
    return max(cpu), max(clock)


def trials(page):
    """By what is done: the element, the action, and the value of each try."""
    wugs, lexicon = page.locator("#predictions"), page.locator("#training-words")
    return {
        "search the predictions": (wugs.locator("input"), "type", QUERIES),
        "search the training words": (lexicon.locator("input"), "type", QUERIES),
        "turn a page": (wugs.locator(".pager button").last, "click", range(5)),
        "open a tableau": (wugs.locator("summary").first, "click", range(3)),
        "list a process's words": (page.locator("button.members").first, "click", range(3)),
        "scroll": (page.locator("body"), "scroll", [0, 0.25, 0.5, 0.75, 1]),
    }


def report():
    yardstick = inputs.yardstick()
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
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.goto(path.as_uri())
        print(f"opened in {cpu_seconds(session) / yardstick:.2f} yardsticks")
        print(f"| {'':<26} | CPU   | clock | budget |")
        for name, trial in trials(page).items():
            cpu, clock = (seconds / yardstick for seconds in worst(session, *trial))
            verdict = "ok" if cpu <= BUDGET else "OVER"
            print(f"| {name:<26} | {cpu:.3f} | {clock:.3f} | {BUDGET} {verdict} |")


if __name__ == "__main__":
    inputs.print_tables(report)
