"""A letter: HR's template or the shipped one, filled with what hrbot knows and the form asks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date

from data import people
from data.approvals import drafts
from data.home import rows
from data.home.company import plain
from data.home.records import Records
from data.home.request_type import RequestType
from data.language.words import Language, Refusal, Said, Text, in_each_language, language_of, say
from data.people.employee import Employee
from data.privacy.register import personal_table
from data.requests import word_templates
from data.requests.storage import Request
from data.requests.word_templates import Document

# The placeholders for what hrbot knows. Each may be its key, or its label in either language.
KNOWN = {
    "name": Text("Employee name"),
    "employee_id": Text("Employee ID"),
    "department": Text("Department"),
    "office": Text("Office"),
    "hire_date": Text("Hire date"),
    "company": Text("Company name"),
    "today": Text("Date"),
}
_NOTHING = "—"


@dataclass(frozen=True, kw_only=True)
class Template:
    name: str
    url: str = ""  # In Slack.
    content: bytes
    language: Language
    status: str = "draft"  # Or "used".
    kind: str = ""
    uploaded_at: float = 0
    id: int = 0


def as_a_template(name: str, content: bytes, url: str = "") -> Template | None:
    """None for a file with no placeholder that hrbot knows, which is more likely a handbook."""
    try:
        text = "\n".join(word_templates.lines_in(content))
    except Exception:  # A damaged file can raise almost anything. An import says what is wrong.
        return None
    if not any(map(is_known, word_templates.placeholders(text))):
        return None
    return Template(name=name, url=url, content=content, language=language_of(text, "en"))


def keep_draft(records: Records, template: Template) -> int:
    template = replace(template, uploaded_at=records.clock.now())
    return rows.insert(records, "letter_templates", template)


def get(records: Records, template_id: int) -> Template:
    if found := _select(records, "id = ?", template_id):
        return found[0]
    raise Refusal("This template has been replaced, or was never used.")


def use(records: Records, hr: Employee, template: Template) -> None:
    """In place of the one that its kind had in its language."""
    if word_templates.has_leftovers(template.content):
        raise Refusal("Everyone would get its comments or tracked changes. Remove those first.")
    text = "\n".join(word_templates.lines_in(template.content))
    _filling(text, {}, records.company.request_types[template.kind])
    sql = "DELETE FROM letter_templates WHERE kind = ? AND language = ? AND id != ?"
    records.run(sql, template.kind, template.language, template.id)
    rows.update(records, "letter_templates", replace(template, status="used"))
    records.audit(hr.employee_id, "letter_template_used", None, template.name)


def placeholders_for(kind: RequestType | None) -> list[Text]:
    return [
        _braced(x) for x in (*KNOWN.values(), *(x.names for x in (kind.fields if kind else ())))
    ]


def template_for(
    records: Records, key: str, title: Said, language: Language, labels: Iterable[Said]
) -> Document:
    """HR's or else the shipped one, which has a line for each of these fields."""
    if found := _select(records, "kind = ? AND language = ?", key, language):
        return word_templates.opened(found[0].content)
    return word_templates.new(*_shipped(title, language, labels))


def preview(records: Records, request: Request) -> str:
    """Its words. A card is drawn under the write lock, so this builds no file."""
    lines = _shipped(request.names, request.language, (x.names for x in request.answers))
    if found := _select(records, "kind = ? AND language = ?", request.kind, request.language):
        lines = word_templates.lines_in(found[0].content)
    text = "\n".join(filter(None, lines))
    return word_templates.filled(text, _for(records, request, text))


def write(records: Records, request: Request) -> Document:
    labels = [answer.names for answer in request.answers]
    document = template_for(records, request.kind, request.names, request.language, labels)
    word_templates.fill(document, _for(records, request, "\n".join(word_templates.lines(document))))
    return document


def is_known(placeholder: str) -> bool:
    return plain(placeholder) in _values({}, kind=None)


def _shipped(title: Said, language: Language, labels: Iterable[Said]) -> list[str]:
    *facts, company, today = KNOWN.values()
    opening = Text(
        "This is to certify that {company} employs this person.", company=_braced(company)
    )
    lines = [Text("{label}: {value}", label=x, value=_braced(x)) for x in (*facts, *labels)]
    ending = ["", _braced(company), Text("Signature or company seal:"), "", _braced(today)]
    return [say(each, language) for each in (title, opening, *lines, *ending)]


def _for(records: Records, request: Request, text: str) -> dict[str, str]:
    person, language = people.get(records, request.employee_id), request.language
    given = {name: answer.value for answer in request.answers for name in answer.names.values()}
    given |= {
        "name": person.name,
        "employee_id": person.employee_id,
        "department": person.department or _NOTHING,
        "office": say(records.company.office(person.office).names, language),
        "hire_date": person.hire_date,
        "company": records.company.name,
        "today": records.today(person.office),
    }
    written = {name: _in_full(value, language) for name, value in given.items()}
    return _filling(text, written, records.company.request_types.get(request.kind))


def _filling(text: str, given: Mapping[str, str], kind: RequestType | None) -> dict[str, str]:
    """The value of each of the text's placeholders."""
    values, written = _values(given, kind), word_templates.placeholders(text)
    if unknown := [_braced(each) for each in written if plain(each) not in values]:
        raise Refusal(
            "I cannot fill in the template's {unknown}. It can have only: {known}.",
            unknown=unknown,
            known=placeholders_for(kind),
        )
    return {each: values[plain(each)] for each in written}


def _values(given: Mapping[str, str], kind: RequestType | None) -> dict[str, str]:
    """By each way of writing its placeholder. No answer can take the place of what hrbot knows."""
    labels = [name for field in (kind.fields if kind else ()) for name in field.names.values()]
    values = {plain(name): given.get(name, _NOTHING) for name in (*labels, *given)}
    for key, label in KNOWN.items():
        for name in (key, *in_each_language(label).values()):
            values[plain(name)] = given.get(key, _NOTHING)
    return values


def _braced(name: object) -> Text:
    return Text("{{{{{name}}}}}", name=name)


def _in_full(value: date | str, language: Language) -> str:
    from babel.dates import format_date

    locale = "en_GB" if language == "en" else "zh_TW"
    return value if isinstance(value, str) else format_date(value, "long", locale=locale)


def _select(records: Records, where: str, *values: object) -> list[Template]:
    return rows.select(records, Template, f"SELECT * FROM letter_templates WHERE {where}", *values)


_EXPIRE = drafts.delete_unsent("letter_templates", since="uploaded_at")
personal_table("letter_templates", about=None, expire=_EXPIRE)
