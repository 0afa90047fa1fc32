"""Previews or applies one uploaded file, in a child process."""

import logging
import os
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, cast

from bot.logs import set_up_logging
from bot.ui.uploads import wording
from data import child_process, memory, people
from data.home.company import Company
from data.home.folder import Home
from data.imports import changes, own_rows
from data.imports.editions import Scope
from data.imports.files.choices import Choices, Kind
from data.imports.files.handbook import read_documents
from data.imports.files.kinds import kind_of
from data.imports.files.layout import remembered_layouts
from data.imports.files.planning import plan_import
from data.imports.handbook import plan as plan_handbook
from data.imports.plan import Plan, apply
from data.imports.problems import Problems
from data.imports.questions import Answer, Asking, FileColumn, Question
from data.imports.uploads import Asked, note_as_imported
from data.language.outline import Outline
from data.language.words import Language, Refusal, Text, say


@dataclass(frozen=True, kw_only=True)
class Job:
    path: Path
    choices: Choices
    language: Language
    actor: str
    today: date  # In the actor's office.
    apply: str | None = None  # The fingerprint of the preview that was approved.
    upload_id: int = 0  # That preview's.
    shown: tuple[str, ...] = ()  # Its lines, if an earlier release made it.


@dataclass(frozen=True, kw_only=True)
class Result:
    choices: Choices
    imported: str | None = None  # The summary, once it is applied.
    lines: list[str] = field(default_factory=list)  # Its problems.
    outline: Outline | None = None
    in_full: str = ""
    questions: list[Asked] = field(default_factory=list)
    fingerprint: str | None = None  # Without one, it cannot be applied.
    columns: list[FileColumn] = field(default_factory=list)


def within_limits(home: Home, job: Job) -> Result:
    """They are on the whole process."""
    if hasattr(os, "nice"):
        os.nice(10)  # Answers come first.
    with home.read() as records:
        allowed = memory.for_importing(job.path, people=people.count(records))
    with memory.limited(allowed):
        return run(home, job)


def run(home: Home, job: Job) -> Result:
    choices = job.choices
    columns: list[FileColumn] = []
    try:
        if not choices.kind:
            with home.read() as records:
                known = remembered_layouts(records)
            choices = choices.choosing("kind", kind_of(job.path, home.company, choices, known))
        return _preview_or_apply(home, job, choices, columns)
    except Problems as found:
        problems = found.problems
    except Refusal as refusal:
        problems = [refusal.text]
    if questions := wording.to_ask(problems, language=job.language, today=job.today):
        return Result(choices=choices, questions=questions, columns=columns)
    lines, in_full = wording.of_problems(problems, language=job.language, today=job.today)
    return Result(choices=choices, lines=lines, in_full=in_full, columns=columns)


def _preview_or_apply(home: Home, job: Job, choices: Choices, columns: list[FileColumn]) -> Result:
    def planned() -> Plan[Any]:
        plan = _plan(home, job.path, choices, columns)
        with home.read() as records:
            return own_rows.made_known(records, plan, job.actor)

    plan = planned()
    if job.apply and (
        job.apply == plan.fingerprint or wording.is_still_true(job.shown, plan, job.language)
    ):
        summary = say(wording.what_was_done(plan), job.language)
        receipt = partial(note_as_imported, upload_id=job.upload_id, summary=summary)
        apply(home, plan, job.actor, planned, also=receipt)
        return Result(choices=choices, imported=summary)
    if any(column.dismissal for column in columns):
        return Result(choices=choices, columns=columns)
    with home.read() as records:
        whole = changes.outline_of(records, plan)
    outline, in_full = wording.of_plan(
        plan, whole, language=job.language, today=job.today, pressed=job.apply
    )
    doubts = [*_who_is_it_for(home.company, plan, choices.office), *plan.warnings]
    return Result(
        choices=choices,
        outline=outline,
        in_full=in_full,
        questions=wording.to_ask(
            doubts, language=job.language, today=job.today, passed=choices.passed
        ),
        fingerprint=plan.fingerprint,
        columns=columns,
    )


def _who_is_it_for(company: Company, plan: Plan[Any], chosen: tuple[str, ...]) -> list[Text]:
    """For a new document that does not name its own offices. Each answer adds one."""
    if plan.kind != "handbook":
        return []
    if not chosen and not any(not document.offices for document in plan.diff.added):
        return []
    taken = {company.find_office(name) for name in chosen}
    answers = tuple(
        Answer(label=office.names, option="office", value=key)
        for key, office in company.offices.items()
        if key not in taken
    )
    if len(answers) < 2:
        return []
    question = Question(asks=Text("Who is it for?"), answers=answers, otherwise=Text("Everyone"))
    why = Text("People get answers only from what applies to their office.")
    if chosen:
        question = replace(
            question, asks=Text("Is it for another office too?"), otherwise=Text("No other")
        )
    return [Asking(why, question)]


def _plan(home: Home, path: Path, choices: Choices, columns: list[FileColumn]) -> Plan[Any]:
    if choices.kind == "handbook":
        scope = Scope(
            offices=choices.office, starts=choices.start, url=choices.url, replaces=choices.replaces
        )
        documents = read_documents(path, home.company, scope, origin=f"slack:{path.name}")
        with home.read() as records:
            return plan_handbook(records, documents)
    return plan_import(home, cast(Kind, choices.kind), path, choices, columns)


if __name__ == "__main__":
    set_up_logging(logging.WARNING)
    child_process.serve(within_limits)
