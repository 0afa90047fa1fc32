"""Matching the HR system's offices and leave types by name, and what HR settles once."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from data.home.company import Company
from data.home.records import Records
from data.language.words import Refusal, Text, in_each_language

# "write" asks which of the HR system's types one of ours is entered as. "identity" asks whether a
# record there that has changed beyond recognition is still the same person.
Kind = Literal["office", "type", "write", "person", "identity"]
IGNORE = "ignore"
NO_OFFICE = "(none)"


@dataclass(frozen=True, kw_only=True)
class Question:
    kind: Kind
    name: str
    label: object
    options: Mapping[str, object]  # Each answer, and its label.
    employee_id: str | None = None
    answer: str | None = None
    id: int = 0


class Names:
    """One cycle's view. What it cannot match is collected in `asked`."""

    def __init__(self, records: Records, system: str, remote_types: Sequence[str]) -> None:
        self._company: Company = records.company
        self._system = system
        self._types = list(dict.fromkeys(remote_types))
        self.answers = {(q.kind, q.name): q.answer for q in questions(records) if q.answer}
        self.asked: dict[tuple[Kind, str], Question] = {}

    def ask(self, question: Question) -> str | None:
        """HR's answer, if she has given one that is still possible."""
        answer = self.answers.get((question.kind, question.name))
        if answer in question.options:
            return answer
        self.asked[question.kind, question.name] = question
        return None

    def office(self, name: str) -> str | None:
        """None if it is not settled, or HR has left it out."""
        offices = self._company.offices
        if not name and len(offices) == 1:
            return next(iter(offices))
        try:
            return self._company.find_office(name)
        except Refusal:
            label = Text('Which office is "{name}"?', name=name)
        if not name:
            label = Text("Which office are people in if {system} gives none?", system=self._system)
        options: dict[str, object] = {key: office.names for key, office in offices.items()}
        options[IGNORE] = Text("Leave these people out")
        answer = self.ask(
            Question(kind="office", name=name or NO_OFFICE, label=label, options=options)
        )
        return None if answer == IGNORE else answer

    def leave_type(self, office: str, name: str) -> str | None:
        """Our key for one of the HR system's types."""
        ours = self._company.offices[office]
        key = ours.find_leave_type(name) or self.answers.get(("type", name))
        if key is None:
            key = next(
                (k for k in ours.leave_types if self.answers.get(("write", k)) == name), None
            )
        return key if key in ours.leave_types else None

    def is_settled(self, office: str, name: str) -> bool:
        """For a type that someone has leave or a balance of. HR is asked if it is not."""
        if self.leave_type(office, name):
            return True
        if ("type", name) in self.asked:
            return False
        options: dict[str, object] = {}
        for each in self._company.offices.values():
            options |= {key: kind.names for key, kind in each.leave_types.items()}
        options[IGNORE] = Text("Leave this type out")
        label = Text('Which leave type is "{name}"?', name=name)
        return self.ask(Question(kind="type", name=name, label=label, options=options)) is not None

    def covered(self, office: str) -> frozenset[str]:
        """Our types that the HR system speaks for."""
        return frozenset(key for name in self._types if (key := self.leave_type(office, name)))

    def written(self) -> set[tuple[str, str]]:
        return {
            (office, key)
            for office in self._company.offices
            for key in self.covered(office)
            if self.answers.get(("write", key)) != IGNORE
        }

    def matching(self, office: str, key: str) -> list[str]:
        """The HR system's names for one of our types."""
        return [name for name in self._types if self.leave_type(office, name) == key]

    def to_write_as(self, office: str, key: str) -> str | None:
        """The one of them to enter leave as. HR is asked if there is none, or there are several."""
        matching = self.matching(office, key)
        if len(matching) == 1:
            return matching[0]
        free = [name for name in self._types if not self.leave_type(office, name)]
        options: dict[str, object] = {name: name for name in matching or free}
        options[IGNORE] = Text("I will enter it by hand")
        label = Text(
            "What should {type} be entered as in {system}?",
            type=self._company.leave_type(office, key).names,
            system=self._system,
        )
        answer = self.ask(Question(kind="write", name=key, label=label, options=options))
        return None if answer == IGNORE else answer


def questions(records: Records) -> list[Question]:
    return [
        Question(
            id=row["id"],
            kind=row["kind"],
            name=row["name"],
            employee_id=row["employee_id"],
            label=json.loads(row["label"]),
            options=json.loads(row["options"]),
            answer=row["answer"],
        )
        for row in records.rows("SELECT * FROM sync_questions ORDER BY id")
    ]


def unanswered(records: Records) -> list[Question]:
    return [question for question in questions(records) if question.answer is None]


def keep(records: Records, asked: Iterable[Question]) -> None:
    """These are now the open questions. One that HR has answered meanwhile stays answered."""
    stored = {(question.kind, question.name): question for question in questions(records)}
    for question in asked:
        before = stored.pop((question.kind, question.name), None)
        options = {answer: in_each_language(label) for answer, label in question.options.items()}
        if before and (
            before.answer in options or (before.options, before.answer) == (options, None)
        ):
            continue
        if before:
            records.run("DELETE FROM sync_questions WHERE id = ?", before.id)
        records.insert(
            "sync_questions",
            kind=question.kind,
            name=question.name,
            employee_id=question.employee_id,
            label=json.dumps(in_each_language(question.label)),
            options=json.dumps(options),
        )
    for question in stored.values():
        if question.answer is None:
            records.run("DELETE FROM sync_questions WHERE id = ?", question.id)


def settle(records: Records, question: Question, answer: str, actor: str) -> None:
    if answer not in question.options:
        raise Refusal(
            '"{answer}" is not one of the choices: {choices}',
            answer=answer,
            choices=list(question.options),
        )
    if answer != question.answer:
        records.run("UPDATE sync_questions SET answer = ? WHERE id = ?", answer, question.id)
        detail = f"{question.kind} {question.name} = {answer}"
        records.audit(actor, "sync_matched", question.employee_id, detail)
