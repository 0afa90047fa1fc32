"""The company's own words and contacts for a hard conversation."""

import re

from data import people
from data.home.records import Records
from data.language.words import HAN, Language, Text, say
from data.people.employee import Employee
from data.support.signs import Topic

_ALSO_WORDS = ("Will", "May", "An", "Do", "He", "So", "To", "Long", "Day")  # Names, if capitalised.


def contacts(records: Records, employee: Employee) -> list[Employee]:
    """The named contacts, first choice first: never the person, and never their manager."""
    settings = records.company.support
    office = records.company.offices.get(employee.office)
    named = (office.contact if office else "", settings.contact, settings.alternative)
    allowed = [
        i for i in dict.fromkeys(named) if i not in (employee.employee_id, employee.manager_id)
    ]
    return [person for i in allowed if (person := people.role_holder(records, i))]


def names(text: str, person: Employee) -> bool:
    given = person.name[-2:] if re.fullmatch(f"[{HAN}]{{3,4}}", person.name) else ""
    ways = [person.name, given, person.email, person.slack_user_id, *person.name.split()]
    return any(
        re.search(
            rf"(?<![a-zA-Z]){re.escape(way)}(?![a-zA-Z])",
            text,
            re.NOFLAG if way in _ALSO_WORDS else re.IGNORECASE,
        )
        for way in ways
        if way and len(way) > 1
    )


def text_for(records: Records, employee: Employee | None, topic: Topic, language: Language) -> str:
    """The company's text, filled in. Someone it does not know gets every office's help line."""
    company = records.company
    humans: list[object] = []
    if employee and employee.office in company.offices:
        line: object = company.office(employee.office).help_line
        hr = [
            p
            for p in people.hr_people(records)
            if p.employee_id not in (employee.employee_id, employee.manager_id)
        ]
        humans += [person.name for person in contacts(records, employee) or hr]
    else:
        line = [
            Text("{office}: {line}", office=o.names, line=o.help_line)
            for o in company.offices.values()
        ]
    humans += [Text("the HR team"), Text("any senior person whom you trust")]
    blanks = {"help_line": line, "contact": humans[0], "alternative": humans[1]}
    template = say(getattr(company.support, topic), language)
    if topic == "self_harm" and "{help_line}" not in template:
        template += "\n{help_line}"
    return re.sub(r"\{(\w+)\}", lambda m: say(blanks.get(m[1], m[0]), language), template).strip()
