"""The frame of every explorer: controls above, one SVG picture below."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from html import escape
from typing import Any

import ipywidgets as widgets
import traitlets

from hoplib.draw.canvas import WIDTH
from hoplib.draw.palette import INK, PAPER, RED
from hoplib.explore.frame import Frame
from hoplib.explore.style import STYLE


# ipywidgets would first echo each value back, for the sake of a second open window.
class _IntSlider(widgets.IntSlider):  # type: ignore[misc]
    value = traitlets.CInt().tag(sync=True, echo_update=False)

    def get_state(self, *keys: Any, **options: Any) -> dict[str, Any]:
        # "max" must reach the browser before "value", or the old max would clip it.
        return dict(sorted(super().get_state(*keys, **options).items()))


class _FloatSlider(widgets.FloatSlider):  # type: ignore[misc]
    value = traitlets.CFloat().tag(sync=True, echo_update=False)


class Explorer(ABC):
    """A picture that follows its controls.

    A subclass adds controls, calls `open`, and writes `draw` as a pure function of the
    controls and its own state. `explorer["step"]` reads a control and
    `explorer["step"] = 2` moves it; `explorer.frame` is what is on show.
    """

    frame: Frame

    def __init__(self) -> None:
        self.controls: dict[str, Any] = {}
        self.view = widgets.HTML(layout={"margin": "4px 0 0 0"})
        self.error: Exception | None = None
        self._busy = True

    @abstractmethod
    def draw(self) -> Frame:
        """The frame for the present settings."""

    def changed(self, name: str) -> None:  # noqa: B027
        """Bring the explorer's own state up to date after the control `name` moved."""

    def open(self) -> None:
        """Lay out the controls and draw the first frame. Errors here reach the cell."""
        self._show()
        bar = widgets.HBox(
            list(self.controls.values()), layout={"flex_flow": "row wrap"}
        )
        bar.add_class("hoplib-controls")
        style = widgets.HTML(STYLE, layout={"display": "none"})
        self.widget = widgets.VBox(
            [style, bar, self.view], layout={"max_width": f"{WIDTH}px"}
        )
        self._busy = False

    def slider(
        self, name: str, low: float, high: float, value: float, step: float = 1
    ) -> None:
        """Add a slider, of whole numbers if `step` is an int."""
        kind = _IntSlider if isinstance(step, int) else _FloatSlider
        self._add(name, kind(value=value, min=low, max=high, step=step))
        self.limit(name, high)

    def choice(self, name: str, options: Sequence[Any], value: Any = None) -> None:
        """Add a menu of `options`: names, or (name, value) pairs."""
        chosen = {} if value is None else {"value": value}
        self._add(name, widgets.Dropdown(options=options, **chosen))

    def toggle(self, name: str, value: bool = False) -> None:
        """Add a tick box."""
        self._add(name, widgets.Checkbox(value, indent=False), "auto")

    def button(self, name: str, action: Callable[[], None], tooltip: str = "") -> None:
        """Add a button."""
        button = widgets.Button(
            description=name, tooltip=tooltip, layout={"width": "auto"}
        )

        def press(_: Any) -> None:
            with self._event():
                action()

        button.on_click(press)
        self.controls[name] = button

    def player(self, name: str, interval: int = 600) -> None:
        """Add a play button that runs the slider `name` on from where it stands."""
        slider = self.controls[name]
        play = widgets.Play(interval=interval, show_repeat=False, min=slider.min)
        widgets.dlink((slider, "max"), (play, "max"))
        widgets.dlink((slider.layout, "visibility"), (play.layout, "visibility"))

        # Not linked while it rests: a second message on each move would slow the slider.
        def start(change: Any) -> None:
            if change.new:
                play.value = slider.value if slider.value < slider.max else slider.min
                slider.value = play.value

        def follow(change: Any) -> None:
            if play.playing:  # the slider may have been moved under it
                play.value = change.new

        play.observe(start, "playing")
        slider.observe(follow, "value")
        play.observe(lambda change: setattr(slider, "value", change.new), "value")
        self.controls["play"] = play

    def limit(self, name: str, high: float) -> None:
        """Set a slider's upper end. A slider with no room to move is hidden."""
        slider = self.controls[name]
        slider.max = high
        # It keeps its room, or the other sliders would jump during a drag.
        slider.layout.visibility = None if high > slider.min else "hidden"

    def __getitem__(self, name: str) -> Any:
        return self.controls[name].value

    def __setitem__(self, name: str, value: Any) -> None:
        self.controls[name].value = value

    def _add(self, name: str, control: Any, width: str = "276px") -> None:
        control.description = name
        control.style.description_width = "initial" if width == "auto" else "88px"
        control.layout.width = width

        def moved(_: Any) -> None:
            if not self._busy:
                with self._event():
                    self.changed(name)

        control.observe(moved, "value")
        self.controls[name] = control

    @contextmanager
    def _event(self) -> Iterator[None]:
        """Draw once after the changes inside, whatever controls they move."""
        self._busy = True
        try:
            with ExitStack() as held:
                # The picture goes out first, before any news of the other controls.
                for control in self.controls.values():
                    held.enter_context(control.hold_sync())
                yield
                self._show()
        except Exception as error:  # JupyterLab would show nothing of it
            self.error = error
            style = f"color:{INK};background:{PAPER};border:2px solid {RED};padding:8px"
            message = escape(f"{type(error).__name__}: {error}")
            self.view.value = f'<div role="alert" style="{style}">{message}</div>'
        finally:
            self._busy = False

    def _show(self) -> None:
        self.frame, self.error = self.draw(), None
        self.view.value = self.frame.svg()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if os.environ.get("HOPLIB_STILLS"):  # a committed notebook holds no widgets
            return self.frame._repr_mimebundle_()
        return self.widget._repr_mimebundle_(**options) | {"text/plain": repr(self)}

    def __repr__(self) -> str:
        return self.frame.caption
