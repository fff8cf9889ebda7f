"""Runs a program as `python3 PROGRAM ARGUMENT...` would, in an interpreter that goes on afterwards."""

import atexit
import contextlib
import functools
import gc
import importlib
import io
import linecache
import os
import sys
import time
import traceback
import types
import zipimport
from collections.abc import Iterator

NAP = 0.05
# Those that students often import.
COMMON = ("ast", "copy", "dataclasses", "json", "logging", "pathlib", "random", "re", "string", "typing")


def run(path: str, arguments: list[str], home: str) -> int:
    """Returns the exit status. `home` is the folder of the student's own modules."""
    with fresh_interpreter(home):
        sys.argv = [path, *arguments]
        return run_as_main(path)


def run_as_main(path: str) -> int:
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = path
    try:
        with open(path, "rb") as file:
            source = file.read()
        exec(compiled(source, path), vars(main))  # noqa: S102
    except SystemExit as end:
        if end.code is None or isinstance(end.code, int):
            return (end.code or 0) & 0xFF
        print(end.code, file=sys.stderr)
        return 1
    except BaseException as error:  # noqa: BLE001
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        traceback.print_exception(error.with_traceback(frames))
        return 1
    return 0


@functools.lru_cache(maxsize=2)
def compiled(source: bytes, path: str) -> types.CodeType:
    return compile(source, path, "exec", dont_inherit=True)


@contextlib.contextmanager
def fresh_interpreter(home: str) -> Iterator[None]:
    """Gives a program streams of its own, and afterwards undoes what it changed."""
    modules, environment, depth = dict(sys.modules), dict(os.environ), sys.getrecursionlimit()
    namespaces = [(vars(it), dict(vars(it))) for it in modules.values() if type(it) is types.ModuleType]
    # From here on the collector sees only what the program makes.
    gc.freeze()
    sys.path = [home, *sys.path]
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stdout, sys.stderr = unbuffered(1, "strict"), unbuffered(2, "backslashreplace")
    vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr)
    try:
        yield
    finally:
        atexit._run_exitfuncs()
        # As at a real exit, files that were left open get what was written to them.
        for thing in gc.get_objects():
            if issubclass(type(thing), io.IOBase):
                with contextlib.suppress(OSError, ValueError):
                    thing.flush()
        # A module that is written in C may not survive being loaded twice.
        for name in sys.modules.keys() - modules.keys() - set(sys.builtin_module_names):
            del sys.modules[name]
        sys.modules.update(modules)
        gc.collect()
        for names, saved in namespaces:
            names.update(saved)
            for name in names.keys() - saved.keys():
                del names[name]
        os.environ.clear()
        os.environ.update(environment)
        sys.setrecursionlimit(depth)
        sys.path_importer_cache.pop(home, None)
        linecache.clearcache()


def unbuffered(descriptor: int, errors: str) -> io.TextIOWrapper:
    """What Python holds back is lost when it is stopped, and with it the place where it hung."""
    return io.TextIOWrapper(io.FileIO(descriptor, "w", closefd=False), "utf-8", errors, write_through=True)


def sleep(seconds: float, nap: types.BuiltinFunctionType = time.sleep) -> None:  # type: ignore[assignment]
    """Limits are checked only while Python's own loop turns, so a long sleep is many short ones."""
    end = time.monotonic() + seconds
    while end - time.monotonic() > NAP:
        nap(NAP / 50)
    nap(min(seconds, max(0.0, end - time.monotonic())))


time.sleep = sleep  # type: ignore[assignment]
sys.dont_write_bytecode = True
# Each case imports its modules afresh, which is quick only if they need not be compiled again.
vars(zipimport)["_compile_source"] = functools.cache(vars(zipimport)["_compile_source"])
# Pyodide has imported these already, and they would remember one case in the next.
for name in ("logging", "random"):
    sys.modules.pop(name, None)
with fresh_interpreter(""):
    for name in COMMON:
        importlib.import_module(name)
