"""A chart of one's own: written for a spreadsheet, and read back as people keep it."""

import csv
import io

import pytest

from bjbox.cli import invoke
from bjbox.strategy import action_values

# The chart for the default rules, as a learner might keep it, with three slips.
KEPT = """\
My chart; 6 decks, dealer stands on soft 17

HARD TOTALS;2;3;4;5;6;7;8;9;10;A
17+;s;s;s;s;s;s;s;s;s;s
16-13;s;s;s;s;s;h;h;h;h;h
12;S;h;s;s;s;h;h;h;h;h;remember this one
11;d;d;d;d;d;d;d;d;d;h
10;d;d;d;d;d;d;d;d;h;h
9;h;d;d;d;d;h;h;h;h;h
8 or less;h;h;h;h;h;h;h;h;h;h
;;;;;;;;;;
Soft totals (with an ace)
19+;Stand;Stand;Stand;Stand;Stand;Stand;Stand;Stand;Stand;Stand
18;S;D/S;D/S;D/S;D/H;S;S;H;H;H
A6;H;D;D;D;D;H;H;H;H;H
A4-A5;H;H;D;D;D;H;H;H;H;H
A,2 to A,3;H;H;H;D;D;H;H;H;H;H
Pair splitting;2;3;4;5;6;7;8;9;10;A
Aces;Y;Y;Y;Y;Y;Y;Y;Y;Y;Y
10,10;N;N;N;N;N;N;N;N;N;N
9-9;SP;SP;SP;SP;SP;S;SP;SP;S;S
88;Y;Y;Y;Y;Y;Y;Y;Y;N;Y
7s;P;P;P;P;P;P;H;H;H;H
6;Ph;P;P;P;P;H;H;H;H;H
5/5;N;N;N;N;N;N;N;N;N;N
4,4;N;N;N;Y/N;Y/N;N;N;N;N;N
3,3;H/P;H/P;P;P;P;P;H;H;H;H
2,2;Y/N;Y/N;Y;Y;Y;Y;N;N;N;N
Surrender;2;3;4;5;6;7;8;9;10;A
16;;;;;;;;SUR;SUR;SUR
15;;;;;;;;;SUR
Key
Split;P
H;hit
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.csv"


def slips(shell, file, text, rules=""):
    file.write_text(text, encoding="utf-8", newline="")
    found = shell.json(f"chart --compare {file} {rules}")
    assert found["missing"] == []
    return {f"{each.pop('hand')} v {each.pop('dealer')}": each for each in found["differences"]}


def written(shell, rules=""):
    assert invoke(["chart", "--csv", *rules.split()]) == 0
    return shell.capsys.readouterr().out


@pytest.mark.parametrize("rules", ["", "--rule charlie=5 --rule early_surrender=any"])
def test_the_chart_that_is_written_is_read_back_with_no_difference(shell, file, rules):
    assert slips(shell, file, written(shell, rules), rules) == {}


def test_a_chart_as_people_keep_it_gives_each_slip_with_its_cost(shell, file):
    found = slips(shell, file, KEPT)
    assert [(name, each["yours"], each["chart"]) for name, each in found.items()] == [
        ("A,7 v 6", "Dh", "Ds"),
        ("8,8 v T", "Rh", "P"),
        ("12 v 2", "S", "H"),
    ]
    eights, soft_18 = action_values("8 8", "T"), action_values("A 7", "6")
    assert found["8,8 v T"]["cost"] == pytest.approx(eights["split"] - eights["hit"])
    assert found["A,7 v 6"]["cost"] == pytest.approx(soft_18["stand"] - soft_18["hit"])
    assert [each["fallback"] for each in found.values()] == [True, False, False]
    assert f"12 v 2 S H {found['12 v 2']['cost']:.2%}" in shell.text(f"chart --compare {file}")


@pytest.mark.parametrize(
    "rules", ["--rule surrender=true", "--rule double_after_split=false"], ids=["R", "Ph"]
)
def test_plays_that_depend_on_a_rule_follow_it(shell, file, rules):
    assert set(slips(shell, file, KEPT, rules)) == {"A,7 v 6", "8,8 v T", "12 v 2"}


@pytest.mark.parametrize(
    "resave",
    [
        lambda rows: ["\ufeff" + "\t".join(rows[0]), *("\t".join(row) for row in rows[1:])],
        lambda rows: [",".join(row).lower() for row in rows],
        lambda rows: [";".join(row) for row in (rows[0], *reversed(rows[1:]))],
        lambda rows: [" ; ".join(["", row[0], *reversed(row[1:])]) for row in rows],
        lambda rows: [";".join(rows[0][1:]), *(";".join(row) for row in rows[1:])],
    ],
    ids=["tabs", "no quotes", "upside down", "mirrored and indented", "no corner"],
)
def test_another_layout_gives_the_same_result(shell, file, resave):
    clean = written(shell, "--rule hit_soft_17=true")
    expected = slips(shell, file, clean)
    assert expected
    lines = resave(list(csv.reader(io.StringIO(clean))))
    assert slips(shell, file, "\r\n".join(lines)) == expected


def test_rows_that_are_left_out_are_named(shell, file):
    file.write_text(KEPT.replace("9;h;d;d;d;d;h;h;h;h;h\n", ""))
    assert shell.text(f"chart --compare {file}").endswith("Not in your chart: 9")


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("12;S;h;", "12;S;q;", "cell C6 (12 v 3): 'q' is not a play"),
        ("12;S;h;", "12;S;h/s;", "cell C6 (12 v 3): 'h/s' is not a play"),
        ("12;S;h;", "12;0;1;", "cell B6 (12 v 2): numbers cannot be read as plays"),
        ("12;S;h;", "12;;h;", "cell B6 (12 v 2): it is empty"),
        ("12;S;h;", "12;P;h;", "cell B6 (12 v 2): only a pair can split"),
        ("8 or less", "08-May", "cell A10: '08-May' is not a hand"),
        ("Soft totals (with an ace)", "Aces high", "cell C14 (18 v 3) contradicts cell C4"),
        ("TOTALS;2;3;4", "TOTALS;2;2;4", "the upcards from cell B3 on lack 3"),
        ("HARD TOTALS;2;3;4;5;6;7;8;9;10;A", "", "the plays from cell A4 on have no upcards"),
        (";2;3;4;5;6;7;8;9;10;A", "", "no row lists the dealer's upcards"),
        ("15;;;", "15;;?;", "cell C31 (15 v 3): '?' is not a surrender"),
        ("Key", "." * 200_000, "over 200,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_read_is_refused_by_its_cell(shell, file, old, new, reason):
    file.write_text(KEPT.replace(old, new))
    assert reason in shell.refusal(f"chart --compare {file}")


def test_a_missing_file_and_a_second_format_are_refused(shell, file):
    assert "No such file" in shell.refusal(f"chart --compare {file}")
    assert "choose one" in shell.refusal("chart --csv --json")
