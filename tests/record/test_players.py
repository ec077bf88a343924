"""Whose record is whose, in the reports."""

import csv
import io
import json

import pytest

from bjbox.cli import invoke
from bjbox.game import commands as do
from bjbox.record.entries import Decision
from tests.store.files import HERE, from_dump, logged, saved_state

CARDS = "TS TH TD 9S  8S 6H 9D  TC"
"""A computer has 18, Ann 16 and the second player 19, against a dealer's 19."""


@pytest.fixture
def report(capsys, tmp_path):
    def report(*words, status=0):
        assert invoke([*words, "--state", str(tmp_path)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return report


@pytest.fixture
def table(box, tmp_path):
    """Ann stands on 16 and loses $10. The other, whose name is a formula and markup, pushes."""
    player = box(CARDS, state=tmp_path, toml="table.computers = 1")
    for command in (do.Join("Ann"), do.Join("=[red]$1"), do.BuyIn(1, 100), do.BuyIn(2, 50)):
        player.send(command)
    return player.send(do.Bet(1, 10)).send(do.Bet(2, 5)).press("B B")


def test_stats_by_player_leave_the_computer_out(table, report):
    stats = json.loads(report("stats", "--json"))
    assert (stats["wagered"], stats["hands"]) == (15, {"lose": 1, "push": 1})
    assert stats["players"] == [
        {"name": "Ann", "rounds": 1, "net": -10},
        {"name": "=[red]$1", "rounds": 1, "net": 0},
    ]
    for name in ("ann", " ANN ", "p1"):
        hers = json.loads(report("stats", "--json", "--player", name))
        assert (hers["wagered"], hers["players"]) == (10, stats["players"][:1])
    assert "use one of Ann, =[red]$1" in report("stats", "--player", "P3", status=2)


def test_history_by_player_leaves_the_computer_out(table, report):
    [both] = json.loads(report("history", "--json"))
    assert [(hand["seat"], hand["player"]) for hand in both["hands"]] == [
        (2, "Ann"),
        (3, "=[red]$1"),
    ]
    [theirs] = json.loads(report("history", "--json", "--player", "P2"))
    assert (theirs["hands"], theirs["net"], theirs["mistakes"]) == (both["hands"][1:], 0, [])


def test_the_last_rounds_of_one_who_has_since_sat_out(table, report):
    table.send(do.SitOut(1))
    while (game := table.box.engine.game).records.totals.net.steps < 7:
        table.send(do.Choose(game.play.table.round.legal[0]) if game.play.in_round else do.Deal())
    [hers] = json.loads(report("history", "--json", "--player", "Ann", "--last", "1"))
    assert hers["round"] == 1


def test_the_csv_keeps_its_released_columns_and_names_stay_text(table, report):
    heading, ann, other = csv.reader(io.StringIO(report("history", "--csv")))
    assert ",".join(heading) == (
        "round,time,seat,cards,total,dealer,dealer_total,bet,doubled,insurance,outcome,net,bank,"
        "true_count,mistakes,player"
    )
    assert (ann[-1], other[-1]) == ("Ann", "'=[red]$1")


@pytest.mark.parametrize("command", ["stats", "history", "mistakes", "stats --player P2"])
def test_money_has_the_currency_sign_and_names_stay_as_typed(table, report, command):
    table.send(do.Set({"table.currency": "£"})).send(do.Rename(1, "=[red]$2"))
    printed = report(*command.split())
    assert "£" in printed
    assert printed.count("$") == printed.count("=[red]$") > 0


def test_mistakes_have_the_hand_the_count_the_answer_and_the_cost(table, report):
    table.send(do.Switch("trainer")).send(do.Practise(2)).send(do.Start("true count"))
    table.send(do.Answer(99))
    play, number = json.loads(report("mistakes", "--json"))
    assert play | {"time": "", "cost_in_bets": 0, "cost": 0} == {
        "time": "",
        "player": "Ann",
        "drill": "play",
        "asked": "16 v 9",
        "count": "TC-1",
        "decks_left": None,
        "hand": ["T", "6"],
        "upcard": "9",
        "given": "stand",
        "right": "hit",
        "cost_in_bets": 0,
        "cost": 0,
    }
    assert play["cost"] == pytest.approx(10 * play["cost_in_bets"], abs=0.01) != 0
    assert (number["asked"], number["given"], number["cost"]) == ("true count", 99, None)
    assert json.loads(report("mistakes", "--json", "--drill", "Coach")) == [play]
    for only in ("--drill True-Count", "--player p2", "--last 1"):
        assert json.loads(report("mistakes", "--json", *only.split())) == [number]
    assert " ".join(report("mistakes").split()[7:15]) == "Ann play T,6 v 9 TC-1 stand hit"
    assert report("mistakes", "--drill", "flash") == "No mistakes on record.\n"
    assert "use one of coach, flash" in report("mistakes", "--drill", "flush", status=2)


def test_a_record_from_before_players_goes_to_each_seats_player(tmp_path, report):
    """Three seats on 0.1.0, with what its `stats --json` and `history --json` printed."""
    from_dump(tmp_path, "version-1/three-seats.sql")
    was = json.loads((HERE / "version-1/three-seats.json").read_text())
    stats, history = json.loads(report("stats", "--json")), json.loads(report("history", "--json"))
    del was["stats"]["costliest"]  # They were then ranked by money.
    assert was["stats"].items() <= stats.items()
    hands = [hand for round_ in history for hand in round_["hands"]]
    assert [hand.pop("player") for hand in hands] == [f"P{hand['seat']}" for hand in hands]
    assert [round_ | {"time": ""} for round_ in history] == was["history"]
    assert [player["net"] for player in stats["players"]] == [
        sum(hand["net"] for hand in hands if hand["seat"] == seat) for seat in (1, 2, 3)
    ]
    plays = [entry.player for entry in logged(tmp_path) if isinstance(entry, Decision)]
    assert plays == [1, 2, 2, 2, 3, 1, None, None, 3, 1]  # Two seats had the same cards and bet.
    [first, *_] = json.loads(report("history", "--json", "--player", "P1"))
    assert [mistake[:13] for mistake in first["mistakes"]] == ["16 v 7: stand"]
    records = saved_state(tmp_path).game.records
    assert [who for who in records.players if "flash" in records.of(who).tally.sources] == [1]
