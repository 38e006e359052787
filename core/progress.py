"""How a long loop tells its caller how far it is. The listener may raise an exception to end the work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[float], object]] = ContextVar("listener", default=lambda _: None)


def report(fraction: float) -> None:
    """Say that this fraction of the work is done. It does nothing outside `reporting`."""
    _listener.get()(fraction)


@contextmanager
def reporting(listener: Callable[[float], object]) -> Iterator[None]:
    """Pass the reports made inside this block, in this thread, to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def stage(start: float, stop: float) -> Iterator[None]:
    """The work inside this block takes the whole from the fraction `start` to `stop`."""
    outer = _listener.get()
    with reporting(lambda fraction: outer(start + fraction * (stop - start))):
        yield
    outer(stop)
