"""Picture files. This module loads without Pillow, which the rest of the folder needs."""

from __future__ import annotations

import io
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

import numpy as np

from fastsweep._core.extras import require
from fastsweep._model.wording import plural
from fastsweep.formats._contents import Contents
from fastsweep.formats._format import Position

if TYPE_CHECKING:
    from PIL import Image

MAX_PIXELS = 2**25
MAX_SIDE = 2**14
MOST_LISTED = 12
_SIGNATURE = re.compile(rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
_TOO_LARGE = (
    f"the picture has more than {MAX_PIXELS:,} pixels, or more than {MAX_SIDE:,} along a side; "
    "crop it, or scale it down"
)


def recognises(contents: Contents) -> bool:
    return isinstance(contents.raw, bytes) and _SIGNATURE.match(contents.raw) is not None


def read_position(contents: Contents) -> Position:
    require("image", "reading a picture")
    from fastsweep.formats._pictures.reading import read_picture

    given = contents.mines if isinstance(contents.mines, int) else None
    contents.screenshot = reading = read_picture(_decoded(contents.data), given)
    if cells := [f"({row}, {col})" for row, col in np.argwhere(reading.unread)]:
        contents.warning = (
            f"could not read {plural(len(cells), 'covered or unclear cell')}: "
            + " ".join(cells[:MOST_LISTED] + ["..."] * (len(cells) > MOST_LISTED))
        )
    return reading.view, reading.mines


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise ValueError(_TOO_LARGE)


def _decoded(data: bytes) -> Image.Image:
    """Return the picture in RGB, and upright."""
    from PIL import Image, ImageOps

    with _complaints():
        picture: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
    check_size(*picture.size)
    with _complaints():
        _check(picture, data)
        picture.load()
        ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode == "I;16":  # which Pillow would clip to 8 bits, not scale
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    return picture if picture.mode == "RGB" else picture.convert("RGB")


def _check(picture: Image.Image, data: bytes) -> None:
    """Pillow decodes past damage, which in a JPEG shifts all that follows, perhaps by a cell."""
    from PIL import Image

    if picture.format == "PNG":
        Image.open(io.BytesIO(data)).verify()
    elif picture.format != "WEBP" and find_spec("simplejpeg"):  # the newest Pythons lack it
        import simplejpeg  # type: ignore[import-untyped]

        colours = "CMYK" if picture.mode == "CMYK" else "GRAY"
        simplejpeg.decode_jpeg(data, colours, min_height=1, min_width=1, strict=True)


@contextmanager
def _complaints() -> Iterator[None]:
    """Turn Pillow's errors into ours."""
    from PIL import Image, UnidentifiedImageError

    try:
        yield
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise ValueError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise ValueError("the picture is damaged, or is no PNG, JPEG or WebP") from None
    except (OSError, SyntaxError, ValueError, struct.error) as error:
        raise ValueError(f"the picture is damaged: {error}") from None
