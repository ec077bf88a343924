"""Output that has nowhere to go."""

import os
import subprocess
import sys

import pytest

# Buffered, and so written only at the end, as `history --csv` is.
PRINTS = "import bjbox.cli as cli; cli.invoke = lambda _: print('a,b') or 0; cli.main()"


def written_to(descriptor, *arguments):
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    command = [sys.executable, *arguments]
    done = subprocess.run(command, stdout=descriptor, stderr=subprocess.PIPE, env=environment)
    os.close(descriptor)
    return done.returncode, done.stderr.decode()


@pytest.mark.parametrize("arguments", [("-c", PRINTS), ("-m", "bjbox", "--help")])
class TestOutput:
    def test_a_closed_pipe_is_met_with_silence(self, arguments):
        reader, writer = os.pipe()
        os.close(reader)
        assert written_to(writer, *arguments) == (1, "")

    def test_a_full_disk_gets_one_line(self, arguments):
        status, complaint = written_to(os.open("/dev/full", os.O_WRONLY), *arguments)
        assert status == 1 and complaint.count("\n") == 1 and "No space left" in complaint
