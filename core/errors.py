"""The failures that users see as one sentence, with no traceback."""


class InputError(Exception):
    """Something the user can put right. The message says which input, what is wrong and what to do."""


class Cancelled(BaseException):
    """The user stopped the run. Not an `Exception`, so that code which survives a failed model lets it through."""
