"""Which derived numbers a student gets. A formula is often the very thing that a question asks for."""

from dataclasses import replace

from core.base.markup import keys_in
from core.document.derived import keys_behind, name_in, needed_for
from core.document.scene import Scene
from core.topics.catalogue import quantity_of
from core.topics.offers import results_without_values


def with_derived_for_student(made: Scene, master: Scene) -> Scene:
    """Gives a student's scene those derived numbers that its texts show.

    It leaves out any that a question asks for or that is worked out from one, and any that names what the copy lacks.
    """
    numbers, results = master.derived, results_without_values(made)
    asked = {name_in(question.quantity) for question in master.questions}
    shown = {key for text in (made.caption, made.try_this) for key in keys_in(text)}
    shown.update(*(question.keys for question in master.questions))

    def is_safe(name: str) -> bool:
        is_asked = any(each.name in asked for each in needed_for(numbers, [name]))
        return not is_asked and all(quantity_of(results, key) for key in keys_behind(numbers, [name]))

    names = {number.name for number in numbers} & set(map(name_in, shown))
    return replace(made, derived=needed_for(numbers, filter(is_safe, names)))
