"""One chart with a slip in each table, laid out and worded in the ways that people keep charts."""

import csv

import pytest

from bjbox.blackjack import Rules
from bjbox.strategy.charts import chart

UPCARDS = list("23456789TA")
WORDS = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Ace"]
SLIPS = {("hard", "12", "2"): "S", ("soft", "18", "9"): "S", ("pairs", "9", "7"): "P"}
FOUND = {"12 v 2", "A,7 v 9", "9,9 v 7"}
KINDS = ("hard", "soft", "pairs")


def value(face):
    return {"T": 10, "A": 11}.get(face) or int(face)


NAMINGS = {
    "cards": ("{}".format, lambda n: f"A,{int(n) - 11}", "{0},{0}".format),
    "colons": ("{}".format, lambda n: f"A:{int(n) - 11}", "{0}:{0}".format),
    "initials": ("H{}".format, "S{}".format, "P{}".format),
    "after": ("{}h".format, "{}s".format, lambda face: f"{value(face)}{value(face)}"),
    "words": ("hard_{}".format, "{} soft".format, lambda n: f"Pair of {WORDS[value(n) - 2]}s"),
    "lists": ("{}".format, lambda n: f"['A', '{int(n) - 11}']", "({0}, {0})".format),
}
BARE = {
    "faces": (str, str, str),
    "values": (lambda n: f"{int(n):.1E}", lambda n: f"{n}.0", value),
    "totals": (str, lambda n: int(n) - 11, lambda face: 2 * value(face)),
}


def rows(kind, naming=NAMINGS["cards"]):
    name = naming[KINDS.index(kind)]
    return [
        [name(hand), *(SLIPS.get((kind, hand, up), p) for up, p in zip(UPCARDS, line, strict=True))]
        for hand, line in getattr(chart(Rules()), kind).items()
    ]


def table(kind, naming, corner=""):
    return [[corner, *UPCARDS], *rows(kind, naming)]


def turned(lines):
    return [list(line) for line in zip(*lines, strict=True)]


def entries(naming):
    for kind in KINDS:
        for hand, *plays in rows(kind, naming):
            yield from ((kind, hand, *each) for each in zip(UPCARDS, plays, strict=True))


def whole(naming, upcards=UPCARDS):
    return [["Hand", *upcards], *(row for kind in KINDS for row in rows(kind, naming))]


def side_by_side(naming):
    tables = [[[kind, *[""] * 10], *table(kind, naming)] for kind in KINDS]
    tables = [each + [[""] * 11] * (19 - len(each)) for each in tables]
    return [[*hard, "", *soft, "", *pairs] for hard, soft, pairs in zip(*tables, strict=True)]


WITH_NO_HEADINGS = {
    "one table": whole,
    "x in the corner": lambda naming: [["x", *UPCARDS], *whole(naming)[1:]],
    "upcards in words": lambda naming: whole(naming, WORDS),
    "every ten": lambda naming: [
        [*line, *(["J", "Q", "K"] if at == 0 else [line[9]] * 3)]
        for at, line in enumerate(whole(naming))
    ],
    "on its side": lambda naming: turned(whole(naming)),
    "a list": lambda naming: [["hand", "dealer", "action"], *(e[1:] for e in entries(naming))],
    "a list with no titles": lambda naming: [each[1:] for each in entries(naming)],
    "a list in another order": lambda naming: [
        ["", "BestPlay", "EV", "Dealer's upcard", "Player hand"],
        *([at, play, 0.1, up, hand] for at, (_, hand, up, play) in enumerate(entries(naming))),
    ],
}
WITH_HEADINGS = {
    "headings above": lambda naming: [
        line for kind in KINDS for line in ([f"{kind} hands"], *table(kind, naming), [])
    ],
    "headings in the corners": lambda naming: [
        line for kind in KINDS for line in table(kind, naming, kind)
    ],
    "headings beside": lambda naming: [
        ["", "", *UPCARDS],
        *([kind * (at == 0), *row] for kind in KINDS for at, row in enumerate(rows(kind, naming))),
    ],
    "side by side": side_by_side,
    "a list with kinds": lambda naming: [["type", "hand", "upcard", "move"], *entries(naming)],
    "a list with flags": lambda naming: [
        ["player_sum", "dealer_card", "action", "usable_ace", "is_pair"],
        *([*entry, kind == "soft", float(kind == "pairs")] for kind, *entry in entries(naming)),
    ],
}


@pytest.fixture
def saved(tmp_path):
    """Writes each sheet under its name, and returns the command that compares them."""

    def save(**sheets):
        for name, lines in sheets.items():
            with (tmp_path / f"{name}.csv").open("w", newline="") as file:
                csv.writer(file).writerows(lines)
        return " ".join(["chart", *(f"--compare {tmp_path / name}.csv" for name in sheets)])

    return save


def slips(shell, command):
    found = shell.json(command)
    assert found["missing"] == []
    return {f"{each['hand']} v {each['dealer']}" for each in found["differences"]}


@pytest.mark.parametrize("naming", NAMINGS)
@pytest.mark.parametrize("layout", WITH_NO_HEADINGS | WITH_HEADINGS)
def test_every_layout_gives_the_same_slips(shell, saved, layout, naming):
    lines = (WITH_NO_HEADINGS | WITH_HEADINGS)[layout](NAMINGS[naming])
    assert slips(shell, saved(mine=lines)) == FOUND


@pytest.mark.parametrize("naming", BARE)
@pytest.mark.parametrize("layout", WITH_HEADINGS)
def test_bare_numbers_go_by_their_heading(shell, saved, layout, naming):
    assert slips(shell, saved(mine=WITH_HEADINGS[layout](BARE[naming]))) == FOUND


@pytest.mark.parametrize("naming", BARE)
@pytest.mark.parametrize("layout", WITH_NO_HEADINGS)
def test_bare_numbers_of_every_kind_with_no_heading_are_refused(shell, saved, layout, naming):
    shell.refusal(saved(mine=WITH_NO_HEADINGS[layout](BARE[naming])))


def test_tables_on_their_sides_may_come_one_below_another(shell, saved):
    tables = [turned(table(kind, NAMINGS["cards"])) for kind in KINDS]
    lines = [line for each in tables for line in (["My chart"], *each, [])]
    assert slips(shell, saved(mine=lines)) == FOUND


@pytest.mark.parametrize("naming", BARE)
def test_a_chart_may_be_in_several_files(shell, saved, naming):
    hard, soft, pairs = (table(kind, BARE[naming]) for kind in KINDS)
    surrender = [["", "9", "10", "A"], ["16", "Y", "Y", "Y"], ["15", "N", "Y", "N"]]
    command = saved(first=hard, SoftTotals=soft, third=pairs, late_surrender=surrender)
    assert slips(shell, command) == FOUND
    assert slips(shell, f"{command} --rule surrender=true") == FOUND


def test_a_files_name_does_not_overrule_what_is_in_it(shell, saved):
    assert slips(shell, saved(hits_soft_17=whole(NAMINGS["cards"]))) == FOUND
    stiffs = [["", *UPCARDS], *rows("hard")[7:13]]
    assert [each["hand"] for each in shell.json(saved(soft_17=stiffs))["differences"]] == ["12"]


def test_rows_that_no_hand_reaches_and_ranges_with_a_tilde_are_read(shell, saved):
    extra = [[hand, *"H" * 10] for hand in ("2", "3", "soft 11", "soft 12")]
    extra += [[hand, *"S" * 10] for hand in ("17~21", "BJ")]
    found = shell.json(saved(mine=[*whole(NAMINGS["cards"]), *extra]))["differences"]
    assert {f"{each['hand']} v {each['dealer']}" for each in found} - {"A,A v 6"} == FOUND


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        (table("soft", BARE["faces"]), "put a heading above the table"),
        (turned(table("soft", BARE["faces"])), "cell B1: '13' may be a hard total, a soft total"),
        ([["", *UPCARDS], *([n, *"Y" * 10] for n in (9, 10, 11))], "put a heading"),
        (turned(table("pairs", BARE["values"], "Pairs")), "name each pair like 8,8"),
        ([["", *UPCARDS], *([n, *"0123012301"] for n in range(5, 21))], "numbers cannot be"),
        ([[n, *"0123012301"] for n in range(5, 21)], "numbers cannot be"),
        ([["hand", "dealer", "action"], [16, 10, 1]], "cell C2 (16 v T): numbers cannot be"),
        ([["hand", "dealer", "action"], [16, 12, "H"]], "cell B2: '12' is not an upcard"),
        ([["hand", "dealer", "true count", "play"], [16, 10, 0, "S"]], "under [indices]"),
        ([["hand", "dealer", "action"], [16, 10, ""]], "there are no plays"),
        (
            [["hand", "dealer"], *(e[1:3] for e in entries(BARE["faces"]))],
            "or the titles hand, dealer and action",
        ),
        ([["Surrender", 9, 10, "A"], [16, "R", "R", "R"]], "only a table of surrenders"),
        ([UPCARDS * 500, *[[5, "H"]] * 5000], "over 50,000 cells"),
    ],
    ids=lambda each: each[:20] if isinstance(each, str) else "",
)
def test_what_could_be_misread_is_refused_with_advice_that_applies(shell, saved, lines, advice):
    assert advice in shell.refusal(saved(mine=lines))


def test_files_that_disagree_are_both_named(shell, saved):
    other = [["", *UPCARDS], ["hard 12", *"H" * 10]]
    refusal = shell.refusal(saved(one=whole(NAMINGS["cards"]), other=other))
    assert (
        "other.csv: cell B2 (hard 12 v 2) contradicts cell B9" in refusal and "one.csv" in refusal
    )
