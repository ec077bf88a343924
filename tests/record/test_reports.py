import csv
import io
import json
from functools import reduce

import pytest

from bjbox.cli import invoke
from bjbox.cli.plot import plot
from bjbox.record.record import Records
from bjbox.record.tally import POINTS, RunningTotal
from tests.store.files import evening, logged, saved_state

CARDS = "TS 6S KS TD 2S  8S 6H 8H TH 3S KH KD 9S  TC 9H 6D 5C"


@pytest.fixture
def playing(box, tmp_path):
    """Hit twenty and bust; split and double to win $30; and now a round is open, on a hole 5♣."""
    return box(CARDS, state=tmp_path).press("100A 10A A A   A * D B   A")


@pytest.fixture
def report(capsys, tmp_path):
    def report(*arguments, state=tmp_path):
        assert invoke([*arguments, "--state", str(state)]) == 0
        return capsys.readouterr().out

    return report


def test_stats_while_the_box_runs(playing, report):
    stats = json.loads(report("stats", "--json"))
    assert (stats["rounds"], stats["net"], stats["wagered"]) == (2, 20, 20)
    assert stats["bankroll"] == [[0, 0], [1, -10], [2, 20]]
    assert {kind: (of["asked"], of["right"]) for kind, of in stats["accuracy"].items()} == {
        "pairs": (2, 1),
        "hard": (2, 2),
    }
    assert [(miss["hand"], miss["cost"]) for miss in stats["costliest"]] == [("T,T v 6", 15.55)]
    assert (stats["expected"], stats["mistakes"], stats["luck"]) == (-0.09, -15.55, 35.64)
    assert "2 rounds, net +$20" in report("stats")


def test_history_card_by_card(playing, report):
    lines = [" ".join(line.split()) for line in report("history").splitlines()]
    assert lines[1:4] == [
        "Dealer 6♠ T♦ 16",
        "P1 T♠ K♠ 2♠ 22 $10, bust -$10",
        "! T,T v 6: hit instead of stand cost $15.55",
    ]
    assert lines[6] == "P1 8♠ 3♠ K♥ 21 $10 doubled, win +$20"
    assert report("history", "--last", "1").startswith("Round 2")


def test_csv_has_a_row_for_each_hand_and_no_formula(playing, report):
    text = report("history", "--csv")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [(row["round"], row["cards"], row["net"], row["bank"]) for row in rows] == [
        ("1", "TS KS 2S", "-10", "90"),
        ("2", "8S 3S KH", "20", "120"),
        ("2", "8H KD", "10", "120"),
    ]
    words = [cell for row in rows for cell in row.values() if cell.strip("-0123456789.")]
    assert text.isascii()
    assert all(word[0].isalnum() for word in words)


@pytest.mark.parametrize("command", ["history", "history --csv", "history --json", "stats --json"])
def test_no_report_shows_the_open_round(playing, report, command):
    printed = report(*command.split())
    assert not any(card in printed for card in ("5C", "5♣", "TC", "T♣"))


def test_order_does_not_follow_the_clock(box, tmp_path, report, monkeypatch):
    clock = iter(range(2_000_000_000, 0, -1_000_000))
    monkeypatch.setattr("time.time", lambda: next(clock))
    box("T T T 7 T T 7 T", state=tmp_path).press("100A 10A B A B")
    first, second = json.loads(report("history", "--json"))
    assert (first["net"], second["net"]) == (10, -10)
    assert first["time"] > second["time"]


def test_an_empty_record(report, tmp_path):
    nowhere = tmp_path / "nowhere"
    assert json.loads(report("stats", "--json", state=nowhere))["rounds"] == 0
    assert json.loads(report("history", "--json", state=nowhere)) == []
    assert report("stats", state=nowhere).startswith("No record yet")
    assert not nowhere.exists()


def test_the_totals_equal_a_recount_of_the_log(tmp_path, report):
    game = evening(tmp_path, rounds=40).game
    recount = reduce(Records.after, logged(tmp_path), Records())
    assert recount == saved_state(tmp_path).game.records == game.records
    stats, history = json.loads(report("stats", "--json")), json.loads(report("history", "--json"))
    hands = [hand for round_ in history for hand in round_["hands"]]
    assert stats["rounds"] == len(history) > 30
    assert stats["net"] == pytest.approx(sum(hand["net"] for hand in hands))
    assert sum(stats["hands"].values()) == len(hands)


def test_a_running_total_keeps_few_points_and_each_is_right():
    trail = reduce(RunningTotal.plus, range(1, 1001), RunningTotal())
    assert len(trail.points) <= POINTS + 1
    assert trail.points[-1] == (1000, 500_500)
    assert all(total == steps * (steps + 1) // 2 for steps, total in trail.points)


def test_a_plot_runs_from_corner_to_corner():
    assert plot([(0, 0), (7, 7)], "{:g}".format, 4, 2).split("\n") == [
        "7 ┤⠀⢀⡴⠋",
        "0 ┤⡴⠋⠀⠀",
        "   0  7",
    ]


def test_a_backup_made_in_mid_round_restores_the_open_round(playing, report, box, tmp_path, capsys):
    copy = tmp_path / "elsewhere" / "bjbox.db"
    copy.parent.mkdir()
    playing.close()
    report("backup", str(copy))
    assert invoke(["backup", str(copy), "--state", str(tmp_path)]) == 2
    assert "exists already" in capsys.readouterr().err
    for mistaken in (str(copy.parent), "-"):
        assert invoke(["backup", mistaken, "--state", str(tmp_path)]) == 2
        assert "games.db" in capsys.readouterr().err
    assert box(state=copy.parent).box.engine.game == playing.box.engine.game


def test_erasing_keeps_the_game_and_leaves_no_trace(playing, report, tmp_path, capsys):
    def refusal(*flags):
        assert invoke(["erase", *flags, "--state", str(tmp_path)]) == 2
        return capsys.readouterr().err

    assert "stop it first" in refusal("--yes")
    playing.close()
    assert "add --yes" in refusal()
    report("erase", "--yes")
    assert json.loads(report("stats", "--json"))["rounds"] == 0
    assert json.loads(report("history", "--json")) == []
    assert b"decision" not in (tmp_path / "bjbox.db").read_bytes()
    assert playing.restart()["banks"] == [120]
