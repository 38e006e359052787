"""The one error that bad input raises."""


class InputError(ValueError):
    """Input that cannot be used. The text names the cause and is fit to show to the user."""
