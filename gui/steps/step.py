"""What a step is: a panel, overlays on the canvas and plots of its own."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Protocol, TypeVar

from PySide6.QtWidgets import QVBoxLayout, QWidget

from core.analysis.analysis import Analysis
from core.base.language import tr, trc
from core.document.options import Option
from core.document.origin import Generated, Simulated
from core.document.scene import Scene, Setting
from core.document.showing import is_shown
from core.editing.pasting import can_replace_table
from core.editing.scenes import inserted
from core.results.results import Procedure, Results
from core.results.table import ResultTable
from core.topics.catalogue import PROCEDURES
from core.topics.simpson.adjusting import NumberShifts
from gui.drawing.markers import group_marker
from gui.drawing.shading import Shading
from gui.session.background import BackgroundRunner
from gui.session.session import Edit, Session
from gui.steps.layer import Layer
from gui.steps.parts import PanelPart, Showable, showables_of
from gui.widgets.controls import Binding
from gui.widgets.flow import ColumnFlow
from gui.widgets.layout import column, fill, growing, is_explicitly_hidden
from gui.widgets.result_views import TableView, show_item
from gui.widgets.text import Label, LiveParagraph, Readout

T = TypeVar("T", bound=Setting)
Shifts = tuple[tuple[float, ...], tuple[float, ...]] | NumberShifts
"""The moves of each group in x and in y, or else of each point by its value in a column."""


class _Synced(Protocol):
    def sync(self) -> None: ...


S = TypeVar("S", bound=_Synced)


@dataclass(frozen=True)
class CanvasSetup:
    """How the canvas shows the points and the fit while a step is open."""

    analysis: Analysis
    shifts: Shifts | None = None
    """How far the points are drawn from their true places."""
    axis_title: Callable[[str], str] | None = None
    """This turns the name of either axis into its title, if the two differ."""
    fit_name: str = ""
    """The fit's name in the legend, if it is not the usual one."""
    aspect: float | None = None
    """The length of y that is drawn as long as one unit of x, where the step needs that fixed."""
    shading: Shading | None = None
    """The colours of the points, if they show a column of numbers and not the groups."""


class Step(QWidget, Layer):
    """One step of a topic: the widget is its panel, and its `Layer` hooks draw on the canvas.

    A step reads `self.analysis`, and edits only through the session. No hook has to be overridden.
    """

    key: ClassVar[str] = ""
    """The step's key, such as "sampling/model". Its topic sets it."""
    title: ClassVar[str] = ""
    overlays: ClassVar[dict[str, str]] = {}
    """The keys and titles of what it draws that a scene can leave off show."""
    try_this: ClassVar[str] = ""
    """A whole sentence that suggests something to try. It is shown below the panel."""
    tables_on_paper: ClassVar[bool] = True
    """Whether a handout prints the panel's tables."""
    follows_view: ClassVar[bool] = False
    """Whether the panel must refresh on a pan or zoom, because something starts from a place in the view."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.subject: QWidget | None = None
        """The plot that sits beside the canvas, at equal size."""
        self.below: list[QWidget] = []
        """The plots that sit in a row below the canvas."""
        self._controls: list[_Synced] = []
        self._parts: list[PanelPart] = []
        self._either: tuple[QWidget, QWidget] | None = None
        self._views: dict[str, TableView | Label | LiveParagraph | Readout] = {}
        self._unplaced = column(spacing=7)
        self._unplaced.hide()
        self._runner = BackgroundRunner.of(session)

    @property
    def analysis(self) -> Analysis:
        return self.session.analysis

    @property
    def results(self) -> Results:
        return self._runner.results

    @property
    def procedure(self) -> Procedure:
        """The step's results come from the procedure in core that has its key."""
        return PROCEDURES.get(self.key) or Procedure(self.key, self.title, ())

    def table_view(self, key: str, *widths: float, names: int = 1, shrink_all: bool = False) -> TableView:
        """Makes the view of the procedure's table with that key, to be laid out under the same name."""
        self._views[key] = view = TableView(widths, names, shrink_all)
        view.marker_of = lambda group: group_marker(self.analysis.scene.groups[group])
        return view

    def sentence_view(self, key: str, wrap: bool = True) -> Label:
        """Makes the view of a sentence that seldom changes."""
        self._views[key] = view = Label(wrap=wrap)
        view.is_tab_stop = True
        return view

    def paragraph_view(self, key: str, lines: int) -> LiveParagraph:
        """Makes the view of a sentence that follows a drag. It keeps room for so many lines."""
        self._views[key] = view = LiveParagraph(lines)
        return view

    def readout_view(self, key: str) -> Readout:
        """Makes the view of a short remark that comes and goes during a drag. It keeps its line while empty."""
        self._views[key] = view = Readout(muted=True)
        return view

    @property
    def plots(self) -> list[QWidget]:
        return self.below if self.subject is None else [self.subject, *self.below]

    def stacked(self, **named: QWidget) -> QWidget:
        """Returns a column of the widgets, each of which a scene can leave off show by its name.

        The names are saved in documents, so none may change.
        """
        self._parts += (parts := [PanelPart(f"{self.key}/{name}", widget) for name, widget in named.items()])
        for part in parts:
            if part.content.sizePolicy().verticalStretch():
                growing(part)
        return ColumnFlow(*parts)

    def lay_out(self, whole: QWidget | None = None, **named: QWidget) -> None:
        """Fills the panel with `whole`, or else with the named widgets as `stacked` arranges them."""
        grows = any(widget.sizePolicy().verticalStretch() for widget in named.values())
        body = whole or self.stacked(**named)
        fill(QVBoxLayout(self), ((body, int(grows)), self._unplaced, *([] if grows else [None])), spacing=0)

    def unless_empty(self, body: QWidget, invitation: QWidget) -> QWidget:
        """Returns a widget that shows the body or, while the step is empty, the invitation to fill it."""
        self._either = body, invitation
        return column(body, invitation)

    def key_of(self, plot: QWidget) -> str:
        """Returns the key by which a scene leaves one of the step's plots off show."""
        return f"{self.key}/{plot.objectName()}"

    def shows(self, key: str) -> bool:
        return is_shown(self.analysis.scene, key)

    @property
    def is_empty(self) -> bool:
        """Says whether the step has nothing to show yet.

        A step may override it. While it is true, the panel offers the action that fills the step, and the plots are
        hidden.
        """
        return False

    @property
    def tip(self) -> str:
        """The suggestion under the step, or an empty string. A step may override it."""
        return tr("Try this: {suggestion}", suggestion=self.try_this)

    @property
    def can_be_tried(self) -> bool:
        """Says whether the things that `try_this` mentions are there yet. A step may override it."""
        return not self.is_empty

    @property
    def plots_on_offer(self) -> list[QWidget]:
        return [] if self.is_empty else [plot for plot in self.plots if not is_explicitly_hidden(plot)]

    @property
    def plots_on_show(self) -> list[QWidget]:
        return [plot for plot in self.plots_on_offer if self.shows(self.key_of(plot))]

    @property
    def has_parts_on_show(self) -> bool:
        return any(part.isVisibleTo(self) and self._showables_of(part) for part in self._parts)

    @property
    def holds_back(self) -> bool:
        """Says whether the scene has any of the panel's numbers or sentences off show. Plots do not count."""
        scene, procedure = self.analysis.scene, self.procedure
        as_plots = set(map(self.key_of, self.plots))
        items = (item for item in self.results.panel(procedure) if procedure.show_key(item.key) not in as_plots)
        showables = (each for item in items for each in showables_of(procedure, item))
        return any(part.holds_back(scene) for part in self._parts) or not all(
            self.shows(each.key) for each in showables
        )

    @property
    def drawing_key(self) -> str:
        """The key by which a scene leaves off show everything that the step draws on the canvas."""
        return f"{self.key}/drawing"

    @property
    def showables(self) -> list[Showable]:
        """The parts of the panel, as it now is, that a scene can leave off show."""
        parts = (part for part in self._parts if (box := part.parentWidget()) and box.isVisibleTo(self))
        return [each for part in parts for each in self._showables_of(part)]

    def _showables_of(self, part: PanelPart) -> list[Showable]:
        if part.content not in self._views.values():
            return part.showables
        procedure = self.procedure
        items = (item for item in self.results.panel(procedure) if self._views.get(item.key) is part.content)
        return [each for item in items for each in showables_of(procedure, item)]

    def binding(self, option: Option[T]) -> Binding[T]:
        return Binding(lambda: self.session.get(option), lambda value: self.session.set(option, value))

    def simulate(self, label: str, change: Edit) -> None:
        """Makes an edit that simulates points.

        Consecutive edits with the same label undo together. Simulated points replace only others like them, so the
        user's own data stay and the edit goes into a new scene.
        """
        session, scene, index = self.session, self.session.scene, self.session.scene_index + 1
        if can_replace_table(scene) or isinstance(scene.data.table.origin, Simulated | Generated):
            session.edit(label, change, run=label)
            return
        new = Scene(
            scene.data, scene.model, trc("name of a scene", "Simulated"), settings=scene.settings, look=scene.look
        )
        if session.edit_document(label, lambda document: inserted(document, index, change(new)), index, run=label):
            session.notice.emit(
                tr("The simulated points are in a new scene. Yours are still in scene {number}.", number=index)
            )

    def synced(self, control: S) -> S:
        """Makes the control follow the session at each refresh, and returns it."""
        self._controls.append(control)
        return control

    def refresh(self) -> None:
        if self._either and not self.session.hold:
            body, invitation = self._either
            body.setHidden(self.is_empty)
            invitation.setVisible(self.is_empty)
        self._show_results()
        self.show_numbers()
        if not self.session.hold:
            for control in self._controls:
                control.sync()
        if not (self.session.hold or self.session.sliding):
            for part in self._parts:
                part.follow(self.analysis.scene)

    def _show_results(self) -> None:
        """Fills the views of the results. A table or sentence that has no view goes at the end of the panel."""
        if self.layout() is None:
            self.lay_out()
        shown = {item.key: item for item in self.results.on_show(self.procedure)}
        for key in (key for key in shown if key not in self._views):
            added = self.table_view(key) if isinstance(shown[key], ResultTable) else self.paragraph_view(key, 1)
            if box := self._unplaced.layout():
                box.addWidget(self.stacked(**{key: added}))
            self._unplaced.show()
        for key, view in self._views.items():
            show_item(view, shown.get(key))

    def show_numbers(self) -> None:
        """A step overrides this to refresh whatever is neither one of its results nor a synced control."""

    def leave(self) -> None:
        """Stops the step's background work when another step opens, which it would only slow down."""
        self._runner.stop()

    def settle(self) -> None:
        """Starts any background work that an exported figure needs, without waiting for it.

        A step may override it. It is called repeatedly until no work is left.
        """

    def figure_note(self) -> str:
        """Returns a sentence for an exported figure, which has no panel. By default it is the step's finding."""
        finding = self.procedure.finding
        return finding(self.results).text if finding else ""

    def working_in_latex(self) -> list[str]:
        """Returns the formulas on show, with their numbers, for a handout. A step may override it."""
        return []

    def stage(self) -> CanvasSetup:
        """Returns how the canvas shows the points and the fit in this step. A step may override it."""
        return CanvasSetup(self.analysis)

    def about_point(self, x: float, y: float) -> list[str]:
        """Returns extra lines for the label of a hovered point that is in the fit.

        A step may override it. It gets the point's place on the scales of the fit.
        """
        return []


@dataclass(frozen=True)
class Topic:
    """A set of steps that are shown one at a time. Most of the window deals only with the open step."""

    key: str
    title: str
    question: str
    steps: dict[str, type[Step]] = field(compare=False)

    def __post_init__(self) -> None:
        for name, step in self.steps.items():
            step.key = f"{self.key}/{name}"

    @cached_property
    def step_option(self) -> Option[str]:
        return Option(f"{self.key}.step", next(iter(self.steps)), choices=tuple(self.steps))
