"""The commands, code and constraints in the manual all run."""

import re
import shlex

import pytest
from helpers import ROOT, pairs, run

import sublex

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page):
    return re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def has_examples(page):
    return any(language in ("sh", "python", "constraints") for language, _, _ in blocks(page))


@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, printed = {"__name__": __name__}, ""
    for language, name, text in blocks(page):
        if name:
            (tmp_path / name).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(text, names)
        elif language == "constraints":
            model = sublex.learn(pairs("ˈbɪt ˈbɪːdən"), constraints=text.splitlines())
            assert len(model.learned.constraints) == len(re.findall(r"^[^/\n]", text, re.M))
        elif language == "output":
            assert all(line in printed for line in text.splitlines())
        for command in text.splitlines() if language == "sh" else ():
            done = run(*shlex.split(command, comments=True)[1:])
            assert done.returncode == 0, done.stderr
            printed = done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(
        r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        assert (page.parent / path).exists(), path
        if anchor:
            headings = re.findall(
                r"^#+ (.*)", (page.parent / path).read_text(encoding="utf-8"), re.M
            )
            assert anchor in [
                re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings
            ]


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(
        r"^python3 .*pytest.*", (ROOT / "README.md").read_text(encoding="utf-8"), re.M
    )
    assert command in (ROOT / ".ci/run").read_text(encoding="utf-8")


def test_the_readme_shows_what_the_example_prints():
    printed = " ".join(run("example").stdout.split())
    (shown,) = [text for language, _, text in blocks(ROOT / "README.md") if language == "output"]
    for line in shown.splitlines():
        assert " ".join(line.split()) in printed
