"""The errors raised when the store cannot be used."""

from game.model.errors import InputError


class StoreError(OSError):
    """The store cannot be read or written just now."""


class NewerStore(StoreError, InputError):
    """A later version of the game made the store, so this one leaves it alone."""
