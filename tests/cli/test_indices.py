import pytest

from bjbox.cli import invoke


def test_json_is_a_list_of_plays(shell):
    listed = shell.json("indices")
    assert listed[0] == {"hand": "insurance", "dealer": "A", "action": "insure", "index": 3}
    assert {"hand": "T,T", "dealer": "5", "action": "split", "index": 5} in listed
    assert not [index for index in listed if index["action"] == "surrender"]


def test_the_tables_mark_ones_own_indices(shell, tmp_path):
    config = tmp_path / "c.toml"
    config.write_text('[indices.hi-lo]\n"12 v 3 stand" = 2\n')
    text = shell.text(f"indices --config {config}")
    assert "12 +3 *+2 0 -2 -1 - - - - -" in text
    assert "8,8 Y Y Y Y Y Y Y Y <+9 Y" in text
    assert "Surrender" not in text


def test_an_unbalanced_count_is_shown_running_counts(shell):
    assert "running count" in shell.text("indices --count KO")
    sixteen = {"hand": "16", "dealer": "T", "action": "stand", "index": -8}
    assert sixteen in shell.json("indices --count ko")


def test_progress_goes_to_a_terminals_stderr(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    invoke(["indices", "--json"])
    out, err = capsys.readouterr()
    assert "Deriving indices" in err and out.startswith("[{")


def test_an_unknown_count_is_refused_with_the_choices(shell):
    assert "hi-opt-2" in shell.refusal("indices --count hilow")


def test_the_top_few_are_listed_by_what_they_gain(shell):
    listed = shell.json("indices --top 3")
    assert [index["hand"] for index in listed] == ["insurance", "16", "T,T"]
    assert listed[0]["gain"] > listed[1]["gain"] > listed[2]["gain"] > 0
    assert shell.json("indices --by-gain")[:3] == listed
    assert "2 16 v T stand TC>=0" in shell.text("indices --top 2")


def test_an_index_that_holds_below_a_count_says_so(shell):
    eights = {"hand": "8,8", "dealer": "T", "action": "split", "index": 9, "when": "<"}
    assert eights in shell.json("indices")


def test_an_own_index_that_the_rules_leave_unused_is_named(capsys, tmp_path):
    config = tmp_path / "c.toml"
    config.write_text('[indices.hi-lo]\n"15 v T surrender" = 0\n"13 v 2 hit" = -1\n')
    assert invoke(["indices", "--config", str(config)]) == 0
    [line] = capsys.readouterr().err.splitlines()
    assert '"15 v T surrender" is not used' in line


@pytest.mark.parametrize(("known", "insure"), [('"own"', "-"), ("0", "-"), ("1", "+3")])
def test_insurance_is_listed_only_if_its_index_is_known(shell, tmp_path, known, insure):
    config = tmp_path / "c.toml"
    config.write_text(f"advisor.indices = {known}")
    assert f"Insure {insure} " in shell.text(f"indices --config {config}")
