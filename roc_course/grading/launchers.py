"""Start and end kernel processes, confined or not."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from roc_course import CourseError
from roc_course.grading import confinement

Address = Any  # what jupyter_client calls connection info

ENVIRONMENT = {
    "PATH": os.defpath,
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",
    "MPLBACKEND": "agg",
    "PIP_NO_INDEX": "1",  # `%pip install` fails at once, and installs nothing
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "LOKY_MAX_CPU_COUNT": "1",
}


class Confined:
    """Kernels forked one after another inside a sandbox, which is cleaned between them."""

    def __init__(self, preload: Sequence[str], memory_bytes: int, private: Sequence[Path]) -> None:
        self.command = [*confinement.bubblewrap(private), str(confinement.PYTHON), "-S"]
        self.command += [confinement.KERNEL, f"fork={memory_bytes}", *preload]
        self.sandbox: subprocess.Popen[bytes] | None = None

    def start(self) -> Address:
        address = None
        if self.sandbox:
            with suppress(CourseError):  # the last notebook spoiled this sandbox
                address = _address(self.sandbox)
        if not address:
            self.sandbox = _spawn(self.command, "/scratch", confinement.package_folders())
            address = _address(self.sandbox)
        assert self.sandbox
        (self.forker,) = psutil.Process(self.sandbox.pid).children()
        (self.kernel,) = self.forker.children()
        # Reaching the sockets through /proc means that no folder need be shared with the sandbox.
        return {**address, "ip": f"/proc/{self.kernel.pid}/root{address['ip']}"}

    def processes(self) -> list[psutil.Process]:
        return self.forker.children(recursive=True)

    def stop(self) -> None:
        assert self.sandbox and self.sandbox.stdin
        with suppress(BrokenPipeError):
            os.write(self.sandbox.stdin.fileno(), b"\n")


class Unconfined:
    """Kernels as ordinary processes, each in a temporary folder."""

    def __init__(self, preload: Sequence[str]) -> None:
        self.command = [sys.executable, "-m", "roc_course.grading.kernel_main", "once", *preload]

    def start(self) -> Address:
        self.scratch = TemporaryDirectory(prefix="roc-", ignore_cleanup_errors=True)
        paths = [Path(entry).resolve() for entry in sys.path]
        self.child = _spawn(self.command, self.scratch.name, paths, cwd=self.scratch.name)
        address = _address(self.child)
        self.kernel = psutil.Process(address["pid"])
        return address

    def processes(self) -> list[psutil.Process]:
        return [self.kernel, *self.kernel.children(recursive=True)]

    def stop(self) -> None:
        kill_tree(self.child.pid)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.child.pid, signal.SIGKILL)
        self.child.wait()
        self.scratch.cleanup()


Launcher = Confined | Unconfined


def kill_tree(pid: int) -> None:
    """End a process and its descendants."""
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in [*root.children(recursive=True), root]:
            with suppress(psutil.Error):
                process.kill()


def _spawn(
    command: list[str], home: str, paths: list[Path], cwd: str | None = None
) -> subprocess.Popen[bytes]:
    environment = ENVIRONMENT | dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), home)
    environment["PYTHONPATH"] = os.pathsep.join(map(str, paths))
    if sys.platform == "win32":  # Python cannot start there without these
        environment |= {name: os.environ[name] for name in ("SYSTEMROOT", "PATH")}
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=environment,
        cwd=cwd,
        start_new_session=True,  # Ctrl-C must not look like a student's crash
    )


def _address(process: subprocess.Popen[bytes]) -> Address:
    """Wait, however long a busy machine takes, for the next kernel to say where it listens."""
    assert process.stdout
    said = b""
    for line in process.stdout:
        if line.startswith(b"ready "):
            return json.loads(line.removeprefix(b"ready "))
        if line.strip() == b"failed":
            break
        said += line
    kill_tree(process.pid)
    process.wait()
    raise CourseError(f"a Python kernel did not start.\n{said.decode(errors='replace')}")
