"""What the server refuses, and what it hands out."""

import io
import json
import os
import stat
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from languages import harmony_across_neutral_vowels, sample

from sublex.web.app import create_app
from sublex.web.bench import Bench
from sublex.web.workspace import Workspace

KEY = "open-sesame"


class Client:
    """Does what the page does, in one project."""

    def __init__(self, folder):
        self.bench = Bench(Workspace(folder))
        self.http = create_app(self.bench, KEY).test_client()
        self.http.environ_base["HTTP_SUBLEX_KEY"] = KEY
        self.project = "/api/projects/" + self.http.post("/api/projects", json={}).json["id"]

    def give(self, slot, text, name="pairs.tsv"):
        return self.http.post(
            f"{self.project}/files/{slot}", data=text, query_string={"name": name}
        )

    def set(self, options):
        return self.http.patch(self.project, json={"options": options})

    def run(self, command):
        started = self.http.post(f"{self.project}/runs/{command}").json["started"]
        while True:
            run = self.http.get(self.project).json["runs"][0]
            if not run["isRunning"]:
                return f"/api/runs/{started}", run["problems"]
            time.sleep(0.05)


@pytest.fixture
def client(tmp_path):
    client = Client(tmp_path / "workbench")
    yield client
    client.bench.runner.stop_all()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "localhost.evil.example"},
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:1"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_sites_are_refused(client, headers):
    assert client.http.get(client.project).status_code == 200
    assert client.http.get(client.project, headers=headers).status_code == 403
    assert client.http.post("/api/projects", json={}, headers=headers).status_code == 403


@pytest.mark.parametrize("key", ["", "guess", "é"])
def test_every_address_with_work_behind_it_needs_the_key(client, key):
    client.http.environ_base["HTTP_SUBLEX_KEY"] = key
    addresses = client.http.application.url_map.bind("localhost")
    values = {"id": "a", "other": "a", "name": "a", "command": "learn", "slot": "pairs"}
    answered = set()
    for rule in client.http.application.url_map.iter_rules():
        path = addresses.build(rule.endpoint, values | {"step": "undo", "filename": "main.js"})
        with client.http.open(path, method=min(rule.methods - {"OPTIONS"})) as reply:
            if reply.status_code != 401:
                answered.add(rule.rule)
                assert KEY not in reply.text
    assert answered == {"/", "/report.js", "/report.css", "/static/<path:filename>"}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_only_its_owner_can_open_the_folder(tmp_path):
    (tmp_path / "workbench").mkdir(0o755)
    assert (
        stat.S_IMODE(Client(tmp_path / "workbench").bench.workspace.folder.stat().st_mode) == 0o700
    )


def test_no_file_is_read_by_a_path_from_the_client(client, tmp_path):
    secret = tmp_path / "secret.tsv"
    secret.write_text("sikrit\tsikrits\n")
    for key in ("pairs", "learn.pairs", "learn.config", "rank.a_priori"):
        assert client.set({key: str(secret)}).status_code == 400
    package = json.dumps({"resources": [{"name": "forms", "path": str(secret)}]})
    client.give("pairs", package, str(tmp_path / "x.json"))
    assert "Give that file itself" in client.run("learn")[1][0]
    client.give("pairs", "kat\tkats\n", str(secret))
    run, _ = client.run("learn")
    replies = [client.http.get(run)]
    for what in ("word", "constraint"):
        replies.append(client.http.post(f"{run}/{what}", json={"text": str(secret)}))
    assert not any("sikrit" in reply.text for reply in replies)
    assert client.http.get(f"{run}/files/..%2Frun.json").status_code == 404
    client.set({"wugs.model": str(secret)})
    assert client.http.post(f"{client.project}/runs/wugs").status_code == 410


def test_bad_requests_get_clear_refusals(client):
    reply = client.give("pairs", b"x" * 50_000_001)
    assert reply.status_code == 413
    assert "the limit is 50 MB" in reply.json["problems"][0]
    assert client.set({"pairs/spelling": "yes"}).status_code == 400
    assert client.http.patch(client.project, data="[" * 100_000).status_code == 400
    assert "is empty" in client.http.post(f"{client.project}/runs/learn").json["problems"][0]


def test_a_damaged_record_hides_no_other_work_and_keeps_its_files(client):
    client.give("pairs", "kat\tkats\n")
    (record,) = client.bench.workspace.folder.glob("projects/*")
    whole = record.read_bytes()
    record.write_bytes(whole[:-5])
    assert "damaged" in client.http.get(client.project).json["problems"][0]
    assert Client(client.bench.workspace.folder).give("pairs", "dog\tdogz\n").status_code == 200
    record.write_bytes(whole)
    assert client.http.get(f"{client.project}/files/pairs").json["rows"] == [["kat", "kats"]]


def repeated(client, run, folder):
    """Unpacks the download, and runs its command in a shell."""
    with zipfile.ZipFile(
        io.BytesIO(client.http.get(f"{run}/files/sublex-results.zip").data)
    ) as files:
        files.extractall(folder)
    (folder / "results").rename(folder / "served")
    command = client.http.get(run).json["command"]
    assert not set(command) & set("'$`%!*\\&|<>^~")  # which sh, cmd and PowerShell read differently
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command, shell=True, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_each_command_repeats_its_run_in_its_own_download(client, tmp_path):
    rows = "Kat,Kats,a\nDog,Dogz,b\nPen,Penz,b\nMap,Maps,a\nNul,Nulz,b\n"
    client.give("pairs", f"one,many,100% $kind\n{rows}", "my nouns; $(date).csv")
    client.give("wugs", "base,100% $kind\nWug,b\nBlik,a\n", "-w.txt")
    client.give(
        "responses", "base,form,100% $kind,rating\nWug,Wugz,b,7\nBlik,Blikz,a,2\n", "con.csv"
    )
    reading = {"spelling": True, "header": True, "attributes": ["100% $kind"], "segments": "ng ch"}
    client.set({f"pairs/{name}": value for name, value in reading.items()})
    client.set({"learn.sigma": "0,5", "learn.mu": "-1", "evaluate.against": ["gcm"]})
    client.set({"wugs.like": ["[+syllabic]* #"], "wugs.number": "3"})
    for command, name in (("learn", "predictions.tsv"), ("evaluate", "models.tsv")):
        run, problems = client.run(command)
        assert not problems
        repeated(client, run, tmp_path / command)
        served, again = (tmp_path / command / folder / name for folder in ("served", "results"))
        assert served.read_bytes() == again.read_bytes()
    for command, name in (("wugs", "wugs.tsv"), ("predict", "predictions.tsv")):
        run, problems = client.run(command)
        assert not problems
        printed = repeated(client, run, tmp_path / command)
        assert (
            printed.splitlines() == (tmp_path / command / "served" / name).read_bytes().splitlines()
        )


@given(st.lists(st.lists(st.text("ab,;|\"ʃ'", min_size=1), min_size=2, max_size=2), min_size=1))
def test_what_is_typed_in_the_grid_comes_back_the_same(tmp_path_factory, rows):
    client = Client(tmp_path_factory.mktemp("grid"))
    client.http.put(f"{client.project}/files/pairs", json={"rows": [*rows, [], ["", ""]]})
    assert client.http.get(f"{client.project}/files/pairs").json["rows"] == rows


def test_a_new_version_of_a_file_is_read_as_the_old_one_and_other_settings_stay(client):
    client.give("wugs", "Mülung\n".encode("cp1252"), "w.txt")
    client.http.patch(f"{client.project}/files/wugs", json={"encoding": "windows-1252"})
    client.set({"wugs.number": "7", "wugs/header": False})
    client.give("wugs", "Bär\n".encode("cp1252"), "w.txt")
    assert client.http.get(f"{client.project}/files/wugs").json["rows"] == [["Bär"]]
    client.give("wugs", "Tür\n", "w.txt")
    assert client.http.get(f"{client.project}/files/wugs").json["rows"] == [["Tür"]]
    assert client.give("wugs", "wug\n", "other.txt").json["options"] == {"wugs.number": "7"}


def test_two_runs_that_fill_a_gap_differently_are_compared_on_it(client):
    runs = []
    for ending in ("a", "u"):
        rows = "".join(f"{stem}\t{stem}{ending}\n" for stem in ("tal", "mik", "sun", "pol"))
        client.give("table", f"singular\tplural\n{rows}ren\t\n")
        runs.append(client.run("paradigms")[0])
    html = client.http.get(f"{runs[0]}/comparisons/{runs[1].rpartition('/')[2]}").json["html"]
    assert all(text in html for text in ("rena", "renu", "not chosen"))


def test_a_second_server_leaves_the_first_ones_run_alone_and_folds_can_be_cancelled(client):
    rows = sample(harmony_across_neutral_vowels, 6_000, 0, new=True)
    client.give("pairs", "".join(f"{base}\t{form}\n" for base, form in rows))
    client.run("learn")
    client.set({"evaluate.folds": "500", "evaluate.jobs": "2"})
    run = "/api/runs/" + client.http.post(f"{client.project}/runs/evaluate").json["started"]
    while client.http.get(client.project).json["runs"][0]["step"] != "Cross-validating":
        time.sleep(0.05)
    second = Client(client.bench.workspace.folder)
    assert second.http.get(client.project).json["runs"][0]["isRunning"]
    assert second.http.delete(run).status_code == 400
    assert client.http.delete(run).status_code == 200
    assert len(second.http.get(client.project).json["runs"]) == 1
