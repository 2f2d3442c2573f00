"""The `signal` module, without its cost at start-up.

`signal` only wraps `_signal` in enums, and loading `enum` takes a third as long as starting
Python does.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    try:
        import _signal as signal
    except ImportError:
        import signal

__all__ = ["signal"]
