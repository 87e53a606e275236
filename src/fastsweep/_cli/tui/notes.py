"""The words under or beside the board, a page at a time."""

from collections import deque
from collections.abc import Iterator, Sequence

from textual.content import Content
from textual.widget import Widget

from fastsweep._draw.text import wrapped

MORE = " [m: more]"


class Notes(Widget):
    """Paragraphs of plain text, of which the first may be a headline."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[str] = []
        self.page, self.headline = 0, ""

    def show(self, paragraphs: Sequence[str], headline: str = "") -> None:
        """`headline` is the style of the first paragraph."""
        self.paragraphs = "\n".join(filter(None, paragraphs)).splitlines()
        self.page, self.headline = 0, headline
        self.refresh()

    def turn(self) -> None:
        """Go to the next page, or from the last to the first."""
        self.page += 1
        self.refresh()

    def render(self) -> Content:
        pages = list(self._pages(*self.size))
        return Content("\n").join(pages[self.page % len(pages)] if pages else [])

    def _pages(self, width: int, height: int) -> Iterator[list[Content]]:
        """Where more is to come, the last line of a page says so."""
        rest = deque((text, "" if n else self.headline) for n, text in enumerate(self.paragraphs))
        page: list[Content] = []
        while rest:
            text, style = rest.popleft()
            more = MORE if len(page) + 1 >= height and (rest or len(text) > width) else ""
            line, *others = wrapped(text, max(width - len(more), 1)) or [""]
            if others:
                rest.appendleft((text.removeprefix(line).lstrip(), style))
            page.append(Content.assemble((line, style), (more, "$accent")))
            if more or not rest:
                yield page
                page = []
