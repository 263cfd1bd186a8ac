"""The one exception that users are meant to read."""


class InputError(ValueError):
    """A file, setting or service is at fault. The message names the cause and the cure."""
