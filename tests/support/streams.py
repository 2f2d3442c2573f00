"""Byte streams that behave as pipes may."""

import io


class Trickle(io.BytesIO):
    """Gives its contents a few bytes at a time."""

    def read1(self, _size=-1):
        return super().read1(1 + self.tell() % 3)


class Endless(io.BytesIO):
    """Gives its contents again and again, and never ends."""

    def read1(self, _size=-1):
        return self.getvalue()
