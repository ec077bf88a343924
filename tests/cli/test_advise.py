import pytest

from bjbox.strategy import action_values


def test_gives_the_play_and_each_value(shell):
    text = shell.text("advise T 6 --vs T")
    assert "HIT" in text and "hit -0.5347 stand -0.5410 double -1.0694" in text
    advice = shell.json("advise T 6 --vs T")
    assert (advice["action"], advice["values"]) == ("hit", action_values("T 6", "T"))
    assert (advice["running_count"], advice["cards_left"], advice["insurance"]) == (-1, 309, None)


def test_seen_cards_leave_the_shoe_however_they_are_typed(shell):
    advice = shell.json("advise 10,6 --vs k --seen '5, 5' --seen 5h")
    assert advice["action"] == "stand"
    assert advice["values"] == action_values("T 6", "T", shoe=[24] * 4 + [21] + [24] * 4 + [96])


@pytest.mark.parametrize(
    "line",
    [
        "6 5 --vs 6 --seen 5 4",
        "6 5 --seen=5 4 --vs 6",
        "--seen 5 4 --vs 6 6 5",
        "--vs 6 --seen '5 4' 6 5",
        "--seen 5 --seen 4 6 5 --vs 6",
        "six-five --vs six --seen 54",
    ],
)
def test_the_cards_after_seen_never_join_the_hand(shell, line):
    advice = shell.json(f"advise {line}")
    assert (advice["hand"], advice["action"], advice["cards_left"]) == (["6", "5"], "double", 307)


def test_a_true_count_stands_in_for_the_cards(shell):
    plays = [shell.json(f"advise T5 --vs T --play indices --tc {tc}") for tc in (-2, 3.9, "+4")]
    assert [advice["action"] for advice in plays] == ["hit", "hit", "stand"]
    assert [advice["true_count"] for advice in plays] == [-2, 3.9, 4]
    assert "split below a true count of +9" in shell.text("advise 88 --vs T --play indices --tc 9")


def test_says_when_the_exact_play_differs_and_by_how_much(shell):
    text = shell.text("advise T 2 --vs 4 --play basic")
    assert "STAND The exact play is to hit, better by 0.08% of the bet." in text


def test_honours_the_configured_standard_count_and_indices(shell, tmp_path):
    config = tmp_path / "c.toml"
    config.write_text('[advisor]\nplay="indices"\ncount="zen"\n[indices.zen]\n"16 v T stand"=-5\n')
    advice = shell.json(f"advise T 6 --vs T --config {config}")
    assert (advice["count"], advice["action"], advice["best"]) == ("Zen", "stand", "hit")
    assert advice["index"] == {"hand": "16", "dealer": "T", "action": "stand", "index": -5}
    assert "stand at a true count of -5 or more" in shell.text(
        f"advise T 6 --vs T --config {config}"
    )


def test_an_ace_up_brings_insurance_or_even_money(shell):
    assert "DECLINE INSURANCE" in shell.text("advise T 6 --vs A")
    assert "TAKE EVEN MONEY" in shell.text("advise A K --vs A --rule decks=1 --seen '2 3 4 5 6'")
    assert "INSURANCE" not in shell.text("advise T 2 4 --vs A")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("A A --vs A --seen 'A A' --rule decks=1", "takes 5 of A, but the shoe holds 4"),
        ("K K --vs K --seen 'K K' --rule decks=1", "that many of K"),
        ("T 6 9 --vs 5", "bust at 25"),
        ("T --vs 5", "at least two cards"),
        ("16 --vs 5", "'16' reads as a total"),
        ("T 6", "--vs"),
        ("6 5 --vs 6 4", "both '6 5' and '4' stand where the hand goes"),
        ("--seen 5 4 6 5 --vs 6", "unclear where --seen ends"),
        ("T 6 --vs T --tc 1 --seen 5", "give just one"),
        ("T 6 --vs T --tc 90", "so extreme"),
        ("T 6 --vs T --tc nan", "so extreme"),
        ("T 6 --vs 5 --rule deck=1", "not a rule"),
        ("T 6 --vs 5 --count custom", "advisor.tags"),
        pytest.param(f"T 6 --vs 5 --seen {'2,' * 6000}", "over 10,000 characters", id="long"),
    ],
)
def test_refuses_in_one_line(shell, arguments, reason):
    assert reason in shell.refusal(f"advise {arguments}")


def test_values_from_before_the_peek_say_so(shell):
    early = "--vs T --rule early_surrender=ten"
    assert "before any peek" in shell.text(f"advise T 4 {early}")
    assert "peek" not in shell.text(f"advise T 2 2 {early}")
