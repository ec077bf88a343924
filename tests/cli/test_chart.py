from pathlib import Path
from xml.etree import ElementTree

DOCS = Path(__file__).parents[2] / "docs"


def test_json_has_every_row(shell):
    chart = shell.json("chart")
    assert {section: len(rows) for section, rows in chart.items()} == {
        "hard": 17,
        "soft": 9,
        "pairs": 10,
    }
    assert " ".join(chart["soft"]["18"]) == "S Ds Ds Ds Ds S S H H H"


def test_the_table_names_the_rules_and_explains_only_its_own_codes(shell):
    text = shell.text("chart --rule hit_soft_17=true --rule surrender=true")
    assert "dealer hits soft 17" in text and "8,8 P P P P P P P P P Rp" in text
    assert "Rp surrender, else split" in text
    assert "Rp" not in shell.text("chart")


def test_the_card_holds_the_chart_and_is_the_one_in_the_manual(shell, tmp_path):
    card = tmp_path / "card.svg"
    shell.text(f"chart --card {card}")
    words = " ".join(" ".join(ElementTree.parse(card).getroot().itertext()).split())
    assert "12 H H S S S H H H H H 13-16 S S S S S H H H H H" in words
    assert card.read_bytes() == (DOCS / "images/chart-card.svg").read_bytes()


def test_the_card_never_replaces_a_file_or_takes_a_misleading_name(shell, tmp_path):
    mine = tmp_path / "mine.svg"
    mine.write_text("mine")
    assert "exists already" in shell.refusal(f"chart --card {mine}")
    assert mine.read_text() == "mine"
    assert "ends in .svg" in shell.refusal(f"chart --card {tmp_path}/card.pdf")
    assert "No such file" in shell.refusal(f"chart --card {tmp_path}/nowhere/card.svg")
