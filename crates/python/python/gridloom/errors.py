"""What Gridloom raises. A file that cannot be opened gives Python's own `OSError`."""


class Error(Exception):
    """Any error of Gridloom's. Its text names the cause."""


class SettingsError(Error, ValueError):
    """A setting is wrong, or does not suit the input."""


class InputError(Error, ValueError):
    """A file or a DataFrame holds something that cannot be used."""


class PolicyError(Error, RuntimeError):
    """A policy or a broker did something illegal."""


class NotFoundError(Error, LookupError):
    """A result has no run, job, table or chart of that name."""


class ResultWarning(UserWarning):
    """A reason why a result's figures may mislead."""
