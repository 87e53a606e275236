import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from screenshot_maker import MINES, VIEW, scene_of

import fastsweep as fs

Image = pytest.importorskip("PIL.Image")


@pytest.fixture(scope="module")
def scene():
    return scene_of(pitch=16)


def read(data, **options):
    view, mines = fs.formats.read_position(io.BytesIO(data), **options)
    return view.tolist(), mines


def saved(picture, format="PNG", **options):
    picture.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_the_contents_decide_and_not_the_name(scene, format, tmp_path):
    (path := tmp_path / "shot.txt").write_bytes(scene.encoded(format, quality=90))
    view, mines = fs.formats.read_position(path)
    assert (view.tolist(), mines) == (VIEW.tolist(), MINES)


@pytest.mark.parametrize("mode", ["RGBA", "P", "L", "I;16"])
def test_other_modes(scene, mode):
    picture = (
        scene.picture.quantize()
        if mode == "P"
        else scene.picture.convert(mode[:4] if mode != "I;16" else "L")
    )
    if mode == "I;16":
        picture = Image.fromarray(np.asarray(picture).astype(np.uint16) * 257)
    assert read(saved(picture))[0] == VIEW.tolist()


def test_a_picture_stored_on_its_side(scene):
    exif = Image.Exif()
    exif[0x0112] = 6  # the orientation
    data = saved(scene.picture.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif, quality=90)
    assert read(data) == (VIEW.tolist(), MINES)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("length", [14, 600])
def test_a_damaged_picture(scene, format, length):
    with pytest.raises(ValueError, match="the picture is damaged"):
        read(scene.encoded(format)[:length])


def test_damage_inside_a_jpeg_that_pillow_passes_over(scene):
    pytest.importorskip("simplejpeg")
    data = scene.encoded("JPEG", quality=90)
    data = data[:-900] + data[-700:]
    Image.open(io.BytesIO(data)).load()
    with pytest.raises(ValueError, match="the picture is damaged: Corrupt JPEG data"):
        read(data)


def test_a_png_whose_checksum_fails(scene):
    data = bytearray(scene.encoded())
    data[data.index(b"IEND") - 5] ^= 1
    with pytest.raises(ValueError, match=r"the picture is damaged: .*checksum"):
        read(data)


@pytest.mark.parametrize("mode", ["RGB", "CMYK"])
def test_a_progressive_jpeg_with_more_after_its_end(scene, mode):
    data = saved(scene.picture.convert(mode), "JPEG", quality=90, progressive=True)
    assert read(data + b"a phone's own notes") == (VIEW.tolist(), MINES)


def test_a_jpeg_without_simplejpeg(scene, monkeypatch):
    monkeypatch.setitem(sys.modules, "simplejpeg", None)
    assert read(scene.encoded("JPEG", quality=90)) == (VIEW.tolist(), MINES)


@pytest.mark.parametrize("side", [6000, 10_000, 100_000])
def test_too_many_pixels_are_refused_from_the_header(scene, side, recwarn):
    data = scene.encoded()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(ValueError, match="more than 33,554,432 pixels"):
        read(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_a_picture_is_only_a_position(scene):
    with pytest.raises(ValueError, match="this looks like a screenshot, not a layout"):
        fs.formats.read_layout(io.BytesIO(scene.encoded()))
    with pytest.raises(ValueError, match="no PNG, JPEG or WebP"):
        read(b"0 1 ?\n", format="picture")


def test_without_pillow_the_error_says_how_to_install_it(scene):
    code = "import sys; sys.modules['PIL'] = None; from fastsweep._cli import main; exit(main())"
    done = subprocess.run(
        [sys.executable, "-c", code, "hint", "-"], input=scene.encoded(), capture_output=True
    )
    assert done.returncode == 2
    assert done.stderr.rstrip().endswith(b'pip install ".[image]"')
