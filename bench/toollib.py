"""Times ms-toollib.

ms-toollib cannot be interrupted, so it runs in a process of its own with a limit of a minute. Its
input is there before the timing starts, and its answers are fetched afterwards. It gets the
view as it is: marking the certain cells first, with its `mark_board`, costs more than it saves.
"""

import multiprocessing

import pytest

LIMIT = 60
COUNTER = "cal_probability_onboard"


def serve(pipe, name, calls):
    """In the peer's process: make all the calls, or send their answers, as the pipe asks."""
    import ms_toollib

    function, answers = getattr(ms_toollib, name), None
    while True:
        if pipe.recv() == "run":
            answers = [function(*arguments) for arguments in calls]
            pipe.send(None)
        else:
            pipe.send(answers)


@pytest.fixture
def race_toollib(race):
    """Time one function of ms-toollib over a list of arguments, and return its answers."""

    def race_toollib(work, name, calls, rounds):
        pytest.importorskip("ms_toollib")
        pipe, far_end = multiprocessing.Pipe()
        process = multiprocessing.get_context("spawn").Process(
            target=serve, args=(far_end, name, calls)
        )

        def ask(request):
            pipe.send(request)
            if not pipe.poll(LIMIT):
                pytest.skip(f"ms_toollib.{name} did not finish in {LIMIT} s")
            return pipe.recv()

        process.start()
        far_end.close()
        try:
            ask("answers")  # waits for the process to start
            race(work, name, lambda: ask("run"), rounds=rounds, units=len(calls))
            return ask("answers")
        finally:
            process.kill()
            process.join()

    return race_toollib
