"""Arguments and results as plain, typed data. Nothing that crosses the boundary can carry code."""

import math
import numbers
import sys
from collections import deque
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, TypeAlias

import numpy as np
from msgspec import Meta, Struct

MAX_ITEMS = 200_000
MAX_DEPTH = 8
MAX_STRING = 1000
MAX_ARRAY_BYTES = 4 << 20
_MAX_AXIS = MAX_ARRAY_BYTES
_FLAT = frozenset({bool, float, type(None)})


class Array(Struct, array_like=True, tag=0):
    dtype: Annotated[str, Meta(pattern=r"^[<>|](b1|[iu][1248]|f[248]|U[1-9]\d{0,2})$")]
    shape: Annotated[tuple[Annotated[int, Meta(ge=0, le=_MAX_AXIS)], ...], Meta(max_length=MAX_DEPTH)]
    data: bytes


class Items(Struct, array_like=True, tag=1):
    is_tuple: bool
    items: "list[Value]"


class Entries(Struct, array_like=True, tag=2):
    keys: "list[Value]"
    values: "list[Value]"


class Seeded(Struct, array_like=True, tag=3):
    """A random generator, as an argument."""

    seed: Annotated[int, Meta(ge=0)]


class Opaque(Struct, array_like=True, tag=4, frozen=True, eq=False):
    """Whatever is not plain data. Only the name of its type crosses, and it equals nothing."""

    kind: Annotated[str, Meta(max_length=100)]


Value: TypeAlias = (
    bool | int | float | Annotated[str, Meta(max_length=MAX_STRING)] | Array | Items | Entries | Seeded | Opaque | None
)


def pack(value: Any) -> Value:
    """`value` as plain data. Subclasses lose their behaviour; what is too large or too deep becomes Opaque."""
    return _pack(value, MAX_DEPTH, [MAX_ITEMS])


def _pack(value: Any, depth: int, room: list[int]) -> Value:
    if type(value) in _FLAT or isinstance(value, Seeded):
        return value  # type: ignore[no-any-return]
    if isinstance(value, np.ndarray):
        return _pack_array(value, depth, room)
    if isinstance(value, np.bool_):
        return bool(value)
    if isinstance(value, int | np.integer):
        whole = int(value)
        return whole if abs(whole) < 2**63 else Opaque("huge int")
    if isinstance(value, str):
        return str.encode(value, errors="replace").decode()[:MAX_STRING]
    if isinstance(value, list | tuple | range | deque | Mapping):
        room[0] -= len(value)
        if depth == 0 or room[0] < 0:
            return Opaque(f"oversized {type(value).__name__[:80]}")
        items = [_pack(item, depth - 1, room) for item in value]
        if isinstance(value, Mapping):
            return Entries(items, [_pack(item, depth - 1, room) for item in value.values()])
        return Items(isinstance(value, tuple), items)
    if isinstance(value, numbers.Number) and not isinstance(value, complex | np.complexfloating):
        return float(value)  # type: ignore[arg-type]
    if hasattr(type(value), "__array__"):
        return _pack_array(np.asarray(value), depth, room)
    return Opaque(type(value).__name__[:100])


def _pack_array(array: "np.ndarray[Any, Any]", depth: int, room: list[int]) -> Value:
    if type(array) is not np.ndarray:
        masked = sys.modules.get("numpy.ma")
        array = array.astype(float).filled(np.nan) if masked and masked.is_masked(array) else array  # type: ignore[attr-defined]
        array = np.asarray(array)
    kind = array.dtype.kind
    if array.nbytes > MAX_ARRAY_BYTES or array.ndim > MAX_DEPTH or max(array.shape, default=0) > _MAX_AXIS:
        return Opaque(f"oversized array {array.shape}"[:100])
    if kind == "f" and array.itemsize > 8:
        array = array.astype(float)
    if kind in "biuf" or (kind == "U" and 0 < array.itemsize < 4 * MAX_STRING):
        return Array(array.dtype.str, array.shape, array.tobytes())
    if kind in "OUT" and depth:
        return _pack(array.tolist(), depth - 1, room)
    return Opaque(f"{array.dtype.name} array")


def unpack(value: Value) -> Any:
    """The Python value. Raises ValueError for data that `pack` could not have made."""
    return _unpack(value, MAX_DEPTH, iter(range(2 * MAX_ITEMS + 1)))


def _unpack(value: Value, depth: int, room: Iterator[int]) -> Any:
    if depth < 0 or next(room, None) is None:
        raise ValueError("value too large or too deep")
    if isinstance(value, Array):
        return _unpack_array(value)
    if isinstance(value, Items):
        items = [_unpack(item, depth - 1, room) for item in value.items]
        return tuple(items) if value.is_tuple else items
    if isinstance(value, Entries):
        keys, values = ([_unpack(item, depth - 1, room) for item in part] for part in (value.keys, value.values))
        try:
            return dict(zip(keys, values, strict=True))
        except TypeError:
            return Opaque("dict")
    if isinstance(value, Seeded):
        return np.random.default_rng(value.seed)
    return value


def _unpack_array(value: Array) -> "np.ndarray[Any, Any]":
    dtype = np.dtype(value.dtype.strip())
    if math.prod(axis or 1 for axis in value.shape) > _MAX_AXIS:
        raise ValueError("array too large")
    if dtype.kind == "U" and np.frombuffer(value.data, dtype.byteorder + "u4").max(initial=0) > sys.maxunicode:
        raise ValueError("not text")
    return np.frombuffer(value.data, dtype).reshape(value.shape).copy()
