"""What the server refuses."""

import io
import shlex
import time
import zipfile

import pytest
from helpers import run

from sublex.web import create_app


@pytest.fixture
def client():
    return create_app().test_client()


def upload(text, name="pairs.tsv"):
    return io.BytesIO(text.encode()), name


def finished(client, **form):
    name = client.post("/runs", data={"task": "learn", **form}).json["run"]
    while (reply := client.get(f"/runs/{name}").json)["state"] == "running":
        time.sleep(0.02)
    return name, reply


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
def test_strangers_are_refused(client, headers):
    assert client.get("/examples/dutch").status_code == 200
    assert client.get("/examples/dutch", headers=headers).status_code == 403
    assert client.post("/runs", headers=headers).status_code == 403


def test_no_file_is_read_by_a_path_from_the_client(client, tmp_path):
    secret = tmp_path / "secret.tsv"
    secret.write_text("sikrit\tsikrits\n")
    assert client.post("/runs", data={"task": "learn", "pairs": str(secret)}).status_code == 400
    package = upload(
        f'{{"resources": [{{"name": "forms", "path": "{secret}"}}]}}', str(tmp_path / "x.json")
    )
    assert "Give that file itself" in finished(client, pairs=package)[1]["problems"][0]
    name, reply = finished(
        client, pairs=upload("kat\tkats\n", str(secret)), wugs=str(secret), config=str(secret)
    )
    replies = [
        client.post(f"/runs/{name}/{what}", data={"text": str(secret)})
        for what in ("word", "constraint")
    ]
    assert "sikrit" not in reply["html"] + "".join(own.text for own in replies)
    assert client.get(f"/runs/{name}/files/..%2F{secret.name}").status_code == 404
    assert client.get("/examples/..").status_code == 404


def test_an_oversized_upload_gets_a_clear_refusal(client):
    reply = client.post(
        "/check", data=b"x" * 50_000_001, content_type="multipart/form-data; boundary=x"
    )
    assert reply.status_code == 413
    assert "the limit is 50 MB" in reply.json["problems"][0]


def test_the_command_repeats_the_run(client, tmp_path):
    lexicon = upload("Kat\tKats\nDog\tDogz\n", "my nouns; $(date).tsv")
    name, reply = finished(
        client,
        pairs=lexicon,
        wugs=upload("Wug\nBlik\n", "-w.txt"),
        spelling="yes",
        sigma="0,5",
        header="no",
    )
    with zipfile.ZipFile(
        io.BytesIO(client.get(f"/runs/{name}/files/sublex-results.zip").data)
    ) as archive:
        archive.extractall(tmp_path)
    served = (tmp_path / "results/predictions.tsv").read_bytes()
    (tmp_path / "results/predictions.tsv").unlink()
    assert run(*shlex.split(reply["command"])[1:], cwd=tmp_path).returncode == 0
    assert (tmp_path / "results/predictions.tsv").read_bytes() == served


def test_indexation_needs_no_constraints_and_tableaux_take_every_algorithm(client):
    reply = finished(client, task="index", pairs=upload("mat\tmada\nlip\tliba\nsan\tsana\n"))[1]
    assert "Ident-OO(voice)" in reply["html"]
    for algorithm, finding in (
        ("gla", "ranking values"),
        ("nhg", "Noisy HG"),
        ("hg", "HG weights"),
    ):
        tableaux = upload("\t\t\tA\tB\nx\ta\t1\t1\t\n\tb\t\t\t1\n", "t.txt")
        reply = finished(client, task="rank", tableaux=tableaux, algorithm=algorithm)[1]
        assert finding in reply["html"]
