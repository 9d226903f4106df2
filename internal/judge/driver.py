"""Call a function that was pasted from a judge's editor, as fewest would a command.

The first line in is [file name, function name, number of arguments, source], and gets `true` once that is
loaded. After it, a JSON array of arguments a line gets a JSON answer a line. A failure ends the process.
"""
import builtins
import importlib
import inspect
import json
import os
import sys
import textwrap
import traceback
from typing import Any, Callable, Iterable

# Judges import these and their names beforehand. Later ones win.
MODULES = "sys re random operator typing string math bisect heapq itertools functools copy collections".split()
PLAIN_MODULES = "queue json time".split()
MOST_MEMORY = 2 << 30


class Unusable(Exception):
    """The file has no function to call."""


def usual_names() -> dict[str, Any]:
    names: dict[str, Any] = {"__name__": "solution"}
    for module in map(importlib.import_module, MODULES):
        names.update((k, v) for k, v in vars(module).items() if k[0] != "_" and not hasattr(builtins, k))
    names.update((name, importlib.import_module(name)) for name in MODULES + PLAIN_MODULES)
    return names


def spelling(wanted: str, names: Iterable[str]) -> str:
    """Return the one of names that is wanted, in camel or snake case, or nothing."""
    return next((name for name in names if name[0] != "_" and name.replace("_", "").lower() == wanted.lower()), "")


def load(file: str, wanted: str, arguments: int, source: str) -> Callable[[], Callable[..., Any]]:
    """Return what makes the function anew for each case."""
    module = type(sys)("solution")
    names = vars(sys.modules.setdefault("solution", module))
    names.update(usual_names(), __file__=file)
    sys.path.append(os.path.dirname(os.path.abspath(file)))
    exec(compile(textwrap.dedent(source), file, "exec"), names)
    method, function = spelling(wanted, dir(names.get("Solution"))), spelling(wanted, names)
    if not method and not function:
        raise Unusable(f"it has no function {wanted}, by itself or in a class Solution")
    if not method and "self" in inspect.signature(names[function]).parameters:  # methods without their class
        methods = {k: v for k, v in names.items() if inspect.isfunction(v) and v.__module__ == "solution"}
        names["Solution"], method = type("Solution", (), methods), function

    def make() -> Any:
        return getattr(names["Solution"](), method) if method else names[function]

    signature = inspect.signature(make())
    try:
        signature.bind(*range(arguments))
    except TypeError:
        raise Unusable(f"{method or function} must take {arguments} argument{'s' * (arguments > 1)}") from None
    return make


def encode(answer: Any) -> str:
    try:
        return json.dumps(answer, default=list, allow_nan=False)
    except (TypeError, ValueError):
        return json.dumps(repr(answer))


def describe(error: BaseException, file: str) -> str:
    if isinstance(error, Unusable):
        return str(error)
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    message = str(error)
    if isinstance(error, SyntaxError):
        lines, message = [error.lineno or 1], error.msg
    where = f", at line {lines[-1]}" if lines else ""
    return " ".join(f"{type(error).__name__}: {message}".split()).rstrip(":")[:150] + where


def limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, hard))


def main() -> None:
    cases, answers, complaints = (open(os.dup(fd), "w" if fd else "r", encoding="utf-8") for fd in range(3))
    for fd in range(3):  # the solution reads nothing, and what it prints is lost
        os.dup2(os.open(os.devnull, os.O_RDWR), fd)
    limit_memory()
    sys.setrecursionlimit(100_000)
    file, *rest = json.loads(cases.readline())
    try:
        make = load(file, *rest)
        print("true", file=answers, flush=True)
        for line in cases:
            print(encode(make()(*json.loads(line))), file=answers, flush=True)
    except BaseException as error:
        print(describe(error, file), file=complaints, flush=True)
        os._exit(1)


if __name__ == "__main__":
    main()
