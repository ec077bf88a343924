import json
import re
from http.client import HTTPConnection

from bjbox.cli import invoke
from scripts.running import NOTHING_WIRED, PAIRING, PANEL, Running


def test_a_code_pairs_and_pairings_are_listed_and_revoked_with_or_without_the_daemon(
    tmp_path, capsys
):
    def pair(*flags, status=0):
        assert invoke(["pair", "--state", str(box.state), *flags]) == status
        return "".join(capsys.readouterr())

    with Running(tmp_path, NOTHING_WIRED + PAIRING) as box:
        assert pair("--list") == "No browser is paired.\n"
        for name in ("Phone", "Tablet", "Laptop"):
            printed = pair()
            assert box.url in printed
            guess = {"code": re.search(r"\d{3} \d{3}", printed)[0], "name": name}
            browser = HTTPConnection("127.0.0.1", box.port, timeout=30)
            browser.request("POST", "/api/pair", json.dumps(guess))
            assert browser.getresponse().status == 200
            browser.close()
        phone, tablet, _ = json.loads(pair("--list", "--json"))["pairings"]
        assert "see `bjbox pair --list`" in pair("--revoke", "Phone", status=2)
        assert pair("--revoke", phone["id"]) == "Revoked 1 pairing.\n"
    assert re.search(rf"{tablet['id']}  [-\d]+ [:\d]+  guest   127.0.0.1  Tablet\n", pair("--list"))
    assert "no box is running" in pair(status=2)
    assert pair("--revoke", "ALL") == "Revoked 2 pairings.\n"
    assert pair("--list") == "No browser is paired.\n"


def test_on_loopback_no_code_is_needed(tmp_path, capsys):
    with Running(tmp_path, NOTHING_WIRED + PANEL) as box:
        assert invoke(["pair", "--state", str(box.state)]) == 2
        assert f"no code is needed at {box.url}" in capsys.readouterr().err
