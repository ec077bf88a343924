"""The side bets' edges, beside figures that were worked out independently.

side-bets.jsonl has exact values for full and part-dealt shoes. They come from a separate program
that shares no code with bjbox. Its full shoes agree with the Wizard of Odds' published edges.
"""

import json
from itertools import product
from pathlib import Path
from statistics import fmean

import pytest

from bjbox.blackjack.side_bets import SIDE_BETS
from bjbox.strategy.side_edges import side_edges
from tests.strategy.shell import Shell

SHOES = list(map(json.loads, Path(__file__).with_name("side-bets.jsonl").read_text().splitlines()))


@pytest.mark.parametrize("shoe", SHOES, ids=lambda shoe: f"{shoe['decks']}-{len(shoe['seen'])}")
def test_the_edges_are_exact(shoe, capsys):
    seen = f"--seen '{' '.join(shoe['seen'])}'" if shoe["seen"] else ""
    edges = Shell(capsys).json(f"edge --rule decks={shoe['decks']} {seen}")["side_bets"]
    assert edges == pytest.approx(shoe["edges"], abs=1e-9)


def test_a_card_with_no_suit_gives_the_average_over_every_card_that_it_could_be():
    queens, tens = ["QS", "QH", "QD", "QC"], [face + suit for face in "TJQK" for suit in "SHDC"]
    cases = [("QH", queen, ten) for queen, ten in product(queens, tens)]
    # In two decks, each case is as likely as the copies of its cards that are left.
    weights = [
        (2 - (queen == "QH")) * (2 - (ten == "QH") - (ten == queen)) for _, queen, ten in cases
    ]
    each = [side_edges(SIDE_BETS, 2, case) for case in cases]
    average = {name: fmean([edges[name] for edges in each], weights) for name in SIDE_BETS}
    assert side_edges(SIDE_BETS, 2, ("QH", "Q", "T")) == pytest.approx(average, abs=1e-12)


def test_a_count_alone_gives_no_edge(capsys):
    assert Shell(capsys).json("edge --tc 2")["side_bets"] is None
