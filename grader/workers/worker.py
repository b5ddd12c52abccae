"""A worker's main loop."""

import gc
import os
import pickle
import pkgutil
import queue
import threading
from typing import IO

from grader.sandbox.backend import Sandbox


def main(desk_name: str) -> None:
    # The pipes move aside, so that a check which prints cannot garble a reply.
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    gc.set_threshold(50_000)
    with Sandbox(for_many=True) as sandbox:
        from grader.model.errors import GraderError, UsageError

        desk = pkgutil.resolve_name(desk_name)(sandbox)  # It imports NumPy while the sandbox does.
        gc.freeze()
        messages: queue.SimpleQueue[object] = queue.SimpleQueue()
        threading.Thread(target=_listen, args=(requests, messages), daemon=True).start()
        for message in iter(messages.get, None):
            try:
                reply = desk.answer(message)
            except (UsageError, GraderError) as error:
                reply = error
            try:
                replies.write(pickle.dumps(reply))
                replies.flush()
            except OSError:
                break
    os._exit(0)


def _listen(requests: IO[bytes], messages: "queue.SimpleQueue[object]") -> None:
    """The pipe closes when the grader dies, however it dies. The sandbox then ends with us in the same way."""
    try:
        while (message := pickle.load(requests)) is not None:
            messages.put(message)
    except Exception:
        os._exit(1)
    messages.put(None)
