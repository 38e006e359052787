"""The controls that arrange a raw recording."""

from fourspaces.shell.dataset import Dataset


def controls(dataset: Dataset) -> None:
    """The event, window, bins, smoothing and conditions, in a row. Nothing for a dataset that is no recording."""
