import contextlib

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.authoring import Failure, expect
from grader.sandbox import protocol
from grader.sandbox.values import Array, Opaque, pack, unpack

DTYPES = st.sampled_from(["?", "i1", "<i8", ">i4", "u1", "f2", "f4", "<f8", ">f8", "U3"])
ARRAYS = arrays.arrays(DTYPES, arrays.array_shapes(min_dims=0, min_side=0, max_side=3))
SCALARS = st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.floats() | st.text(max_size=5)
VALUES = st.recursive(
    SCALARS | ARRAYS,
    lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=5,
)


def body_of(value):
    return protocol.frame(protocol.Returned(pack(value), {}))[protocol.HEADER_BYTES :]


def use_as_a_check_would(body):
    """Only ValueError and Failure are handled by the engine: anything else would be a fault of the grader."""
    with contextlib.suppress(ValueError):
        reply = protocol.decode_reply(body)
        value = unpack(reply.value) if isinstance(reply, protocol.Returned) else None
        return judge(value)
    return None


def judge(value):
    for expectation in (
        lambda: expect.numbers(value, (2,)),
        lambda: expect.indices(value, (2,), 3),
        lambda: expect.equal(value, ["a", "b"]),
        lambda: expect.same(value, (1.0, [1, 2])),
    ):
        with contextlib.suppress(Failure):
            expectation()
    return expect.shown(value)


@given(VALUES)
def test_plain_data_crosses_unchanged(value):
    arrived = unpack(protocol.decode_reply(body_of(value)).value)
    assert body_of(arrived) == body_of(value)


@given(VALUES)
def test_any_result_is_judged_and_shown_briefly(value):
    assert len(judge(unpack(pack(value)))) < 2000


@given(VALUES, st.data())
def test_a_damaged_reply_is_refused_or_judged(value, data):
    body = bytearray(body_of(value))
    for _ in range(data.draw(st.integers(1, 3))):
        body[data.draw(st.integers(0, len(body) - 1))] = data.draw(st.integers(0, 255))
    assert isinstance(use_as_a_check_would(bytes(body)), str | None)


@given(st.binary(max_size=60))
def test_random_bytes_are_no_reply(body):
    with pytest.raises(ValueError):
        protocol.decode_reply(body)


@pytest.mark.parametrize(
    "array",
    [
        Array("|O8", (1,), b"\0" * 8),
        Array("<f8", (3,), b"\0" * 8),
        Array("<f8", (0, 2**22, 2**22), b""),
        Array("<U1", (1,), b"\xff" * 4),
    ],
)
def test_an_array_that_pack_could_not_make_is_refused(array):
    with pytest.raises(ValueError):
        unpack(protocol.decode_reply(msgspec.msgpack.encode(protocol.Returned(array, {}))).value)


def test_objects_cross_as_their_type_name_alone():
    assert [part.kind for part in unpack(pack([object(), iter([]), np.array([1j])])) if isinstance(part, Opaque)] == [
        "object",
        "list_iterator",
        "complex128 array",
    ]
