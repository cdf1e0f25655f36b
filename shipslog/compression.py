"""gzip for replies, such that their length gives no secret away.

Compression shortens text that repeats. Someone who can put words on a page and see its length can
therefore test guesses at whatever else the page holds (the BREACH attack). So:

- Static files hold no secret, and are compressed in full.
- A players' page is compressed in full, apart from its link's token, which is all that it keeps
  from the other players who write on it.
- Any other page may hold the GM's secrets anywhere. It gets Huffman coding alone, which takes no
  notice of repeats.

Django masks a CSRF token afresh in each reply, so guesses at that cannot build on each other.
"""

import re
import struct
import zlib
from collections.abc import Callable
from functools import lru_cache
from itertools import chain, product

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.cache import patch_vary_headers

SMALLEST_BYTES = 500
LARGEST_CACHED_BYTES = 500_000
TEXT = re.compile(r"text/|image/svg|application/json")
ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")

_GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
_WITH_HEADER, _BARE = 16 + zlib.MAX_WBITS, -zlib.MAX_WBITS
# UTF-8 never holds these bytes.
_NOT_TEXT = re.compile(rb"[\xf5-\xff]")
_STAND_IN = bytes(chain.from_iterable(product(range(0xF5, 0x100), repeat=2)))


def compress(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if (
            not TEXT.match(response.get("Content-Type", ""))
            or int(response.get("Content-Length", "0")) < SMALLEST_BYTES
            or response.has_header("Content-Encoding")
            or response.has_header("Content-Range")
        ):
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        if not ACCEPTS_GZIP.search(request.headers.get("Accept-Encoding", "")):
            return response
        if isinstance(response, HttpResponse):
            response.content = packed = _page(response.content, _players_token(request))
        elif isinstance(response, StreamingHttpResponse) and _is_static_download(request):
            packed = _static_file(response.getvalue())
            response.streaming_content = [packed]
        else:
            return response
        response["Content-Encoding"], response["Content-Length"] = "gzip", len(packed)
        return response

    return middleware


def _is_static_download(request: HttpRequest) -> bool:
    return request.method == "GET" and request.path_info.startswith(settings.STATIC_URL)


def _players_token(request: HttpRequest) -> bytes:
    """Empty unless the page is one for players, with no signed-in GM's part in it."""
    match = request.resolver_match
    if match and request.path_info.startswith("/p/") and not request.session.accessed:
        return str(match.kwargs.get("token", "")).encode()
    return b""


@lru_cache(maxsize=128)
def _static_file(content: bytes) -> bytes:
    return zlib.compress(content, 9, _WITH_HEADER)


def _page(content: bytes, players_token: bytes) -> bytes:
    if not players_token or _NOT_TEXT.search(content):
        return gzip_ignoring_repeats(content)
    # Everyone who shares a link is sent the same bytes after a change.
    pack = _cached_gzip_around if len(content) <= LARGEST_CACHED_BYTES else gzip_around
    return pack(content, players_token)


def gzip_ignoring_repeats(content: bytes) -> bytes:
    packer = zlib.compressobj(wbits=_WITH_HEADER, strategy=zlib.Z_HUFFMAN_ONLY)
    return packer.compress(content) + packer.flush()


def gzip_around(content: bytes, secret: bytes) -> bytes:
    """The length of the result is the same for any secret of the same length.

    The compressor only ever sees a stand-in. The first is swapped for the secret, and later ones
    unpack as the secret too, as long as they were packed as references back to it. If one was not,
    as happens 32 kB from the last, each is swapped, which costs about 50 bytes a time.
    """
    first, *later = pieces = content.split(secret)
    once = [first, _STAND_IN[: len(secret)].join(later)] if later else pieces
    packed = _deflate_joined(once, secret)
    if zlib.decompress(packed, _BARE) != content:
        packed = _deflate_joined(pieces, secret)
    return _GZIP_HEADER + packed + struct.pack("<II", zlib.crc32(content), len(content))


def _deflate_joined(pieces: list[bytes], secret: bytes) -> bytes:
    """The secret goes between the pieces uncompressed, in stored blocks (RFC 1951, 3.2.4)."""
    packer, parts = zlib.compressobj(wbits=_BARE), []
    stored = struct.pack("<BHH", 0, len(secret), len(secret) ^ 0xFFFF) + secret
    for text in pieces[:-1]:
        parts += [packer.compress(text), packer.flush(zlib.Z_SYNC_FLUSH), stored]
        packer.compress(_STAND_IN[: len(secret)])
        packer.flush(zlib.Z_SYNC_FLUSH)
    return b"".join([*parts, packer.compress(pieces[-1]), packer.flush()])


_cached_gzip_around = lru_cache(maxsize=32)(gzip_around)
