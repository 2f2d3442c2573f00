import io


class Trickle(io.BytesIO):
    """Gives a few bytes at a time, as a pipe may."""

    def read1(self, _size=-1):
        return super().read1(1 + self.tell() % 3)


class Endless(io.BytesIO):
    def read1(self, _size=-1):
        return self.getvalue()
