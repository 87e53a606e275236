"""The picture on the clipboard."""

import io

from fastsweep._core.extras import require
from fastsweep._files.streams import File
from fastsweep.formats._pictures.files import check_size


def pasted() -> File:
    """Return the picture as a file, or the path of the file that was copied."""
    require("image", "--paste")
    from PIL import Image, ImageGrab, UnidentifiedImageError

    try:
        found = ImageGrab.grabclipboard()
    except NotImplementedError:
        raise OSError("--paste needs the program wl-paste or xclip to read the clipboard") from None
    except UnidentifiedImageError:  # xclip hands over text too
        found = None
    except Image.DecompressionBombError as error:
        raise ValueError(f"the picture on the clipboard is too large: {error}") from None
    if not found:
        raise ValueError("the clipboard holds no picture")
    if isinstance(found, list):
        if len(found) > 1:
            raise ValueError(f"the clipboard holds {len(found)} files; copy just one")
        return found[0]
    check_size(*found.size)
    file = io.BytesIO()
    found.convert("RGB").save(file, "PNG", compress_level=0)
    file.seek(0)
    return file
