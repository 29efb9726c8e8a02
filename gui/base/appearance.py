"""Applies the theme to Qt's own widgets, following the system unless the user has chosen."""

from dataclasses import replace
from functools import cache

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from gui.base.preferences import preferences
from gui.base.theme import DARK, HIGH_CONTRAST, LIGHT, Theme, set_theme, theme, tint
from resources import ROOT

THEMES = {"light": LIGHT, "dark": DARK, "contrast": HIGH_CONTRAST}
TEXT_SIZES = (0.85, 1.0, 1.1, 1.2, 1.35, 1.5, 1.75)


@cache
def load_fonts() -> None:
    for font in sorted((ROOT / "fonts").glob("*.?tf")):
        QFontDatabase.addApplicationFont(str(font))


class Appearance(QObject):
    changed = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        load_fonts()
        self.choice = str(preferences().value("theme", "system"))
        stored_size = str(preferences().value("text_size"))
        self._text_size = next((size for size in TEXT_SIZES if str(size) == stored_size), 1.0)
        self._magnification, self._largest = 1.0, 1.0
        QApplication.styleHints().colorSchemeChanged.connect(self.apply)
        self.apply()

    def choose(self, choice: str) -> None:
        self.choice = choice
        preferences().setValue("theme", choice)
        self.apply()

    def step_text_size(self, step: int) -> None:
        sizes = [size for size in TEXT_SIZES if size * self._magnification < self._largest + 0.1]
        index = sizes.index(min(self._text_size, sizes[-1])) + step
        self._text_size = sizes[min(max(index, 0), len(sizes) - 1)]
        preferences().setValue("text_size", str(self._text_size))
        self.apply()

    @property
    def scale(self) -> float:
        return min(self._text_size * self._magnification, self._largest)

    def set_magnification(self, magnification: float, largest: float) -> None:
        """Sets how much the window magnifies text. `largest` is the scale beyond which the panels would not fit."""
        before = self.scale
        self._magnification, self._largest = magnification, largest
        if self.scale != before:
            self.apply()

    def apply(self) -> None:
        system = DARK if QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
        set_theme(replace(THEMES.get(self.choice, system), scale=self.scale))
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        sheet = _style_sheet(theme())
        if sheet != self._window.styleSheet():
            if app.style().name() != "fusion":
                app.setStyle("Fusion")  # not translated
            app.setPalette(_palette(theme()))
            app.setFont(theme().font())
            self._window.setStyleSheet("")  # Qt takes half as long again to replace a style sheet as to set one anew.
            # A style sheet on the application would restyle each widget once for every ancestor.
            self._window.setStyleSheet(sheet)
        self.changed.emit()


def _palette(t: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(t.raised), QColor(t.panel))
    for colour, roles in (
        (t.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (t.paper, (role.Base, role.HighlightedText, role.ToolTipBase)),
        (t.panel, (role.AlternateBase,)),
        (t.accent, (role.Highlight, role.Link, role.Accent)),
        (t.grey, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, tint(t.ink, 0.4))
    return palette


def _style_sheet(t: Theme) -> str:  # not translated
    px = t.px
    wash, faded = (tint(*both).name(QColor.NameFormat.HexArgb) for both in ((t.accent, 0.16), (t.ink, 0.38)))
    hover = tint(t.ink, 0.07).name(QColor.NameFormat.HexArgb)
    # Windows gives some widgets a font of its own, so the style sheet has to name ours.
    families = ", ".join(f'"{name}"' for name in t.font().families())
    icons = (ROOT / "icons").as_posix()
    light = QColor(t.paper).lightness() > 127
    return f"""
    QWidget {{ font-size: {t.font().pixelSize()}px; }}
    QMenuBar, QMenu, QToolTip, QMessageBox QLabel {{ font-family: {families}; }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
    QLabel[role="muted"] {{ color: {t.muted}; }}
    QLabel[role="heading"] {{ font-weight: bold; }}
    QLabel[role="answer"] {{ color: {t.truth}; }}
    QLabel[role="alert"] {{ font-weight: bold; color: {t.error}; }}
    QLabel[role="mistake"] {{ color: {t.error}; }}
    QLabel[role="toast"] {{ background: {t.ink}; color: {t.paper}; border-radius: {px(6)}px; padding: {px(4)}px; }}
    QFrame[role="rule"] {{ background: {t.border}; border: none; }}
    QPushButton, QToolButton, QComboBox, QLineEdit, QSpinBox, QDoubleSpinBox, QPlainTextEdit, QTextEdit[role="box"] {{
        background: {t.raised}; color: {t.ink}; border: 1px solid {t.border}; border-radius: {px(5)}px;
        padding: {px(2)}px {px(7)}px; }}
    QToolButton, QWidget[role="tight"] > QPushButton {{ padding: {px(2)}px {px(3)}px; }}
    QPushButton:hover, QToolButton:hover, QComboBox:hover {{ border-color: {t.muted}; }}
    QPushButton:pressed, QToolButton:pressed {{ background: {wash}; }}
    QPushButton[role="segment"], QToolButton[role="quiet"] {{
        background: transparent; border-color: transparent; padding: {px(2)}px {px(3)}px; }}
    QPushButton[role="segment"]:hover, QToolButton[role="quiet"]:hover {{ background: {hover}; }}
    QPushButton[role="tab"] {{ background: transparent; color: {t.muted}; padding: {px(3)}px {px(2)}px;
        font-size: {t.font(0.94).pixelSize()}px;
        border: none; border-radius: 0; border-bottom: {px(2)}px solid {hover}; }}
    QPushButton[role="tab"]:hover {{ color: {t.ink}; }}
    QPushButton[role="tab"]:checked {{ color: {t.accent}; border-bottom-color: {t.accent}; }}
    QPushButton[role="link"] {{
        background: transparent; border-color: transparent; color: {t.accent}; padding: 0 2px; }}
    QPushButton[role="segment"]:checked, QToolButton:checked, QToolButton[role="quiet"]:checked {{
        background: {wash}; color: {t.accent}; }}
    QPushButton:default, QToolButton[role="primary"] {{
        background: {t.accent}; border-color: {t.accent}; color: {t.paper}; }}
    QToolButton[role="primary"], QToolButton[role="plain"] {{ padding: {px(2)}px {px(6)}px; }}
    QToolButton[role="picker"] {{ padding: {px(1)}px {px(14)}px {px(1)}px {px(2)}px; }}
    QToolButton[role="picker"]::menu-indicator {{ image: url("{icons}/down.svg"); width: {px(9)}px; height: {px(9)}px;
        subcontrol-position: center right; right: {px(5)}px; }}
    QToolButton[role="floating"] {{ background: {t.paper}; padding: {px(1)}px; }}
    QFrame[role="popup"] {{ background: {t.raised}; border: 1px solid {t.border}; }}
    QLabel[role="tip"] {{ color: {t.muted}; background: {hover}; border-radius: {px(5)}px; padding: {px(4)}px; }}
    QSplitter::handle {{ background: {t.border}; }}
    QSplitter::handle:hover {{ background: {t.accent}; }}
    QPushButton:disabled, QToolButton:disabled, QComboBox:disabled, QLineEdit:disabled {{
        color: {faded}; background: transparent; }}
    QPushButton:focus, QPushButton[role]:focus, QPushButton[role]:checked:focus, QToolButton:focus,
    QComboBox:focus, QSpinBox:focus, QDoubleSpinBox:focus {{ border: 1px dashed {t.ink}; }}
    QTextEdit[role="box"] {{ padding: 0 {px(3)}px; }}
    QLineEdit:focus, QPlainTextEdit:focus, QTextEdit[role="box"]:focus, QAbstractItemView:focus {{
        border: 1px solid {t.accent}; }}
    QToolButton::menu-indicator, QPushButton::menu-indicator {{ image: none; width: 0; }}
    QComboBox::drop-down {{ border: none; width: {px(18)}px; }}
    QComboBox::down-arrow {{ image: url("{icons}/down.svg"); width: {px(10)}px; height: {px(10)}px; }}
    QCheckBox {{ spacing: {px(6)}px; border: 1px solid transparent; border-radius: {px(4)}px; }}
    QCheckBox:focus, QSlider:focus {{ border: 1px dashed {t.ink}; }}
    QCheckBox::indicator, QAbstractItemView::indicator {{ width: {px(13)}px; height: {px(13)}px;
        background: {t.raised}; border: 1px solid {t.grey}; border-radius: {px(3)}px; }}
    QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {{ background: {t.accent};
        border-color: {t.accent}; image: url("{icons}/tick-{"white" if light else "black"}.svg"); }}
    QRadioButton::indicator {{ width: {2 * px(6)}px; height: {2 * px(6)}px; border-radius: {px(6) + 1}px;
        background: {t.raised}; border: 1px solid {t.grey}; }}
    QRadioButton::indicator:checked {{ width: {2 * px(3)}px; height: {2 * px(3)}px;
        border: {px(6) - px(3) + 1}px solid {t.accent}; }}
    QRadioButton::indicator:focus {{ border-color: {t.ink}; }}
    QCheckBox::indicator:disabled {{ border-color: {t.border}; }}
    QSlider {{ min-height: {px(18)}px; border: 1px solid transparent; border-radius: {px(4)}px; }}
    QSlider::groove {{ height: {2 * px(2)}px; background: {t.border}; border-radius: {px(2)}px; }}
    QSlider::handle {{ width: {2 * px(7)}px; margin: {px(2) - px(7)}px 0; background: {t.accent};
        border-radius: {px(7) - 1}px; }}
    QSlider::handle:disabled {{ background: {t.border}; }}
    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: {px(9)}px; }}
    QScrollBar:horizontal {{ height: {px(9)}px; }}
    QScrollBar::handle {{ background: {t.grey}; border-radius: {px(2)}px; margin: {px(2)}px;
        min-height: {px(16)}px; min-width: {px(4)}px; }}
    QScrollBar::handle:horizontal {{ min-height: {px(4)}px; min-width: {px(16)}px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
    QTableView, QListView, QTextBrowser {{ border: 1px solid {t.border}; gridline-color: {t.grid}; }}
    QListWidget::item:selected {{ background: {wash}; color: {t.ink}; }}
    QHeaderView::section {{ background: {t.panel}; color: {t.muted}; border: none; padding: {px(2)}px {px(6)}px; }}
    QTableCornerButton::section {{ background: {t.panel}; border: none; }}
    QMenu {{ menu-scrollable: 1; background: {t.raised}; border: 1px solid {t.border}; }}
    QMenu::item:selected {{ background: {t.accent}; color: {t.paper}; }}
    QMenuBar {{ background: {t.panel}; }}
    QMenuBar::item:selected {{ background: {wash}; }}
    QToolTip {{ background: {t.raised}; color: {t.ink}; border: 1px solid {t.border}; padding: {px(4)}px; }}
    """
