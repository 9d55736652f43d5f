import io
import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps
from pillow_heif import register_heif_opener

from vision.photo import PhotoReader
from vision.pictures import BadPicture, _opened, open_picture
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
        ("a.gif", "P"),
        ("a.avif", "RGB"),
    ],
)
def test_other_formats_and_colour_modes_read(photo, tmp_path, name, mode):
    photo.convert(mode).save(tmp_path / name)
    assert PhotoReader().read(open_picture(tmp_path / name)) == ["9C"]


@pytest.mark.parametrize("orientation", [1, 6])
def test_an_iphones_heic_is_read_and_turned_upright_once(photo, tmp_path, orientation):
    register_heif_opener()
    exif = Image.Exif()
    exif[0x0112] = orientation
    sensor = photo.transpose(Image.Transpose.ROTATE_90) if orientation == 6 else photo
    sensor.save(tmp_path / "IMG_0001.HEIC", exif=exif.tobytes())
    image = open_picture(tmp_path / "IMG_0001.HEIC")
    assert np.abs(image[..., ::-1].astype(int) - np.asarray(photo)).mean() < 4
    assert PhotoReader().read(image) == ["9C"]


@pytest.mark.parametrize("name", ["a.png", "a.tif"])
@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_sixteen_bits_a_channel_read(photo, tmp_path, name, mode):
    pixels = np.asarray(photo.convert(mode), np.uint16) * 257
    cv2.imwrite(str(tmp_path / name), pixels[..., ::-1] if mode == "RGB" else pixels)
    assert PhotoReader().read(open_picture(tmp_path / name)) == ["9C"]


def test_damaged_exif_does_not_cost_the_photo(photo, tmp_path):
    photo.save(tmp_path / "a.png", exif=b"Exif\0\0rubbish")
    assert PhotoReader().read(open_picture(tmp_path / "a.png")) == ["9C"]


def claiming(size, kind):
    """A small picture whose header claims to be this wide and tall."""
    register_heif_opener()
    file, side = io.BytesIO(), 72
    Image.new("RGB", (side, side)).save(file, kind)
    data = file.getvalue()
    packings = {"PNG": ">II", "JPEG": ">HH", "BMP": "<II", "GIF": "<HH", "HEIF": ">II", "AVIF": ">II"}
    if kind == "TIFF":
        for tag in (256, 257):
            data = data.replace(struct.pack("<HHII", tag, 4, 1, side), struct.pack("<HHII", tag, 4, 1, size))
        return data
    data = data.replace(struct.pack(packings[kind], side, side), struct.pack(packings[kind], size, size))
    if kind == "PNG":
        data = data[:29] + struct.pack(">I", zlib.crc32(data[12:29])) + data[33:]
    return data


@pytest.mark.parametrize(
    ("kind", "size", "megapixels"),
    [
        ("PNG", 30000, 900),
        ("JPEG", 20000, 400),
        ("TIFF", 30000, 900),
        ("BMP", 30000, 900),
        ("GIF", 30000, 900),
        ("HEIF", 15000, 225),
        ("AVIF", 15000, 225),
    ],
)
def test_a_vast_picture_is_refused_from_its_header(tmp_path, kind, size, megapixels):
    """There are no pixels behind the claim, so decoding first would call it damaged."""
    (tmp_path / "a").write_bytes(claiming(size, kind))
    with pytest.raises(BadPicture, match=f"too large: {megapixels} megapixels"):
        open_picture(tmp_path / "a")


def test_a_size_between_pillows_limit_and_ours_is_let_through():
    limit = Image.MAX_IMAGE_PIXELS
    with _opened(claiming(14000, "PNG")) as image:
        assert image.width * image.height > 2 * limit
    assert limit == Image.MAX_IMAGE_PIXELS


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
        (b"\0\0\0\x18ftypheic" + bytes(40), "damaged"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a picture"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_no_noise(tmp_path, capfd, data, cause):
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(BadPicture, match=cause):
        open_picture(tmp_path / "a")
    assert capfd.readouterr().err == ""
