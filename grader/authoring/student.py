"""The student's solution, which runs in the sandbox. Whatever goes wrong there is raised here as a Failure."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from grader.authoring import explaining, mistakes
from grader.authoring.failure import Failure
from grader.authoring.program import Program
from grader.authoring.solution import Instance, Solution
from grader.model.course import Exercise
from grader.model.errors import GraderError
from grader.sandbox import protocol
from grader.sandbox.protocol import Edit, EditKind, Invocation, Loaded, Watch, Watched
from grader.sandbox.supervising import StoppedError, Supervisor
from grader.sandbox.values import Value, unpack

_Reply = TypeVar("_Reply")


class ChangedInput(NamedTuple):
    callee: str
    before: Any
    after: Any


class TripLimitFailure(Failure):
    """A watched call was stopped, as one of its loops made too many trips."""


class Student(Solution):
    """`changed_inputs` has the arguments that the code has written into during this check.

    `suspicion` is the Failure to give if a value from another library turns out to decide a result.
    """

    def __init__(self, exercise: Exercise, program: Program, supervisor: Supervisor, load_seed: int) -> None:
        super().__init__(exercise)
        self.program = program
        self.supervisor = supervisor
        self._load_seed = load_seed
        self._loaded: Loaded | None = None
        self._edits: Sequence[Edit] = ()
        self._without: tuple[str, ...] = ()
        self._watch: Watch | None = None
        self._watched: list[Watched] = []
        self._instances_made = 0
        self.suspicion: Failure | None = None
        self.other_guesses = False
        self.begin(load_seed)

    def begin(self, seed: int) -> None:
        """Start a check: forget the last one's objects, and seed all that the student's code can draw from."""
        self.seed = seed
        self._pending_seed: int | None = seed
        self._forget = True
        self.changed_inputs: list[ChangedInput] = []
        self.last_calls: list[Invocation] = []
        self.last_result: Any = None

    def same_start(self) -> None:
        """Make the next call draw the random numbers that the check, or the last `new_start`, began with."""
        self._pending_seed = self.seed

    def new_start(self) -> None:
        self.seed = self._pending_seed = (self.seed + 0x9E3779B1) % 2**32

    @contextmanager
    def watching(self, max_trips: int, snapshots: bool = False) -> Iterator[list[Watched]]:
        """Count the Python-level work of each call made inside; a loop past `max_trips` raises TripLimitFailure."""
        outer = self._watch, self._watched
        self._watch, self._watched = Watch(max_trips, snapshots), []
        try:
            yield self._watched
        finally:
            self._watch, self._watched = outer

    @contextmanager
    def reloaded(self, edits: Sequence[Edit] = (), without: tuple[str, ...] = ()) -> Iterator[None]:
        """Run on a fresh copy of the code, with `edits` made to it and the globals in `without` deleted."""
        outer = self._edits, self._without
        self._edits, self._without, self._loaded = edits, without, None
        try:
            yield
        finally:
            (self._edits, self._without), self._loaded = outer, None

    def possible_edits(self, kind: EditKind) -> list[Edit]:
        self.load()
        return self._ask(protocol.ListEdits(kind), protocol.Edits, self.program.main.name).edits

    def load(self) -> Loaded:
        if self._loaded and self.supervisor.running:
            return self._loaded
        main = self.program.main
        if main.problem:
            raise Failure(main.problem, mistakes.SYNTAX_ERROR if main.cells else mistakes.MISSING_NAME)
        self._untouched = not self.supervisor.running
        if self._untouched:
            self.supervisor.start()
        exercise = self.exercise
        parse = protocol.Parse(self.program.units(self._edits), exercise.required, exercise.description.banned)
        self._ask(parse, protocol.Parsed, main.name)
        self._untouched = False
        self._loaded = self._ask(protocol.Load(self._load_seed, self._without), Loaded, main.name)
        self._pending_seed = self.seed
        return self._loaded

    def _run(self, instance: Instance | None, invocation: Invocation) -> Any:
        history = self.last_calls = instance.history if instance else [invocation]
        self.last_result = None
        self._require(history[0].name)
        call = protocol.Call(self._renamed(invocation), seed=self._pending_seed, forget=self._forget, watch=self._watch)
        self._pending_seed, self._forget, call.other_guesses = None, False, self.other_guesses
        if instance:
            if instance.state is None:
                self._instances_made += 1
                instance.state, call.construct = self._instances_made, self._renamed(history[0])
            call.instance, call.read = instance.state, self.exercise.settings.results.get(invocation.name, ())
        name = self.exercise.name(invocation.name)
        reply = self._ask(call, protocol.Returned, name)
        self._note_watched(reply.watched, name)
        try:
            if reply.changed:
                self._note_changes(reply.changed, history, name)
            self.last_result = unpack(reply.value)
        except (ValueError, IndexError):
            raise self._garbled(name) from None
        return self.last_result

    def _renamed(self, invocation: Invocation) -> Invocation:
        if not self.exercise.settings.rename:
            return invocation
        name = self.exercise.name
        return Invocation(name(invocation.name), invocation.args, {name(k): v for k, v in invocation.kwargs.items()})

    def _require(self, original: str) -> None:
        loaded, name = self.load(), self.exercise.name(original)
        if name in loaded.members:
            methods = map(self.exercise.name, self.exercise.description.defines[original] or ())
            absent = next((method for method in methods if method not in loaded.members[name]), None)
            if absent is None:
                return
            text, meant = explaining.missing_name(absent, name, loaded)
        else:
            text, meant = explaining.missing_name(name, None, loaded)
        traceback = self.program.places([loaded.definitions.get(meant or "")])
        raise Failure(text, mistakes.MISSING_NAME, traceback=traceback)

    def _note_changes(self, changed: dict[int, Value], history: list[Invocation], name: str) -> None:
        sent = [value for step in history for value in (*step.args, *step.kwargs.values())]
        self.changed_inputs += (ChangedInput(name, unpack(sent[i]), unpack(now)) for i, now in changed.items())

    def _note_watched(self, watched: Watched | None, name: str) -> None:
        if self._watch is None:
            return
        self._watched.append(watched or Watched([], stopped=False, disturbed=True, snapshots=[]))
        if watched and watched.stopped:
            failure = explaining.stopped(StoppedError("timed_out"), name, self.supervisor.limits)
            loops = [trips for trips in watched.trips if trips.via in ("", "callback", "recursion")]
            busiest = max(loops, key=lambda trips: trips.count, default=None)
            traceback = self.program.places([busiest.site if busiest else None])
            raise TripLimitFailure(failure.feedback, verdict="timed_out", traceback=traceback)

    def _ask(self, request: protocol.Request, expected: type[_Reply], name: str) -> _Reply:
        limits = self.supervisor.limits
        try:
            reply = self.supervisor.ask(request)
        except StoppedError as error:
            raise explaining.stopped(error, name, limits) from None
        if isinstance(reply, protocol.Returned | protocol.Raised) and (guessed := reply.guessed):
            self.suspicion = explaining.borrowed(guessed.name, self.program.place(guessed.site), False)
        if isinstance(reply, expected):
            return reply
        match reply:
            case protocol.Raised():
                self._note_watched(reply.watched, name)
                if reply.kind == "MemoryError":
                    self.supervisor.stop()  # It may still hold the memory.
                raise explaining.raised(reply, name, self.program.places(reply.frames), limits)
            case protocol.Unparsable():
                raise explaining.unparsable(reply.message, self.program.place(reply.site))
            case protocol.Borrowed():
                is_banned_name = reply.name in self.exercise.description.banned
                raise explaining.borrowed(reply.name, self.program.place(reply.site), is_banned_name)
            case protocol.Fault() if self._untouched:
                raise GraderError(f"the loader failed: {reply.message}")
        raise self._garbled(name)

    def _garbled(self, name: str) -> Failure:
        self.supervisor.stop()
        return explaining.stopped(StoppedError("crashed"), name, self.supervisor.limits)
