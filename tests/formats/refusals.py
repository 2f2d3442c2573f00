"""Checking a refusal by where it points and what it names, rather than by its wording."""

import re


def assert_refusal(error, line, evidence):
    """The message names `line`, unless that is None, and holds `evidence`, such as a token."""
    message = str(error)
    if line is not None:
        assert re.match(rf".*?:{line}: ", message), message
    assert evidence in message
