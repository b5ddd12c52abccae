"""The life of a student's process: read a request, run it, reply."""

import contextlib
import io
import os
import sys
import traceback
from typing import Any, NoReturn

import numpy as np

from grader.sandbox import protocol
from grader.sandbox.inside import errors, seeding
from grader.sandbox.inside.edits import list_edits
from grader.sandbox.inside.inventory import banned_use, take_inventory
from grader.sandbox.inside.modules import Submission, UnparsableError
from grader.sandbox.inside.standins import Guesses
from grader.sandbox.inside.tracing import Tracer
from grader.sandbox.protocol import Call, Invocation, ListEdits, Load, Parse, Reply, Request
from grader.sandbox.values import Opaque, Value, pack, unpack


class _Instance:
    """An object of the student's, and every argument that it has been given, beside the original."""

    def __init__(self) -> None:
        self.target: Any = None
        self._arguments: list[tuple[Any, Value]] = []

    def invoke(self, function: Any, invocation: Invocation) -> Any:
        args = [unpack(value) for value in invocation.args]
        kwargs = {name: unpack(value) for name, value in invocation.kwargs.items()}
        sent = (*invocation.args, *invocation.kwargs.values())
        self._arguments += zip((*args, *kwargs.values()), sent, strict=True)
        return function(*args, **kwargs)

    def changed_arguments(self) -> dict[int, Value]:
        mutable = (
            (i, *pair) for i, pair in enumerate(self._arguments) if isinstance(pair[0], np.ndarray | list | dict)
        )
        return {index: now for index, argument, sent in mutable if (now := pack(argument)) != sent}


class Answerer:
    def __init__(self) -> None:
        self._instances: dict[int, _Instance] = {}

    def answer(self, request: Request) -> Reply:
        try:
            if isinstance(request, Parse):
                return self._parse(request)
            if isinstance(request, ListEdits):
                ran = (statement for module in self._submission.modules.values() for statement in module.ran)
                return protocol.Edits(list_edits(ran, request.kind)[:200])
            return self._load(request) if isinstance(request, Load) else self._call(request)
        except UnparsableError as failure:
            return errors.describe_unparsable(failure)
        except BaseException as error:
            if isinstance(request, Parse):
                return protocol.Fault(traceback.format_exc()[-2000:])
            raised = errors.describe(error, self._submission.request.units)
            # Only an import that went round the student's `import`, such as importlib's, finds no library.
            library = error.name if isinstance(error, ModuleNotFoundError) else None
            if library and library not in (*sys.stdlib_module_names, "numpy") and "." not in library:
                return protocol.Borrowed(library[:100], raised.frames[-1] if raised.frames else None)
            raised.guessed = Guesses.first
            return raised

    def _parse(self, request: Parse) -> Reply:
        try:
            self._submission = Submission(request)
        except (RecursionError, MemoryError) as error:
            raise UnparsableError(0, error) from None
        return protocol.Parsed()

    def _load(self, request: Load) -> Reply:
        seeding.reseed(request.seed)
        submission = self._submission
        submission.main.run(submission.needed)
        for name in request.without:
            vars(submission.main.namespace).pop(name, None)
        return (banned_use(submission) if submission.request.banned else None) or take_inventory(submission)

    def _call(self, call: Call) -> Reply:
        if call.seed is not None:
            seeding.reseed(call.seed)
        Guesses.others = call.other_guesses
        if call.forget:
            self._instances.clear()
        instance = _Instance() if call.instance is None else self._instances.setdefault(call.instance, _Instance())
        if call.watch is None:
            return _returned(self._run(call, instance), instance)
        tracer, result = Tracer(call.watch), None
        try:
            with tracer.watching(self._submission.builtins):
                result = self._run(call, instance)
        except Exception as error:
            raised = errors.describe(error, self._submission.request.units)
            raised.watched, raised.guessed = tracer.result(), Guesses.first
            return raised
        return _returned(result, instance, tracer.result())

    def _run(self, call: Call, instance: _Instance) -> Any:
        main, result = self._submission.main, None
        if call.construct:
            instance.target = instance.invoke(main.get(call.construct.name), call.construct)
        if invocation := call.invocation:
            name = invocation.name
            function = main.get(name) if call.instance is None else getattr(instance.target, name)
            result = instance.invoke(function, invocation)
        if call.read:
            values = tuple(getattr(instance.target, name) for name in call.read)
            return values if len(values) > 1 else values[0]
        return result


def _returned(result: Any, instance: _Instance, watched: protocol.Watched | None = None) -> Reply:
    return protocol.Returned(pack(result), instance.changed_arguments(), watched, Guesses.first)


class _CountedOutput(io.FileIO):
    count = 0

    def write(self, data: Any, /) -> int:
        written = super().write(data)
        self.count += written
        return written


def serve(requests: int, replies: int) -> NoReturn:
    """Answer until the grader hangs up. Standard output and error already lead to the grader."""
    output = _CountedOutput(1, "w", closefd=False)
    printed = io.TextIOWrapper(io.BufferedWriter(output), "utf-8", "replace", newline="\n")
    sys.stdout = sys.stderr = printed
    answerer = Answerer()
    with io.BufferedReader(io.FileIO(requests)) as incoming, io.BufferedWriter(io.FileIO(replies, "w")) as outgoing:
        reply: Reply = protocol.Ready()
        while True:
            outgoing.write(_framed(reply, output.count))
            outgoing.flush()
            header = incoming.read(protocol.HEADER_BYTES)
            if not header:
                os._exit(0)
            reply = answerer.answer(protocol.decode_request(incoming.read(protocol.HEADER.unpack(header)[0])))
            with contextlib.suppress(ValueError, OSError):  # The student may have closed it.
                printed.flush()


def _framed(reply: Reply, printed: int) -> bytes:
    framed = protocol.frame(reply, printed)
    if len(framed) > protocol.MAX_REPLY_BYTES:
        return protocol.frame(protocol.Returned(Opaque("oversized result"), {}), printed)
    return framed
