from bs4.dammit import UnicodeDammit


def decode(data: bytes) -> str:
    """A file's text: as its byte-order mark says, or else UTF-8, or else as Windows saves it."""
    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""
