"""What a student's feedback says, and what its file is called. Each is made from that student's result alone."""

from collections import Counter
from pathlib import Path

from core.analysis.analysis import Analysis
from core.base.language import tr, trc
from core.base.markup import NO_NUMBERS, Numbers, escaped, keys_in
from core.base.numbers import show
from core.results.results import Results
from core.topics.catalogue import live_numbers
from core.worksheets.handing_out import file_name
from core.worksheets.marks import Answer, ClassMarks, Marked, Result
from core.worksheets.responses import RightNumber

_NO_NAME = "No name"  # not translated


def feedback_files(marks: ClassMarks, folder: Path) -> list[tuple[Result, Path]]:
    """Returns each marked student with a path of their own.

    It changes neither when a namesake's file arrives nor with the language, so new feedback always replaces the old.
    """
    stems = [Path(file_name(each.student or _NO_NAME, each.id)).stem for each in marks.results]
    shared, taken = Counter(map(str.upper, stems)), Counter[str]()
    files = []
    for result, own in zip(marks.results, stems, strict=True):
        is_shared = shared[own.upper()] > 1 and result.class_name
        stem = f"{own} ({Path(file_name(result.class_name)).stem})" if is_shared else own
        taken[stem.upper()] += 1
        ending = "feedback.pdf" if taken[stem.upper()] == 1 else f"feedback {taken[stem.upper()]}.pdf"  # not translated
        if result.counted:
            files.append((result, folder / f"{stem} {ending}"))
    return files


def numbers_as_issued(marked: Marked) -> dict[str, Numbers]:
    """Returns the live numbers in each question's text and choices, as this student's copy showed them."""
    texts = {each.key: (each.text, *each.choices) for each in marked.sheet.questions}
    numbers = dict.fromkeys(texts, NO_NUMBERS)
    if any(keys_in(text) for own in texts.values() for text in own):
        for scene in marked.as_issued().scenes:
            results = Results(Analysis(scene))
            numbers |= {each.key: live_numbers(results, *texts[each.key]) for each in scene.questions}
    return numbers


def response_markup(answer: Answer) -> str:
    """Returns the response as markup. Only a choice that the author wrote is read as such."""
    response = answer.response.strip()
    return response if answer.question.kind == "choice" and response in answer.question.choices else escaped(response)


def right_answer_markup(answer: Answer) -> str:
    """Returns the right answer as markup, or nothing if there is none."""
    expected, question = answer.expected, answer.question
    if not isinstance(expected, RightNumber):
        return expected if isinstance(expected, str) else ""
    digits = question.digits + 1
    while question.tolerance and digits < 15:
        if abs(float(f"{expected.value:.{digits - 1}e}") - expected.value) <= question.tolerance.around(expected.value):
            break
        digits += 1
    return escaped(f"{show(expected.value, digits)} {question.unit}".strip())


def mark_in_words(answer: Answer) -> str:
    """Returns the sentence that tells a student their mark for one answer. It is empty if there is none to give."""
    points, out_of = answer.points, answer.out_of
    if points is None:
        return tr("Not marked yet.") if out_of else ""
    mark = trc("marks", "Points: {points} of {out_of}.", points=points, out_of=out_of)
    if answer.verdict is None or not answer.is_given:
        return mark
    if answer.is_overruled:
        verdict = tr("Marked by your instructor.")
    elif answer.verdict == "carried":
        verdict = tr("This follows from your other answers, so it counts.")
    else:
        verdict = trc("an answer", "Right.") if answer.correct else trc("an answer", "Not right.")
    return f"{verdict} {mark}"
