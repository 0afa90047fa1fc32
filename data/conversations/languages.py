"""Which of the bot's two languages someone gets."""

from collections import Counter

from data.conversations import RECENT
from data.home.records import Records
from data.language.words import Language, language_of
from data.people.employee import Employee
from data.privacy.register import KEPT, personal_table

MESSAGES_WEIGHED = 9
HEAD_START = 2  # For the office's language, so that a question or two in another changes nothing.


def language_for(records: Records, employee: Employee) -> Language:
    """For notices, forms and the Home tab: the one that they chose, or else their office's, unless
    they mostly write in the other."""
    if choice := chosen(records, employee.employee_id):
        return choice
    office = records.company.offices.get(employee.office)
    votes: Counter[Language] = Counter({office.language if office else "en": HEAD_START})
    sql = "SELECT language FROM turns WHERE employee_id = ? ORDER BY id DESC LIMIT ?"
    votes.update(row[0] for row in records.rows(sql, employee.employee_id, MESSAGES_WEIGHED))
    return votes.most_common(1)[0][0]


def to_answer_in(records: Records, employee: Employee, message: str) -> Language:
    """The message's own. One with no words, such as "3?", carries on in that of the last."""
    sql = "SELECT language FROM turns WHERE employee_id = ? AND at > ? ORDER BY id DESC LIMIT 1"
    last: Language | None = records.value(sql, employee.employee_id, records.clock.now() - RECENT)
    return language_of(message, last or language_for(records, employee))


def chosen(records: Records, employee_id: str) -> Language | None:
    sql = "SELECT language FROM chosen_languages WHERE employee_id = ?"
    found: Language | None = records.value(sql, employee_id)
    return found


def choose(records: Records, employee_id: str, language: Language) -> None:
    records.run("INSERT OR REPLACE INTO chosen_languages VALUES (?, ?)", employee_id, language)


personal_table(
    "chosen_languages",
    about="employee_id",
    export={"chosen_language": lambda records, person: chosen(records, person.employee_id)},
    expire=KEPT,
    forget=KEPT,
)
