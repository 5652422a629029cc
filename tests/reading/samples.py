"""Small lexicons that several tests of reading share."""

from helpers import file, pairs, trained

import sublex

ROWS = pairs("kat kats, map maps, buk buks, dog dogz, bed bedz, pen penz, bas basiz, roz roziz")
MODEL = sublex.learn(ROWS)
ANSWERS = [("tak", "taks", 6), ("tak", "takz", 2), ("god", "godz", 7), ("god", "gods", 3)]
SPACED = [
    ("k a t", "k a t s"), ("m ẽ p", "m ẽ p s"), ("kʷ iː k", "kʷ iː k s"), ("d o ɡ", "d o ɡ z"),
    ("b aɪ̯ d", "b aɪ̯ d z"), ("p ũ n", "p ũ n z"), ("m a t͡ʃ", "m a t͡ʃ i z"), ("r o z", "r o z i z"),
]  # fmt: skip
UNSPACED = [(base.replace(" ", ""), derivative.replace(" ", "")) for base, derivative in SPACED]
FEATURES = "symbol\tIPA\tsyllabic\tvoice\np\tp\t-\t-\nr\tr\t-\t+\nɾ\tɾ\t-\t+\na\ta\t+\t+\n"
PLURALS = "cat\tcats\nmap\tmaps\ndog\tdogs\nbook\tbooks\npin\tpins\n"


def spelled_pairs(text):
    return trained(sublex.learn(file(text), spelling=True))


def segments(word, **options):
    checked = sublex.check([("base", "derivative"), (word, word)], kind="pairs", **options)
    (row,) = checked.tables()["segmentations"]
    return row["base"].split(" · ")


def delimited(rows, delimiter="\t", end="\n"):
    return "".join(delimiter.join(row) + end for row in rows)
