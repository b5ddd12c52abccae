"""The messages between the grader and a student's process: length-prefixed MessagePack, decoded against these types."""

import struct
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from grader.sandbox.values import Value

# The body's length, and how much the process has printed so far: output travels apart, and may arrive later.
HEADER = struct.Struct(">IQ")
HEADER_BYTES = HEADER.size
MAX_REPLY_BYTES = 12 << 20
MAX_SNAPSHOTS = 400

Short = Annotated[str, Meta(max_length=2000)]
Count = Annotated[int, Meta(ge=0, le=2**40)]
Site: TypeAlias = tuple[Count, Count]
"""An index into `Parse.units`, and a line in that unit."""
Shape: TypeAlias = Annotated[tuple[Count, ...], Meta(max_length=64)]
EditKind = Literal["axis", "extreme", "newaxis", "average"]


class Unit(Struct, array_like=True):
    """A script, or one cell of a notebook. `module` is the name by which other files can import it."""

    module: str
    code: str
    is_cell: bool


class Parse(Struct, tag=True):
    """Parse the submission, and run none of it. The main module is that of the first unit."""

    units: list[Unit]
    required: dict[str, tuple[str, ...]]
    banned: tuple[str, ...]


class Load(Struct, tag=True):
    """Run the statements that the required names need, then delete the globals in `without`."""

    seed: int
    without: tuple[str, ...] = ()


class Invocation(Struct, array_like=True):
    name: str
    args: list[Value]
    kwargs: dict[str, Value]


class Watch(Struct, frozen=True, array_like=True):
    """Count Python-level work, and stop at `max_trips`. With `snapshots`, also note the arrays as they change."""

    max_trips: int
    snapshots: bool = False


class Call(Struct, tag=True):
    """Call a function or, with `instance`, a method, after making the instance with `construct` if given.

    With `read`, the result is those attributes of the instance. `forget` first drops all earlier instances.
    """

    invocation: Invocation | None
    instance: int | None = None
    construct: Invocation | None = None
    read: tuple[str, ...] = ()
    seed: int | None = None
    forget: bool = False
    other_guesses: bool = False
    watch: Watch | None = None


class ListEdits(Struct, tag=True):
    """List the small edits of one kind that the solution's code allows."""

    kind: EditKind


class Ready(Struct, tag=True):
    """The guards are in force. This is the first message, sent before any of the student's code is received."""


class Parsed(Struct, tag=True):
    pass


class Unparsable(Struct, tag=True):
    site: Site | None
    column: Count
    message: Short


class Fault(Struct, tag=True):
    """A fault of ours. Believed only from a process that has run none of the student's code."""

    message: Short


class Loaded(Struct, tag=True):
    """What the submission defines. `members` has the methods of each required name that exists.

    `data_globals` are the demo's variables that the solution's code names.
    `spans` are the first and last lines of the definitions that were run.
    """

    members: dict[Short, list[Short]]
    definitions: dict[Short, Site]
    data_globals: Annotated[list[Short], Meta(max_length=100)]
    spans: Annotated[list[tuple[Site, Count]], Meta(max_length=100)]


class Trips(Struct, array_like=True, frozen=True):
    """The most trips that one entry made of a loop. `via` names the built-in or callback, if it is no plain loop."""

    site: Site
    via: Short
    count: Count


class Snapshot(Struct, array_like=True):
    site: Site
    value: Value


class Watched(Struct):
    trips: list[Trips]
    stopped: bool
    disturbed: bool
    snapshots: Annotated[list[Snapshot], Meta(max_length=MAX_SNAPSHOTS)]


class Borrowed(Struct, tag=True):
    """The answer came from another library, or from a name that the exercise bans."""

    name: Short
    site: Site | None


class Returned(Struct, tag=True):
    """`changed` has the arguments that the call wrote into, by their place among all that the instance was given.

    `guessed` is a value from another library that the call may have depended on.
    """

    value: Value
    changed: dict[Count, Value]
    watched: Watched | None = None
    guessed: Borrowed | None = None


class Raised(Struct, tag=True):
    """`frames` are the student's, outermost first; `shapes` are those of the arrays named on the last one's line."""

    kind: Short
    message: Short
    frames: Annotated[list[Site], Meta(max_length=20)]
    shapes: Annotated[dict[Short, Shape], Meta(max_length=20)]
    watched: Watched | None = None
    guessed: Borrowed | None = None


class Edit(Struct, array_like=True, frozen=True):
    """Replace bytes `start` to `end` of one line with `text`."""

    site: Site
    start: Count
    end: Count
    text: Short


class Edits(Struct, tag=True):
    edits: Annotated[list[Edit], Meta(max_length=200)]


Request: TypeAlias = Parse | Load | Call | ListEdits
Reply: TypeAlias = Ready | Parsed | Unparsable | Fault | Loaded | Returned | Raised | Borrowed | Edits

_encoder = msgspec.msgpack.Encoder()
decode_request = msgspec.msgpack.Decoder(Request).decode
_reply_decoder = msgspec.msgpack.Decoder(Reply)


def frame(message: Request | Reply, printed: int = 0) -> bytes:
    body = _encoder.encode(message)
    return HEADER.pack(len(body), printed) + body


def decode_reply(body: bytes | bytearray) -> Reply:
    """Raises ValueError, and nothing else, for bytes that are no reply."""
    try:
        reply: Reply = _reply_decoder.decode(body)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError("malformed reply") from error
    return reply
