"""The errors raised when the store, the SQLite file of saved games, cannot be used."""

from game.model.errors import InputError


class StoreError(OSError):
    """The store cannot be read or written just now."""


class NewerStore(StoreError, InputError):
    """A later version of the game made the store, so this version leaves the store alone.

    The error is an InputError too, so that it is reported as plainly as any other bad input.
    """
