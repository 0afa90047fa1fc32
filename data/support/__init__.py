"""The company's own words and contacts for a hard conversation."""

import re
from collections.abc import Iterable, Mapping, Set

from data import people
from data.home.records import Records
from data.language.terms import normal
from data.language.words import HAN, Language, Text, say
from data.people.employee import Employee
from data.support.signs import Topic

_ALSO_WORDS = ("Will", "May", "An", "Do", "He", "So", "To", "Long", "Day")  # Names, if capitalised.
_TITLES = ("小姐", "先生", "經理", "副理", "協理", "主任", "課長", "處長", "總監", "姐", "姊", "哥")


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
    return any(pattern.search(text) for pattern in _ways_to_name(person, text))


def without_name(text: str, person: Employee) -> str:
    for pattern in _ways_to_name(person, text):
        text = pattern.sub("…", text)
    return text


def _ways_to_name(person: Employee, text: str) -> list[re.Pattern[str]]:
    """Those that the text may hold, the longest first."""
    ways = [person.name, person.email, person.slack_user_id or "", *person.name.split()]
    if re.search(r"\d", person.employee_id) and not person.employee_id.isdecimal():
        ways.append(person.employee_id)  # Any other kind could be a word or an amount.
    if re.fullmatch(f"[{HAN}]{{2,4}}", person.name):
        chinese = [person.name[-2:], *(person.name[0] + title for title in _TITLES)]
        ways += [*chinese, *map(normal, chinese)]  # And in simplified characters.
    return [
        re.compile(
            rf"(?<![a-zA-Z]){re.escape(way)}(?![a-zA-Z])",
            re.NOFLAG if way in _ALSO_WORDS else re.IGNORECASE,
        )
        for way in sorted(ways, key=len, reverse=True)
        if len(way) > 1 and way.casefold() in text.casefold()
    ]


def named_in(
    records: Records, employee: Employee, text: str, mentioned: Iterable[Employee] = ()
) -> frozenset[str]:
    """The IDs of those who might be offered to this person, but whom their words may be about."""
    mentioned_ids = {person.employee_id for person in mentioned}
    return frozenset(
        person.employee_id
        for person in (*contacts(records, employee), *people.hr_people(records))
        if person.employee_id in mentioned_ids or names(text, person)
    )


def text_for(
    records: Records,
    employee: Employee | None,
    topic: Topic,
    language: Language,
    *,
    named: Set[str],
    spoken: str | None = None,
) -> str:
    """The company's full text, filled in. It is in the `spoken` language if there is one in it."""
    contact, alternative, *_ = _to_offer(records, employee, named)
    texts = getattr(records.company.support, topic)
    own_text = _in_language(texts, spoken)
    help_line = _help_line(records, employee)
    if own_text and isinstance(help_line, dict):
        help_line = _in_language(help_line, spoken) or help_line
    blanks = {
        "help_line": help_line,
        "contact": contact,
        "alternative": alternative,
    }
    template = own_text or say(texts, language)
    if topic == "self_harm" and "{help_line}" not in template:
        template += "\n{help_line}"
    return re.sub(r"\{(\w+)\}", lambda m: say(blanks.get(m[1], m[0]), language), template).strip()


def gentle_line(records: Records, employee: Employee, topic: Topic, *, named: Set[str]) -> Text:
    """For a sign that may mean nothing. It has to suit both the person who meant it and the one
    who only asked about bereavement leave, so it assumes nothing."""
    if topic == "self_harm":
        return Text(
            "If you ever want to talk, about anything, someone will listen: {help_line}.",
            help_line=_help_line(records, employee),
        )
    return Text(
        "If anything at work ever feels wrong, you can talk in confidence to {contact}.",
        contact=_to_offer(records, employee, named)[0],
    )


def _in_language(texts: Mapping[str, str], spoken: str | None) -> str | None:
    """A text under "pt-BR" will do for "pt"."""
    return next((text for tag, text in texts.items() if tag.partition("-")[0] == spoken), None)


def _help_line(records: Records, employee: Employee | None) -> object:
    """Someone whose office is not known gets every office's."""
    offices = records.company.offices
    if employee and employee.office in offices:
        return offices[employee.office].help_line
    return [Text("{office}: {line}", office=o.names, line=o.help_line) for o in offices.values()]


def _to_offer(records: Records, employee: Employee | None, named: Set[str]) -> list[object]:
    """At least two, first choice first: never their manager, nor anyone whom they named."""
    anyone = Text("any senior person whom you trust")
    if employee is None or employee.office not in records.company.offices:
        return [Text("the HR team"), anyone]
    barred = {employee.employee_id, employee.manager_id, *named}
    chosen = [p.name for p in contacts(records, employee) if p.employee_id not in barred]
    in_hr = [p.name for p in people.hr_people(records) if p.employee_id not in barred]
    if named:  # "The HR team" could be the very person.
        return [*dict.fromkeys([*chosen, *in_hr]), anyone, Text("a colleague whom you trust")]
    return [*(chosen or in_hr), Text("the HR team"), anyone]
