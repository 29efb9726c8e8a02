"""Edits to what a scene says."""

from dataclasses import replace
from typing import Literal

from core.base.markup import plain
from core.document.conceal import with_revealed
from core.document.reveal import is_staged
from core.document.scene import Question, Scene, scene_name

SceneText = Literal["title", "caption", "try_this", "question", "answer", "notes"]


def text_of(scene: Scene, part: SceneText) -> str:
    question = scene.question or Question("")
    return {
        "title": scene.heading,
        "caption": scene.caption,
        "try_this": scene.try_this,
        "question": question.text,
        "answer": question.answer,
        "notes": scene.notes,
    }[part]


def with_text(scene: Scene, part: SceneText, text: str, number: int = 1) -> Scene:
    """Sets one of the scene's texts. A scene whose title is emptied is named by its `number`."""
    text = text.strip()
    match part:
        case "title":
            title = " ".join(text.split())
            return replace(scene, title=title, name=plain(title) or scene_name(number))
        case "caption":
            return replace(scene, caption=text)
        case "try_this":
            return replace(scene, try_this=text)
        case "notes":
            return replace(scene, notes=text)
    old = scene.question or Question("")
    question = replace(old, text=text) if part == "question" else replace(old, answer=text)
    if question == Question("") and not is_staged(scene):
        return replace(with_revealed(scene, False), question=None)
    return replace(scene if scene.question else with_revealed(scene, part == "answer"), question=question)
