"""Pieces of the sentences that messages, notes and pages are made of."""

from collections.abc import Sequence

import numpy as np


def counted(count: int | np.integer, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def there_are(count: int, noun: str) -> str:
    return f"There {'is' if count == 1 else 'are'} {counted(count, noun)}"


def shorten(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def listing(items: Sequence[object], most: int = 5) -> str:
    """The first few of a list, for a message."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(shorten(str(item)) for item in items[:most]) + more


def percent(share: float, decimals: int = 1) -> str:
    """A share as a percentage that never rounds to all or nothing when it is neither."""
    text = f"{100 * share:.{decimals}f}"
    if float(text) in (0, 100):
        if min(abs(share), abs(1 - share)) < 1e-12:
            return f"{abs(float(text)):.0f}%"
        step = 10.0**-decimals
        return f"<{step:.{decimals}f}%" if share < 0.5 else f">{100 - step:.{decimals}f}%"
    return f"{text}%"
