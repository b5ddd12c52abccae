"""Assertions on a student's result. Each tests type, shape and finiteness before values, and says what it expected."""

import math
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from grader.authoring import mistakes
from grader.authoring.failure import Failure
from grader.model.text import Text, one_line
from grader.sandbox.values import Opaque

RESULT = Text("the result", "结果")
Subject = Text | str


def that(condition: object, feedback: Text | str, **fields: object) -> None:
    """Fail with `feedback` unless `condition` holds. Numbers and arrays among the `fields` are shown briefly."""
    if not condition:
        text = Text(feedback) if isinstance(feedback, str) else feedback
        worded = {name: value if isinstance(value, str | Text) else shown(value) for name, value in fields.items()}
        raise Failure(text if isinstance(feedback, str) and not fields else text.format(**worded))


def shown(value: Any) -> str:
    """A value in a few words, as a student would write it."""
    if isinstance(value, Opaque):
        return f"<{one_line(value.kind)}>"
    if isinstance(value, np.ndarray | np.generic):
        corner = np.asarray(value)[(slice(13),) * value.ndim]
        return shown(np.asarray(corner).tolist())
    if isinstance(value, list | tuple):
        inner: list[str] = []
        room = 160
        for item in value:
            if len(inner) == 12 or room < 0:
                inner.append("...")
                break
            inner.append(shown(item))
            room -= len(inner[-1])
        return f"[{', '.join(inner)}]" if isinstance(value, list) else f"({', '.join(inner)}{',' * (len(inner) == 1)})"
    if isinstance(value, float):
        return f"{round(value, 3) + 0.0 if abs(value) > 0.01 else value:.7g}"
    return "<dict>" if isinstance(value, dict) else one_line(repr(value), 60)


def _array(value: Any, shape: tuple[int, ...], what: Subject, kinds: str) -> NDArray[Any]:
    claimed = _claimed_shape(value)
    # Far too much data is refused by its shape, without the cost of converting it.
    is_huge = math.prod(claimed) > 4 * math.prod(shape) + 1000
    array = np.broadcast_to(0, claimed) if is_huge else _as_array(value)
    if array is None or array.dtype.kind not in kinds:
        text = Text("Expected {what} to be {kind}, but got {got}.", "{what}应当是{kind}，实际得到的是 {got}。")
        kind = Text("an array of shape {shape}", "形状为 {shape} 的数组") if shape else Text("a number", "一个数")
        if array is not None and array.shape == shape and shape:
            kind = Text("numbers", "数字")
        no_data = value is None or isinstance(value, Opaque | str | dict)
        feedback = text.format(what=what, kind=kind.format(shape=shape), got=shown(value))
        raise Failure(feedback, mistakes.WRONG_RETURN if no_data else None)
    if array.shape != shape:
        text = Text(
            "Expected {what} to have shape {shape}, but got {got}.", "{what}的形状应当是 {shape}，实际是 {got}。"
        )
        raise Failure(text.format(what=what, shape=shape, got=array.shape))
    return array


def _claimed_shape(value: Any) -> tuple[int, ...]:
    if isinstance(value, list | tuple):
        return (len(value), *_claimed_shape(value[0])) if value else (0,)
    return value.shape if isinstance(value, np.ndarray) else ()


def _as_array(value: Any) -> NDArray[Any] | None:
    """None for what is ragged, mixed, or not data."""
    if isinstance(value, np.ndarray):
        return value
    try:
        items = np.array(value, dtype=object)
    except ValueError:
        return None
    flat = [item.item() if isinstance(item, np.ndarray) and not item.ndim else item for item in items.ravel()]
    types = set(map(type, flat))
    if types <= {bool, int, float} or (types == {str} and items.ndim):
        return np.array(flat).reshape(items.shape)
    return None


def numbers(value: Any, shape: tuple[int, ...], what: Subject = RESULT, *, finite: bool = True) -> NDArray[np.float64]:
    """`value`, an array or nested lists, as floats of exactly this shape."""
    array = _array(value, shape, what, "biuf").astype(np.float64, copy=False)
    if finite and not np.isfinite(array).all():
        text = Text(
            "Expected {what} to be finite, but got NaN or infinity: {got}.", "{what}里出现了 NaN 或无穷大：{got}。"
        )
        raise Failure(text.format(what=what, got=shown(array)))
    return array


def indices(value: Any, shape: tuple[int, ...], below: int, what: Subject = RESULT) -> NDArray[np.intp]:
    """`value` as whole numbers from 0 to `below` - 1, of whatever numeric type it came in."""
    is_whole = isinstance(value, np.ndarray) and value.dtype == np.intp and value.shape == shape
    if is_whole and value.view(np.uintp).max(initial=0) < below:  # The usual case; a negative number is huge here.
        return cast(NDArray[np.intp], value)
    array = numbers(value, shape, what)
    if array.min(initial=0) >= 0 and array.max(initial=0) < below and ((whole := array.astype(np.intp)) == array).all():
        return whole
    text = Text(
        "Expected {what} to be whole numbers from 0 to {last}, but found {got}.",
        "{what}应当是 0 到 {last} 之间的整数，实际出现了 {got}。",
    )
    raise Failure(text.format(what=what, last=below - 1, got=shown(np.unique(array))))


def labels(value: Any, shape: tuple[int, ...], what: Subject = RESULT) -> NDArray[Any]:
    """`value` as numbers or strings of exactly this shape."""
    return _array(value, shape, what, "biufU")


def close(value: Any, expected: ArrayLike, what: Subject = RESULT, *, tolerance: float = 1e-4) -> None:
    """Each number is within `tolerance` of the expected one, or within that share of it if it is larger than 1."""
    if expected is None:  # NumPy would take it for NaN.
        raise TypeError("the expected value must be numbers, not None")
    wanted = np.asarray(expected, np.float64)
    got = numbers(value, wanted.shape, what, finite=bool(np.isfinite(wanted).all()))
    _agree(np.isclose(got, wanted, rtol=tolerance, atol=tolerance, equal_nan=True), got, wanted, what)


def equal(value: Any, expected: ArrayLike, what: Subject = RESULT) -> None:
    """Each label or whole number is exactly the expected one."""
    wanted = np.asarray(expected)
    if wanted.dtype.kind not in "biufU":
        raise TypeError(f"the expected value must be numbers or strings, not {shown(expected)}")
    if wanted.dtype.kind == "U" and not wanted.ndim and isinstance(value, str):
        value = np.array(value)
    got = labels(value, wanted.shape, what)
    comparable = (got.dtype.kind == "U") == (wanted.dtype.kind == "U")
    _agree(got == wanted if comparable else np.zeros(wanted.shape, bool), got, wanted, what)


def same(value: Any, expected: Any, what: Subject = RESULT, *, tolerance: float = 1e-4) -> None:
    """Part by part for a tuple, dict or ragged list; `close` for floats; else `equal`. None is not compared."""
    if expected is None:
        return
    if isinstance(expected, tuple | dict) or (isinstance(expected, list) and _as_array(expected) is None):
        keys = list(expected) if isinstance(expected, dict) else list(range(len(expected)))
        if isinstance(expected, dict):
            text = Text("Expected {what} to be a dict with the keys {keys}.", "{what}应当是键为 {keys} 的字典。")
            that(isinstance(value, dict) and value.keys() == expected.keys(), text, what=what, keys=keys)
        else:
            value = parts(list(value) if isinstance(value, np.ndarray) and value.ndim else value, len(keys), what)
        for key in keys:
            part = Text("{what}[{key!r}]").format(what=what, key=key)
            same(value[key], expected[key], part, tolerance=tolerance)
    elif np.asarray(expected).dtype.kind == "f":
        close(value, expected, what, tolerance=tolerance)
    else:
        equal(value, expected, what)


def parts(value: Any, count: int, what: Subject = RESULT) -> tuple[Any, ...]:
    """`value` as the `count` results of a `return a, b`."""
    if isinstance(value, tuple | list) and len(value) == count:
        return tuple(value)
    text = Text(
        "Expected {what} to be {count} values, but got {got}.", "{what}应当是 {count} 个值，实际得到的是 {got}。"
    )
    raise Failure(text.format(what=what, count=count, got=shown(value)), mistakes.WRONG_RETURN)


def _agree(agreeing: NDArray[np.bool_], got: NDArray[Any], wanted: NDArray[Any], what: Subject) -> None:
    if agreeing.all():
        return
    if wanted.size <= 12:
        text = Text("Expected {what} to be {wanted}, but got {got}.", "{what}应当是 {wanted}，实际是 {got}。")
        raise Failure(text.format(what=what, wanted=shown(wanted), got=shown(got)))
    first = tuple(np.argwhere(~agreeing)[0].tolist())
    text = Text(
        "{wrong} of {size} values in {what} are wrong. At {index}, expected {wanted} but got {got}.",
        "{what}的 {size} 个值中有 {wrong} 个不对。位置 {index} 应当是 {wanted}，实际是 {got}。",
    )
    fields = {"index": list(first), "wanted": shown(wanted[first]), "got": shown(got[first])}
    raise Failure(text.format(wrong=(~agreeing).sum(), size=wanted.size, what=what, **fields))
