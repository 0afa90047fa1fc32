"""What someone writes in a form may call for support, whatever the form is for. `actions` does
all of this for every form."""

from collections.abc import Mapping
from dataclasses import replace

from bot.ui.cards import Change, Notice
from bot.ui.forms import NOBODY, Field, FieldRefusal, Form
from data import conversations, support
from data.conversations import Place
from data.conversations.languages import language_for
from data.home.records import Records
from data.language.layout import line_by_line
from data.language.words import Refusal, Text
from data.people.employee import Employee
from data.support.signs import Signs, assess

NOTE_LEFT_OFF = Text("I have left your note off the request, as others would read it.")

_NOT_SENT = Text(
    "Nothing was sent, as others would read those words. You can send the form without them."
)
_A_FORM = Place(channel="form", thread="")

Fields = Mapping[str, str]


def kept_from_others(form: Form, fields: Fields) -> Fields:
    """Without the disclosures that others would read. One in a needed field stops the form."""
    kept = dict(fields)
    for field in form.fields:
        if _is_kept_back(field, fields.get(field.name, "")):
            if not field.optional:
                raise FieldRefusal(field.name, _NOT_SENT)
            kept[field.name] = ""
    return kept


def _is_kept_back(field: Field, typed: str) -> bool:
    is_typed = field.kind in ("text", "lines")
    if not is_typed or field.read_by == NOBODY or field.keeps_back == "nothing":
        return False
    signs = assess(typed)
    return bool(signs.plain if field.keeps_back == "plain phrases" else signs)


def with_the_note_left_off(actor: Employee, done: Change) -> Change:
    """It is said above their draft, if they are getting one."""
    notices = list(done.notices)
    if notices and notices[0].to == actor and notices[0].text is None:
        notices[0] = replace(notices[0], text=NOTE_LEFT_OFF)
    else:
        notices.insert(0, Notice(actor, NOTE_LEFT_OFF))
    return replace(done, notices=notices)


def named_in(records: Records, actor: Employee, fields: Fields) -> frozenset[str]:
    """The contacts whom a form names, or a hard turn just before it did."""
    in_the_form = support.named_in(records, actor, "\n".join(fields.values()))
    return in_the_form | conversations.named_lately(records, actor.employee_id)


def supported(
    records: Records, actor: Employee, fields: Fields, signs: Signs, done: Change
) -> Change:
    """What a form did, with the support that its words call for."""
    if not signs:
        return done
    language, named = language_for(records, actor), named_in(records, actor, fields)
    if signs.plain:
        conversations.keep_hard_turn(records, _A_FORM, actor, language, named=named)
    above, below = [], []
    for topic in signs.topics:
        if topic in signs.plain:
            text = support.text_for(records, actor, topic, language, named=named)
            above.append(Notice(actor, Text("{text}", text=text)))
        else:
            below.append(Notice(actor, support.gentle_line(records, actor, topic, named=named)))
    return Change(above) + done + Change(below)


def gently(
    records: Records, actor: Employee, fields: Fields, signs: Signs, refusal: Refusal
) -> Refusal:
    """For a sign that may mean nothing: the form stays open, and has its gentle line there."""
    named = named_in(records, actor, fields)
    gentle = [support.gentle_line(records, actor, topic, named=named) for topic in signs.topics]
    text = line_by_line(refusal.text, *gentle)
    if isinstance(refusal, FieldRefusal):
        return FieldRefusal(refusal.field_name, text)
    return Refusal("{text}", text=text)
