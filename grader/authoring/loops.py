"""Measures the loop ban: which line's Python-level work grows with the number of samples."""

from collections.abc import Callable
from typing import NamedTuple

from grader.authoring import mistakes
from grader.authoring.failure import Failure
from grader.authoring.student import Student, TripLimitFailure
from grader.model.text import Text, one_line
from grader.sandbox.protocol import Site

ROWS_PER_BLOCK = 256
_SMALL, _LARGE, _LARGEST = 16, 1024, 4096
# A loop that makes this many more trips on the large data than on the small has proved the point.
_PLAIN_GROWTH = 256
_ENDLESS_TRIPS = 5000

_Loop = tuple[Site, str]
_LOOPS = Text(
    "This loop grows with the data: about {small} trips for {few} samples, and {large} or more for {many}.",
    "这个循环的次数随样本数增长：{few} 个样本时约 {small} 次，{many} 个样本时至少 {large} 次。",
)
_CALLED = Text(
    "This function is called more often as the data grows: {large} times or more for {many} samples.",
    "这个函数的调用次数随样本数增长：{many} 个样本时至少 {large} 次。",
)
_WALKS = Text(
    "`{via}` handles {large} items one at a time in Python for {many} samples, so it is a loop in disguise.",
    "{many} 个样本时，`{via}` 在 Python 层面逐个处理了 {large} 个元素，它其实就是循环。",
)
_DISTURBED = Text(
    "The code switched off the tracer that counts its loops, so it cannot be shown to have none.",
    "代码关闭了用来统计循环的跟踪器，因此无法确认它没有逐样本的循环。",
)


class _Count(NamedTuple):
    samples: int
    trips: dict[_Loop, int]
    stopped: bool


def forbid_sample_loops(student: Student, run: Callable[[int], object], blocks_allowed: bool = True) -> None:
    """Raise a Failure that names the line if `run(n)` makes the student's code do work in Python for each sample."""
    rows_per_trip = ROWS_PER_BLOCK if blocks_allowed else _LARGEST

    def count(samples: int, max_trips: int) -> _Count:
        stopped = False
        student.same_start()
        with student.watching(max_trips) as calls:
            try:
                run(samples)
            except TripLimitFailure:
                if samples == _SMALL:
                    raise
                stopped = True
        if any(call.disturbed for call in calls):
            raise Failure(_DISTURBED, mistakes.SAMPLE_LOOP)
        trips: dict[_Loop, int] = {}
        for each in (each for call in calls for each in call.trips):
            trips[each.site, each.via] = max(each.count, trips.get((each.site, each.via), 0))
        return _Count(samples, trips, stopped)

    def grown(before: _Count, after: _Count) -> dict[_Loop, int]:
        growth = {loop: trips - before.trips.get(loop, 1) for loop, trips in after.trips.items()}
        return {loop: more for loop, more in growth.items() if more > (after.samples - before.samples) / rows_per_trip}

    large = count(_LARGE, 2 * _PLAIN_GROWTH)
    if not grown(_Count(_SMALL, {}, False), large):
        return
    small = count(_SMALL, _ENDLESS_TRIPS)
    busiest = max(small.trips.values(), default=0)
    if large.stopped and busiest > _PLAIN_GROWTH:  # A long loop of fixed length may have cut the first count short.
        large = count(_LARGE, busiest + 2 * _PLAIN_GROWTH)
    growth = grown(small, large)
    if growth and max(growth.values()) < _PLAIN_GROWTH:  # Small blocks, or chance: only blocks keep growing.
        larger = count(_LARGEST, busiest + _LARGEST)
        growth = {loop: more for loop, more in grown(large, larger).items() if loop in growth}
    if not growth:
        return
    # A loop or callback of the student's is nearer the cause than the built-in that drives it.
    plain = max(growth.values()) // 4
    site, via = max(growth, key=lambda loop: (growth[loop] >= plain, loop[1] in ("", "callback"), growth[loop]))
    text = {"": _LOOPS, "callback": _CALLED, "recursion": _CALLED}.get(via, _WALKS)
    counts = {"small": small.trips.get((site, via), 1), "large": large.trips[site, via]}
    feedback = text.format(via=one_line(via, 40), few=_SMALL, many=_LARGE, **counts)
    raise Failure(feedback, mistakes.SAMPLE_LOOP, traceback=student.program.places([site]))
