"""Power a guest on and off, and run commands in it through QEMU's guest agent."""

import base64
import json
import socket
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

PATIENCE = 600.0
"""Seconds. Emulation on a busy host is very slow, so only a real hang should meet this."""


def wait_for(check: Callable[[], T | None], what: str, seconds: float = 120) -> T:
    """The first true answer of `check`."""
    deadline = time.monotonic() + seconds
    while not (answer := check()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds:.0f} s for {what}")
        time.sleep(0.4)
    return answer


class Guest:
    """`image` holds what build.sh made. `folder` holds this run's disk, and `share`, for /mnt."""

    def __init__(self, image: Path, folder: Path) -> None:
        self.image = image
        self.folder = folder
        self._qemu: subprocess.Popen[bytes] | None = None

    def power_on(self) -> None:
        image, folder = self.image, self.folder
        (folder / "agent").unlink(missing_ok=True)
        options = [
            ("-M", "virt"),
            ("-cpu", "cortex-a72"),
            ("-smp", "1"),
            ("-m", "1024"),
            ("-nic", "none"),
            ("-display", "none"),
            ("-kernel", f"{image}/vmlinuz"),
            ("-initrd", f"{image}/initrd.img"),
            ("-dtb", f"{image}/pi.dtb"),
            ("-append", "root=/dev/vda rw console=ttyAMA0 systemd.default_device_timeout_sec=600"),
            ("-drive", f"file={folder}/root.img,format=raw,if=virtio"),
            (
                "-virtfs",
                f"local,path={folder}/share,mount_tag=host,security_model=none,readonly=on",
            ),
            ("-chardev", f"file,id=console,path={folder}/console.log,append=on"),
            ("-serial", "chardev:console"),
            ("-chardev", f"socket,id=agent,path={folder}/agent,server=on,wait=off"),
            ("-device", "virtio-serial"),
            ("-device", "virtserialport,chardev=agent,name=org.qemu.guest_agent.0"),
        ]
        self._qemu = subprocess.Popen(
            ["qemu-system-aarch64", "-no-reboot", *(word for pair in options for word in pair)]
        )
        wait_for((folder / "agent").exists, "QEMU to start")
        self._ask("guest-ping")
        self.run("systemctl is-system-running --wait", check=False)

    def cut_power(self) -> None:
        """Whatever the guest has not yet written to its disk is lost."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()

    def is_on(self) -> bool:
        return self._qemu is not None and self._qemu.poll() is None

    def start(self, command: str) -> int:
        """Start a shell command as root, and return its process id."""
        arguments = ["-c", f"exec 2>&1; set -eo pipefail; PATH=/usr/local/bin:$PATH; {command}"]
        started = self._ask(
            "guest-exec", {"path": "/bin/bash", "arg": arguments, "capture-output": True}
        )
        return int(started["pid"])

    def attempt(self, command: str) -> tuple[int, str]:
        """A shell command's exit status and all that it printed."""
        pid = self.start(command)

        def finished() -> dict[str, Any] | None:
            state = self._ask("guest-exec-status", {"pid": pid})
            return state if state["exited"] else None

        state = wait_for(finished, command, 6 * PATIENCE)
        status = state["exitcode"] if "exitcode" in state else -state["signal"]
        return status, base64.b64decode(state.get("out-data", "")).decode().strip()

    def run(self, command: str, check: bool = True) -> str:
        status, output = self.attempt(command)
        if check and status:
            raise RuntimeError(f"`{command}` ended with status {status}:\n{output}")
        return output

    def _ask(self, verb: str, arguments: dict[str, Any] | None = None) -> dict[str, Any]:
        with socket.socket(socket.AF_UNIX) as agent:
            agent.settimeout(PATIENCE)
            agent.connect(str(self.folder / "agent"))
            agent.sendall(json.dumps({"execute": verb, "arguments": arguments or {}}).encode())
            with agent.makefile() as replies:
                reply = json.loads(replies.readline())
        if "error" in reply:
            raise RuntimeError(f"the guest agent refused {verb}: {reply['error']['desc']}")
        return dict(reply["return"])
