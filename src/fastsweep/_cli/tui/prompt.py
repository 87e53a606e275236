"""A question that is answered with one line of text."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Label

from fastsweep._cli.terminal import describe_error
from fastsweep._files.names import printable


class Prompt(ModalScreen[None]):
    """Gives the answer to `accept`, and stays open, with the reason, if that raises an error.

    The up and down keys go through the `choices`, of which the first is there at the start.
    """

    DEFAULT_CSS = """
    Prompt { align: center middle; }
    Prompt Vertical {
        width: 64; max-width: 100%; height: auto; padding: 0 1;
        border: round $accent; background: $background;
    }
    Prompt Label { width: 100%; }
    Prompt Input { margin-top: 1; }
    Prompt #refusal { color: $error; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("ctrl+c", "dismiss", priority=True),
        Binding("up", "choose(-1)"),
        Binding("down", "choose(1)"),
    ]

    def __init__(self, question: str, choices: Sequence[str], accept: Callable[[str], None]):
        super().__init__()
        self.question, self.choices, self.accept, self.chosen = question, choices, accept, 0
        self.answer, self.refusal = (
            Input(choices[0], compact=True),
            Label(id="refusal", markup=False),
        )

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_subtitle = "Enter accepts, Esc cancels"
            yield Label(self.question, markup=False)
            yield self.answer
            yield self.refusal

    def action_choose(self, step: int) -> None:
        self.chosen = (self.chosen + step) % len(self.choices)
        self.answer.value = self.choices[self.chosen]
        self.answer.cursor_position = len(self.answer.value)

    def on_input_submitted(self) -> None:
        try:
            self.accept(self.answer.value.strip())
        except (ValueError, OSError, MemoryError) as error:
            self.refusal.update(printable(describe_error(error)))
        else:
            self.dismiss()
