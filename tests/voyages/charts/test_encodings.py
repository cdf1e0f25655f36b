"""Pictures that are decoded whole may have only the pixels that fit in memory."""

import struct

import pytest
from PIL import Image

from common.refusals import Refusal
from tests.voyages.charts.maps import saved, sea
from voyages.charts import decoder, encodings
from voyages.charts.vips import pyvips

TURNED = Image.Exif()
TURNED[0x0112] = 6


@pytest.fixture
def on_disk(tmp_path):
    def write(data):
        (path := tmp_path / "upload").write_bytes(data)
        return str(path)

    return write


def small(format, mode="RGB", size=(200, 200), **options):
    image = sea(size).convert(mode)
    if mode == "RGBA":
        image.paste((0, 0, 0, 0), (0, 0, 50, 50))
    return saved(image, format, **options).read()


def interlaced_png(bands, width=200):
    black = pyvips.Image.black(width, 200, bands=bands).copy(interpretation="srgb")
    return black.pngsave_buffer(interlace=True)


def encoding_of(path):
    return encodings.decoded_whole(path, pyvips.Image.new_from_file(path))


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_an_ordinary_picture_has_no_lower_limit(on_disk, format):
    assert encoding_of(on_disk(small(format))) is None


@pytest.mark.parametrize(
    ("picture", "name", "megapixels"),
    [
        (lambda: small("GIF"), "a GIF", 102),
        (lambda: small("JPEG", progressive=True), "a progressive JPEG", 68),
        (lambda: small("JPEG", progressive=True, subsampling="4:2:2"), "a progressive JPEG", 68),
        (lambda: small("JPEG", progressive=True, subsampling="4:4:4"), "a progressive JPEG", 68),
        (lambda: small("JPEG", progressive=True, exif=TURNED), "a progressive JPEG", 68),
        (lambda: interlaced_png(3), "an interlaced PNG", 68),
        (lambda: interlaced_png(4), "an interlaced PNG", 68),
        (lambda: interlaced_png(4, width=15_000), "an interlaced PNG", 68),
        (lambda: small("WEBP", lossless=True), "a lossless WebP", 68),
        (lambda: small("WEBP", lossless=True, icc_profile=b"odd"), "a lossless WebP", 68),
        (lambda: small("WEBP", lossless=True) + bytes(9_000_000), "a lossless WebP", 68),
        (lambda: small("WEBP", "RGBA"), "a transparent WebP", 92),
        (
            lambda: small("WEBP", save_all=True, append_images=[Image.new("RGB", (200, 200))]),
            "an animated WebP",
            68,
        ),
        (lambda: small("AVIF"), "an AVIF", 68),
    ],
)
def test_each_encoding_is_known_and_has_its_limit(on_disk, picture, name, megapixels):
    encoding = encoding_of(on_disk(picture()))
    assert (encoding.name, encoding.megapixels) == (name, megapixels)


def test_one_too_large_is_told_how_to_be_saved(on_disk):
    data = bytearray(small("JPEG", progressive=True))
    size_at = data.index(b"\xff\xc2") + 5
    data[size_at : size_at + 4] = struct.pack(">HH", 7_000, 10_000)
    told = "progressive JPEG.* at most 68 million pixels. It is 10,000 by 7,000. Save it as a PNG"
    with pytest.raises(Refusal, match=told):
        decoder.decode(on_disk(data))


def test_one_too_wide_is_refused(on_disk):
    with pytest.raises(Refusal, match=r"at most 20,000 pixels wide\. That one is 20,001 by 100"):
        decoder.decode(on_disk(small("PNG", size=(20_001, 100))))


def test_a_gif_keeps_its_colours_and_its_transparency_becomes_white(on_disk):
    kept = pyvips.Image.jpegload_buffer(decoder.decode(on_disk(small("GIF", "RGBA"))))
    assert kept(9, 9) == pytest.approx([255, 255, 255], abs=3)
    assert kept(150, 150) == pytest.approx([173, 216, 230], abs=3)


def test_a_gif_that_is_cut_short_is_refused(on_disk):
    data = saved(Image.effect_noise((200, 200), 50), "GIF").read()
    with pytest.raises(Refusal, match="damaged or cut short"):
        decoder.decode(on_disk(data[: len(data) // 2]))
