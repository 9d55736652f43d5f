import struct

import numpy as np
import pytest
from PIL import Image, ImageOps

from vision.photo import PhotoReader
from vision.pictures import BadPicture, open_picture
from vision.synthetic.clips import at


@pytest.fixture
def photo(studio):
    return Image.fromarray(studio.frame([("9C", at(0.3))])[..., ::-1])


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_orientation_is_stood_upright(photo, tmp_path, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    photo.save(tmp_path / "a.jpg", exif=exif)
    with Image.open(tmp_path / "a.jpg") as saved:
        upright = np.asarray(ImageOps.exif_transpose(saved))[..., ::-1]
    assert np.abs(open_picture(tmp_path / "a.jpg").astype(int) - upright).mean() < 1


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("a.webp", "RGB"),
        ("a.png", "RGBA"),
        ("a.png", "LA"),
        ("a.png", "P"),
        ("a.jpg", "L"),
        ("a.jpg", "CMYK"),
        ("a.tif", "RGB"),
        ("a.bmp", "RGB"),
    ],
)
def test_other_formats_and_colour_modes_read(photo, tmp_path, name, mode):
    photo.convert(mode).save(tmp_path / name)
    assert PhotoReader().read(open_picture(tmp_path / name)) == ["9C"]


def test_what_is_transparent_is_not_read(studio, tmp_path):
    pixels = np.dstack(
        [studio.frame([("9C", at(-0.4)), ("2H", at(0.4))])[..., ::-1], np.full((360, 640), 255, np.uint8)]
    )
    pixels[:, 320:, 3] = 0
    Image.fromarray(pixels).save(tmp_path / "a.png")
    assert PhotoReader().read(open_picture(tmp_path / "a.png")) == ["9C"]


def test_fifty_megapixels_read(photo, tmp_path):
    photo.resize((9440, 5310), Image.Resampling.BILINEAR).save(tmp_path / "a.jpg")
    assert PhotoReader().read(open_picture(tmp_path / "a.jpg")) == ["9C"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xff\xd8\xff", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 10, 10) + bytes(40), "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 30000, 30000), "900 megapixels"),
        (b"\xff\xd8\xff\xc0\0\x11\x08" + struct.pack(">HH", 20000, 20000), "400 megapixels"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_no_noise(tmp_path, capfd, data, cause):
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(BadPicture, match=cause):
        open_picture(tmp_path / "a")
    assert capfd.readouterr().err == ""
