"""Turning the rules' refusals into problems and verdicts."""

from typing import Any

from flask import Flask

from slovesa_common.problems import ErrorCode, Problem, invalid, language
from slovesa_common.text import Text
from slovesa_game.errors import TOO_COMPLEX
from slovesa_game.http import sentences
from slovesa_game.rules.budget import OutOfSteps
from slovesa_game.rules.violations import Impossible, RefusedWord, Violation

VIOLATIONS = {
    code: ErrorCode(409 if code in sentences.CONFLICTS else 422, code, sentence)
    for code, sentence in (sentences.ILLEGAL_MOVES | sentences.CONFLICTS | sentences.OTHER_VIOLATIONS).items()
}


def violations(*codes: str) -> list[ErrorCode]:
    return [VIOLATIONS[code] for code in codes]


def violation_view(violation: Violation | None) -> dict[str, Any] | None:
    if violation is None:
        return None
    words = [each._asdict() | {"detail": _explain(each)} for each in violation.words]
    sentence = VIOLATIONS[violation.code].detail.format(**violation.facts).say(language())
    return {
        "code": violation.code,
        "detail": " ".join(each["detail"] for each in words) or sentence,
        "cells": [cell._asdict() for cell in violation.cells],
        "words": words,
    }


def _explain(refused: RefusedWord) -> str:
    return refused.detail or sentences.REFUSED_WORDS[refused.reason].format(word=refused.word).say(language())


def _violation_problem(violation: Violation) -> Problem:
    members = violation_view(violation) or {}
    detail = members.pop("detail")
    if field := violation.facts.get("field"):
        members["errors"] = [{"field": field, "message": detail}]
    # The problem's schema picks the facts that it has room for.
    return Problem(VIOLATIONS[violation.code], Text(detail, detail), None, **violation.facts | members)


def answer_refusals(app: Flask) -> None:
    @app.errorhandler(Violation)
    def violated(error: Violation) -> Any:
        return app.handle_user_exception(_violation_problem(error))

    @app.errorhandler(Impossible)
    def impossible(error: Impossible) -> Any:
        message = sentences.IMPOSSIBLE[error.code].format(**error.facts)
        return app.handle_user_exception(invalid(error.field, message))

    @app.errorhandler(OutOfSteps)
    def too_complex(_: OutOfSteps) -> Any:
        return app.handle_user_exception(TOO_COMPLEX())
