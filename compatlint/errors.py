"""The errors that reach users as one line, with no traceback."""


class CompatlintError(Exception):
    """A problem that the user can act on. The message names the file and the cause."""


class UsageError(CompatlintError):
    """An option, a config file or a rule file is wrong."""


class UnreadableModelError(CompatlintError):
    """A model or its weights cannot be read."""


class RuntimeUnavailableError(CompatlintError):
    """A target's runtime is not at hand and cannot be installed."""
