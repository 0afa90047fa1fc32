"""Answers that did not help, as their askers pass them on to HR: with nothing of who asked."""

import re
import secrets
from dataclasses import dataclass
from datetime import date, timedelta

from data import people, support
from data.home.records import Records
from data.home.rows import insert, select
from data.language.words import Refusal
from data.people import bare_names
from data.people.employee import Employee
from data.people.offices import count_in
from data.privacy.register import personal_table
from data.support.anonymity import ADDRESS_OR_NUMBER

LONGEST_QUESTION, LONGEST_ANSWER = bare_names.LONGEST, 2000
SMALLEST_OFFICE = 5  # To name one with fewer people would come close to naming the asker.

_NUMBER_WORD = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|and a half"
)
_FIGURE = re.compile(
    r"\d+(?:[.,:/-]\d+)*"
    rf"|\b(?:(?:{_NUMBER_WORD})[ -]){{1,4}}"
    r"(?=(?:hour|day|week|month|year|thousand)s?\b|left|remaining)"
    r"|(?!一個?[年月週周])[零一二兩三四五六七八九十百點]{1,6}"
    r"(?=個?半?(?:天|日|小時|週|周|月|年|歲))"
    r"|[一二兩三四五六七八九十百]+[千萬][一二三四五六七八九十百千]*",
    re.IGNORECASE,
)
_ABOUT_THEMSELVES = re.compile(
    r"\bI(?:['’](?:ve|m|d)| (?:\w+ )?(?:am|was|ha[dv]e?|got|took|earn|get|\w+ed))\b"
    r"|\b(?:my|mine|left|remaining)\b|\d[.,]\d|\d{4}|我.{0,4}(?:[的有已薪資了是]|到職|今年)|[剩歲]",
    re.IGNORECASE,
)


@dataclass(frozen=True, kw_only=True)
class PoorAnswer:
    question: str
    answer: str | None  # None if it may have held something of the asker's.
    office: str | None
    sent_on: date
    id: int = 0


def has_a_figure(text: str) -> bool:
    """One that may be their own, unlike that in "Can I work abroad for 6 weeks?"."""
    return bool(_FIGURE.search(text) and _ABOUT_THEMSELVES.search(text))


def to_send(records: Records, asker: Employee, turn_id: int) -> PoorAnswer | None:
    """All that HR would get. None if it is not theirs, has no words stored, or has been sent."""
    turns = records.rows(
        """SELECT question, answer, is_personal FROM turns
           WHERE id = ? AND employee_id = ? AND (account IS NULL OR account = ?)
           AND question != '' AND NOT was_sent_on""",
        turn_id,
        asker.employee_id,
        asker.slack_user_id,
    )
    if not turns:
        return None
    [(question, answer, is_personal)] = turns
    named = people.with_those_above(records, asker.employee_id) or [asker]
    names = bare_names.find(records, asker, question)
    named += [holder for name in names for holder in name.holders]

    def hidden(text: str) -> str:
        for name in names:  # A leaver's has no holder.
            text = text.replace(question[name.start : name.end], "…")
        text = ADDRESS_OR_NUMBER.sub("…", text)
        for person in named:
            text = support.without_name(text, person)
        if has_a_figure(question):  # It may be their own, and the answer may work from it.
            text = _FIGURE.sub("…", text)
        return re.sub(r"@?…([… ]*…)?", "…", text)

    # An answer can name the office, or have a rule that only that office has.
    may_name_the_office = count_in(records, [asker.office]) >= SMALLEST_OFFICE
    may_have_the_answer = answer and may_name_the_office and not is_personal
    return PoorAnswer(
        question=hidden(question[:LONGEST_QUESTION]),
        answer=hidden(answer[:LONGEST_ANSWER]) if may_have_the_answer else None,
        office=asker.office if may_name_the_office else None,
        sent_on=records.today(),
    )


def was_sent(records: Records, asker: Employee, turn_id: int) -> bool:
    sql = "SELECT was_sent_on FROM turns WHERE id = ? AND employee_id = ?"
    return bool(records.value(sql, turn_id, asker.employee_id))


def send(records: Records, turn_id: int, poor: PoorAnswer) -> None:
    """It is not audited, as even the time could give the asker away."""
    records.update("turns", turn_id, {"was_sent_on": True})
    new_id = insert(records, "poor_answers", poor)
    # A new ID follows the clock, so it would say when this was sent.
    records.update("poor_answers", new_id, {"id": secrets.randbelow(new_id)})


def waiting(records: Records) -> list[int]:
    return [row["id"] for row in records.rows("SELECT id FROM poor_answers ORDER BY sent_on")]


def get(records: Records, poor_id: int) -> PoorAnswer:
    if found := select(records, PoorAnswer, "SELECT * FROM poor_answers WHERE id = ?", poor_id):
        return found[0]
    raise Refusal("That has already been dealt with.")


def close(records: Records, poor_id: int) -> None:
    records.run("DELETE FROM poor_answers WHERE id = ?", get(records, poor_id).id)


def _expire(records: Records) -> None:
    since = records.today() - timedelta(records.company.data.conversation_days)
    records.run("DELETE FROM poor_answers WHERE sent_on < ?", str(since))


personal_table("poor_answers", about=None, expire=_expire)
