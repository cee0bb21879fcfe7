"""The errors that reach users as one line, with no traceback."""

import errno
import re

NUMBER_TOO_LONG = "a number has too many digits"
_NO_ROOM = (errno.EFBIG, errno.ENOSPC, errno.EDQUOT)
_SHORT_WRITE = re.compile(r"\d+ requested and \d+ written")  # NumPy's message, which has no errno


class CompatlintError(Exception):
    """A problem that the user can act on. The message names the file and the cause."""


class UsageError(CompatlintError):
    """An option, a config file or a rule file is wrong."""


class UnreadableModelError(CompatlintError):
    """A model or its weights cannot be read."""


class RuntimeUnavailableError(CompatlintError):
    """A target's runtime is missing or broken, and cannot be installed."""


class HostError(CompatlintError):
    """The machine that --host names is unreachable, or the connection was lost. The model is not at fault."""


def cause_of(error: BaseException) -> str:
    """Describes an error for a user, rewording the obscure messages of Python and NumPy."""
    if isinstance(error, OSError):
        if error.errno in _NO_ROOM or _SHORT_WRITE.search(str(error)):
            return "no room to write a file: the disk is full, or `ulimit -f` is too low (TMPDIR moves scratch files)"
        return ": ".join(str(part) for part in (error.filename, error.strerror) if part) or str(error)
    return NUMBER_TOO_LONG if "set_int_max_str_digits" in str(error) else str(error)
