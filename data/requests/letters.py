"""A letter: HR's template or the shipped one, filled with what hrbot knows and the form asks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING, Literal

from data import people
from data.approvals import drafts
from data.home import rows
from data.home.company import plain
from data.home.records import Records
from data.home.request_type import RequestField
from data.language.words import Language, Refusal, Text, in_each_language, language_of, say
from data.people.employee import Employee
from data.privacy.register import personal_table
from data.requests import word_templates
from data.requests.storage import Request

if TYPE_CHECKING:
    from docx.document import Document

# The placeholders for what hrbot knows. Each may be written in either language.
KNOWN = {
    "name": Text("Employee name"),
    "employee_id": Text("Employee ID"),
    "department": Text("Department"),
    "office": Text("Office"),
    "hire_date": Text("Hire date"),
    "company": Text("Company name"),
    "today": Text("Date"),
}
_CERTIFIES = Text(
    "This letter confirms that the person named below is employed by {company} on the date of "
    "this letter.",
    company="{{company}}",
)
_NOTHING = "—"


@dataclass(frozen=True, kw_only=True)
class Template:
    name: str
    content: bytes
    language: Language
    status: Literal["draft", "used"] = "draft"
    kind: str = ""
    uploaded_at: float = 0
    id: int = 0


@dataclass(frozen=True, kw_only=True)
class Letter:
    document: "Document"
    unfilled: list[str]  # Placeholders that its kind no longer has.


def as_a_template(name: str, content: bytes) -> Template | None:
    """None for a file with no placeholder that hrbot knows, which is more likely a handbook."""
    try:
        document = word_templates.opened(name, content)
    except Refusal:
        return None
    known = _values(dict.fromkeys(KNOWN, ""), fields=[], answers={})
    if not any(plain(each) in known for each in word_templates.placeholders(document)):
        return None
    if word_templates.is_active(document):
        raise Refusal(
            "{name} has a macro, an embedded object or linked content, which a letter may not. "
            "Remove that, and send it again.",
            name=name,
        )
    language = language_of(" ".join(word_templates.lines(document)), "en")
    return Template(name=name, content=content, language=language)


def keep_draft(records: Records, template: Template) -> int:
    template = replace(template, uploaded_at=records.clock.now())
    return rows.insert(records, "letter_templates", template)


def get(records: Records, template_id: int) -> Template:
    if found := _select(records, "id = ?", template_id):
        return found[0]
    raise Refusal("This template has been replaced, or was never used.")


def uploaded(records: Records, key: str, language: Language) -> Template | None:
    return next(iter(_select(records, "kind = ? AND language = ?", key, language)), None)


def use(records: Records, hr: Employee, template: Template, *, key: str) -> None:
    """In place of the one that this kind had in the template's language."""
    kind = records.company.request_types.get(key)
    if kind is None or kind.does != "letter":
        raise Refusal("Please choose one from the list.")
    known = _values(dict.fromkeys(KNOWN, ""), fields=kind.fields, answers={})
    written = word_templates.placeholders(word_templates.opened(template.name, template.content))
    if unknown := [each for each in written if plain(each) not in known]:
        raise Refusal(
            "I cannot fill in {unknown}. Add it to the request's fields, or use only: {known}.",
            unknown=[braced(each) for each in unknown],
            known=placeholders_for(kind.fields),
        )
    sql = "DELETE FROM letter_templates WHERE kind = ? AND language = ? AND id != ?"
    records.run(sql, key, template.language, template.id)
    rows.update(records, "letter_templates", replace(template, kind=key, status="used"))
    records.audit(hr.employee_id, "letter_template_used", None, template.name)


def cannot_fill(letter: Letter) -> Text:
    return Text(
        "Its template has {unknown}, which I can no longer fill in. Send me a new template first.",
        unknown=[braced(each) for each in letter.unfilled],
    )


def placeholders_for(fields: Iterable[RequestField]) -> list[Text]:
    return [braced(name) for name in (*KNOWN.values(), *(field.names for field in fields))]


def braced(name: object) -> Text:
    return Text("{{{{{name}}}}}", name=name)


def template_for(
    records: Records,
    key: str,
    names: Mapping[Language, str],
    language: Language,
    labels: Iterable[Mapping[Language, str]],
) -> "Document":
    """HR's or else the shipped one, which has a line for each of these fields."""
    if template := uploaded(records, key, language):
        return word_templates.opened(template.name, template.content)
    facts = [KNOWN[each] for each in ("name", "employee_id", "department", "office", "hire_date")]
    lines = [Text("{label}: {value}", label=x, value=braced(x)) for x in (*facts, *labels)]
    date_line = Text("{label}: {value}", label=KNOWN["today"], value=braced(KNOWN["today"]))
    ending = ["", braced(KNOWN["company"]), Text("Signature or company seal:"), "", date_line]
    paragraphs = (say(each, language) for each in (_CERTIFIES, *lines, *ending))
    return word_templates.new(say(names, language), paragraphs)


def write(records: Records, request: Request) -> Letter:
    person, language = people.get(records, request.employee_id), request.language
    kind = records.company.request_types.get(request.kind)
    facts = {
        "name": person.name,
        "employee_id": person.employee_id,
        "department": person.department or _NOTHING,
        "office": say(records.company.office(person.office).names, language),
        "hire_date": _in_full(person.hire_date, language),
        "company": records.company.name,
        "today": _in_full(records.today(person.office), language),
    }
    answers = {
        name: _in_full(each.value, language)
        for each in request.answers
        for name in each.names.values()
    }
    known = _values(facts, fields=kind.fields if kind else [], answers=answers)
    labels = [each.names for each in request.answers]
    document = template_for(records, request.kind, request.names, language, labels)
    written = word_templates.placeholders(document)
    word_templates.fill(document, {x: known[plain(x)] for x in written if plain(x) in known})
    return Letter(document=document, unfilled=[x for x in written if plain(x) not in known])


def _values(
    facts: Mapping[str, str], *, fields: Iterable[RequestField], answers: Mapping[str, str]
) -> dict[str, str]:
    """By each way of writing its placeholder. No answer can take the place of a fact."""
    values = {plain(name): _NOTHING for field in fields for name in field.names.values()}
    values |= {plain(name): text for name, text in answers.items()}
    for key, fact in facts.items():
        for name in (key, *in_each_language(KNOWN[key]).values()):
            values[plain(name)] = fact
    return values


def _in_full(value: date | str, language: Language) -> str:
    from babel.dates import format_date

    if isinstance(value, str):
        return value
    return format_date(value, "long", locale="en_GB" if language == "en" else "zh_TW")


def _select(records: Records, where: str, *values: object) -> list[Template]:
    return rows.select(records, Template, f"SELECT * FROM letter_templates WHERE {where}", *values)


personal_table(
    "letter_templates",
    about=None,
    expire=drafts.delete_unsent("letter_templates", since="uploaded_at"),
)
