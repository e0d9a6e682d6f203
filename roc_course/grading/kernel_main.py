"""The program that runs student code: an IPython kernel that also hands over answers.

Nothing here is trusted, and it cannot import `roc_course`. Confined, it is process 1 of its
sandbox: it pays for the imports once, then forks a fresh kernel for each notebook.
"""

import ctypes
import gc
import io
import json
import os
import pickle
import shutil
import signal
import site
import sys
import traceback
import warnings
from contextlib import redirect_stdout, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelapp import IPKernelApp
from ipykernel.zmqshell import ZMQInteractiveShell
from traitlets import Type
from traitlets.config import Config

import lib
from lib.exercises.answers import plain
from lib.exercises.checking import check

MAX_ANSWER_BYTES = 30_000_000
PR_SET_DUMPABLE = 4
# Each kernel would otherwise import these for itself.
LOADED_LATE = [
    *("ipykernel.debugger", "IPython.core.completerlib", "IPython.core.debugger"),
    *("IPython.core.oinspect", "tornado.platform.asyncio", "tornado.queues"),
    *("matplotlib.pyplot", "matplotlib.backends.backend_agg", "pandas"),
]
SCRATCH = ("/scratch", "/dev/shm")

offered: dict[str, Any] = {}  # what the latest cell gave to lib.check, by question


class LazyCheck:
    """Stands in for `lib.check`. It keeps the answer for the grader, and checks only if asked."""

    def __init__(self, question: str, answer: Any, seed: int = 0) -> None:
        offered[str(question)] = answer
        # A given cell that asks about a deadly answer may also define what later answers need.
        is_deadly = question in GradingKernel.instance().get_parent()["content"].get("deadly", [])
        self.result = cache(lambda: check(question, None if is_deadly else answer, seed))

    def __bool__(self) -> bool:
        return self.result().passed

    def __getattr__(self, name: str) -> Any:
        return getattr(self.result(), name)


def tagged(value: Any) -> Any:
    """A plain value as JSON data. `answers.py` reads it back."""
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, list):
        return [tagged(item) for item in value]
    if isinstance(value, dict):
        return {"dict": [[tagged(key), tagged(item)] for key, item in value.items()]}
    if isinstance(value, str):
        return {"text": value}
    if value is ...:
        return {"blank": True}
    return {"function" if callable(value) else "object": [repr(value)[:200], str(value)[:200]]}


class PersistentShell(ZMQInteractiveShell):
    """Goes on after a failed statement, since the line may have worked for the student."""

    async def run_ast_nodes(self, nodelist: list[Any], *args: Any, **options: Any) -> bool:
        result, first_error, failed = options["result"], None, False
        for node in nodelist:
            failed |= bool(await super().run_ast_nodes([node], *args, **options))
            error = result.error_in_exec
            if isinstance(error, KeyboardInterrupt | SystemExit | MemoryError):
                return True
            first_error = error if first_error is None else first_error
        result.error_in_exec = first_error
        return failed


class GradingKernel(IPythonKernel):
    """Adds one request, which fetches an answer or calls the one that was fetched last."""

    msg_types = [*IPythonKernel.msg_types, "answer_request"]
    answer: Any = None
    shell_class = Type(PersistentShell)

    async def answer_request(self, stream: Any, ident: Any, parent: dict[str, Any]) -> None:
        printed = io.StringIO()
        try:
            with (
                redirect_stdout(printed),
                warnings.catch_warnings(action="ignore"),
                np.errstate(all="ignore"),
            ):
                reply = self.value_for(parent["content"], parent["buffers"])
        except BaseException as error:
            name = type(error).__name__
            if isinstance(error, NotImplementedError):
                name = "NotImplementedError"
            reply = {"ename": name, "evalue": str(error)[:1000]}
        reply["printed"] = printed.tell() > 0
        assert self.session
        self.session.send(stream, "answer_reply", reply, parent, ident)

    def value_for(self, request: dict[str, str], buffers: list[bytes]) -> dict[str, Any]:
        assert self.shell
        if buffers:
            value = self.answer(*pickle.loads(buffers[0]))
        elif request["question"] in offered:
            value = self.answer = offered.pop(request["question"])
        elif request["name"] in self.shell.user_ns:
            value = self.answer = self.shell.user_ns[request["name"]]
        else:
            return {"undefined": True}
        text = json.dumps(tagged(plain(value)))
        if len(text) > MAX_ANSWER_BYTES:
            raise ValueError("the result is far too large")
        return {"value": text}


def run_kernel() -> None:
    """Tell the grader where to connect, then serve it with all output thrown away."""
    config = Config()
    config.HistoryManager.enabled = False
    config.InteractiveShell.xmode = "Minimal"
    config.InteractiveShell.ast_node_interactivity = "none"
    config.DisplayFormatter.active_types = ["text/plain"]  # so figures are never rasterised
    app = IPKernelApp.instance(config=config, kernel_class=GradingKernel, outstream_class=None)
    if os.name == "posix":
        app.transport, app.ip = "ipc", os.path.abspath(".kernel")
    app.initialize([])
    assert app.shell
    # IPython's exit() would stop the kernel a moment later, during some innocent cell.
    app.shell.ask_exit = sys.exit
    app.shell.events.register("pre_run_cell", lambda info: offered.clear())
    # No window can open here, and a backend that tried would break every later figure.
    app.shell.register_magic_function(lambda line: None, "line", "matplotlib")
    vars(import_module("matplotlib")).update(use=lambda *args, **kwargs: None)
    for module in (lib, lib.exercises):
        vars(module).update(check=LazyCheck, progress=lambda *args, **kwargs: None)
    if plots := sys.modules.get("lib.plots"):
        vars(plots).update(show=lambda alt: import_module("matplotlib.pyplot").close())

    address = {**app.get_connection_info(), "key": app.session.key.decode(), "pid": os.getpid()}
    with open(os.dup(1), "w") as grader:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        print(f"\nready {json.dumps(address)}", file=grader)
    app.start()


def fork_kernels(memory_bytes: int) -> None:
    """Start a kernel, and replace it and every trace of it each time the grader sends a byte."""
    import resource

    assert os.getpid() == 1, "outside a sandbox this would end all of the user's processes"
    prctl = ctypes.CDLL(None).prctl
    prctl(PR_SET_DUMPABLE, 0)  # so that no kernel can reach into this process
    # A backstop for allocations too quick for the grader, which measures memory in use.
    address_space = 2 * memory_bytes + 2 * 2**30
    gc.freeze()
    untouched = state_after_cleaning()
    while state_after_cleaning() == untouched:
        if os.fork() == 0:
            try:
                prctl(PR_SET_DUMPABLE, 1)
                resource.setrlimit(resource.RLIMIT_AS, (address_space, address_space))
                resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
                np.random.seed(0)  # noqa: NPY002
                run_kernel()
            except BaseException:
                print(f"{traceback.format_exc()}\nfailed", flush=True)
            os._exit(1)
        if not os.read(0, 1):
            return
        with suppress(ProcessLookupError):
            os.kill(-1, signal.SIGKILL)
        with suppress(ChildProcessError):
            while True:
                os.wait()


def state_after_cleaning() -> list[object]:
    """What one kernel could leave changed for the next. If it has, the sandbox is replaced."""
    for path in SCRATCH:
        shutil.rmtree(path, ignore_errors=True)
    files = [Path("/proc/self/limits"), *Path("/proc/sysvipc").glob("*")]
    folders = [(os.listdir(path), os.stat(path).st_mode) for path in SCRATCH]
    return [*folders, *(file.read_text() for file in files), os.nice(0)]


if __name__ == "__main__":
    mode, *modules = sys.argv[1:]
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # slow to load, and optional
    for add_builtins in (site.sethelper, site.setcopyright, site.setquit):  # `-S` leaves them out
        add_builtins()
    for name in [*LOADED_LATE, *modules]:
        with suppress(ImportError):
            import_module(name)
    if mode == "once":
        run_kernel()
    else:
        fork_kernels(memory_bytes=int(mode.removeprefix("fork=")))
