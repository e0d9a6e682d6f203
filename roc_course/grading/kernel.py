"""Talk to one kernel, and stop it when it takes too much time or memory."""

import signal
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty
from typing import Any

import psutil
import zmq
from jupyter_client.blocking import BlockingKernelClient

from roc_course.grading.launchers import Launcher

POLL_SECONDS = 0.1
SECONDS_TO_OBEY_INTERRUPT = 2
MAX_PROCESSES = 32
MAX_MESSAGE_BYTES = 64 * 2**20
# Measured time runs slowly on a busy machine, but something must end the wait.
MAX_SLOWDOWN = 100


@dataclass(frozen=True)
class Limits:
    """Time for one cell or one check, and memory for one notebook."""

    seconds: float
    megabytes: int


class Stopped(BaseException):
    """The code hit a limit or crashed. Not an `Exception`, so that it passes through a checker."""


class Kernel:
    """A fresh kernel. After `Stopped` it is still `alive` only if it obeyed an interrupt.

    `seconds` counts processor time and time asleep, but not time spent waiting for a processor.
    """

    def __init__(self, launcher: Launcher, limits: Limits) -> None:
        self.launcher, self.limits = launcher, limits
        address = launcher.start()
        self.context = zmq.Context()
        self.context.setsockopt(zmq.MAXMSGSIZE, MAX_MESSAGE_BYTES)
        self.context.setsockopt(zmq.SNDTIMEO, 1000)
        # Student code could point the socket's path elsewhere, so it is followed only once.
        self.context.setsockopt(zmq.RECONNECT_IVL, -1)
        self.client = BlockingKernelClient(context=self.context)
        self.client.load_connection_info(address)
        self.shell = self.client.shell_channel
        self.alive = True
        self.seconds = self._processor_seconds = 0.0
        self._measured_at = time.monotonic()
        self.restart_clock()

    def restart_clock(self) -> None:
        """Allow the time limit afresh for the requests that follow."""
        self._deadline = self.seconds + self.limits.seconds
        self._polls_left = MAX_SLOWDOWN * self.limits.seconds / POLL_SECONDS

    def execute(self, source: str, deadly: Sequence[str] = ()) -> dict[str, Any]:
        """Run a cell. In it, `lib.check` fails the `deadly` questions without trying them."""
        self.restart_clock()
        options = {"silent": False, "allow_stdin": False, "stop_on_error": False}
        return self.request("execute_request", {"code": source, "deadly": deadly, **options})

    def request(
        self, kind: str, content: dict[str, Any], buffers: Sequence[bytes] = ()
    ) -> dict[str, Any]:
        """The content of the kernel's reply."""
        try:
            self.client.session.send(self.shell.socket, kind, content, buffers=list(buffers))
            reply = self._reply()
            if reply is not None:
                return reply
            too_long = f"ran for more than {self.limits.seconds:g} seconds"
            if psutil.POSIX:  # an interrupt keeps what the cell has defined so far
                self.launcher.kernel.send_signal(signal.SIGINT)
                self.restart_clock()
                self._deadline = self.seconds + SECONDS_TO_OBEY_INTERRUPT
                if self._reply() is not None:
                    raise Stopped(too_long)
            raise self._killed(too_long)
        except (psutil.Error, zmq.ZMQError, ValueError, TypeError, KeyError, RecursionError):
            raise self._killed("crashed Python") from None

    def close(self) -> None:
        if self.alive:
            self.alive = False
            self.context.destroy(linger=0)
            self.launcher.stop()

    def _killed(self, why: str) -> Stopped:
        self.close()
        return Stopped(why)

    def _reply(self) -> dict[str, Any] | None:
        while self.seconds < self._deadline and self._polls_left > 0:
            try:
                reply = dict(self.shell.get_msg(timeout=POLL_SECONDS)["content"])
            except Empty:
                self._polls_left -= 1
                self._measure(waited=POLL_SECONDS)
                continue
            overdue = time.monotonic() > self._measured_at + POLL_SECONDS
            if overdue or reply.get("ename") == "MemoryError":
                self._measure(waited=0)
            return reply
        return None

    def _measure(self, waited: float) -> None:
        if self.launcher.kernel.status() == psutil.STATUS_ZOMBIE:
            raise self._killed("crashed Python")
        processes = self.launcher.processes()
        if len(processes) > MAX_PROCESSES:
            raise self._killed(f"started more than {MAX_PROCESSES} processes")
        processor_seconds, memory, working = 0.0, 0, False
        for process in processes:
            with suppress(psutil.Error), process.oneshot():
                processor_seconds += sum(process.cpu_times()[:4])
                memory += process.memory_info().rss
                working |= process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
        if memory > self.limits.megabytes * 2**20:
            raise self._killed(f"used more than {self.limits.megabytes} MB of memory")
        used = max(0, processor_seconds - self._processor_seconds)
        if not psutil.LINUX:  # macOS and Windows call a sleeping process running
            working = used > 0
        self.seconds += used if working else max(used, waited)
        self._processor_seconds, self._measured_at = processor_seconds, time.monotonic()
