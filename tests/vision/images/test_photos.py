import io
import random
import re
import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

from pigstation.vision.images.photos import UnreadableFile, decode_photo, jpeg, load_photo

ORIENTATION = 0x0112
ON_ITS_SIDE = (ORIENTATION, 3, 1, b"\6\0\0\0")


def red_over_blue():
    picture = Image.new("RGB", (40, 60), "blue")
    picture.paste("red", (0, 0, 40, 30))
    return picture


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.jpg", "RGB"), ("a.jpg", "CMYK"), ("å 🐷.png", "RGBA"), ("a.png", "P"), ("a.webp", "RGB")],
)
def test_formats_come_out_as_bgr(tmp_path, name, mode):
    red_over_blue().convert(mode).save(tmp_path / name)
    photo = load_photo(tmp_path / name)
    assert photo.shape == (60, 40, 3)
    assert photo[5, 5].tolist() == pytest.approx([0, 0, 255], abs=10)


def test_a_photo_is_turned_upright(tmp_path):
    (exif := Image.Exif())[0x0112] = 6
    red_over_blue().rotate(90, expand=True).save(tmp_path / "a.jpg", exif=exif)
    photo = load_photo(tmp_path / "a.jpg")
    assert photo.shape == (60, 40, 3)
    assert photo[5, 5, 2] > 200


def test_sixteen_bit_grey(tmp_path):
    cv2.imwrite(str(tmp_path / "grey.png"), np.full((4, 4), 100 * 256, np.uint16))
    assert (load_photo(tmp_path / "grey.png") == 100).all()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not a JPEG"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC picture is damaged"),
        (None, "No such file"),
    ],
)
def test_what_is_not_a_photo_is_named(tmp_path, content, words):
    if content is not None:
        (tmp_path / "a.jpg").write_bytes(content)
    with pytest.raises(UnreadableFile, match=words):
        load_photo(tmp_path / "a.jpg")


def test_a_cut_short_or_huge_photo_is_refused(tmp_path):
    Image.effect_noise((200, 200), 60).save(path := tmp_path / "a.jpg")
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(UnreadableFile, match="damaged"):
        load_photo(path)
    Image.new("1", (10_000, 9_000)).save(path := tmp_path / "a.png")
    with pytest.raises(UnreadableFile, match="megapixels"):
        load_photo(path)


def noise(width=56, height=40):
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (height, width, 3), np.uint8))


def saved(picture, kind, **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def is_refused(content):
    try:
        decode_photo(bytes(content))
    except UnreadableFile:
        return True
    return False


def exif_block(*fields):
    """Each field is a tag, a type, a count and four bytes."""
    directory = b"".join(struct.pack("<HHI4s", *field) for field in fields)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(fields)) + directory + bytes(4)


def chunk(name, content):
    check = zlib.crc32(name + content)
    return struct.pack(">I", len(content)) + name + content + struct.pack(">I", check)


@pytest.mark.parametrize(
    "name", ["exif-resolution-as-text.jpg", "no-end-marker.jpg", "iphone.heic"]
)
def test_real_odd_photos_read_as_the_plain_one(real_data, reader, name):
    odd, plain = (load_photo(real_data / "inputs" / each) for each in (name, "plain.jpg"))
    assert np.abs(odd.astype(int) - plain).mean() < 2  # Some were compressed twice.
    assert reader.read(odd).throw == reader.read(plain).throw


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_undone(orientation, kind):
    (exif := Image.Exif())[ORIENTATION] = orientation
    content = saved(noise(), kind, exif=exif, lossless=True)
    upright = np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(content))))
    assert np.array_equal(decode_photo(content), upright[..., ::-1])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_broken_exif_field_costs_at_most_the_orientation(kind):
    chance = random.Random(0)
    tags = [0x010F, 0x011A, 0x011B, 0x0128, 0x0132, 0x02BC, 0x8769, 0x8825, 0xA005]
    plain = decode_photo(saved(noise(), kind))
    for _ in range(200):
        fields = [ON_ITS_SIDE, (0x0128, 3, 1, b"\2\0\0\0")]
        for tag in chance.sample(tags, 4):
            value = chance.choice([b"7\0\0\0", b"\x08\0\0\0", bytes(4), chance.randbytes(4)])
            fields.append((tag, chance.randrange(18), chance.choice([0, 1, 2, 9, 2**31]), value))
        chance.shuffle(fields)
        content = saved(noise(), kind, exif=exif_block(*fields))
        read = decode_photo(content)
        assert any(np.array_equal(read, np.rot90(plain, turns)) for turns in (-1, 0)), fields


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_wholly_broken_exif_does_not_stop_a_photo(kind):
    chance = random.Random(0)
    sound = exif_block((0x010F, 2, 3, b"Pi\0\0"), ON_ITS_SIDE, (0x011A, 5, 1, b"\x08\0\0\0"))
    for _ in range(200):
        exif = bytearray(sound[: chance.randint(7, len(sound))])
        for _ in range(chance.randrange(6)):
            exif[chance.randrange(len(exif))] = chance.randrange(256)
        assert not is_refused(saved(noise(), kind, exif=bytes(exif))), exif


@pytest.mark.parametrize(
    ("field", "shape"),
    [
        ((ORIENTATION, 4, 1, b"\6\0\0\0"), (56, 40, 3)),
        ((ORIENTATION, 2, 2, b"x\0\0\0"), (40, 56, 3)),
        ((ORIENTATION, 3, 1, b"\x63\0\0\0"), (40, 56, 3)),
    ],
)
def test_an_odd_orientation_is_used_if_it_makes_sense(field, shape):
    assert decode_photo(saved(noise(), "JPEG", exif=exif_block(field))).shape == shape


def test_a_tiff_with_a_broken_exif_pointer_is_read():
    content = saved(noise(), "TIFF", tiffinfo={0xA004: 7})
    broken = content.replace(struct.pack("<H", 0xA004), struct.pack("<H", 0xA005), 1)
    assert np.array_equal(decode_photo(broken), decode_photo(content))


def test_a_tiff_whose_pixels_cannot_be_found_is_refused():
    offset_as_integer, offset_as_float = (struct.pack("<HH", 0x0111, kind) for kind in (4, 11))
    assert is_refused(saved(noise(), "TIFF").replace(offset_as_integer, offset_as_float, 1))


every_kind_of_jpeg = pytest.mark.parametrize(
    "options",
    [
        {},
        {"optimize": True, "subsampling": 0},
        {"restart_marker_blocks": 1},
        {"progressive": True},
        {"progressive": True, "restart_marker_blocks": 2},
    ],
    ids=str,
)


@pytest.mark.parametrize("options", [{}, {"optimize": True}, {"restart_marker_blocks": 1}], ids=str)
@pytest.mark.parametrize("ending", [b"", b"\xff", bytes(100), b"\xff\xd9 and a trailer"], ids=len)
def test_a_jpeg_needs_no_end_marker(options, ending):
    content = saved(noise(), "JPEG", **options)
    assert np.array_equal(decode_photo(content[:-2] + ending), decode_photo(content))


@every_kind_of_jpeg
def test_a_jpeg_that_lacks_more_than_its_last_few_blocks_is_refused(options):
    content = saved(noise(160, 120), "JPEG", **options)
    assert [n for n in range(0, len(content) - 400, 37) if not is_refused(content[:n])] == []


def test_a_progressive_jpeg_that_is_cut_between_scans_is_refused():
    content = saved(noise(), "JPEG", progressive=True)
    for scan in re.finditer(b"\xff\xda", content):
        assert is_refused(content[: scan.start()])


def test_a_thumbnails_end_marker_does_not_pass_for_the_photos():
    exif = exif_block(ON_ITS_SIDE) + saved(noise(8, 8), "JPEG")
    assert is_refused(saved(noise(), "JPEG", exif=exif)[:-400])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF"])
def test_a_spoilt_file_is_read_or_refused(kind):
    chance, sound = random.Random(0), saved(noise(), kind)
    assert is_refused(sound[: len(sound) // 2])
    for _ in range(200):
        content = bytearray(sound)
        content[chance.randrange(chance.choice([200, len(sound)]))] = chance.randrange(256)
        assert is_refused(content) or decode_photo(bytes(content)).shape[2] == 3


def test_a_picture_is_saved_as_a_small_jpeg():
    assert decode_photo(jpeg(np.zeros((1200, 1600, 3), np.uint8))).shape == (600, 800, 3)
