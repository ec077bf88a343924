"""Faults that other blackjack programs shipped, each played on the keypad and read off the LCD.

Cards come in the order player, upcard, player, hole, draws. The bank is $100 and the bet $10.
"""

from collections import Counter
from random import Random

import pytest

from bjbox.blackjack.cards import DECK
from bjbox.config import Config
from bjbox.daemon.start import open_box
from bjbox.game.actors import KEYPAD

H17, LS = {"hit_soft_17": True}, {"surrender": True}
BY_INDICES = 'advisor.play = "indices"'
BY_CHART = 'advisor.play = "basic"'

GAMES = {
    "a second ace counts one": ("A 9 A 8 T", "A B", {}, "YOU LOSE!!! -$10"),
    "one ace stays eleven": ("A T A 7 A 6", "A A B", {}, "YOU WIN!!! +$10"),
    "the dealer's ace drops to one": ("T A 8 4 7 5", "C B", {}, "YOU WIN!!! +$10"),
    "the dealer hits soft 17": ("T 6 8 A 4", "B", H17, "YOU LOSE!!! -$10"),
    "the dealer stands on soft 17": ("T 6 8 A 4", "B", {}, "YOU WIN!!! +$10"),
    "the dealer draws although ahead": ("T T 5 6 T", "B", {}, "YOU WIN!!! +$10"),
    "a split 21 earns no bonus": ("A 9 A T T 8", "*", {}, "YOU WIN!!! +$10"),
    "a bust and a tie are not two wins": ("T 9 T T 5 T 9", "* A B", {}, "YOU LOSE!!! -$10"),
    "unlike tens split": ("K 6 Q T 9 9 5", "* B B", {}, "YOU LOSE!!! -$20"),
    "a doubled 21 ties 21": ("6 6 5 T T 5", "D", {}, "PUSH"),
    "two naturals push": ("A T T A", "", {}, "PUSH"),
    "insurance pays two to one": ("T A 9 T", "A", {}, "Insured: even"),
    "even money with no blackjack": ("A A T 7", "A", {}, "YOU WIN!!! +$10"),
    "even money against blackjack": ("A A T T", "A", {}, "YOU WIN!!! +$10"),
    "the dealer peeks under a ten": ("6 T 5 A", "", {}, "YOU LOSE!!! -$10"),
    "surrender costs half": ("T T 6 9", "0A", LS, "YOU LOSE!!! -$5"),
    "surrender is late": ("T T 6 A", "", LS, "YOU LOSE!!! -$10"),
    "split aces get one card": ("A 6 A T A 9 T", "*", {}, "YOU WIN!!! +$20"),
}
REFUSALS = {
    "a split after a hit": ("4 7 4 T T", "100A 10A A", "*", {}, "Not after a hit"),
    "an unfunded double": ("5 6 5 T", "10A 10A", "D", {}, "Need $10 more"),
    "an unfunded split": ("5 6 5 T", "10A 10A", "*", {}, "Need $10 more"),
    "a bet of nothing": ("", "100A 0", "A", {}, "Min bet is $1"),
    "a bet over the bank": ("", "100A 110", "A", {}, "Need $10 more"),
    "a double after a split": (
        *("8 6 8 T 3", "100A 10A *", "D"),
        *({"double_after_split": False}, "Not after split"),
    ),
    "surrender after a hit": ("T T 2 9 3", "100A 10A A", "0", LS, "Not after a hit"),
    "surrender after a split": ("8 T 8 9 8", "100A 10A *", "0", LS, "Not after split"),
    "surrender where there is none": ("T T 6 9", "100A 10A", "0", {}, "No surrender"),
}


@pytest.mark.parametrize(("cards", "keys", "rules", "verdict"), GAMES.values(), ids=GAMES)
def test_game(box, cards, keys, rules, verdict):
    assert box(cards, **rules).press("100A 10A" + keys).lcd[0] == verdict


@pytest.mark.parametrize(("cards", "keys", "key", "rules", "why"), REFUSALS.values(), ids=REFUSALS)
def test_a_refused_key_says_why_and_changes_nothing(box, cards, keys, key, rules, why):
    player = box(cards, **rules).press(keys)
    before = player.box.engine.game
    assert player.press(key).lcd[0] == why
    assert player.box.engine.game == before


def test_totals_with_several_aces(box):
    assert box("A 9 A 8 T").press("100A 10A A")["digits"] == "12 9"
    assert box("A T A 7 A 6").press("100A 10A A A")["digits"] == "19.10"


def test_a_refused_split_leaves_the_hand_to_be_played(box):
    assert box("4 7 4 T T").press("100A 10A A * B").lcd[0] == "YOU WIN!!! +$10"


def test_a_natural_is_offered_even_money(box):
    assert box("A A T 7").press("100A 10A").lcd[0] == "Even money?"
    assert box("A A T 7", blackjack_pays="6:5").press("100A 10A").lcd[0] == "Insurance $5?"


def test_odd_stakes_are_paid_to_the_cent(box):
    assert box("A 9 T 7").press("100A 5A").lcd == ["YOU WIN +$7.50", "$107.50  A=again"]
    assert box("T A 9 7").press("100A 5A").lcd[0] == "Insurance $2.50?"


def test_a_funded_double_after_a_split(box):
    assert box("8 6 8 T 3 T T 9").press("30A 10A * D B").lcd[1] == "$60      A=again"


def test_a_loss_is_charged_once(box):
    player = box("T T 8 T").press("100A 100A B")
    assert (player["banks"], player.lcd) == ([0], ["Game Over", "P1 is broke"])


@pytest.mark.parametrize("standard", ["exact", "indices", "basic"])
@pytest.mark.parametrize(
    ("cards", "bank", "hint"), [("A 6 A T", 10, "A=HIT"), ("J 6 K T", 100, "B=STAND")]
)
def test_hints_for_aces_that_cannot_be_split_and_for_two_pictures(box, standard, cards, bank, hint):
    player = box(cards, toml=f'advisor.play = "{standard}"').press(f"{bank}A 10A #")
    assert player.lcd[1].startswith(f"Hint: {hint}")


def test_a_dry_shoe_is_announced_and_the_hand_goes_on(box):
    player = box(toml="table.cut_card = 100\ntable.pace = 0", decks=1)
    player.press("1000A 1A")
    screens = []
    for _ in range(60):
        key = "B" if "Hit on" in player.text else "C" if "A=yes" in player.text else "A"
        screens += player.tap(key).watch(0.7)
    assert "Shuffling...\nthe discards" in screens
    assert player.box.engine.game.records.totals.net.steps > 8


def test_the_cut_card_waits_for_the_end_of_the_round(box):
    player = box("T 9 2 8 3 4", toml="table.cut_card = 1").press("100A 10A A A B")
    assert player["cards_seen"] == 6
    assert player.tap("A").watch(0.5) == ["Shuffling...\nNew 6-deck shoe"]


def test_the_hole_card_counts_only_once_it_is_turned(box):
    player = box("T 9 2 5 4 8").press("100A 10A A")
    assert (player["running_count"], player["cards_seen"]) == (1, 4)
    assert (player.press("B")["running_count"], player["cards_seen"]) == (2, 6)


def test_the_true_count_uses_exactly_the_cards_left(box):
    player = box(mode="advisor", decks=1).press("7777 8888 999 2222 3333 1111 000")
    assert (player["cards_seen"], player["true_count"]) == (26, 2)
    assert player.lcd[0] == "RC+1 TC+2.0 0.5d"


def test_the_last_cards_of_a_deck(box):
    player = box(mode="advisor", decks=1).press("123456789" * 4 + "0" * 15 + "*")
    assert (player["cards_seen"], player.lcd[0]) == (51, "RC+1 TC+52  0.0d")
    assert (player.press("0")["cards_seen"], player["running_count"]) == (52, 0)
    assert player.lcd[1] == "Shoe is empty"
    assert player.press("0").lcd[0] == "No tens left"


def half_a_shoe(running):
    """156 of six decks' cards that count to this."""
    lows, highs = 60 + (running + 1) // 2, 60 - running // 2
    zeros = 156 - lows - highs
    return ("23456" * 24)[:lows] + ("00001" * 24)[:highs] + ("789" * 24)[:zeros]


def test_the_bet_is_for_the_count_before_the_deal(box):
    player = box(mode="advisor").press(half_a_shoe(6)).wait(2)
    assert (player["true_count"], player["bet"]) == (2, 20)
    assert player.lcd[1].startswith(("Bet $20", "$20"))


@pytest.mark.parametrize(
    ("running", "hand", "rules", "advice"),
    [
        (0, "5 4 2", {}, "double"),
        (6, "0 5 9", LS, "surrender"),
        (4, "0 6 0", LS, "surrender"),
        (0, "0 6 0", {}, "hit"),
        (1, "0 6 0", {}, "stand"),
    ],
    ids=["9 v 2 at +1", "15 v 9 at +2", "surrender first", "-0.3 floors to -1", "16 v T at 0"],
)
def test_index_plays(box, running, hand, rules, advice):
    player = box(mode="advisor", toml=BY_INDICES, **rules).press(half_a_shoe(running) + "#" + hand)
    assert player["advice"] == advice
    assert player.lcd[1].startswith(advice.upper())


def test_a_soft_hand_does_not_hide_the_insurance_index(box):
    player = box(mode="advisor", toml=BY_INDICES).press(half_a_shoe(10) + "# 1 2 1")
    assert 3 <= player["true_count"] < 4
    assert player.lcd[0].endswith("INSURE")


@pytest.mark.parametrize("toml", [BY_CHART, 'advisor.play = "exact"'])
@pytest.mark.parametrize(("rules", "advice"), [(LS, "hit"), (LS | H17, "surrender")])
def test_15_against_an_ace_depends_on_soft_17(box, toml, rules, advice):
    assert box(mode="advisor", toml=toml, **rules).press("# 0 5 1")["advice"] == advice


def test_the_shuffle_puts_each_card_on_top_one_time_in_52():
    shuffle = open_box(Config(), None, random=Random(1)).engine.view.context(KEYPAD, None).shuffle
    tops = Counter(shuffle(DECK)[0] for _ in range(20_800))
    chi_squared = sum((tops[card] - 400) ** 2 / 400 for card in DECK)
    assert chi_squared < 88  # the 99.9th percentile; swapping each card with any place gives 200


def test_the_box_shuffles_with_the_systems_randomness(monkeypatch):
    asked = []
    monkeypatch.setattr("random._urandom", lambda size: asked.append(size) or bytes(size))
    open_box(Config(), None).engine.view.context(KEYPAD, None).shuffle(DECK)
    assert len(asked) >= 51
