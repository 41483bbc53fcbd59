import cv2
import numpy as np
import pytest
from PIL import Image

from pigstation.vision.images.photos import UnreadableFile, load_photo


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
    assert (photo.shape, photo[5, 5, 2] > 200) == ((60, 40, 3), True)


def test_sixteen_bit_grey_and_see_through_pictures(tmp_path):
    cv2.imwrite(str(tmp_path / "grey.png"), np.full((4, 4), 100 * 256, np.uint16))
    Image.new("RGBA", (4, 4)).save(tmp_path / "clear.png")
    assert (load_photo(tmp_path / "grey.png") == 100).all()
    assert (load_photo(tmp_path / "clear.png") == 255).all()


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"", "not a JPEG"), (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"), (None, "No such file")],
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
