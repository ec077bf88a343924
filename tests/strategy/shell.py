"""Runs a command as the shell would."""

import json
import shlex

from bjbox.cli import invoke


class Shell:
    def __init__(self, capsys):
        self.capsys = capsys

    def text(self, line):
        assert invoke(shlex.split(line)) == 0
        return " ".join(self.capsys.readouterr().out.split())

    def json(self, line):
        return json.loads(self.text(f"{line} --json"))

    def refusal(self, line):
        assert invoke(shlex.split(line)) != 0
        out, err = self.capsys.readouterr()
        assert not out and err.count("\n") == 1
        return err
