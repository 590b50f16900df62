"""Long work is advanced by its caller, with no thread."""

import pytest

from gourdian.runtime import finish, paced, slices


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(slices, "monotonic", lambda: now[0])
    return now


def test_small_steps_are_gathered_into_slices_and_a_report_ends_one(clock):
    def work():
        for step in range(10):
            clock[0] += 0.3 * slices.SLICE_SECONDS
            yield "nearly" if step == 8 else None

    assert list(paced(work())) == [None, None, "nearly"]


def test_the_clock_of_paced_work_stands_still_between_slices(clock):
    def work():
        start = slices.running_seconds()
        for _ in range(3):
            clock[0] += 1
            yield "step"
        return slices.running_seconds() - start

    def dawdle(_):
        clock[0] += 100

    assert finish(paced(work()), dawdle) == 3
    assert finish(work(), dawdle) == 303


def test_work_is_closed_when_its_listener_fails():
    closed = []

    def work():
        try:
            yield 0
        finally:
            closed.append(True)

    with pytest.raises(ZeroDivisionError):
        finish(paced(work()), lambda report: 1 / report)
    assert closed
