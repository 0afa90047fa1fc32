"""The company's own replies to distress and harassment, in any language."""

from collections.abc import Mapping

from bot.ui.forms import Field, FieldRefusal, Form
from bot.ui.settings import previews
from bot.ui.settings.pages import LANGUAGES, Entries, Page, Proposal, blaming, changed_fields, typed
from data.home.editing import Edits
from data.home.records import Records
from data.language import tags
from data.language.words import Text

_TEXTS = Text("Support texts")
_TOPICS = {"self_harm": Text("distress"), "harassment": Text("harassment")}
_SENT_AS_IT_STANDS = Text(
    "It is sent as it stands. I fill in {blanks}.",
    blanks=["{help_line}", "{contact}", "{alternative}"],
)


def _text_fields(records: Records, languages: Mapping[str, object]) -> list[Field]:
    return [
        Field(
            f"{topic}_{tag}",
            Text("Reply to {topic}, in {language}", topic=about, language=name),
            "lines",
            optional=tag != "en",
            initial=getattr(records.company.support, topic).get(tag, ""),
            hint=_SENT_AS_IT_STANDS,
        )
        for topic, about in _TOPICS.items()
        for tag, name in languages.items()
    ]


def _texts_form(records: Records, _: str) -> Form:
    fields = _text_fields(records, _languages_of_texts(records))
    fields.append(
        typed(
            "new_language",
            Text("Add a language"),
            None,
            optional=True,
            hint=Text("Such as German or Japanese. People who write in it get the replies below."),
        )
    )
    for topic, about in _TOPICS.items():
        label = Text("Reply to {topic}, in that language", topic=about)
        fields.append(Field(f"new_{topic}", label, "lines", optional=True, hint=_SENT_AS_IT_STANDS))
    return Form(_TEXTS, fields)


def _languages_of_texts(records: Records) -> dict[str, object]:
    others = records.company.support.other_languages
    return {**LANGUAGES, **{tag: tags.names_of(tag) for tag in others}}


def _propose_texts(entries: Entries) -> Proposal:
    edits: Edits = {
        ("support", topic, tag): entries.text(f"{topic}_{tag}") or None
        for topic in _TOPICS
        for tag in _languages_of_texts(entries.records)
        if entries.changed(f"{topic}_{tag}")
    }
    added = {topic: text for topic in _TOPICS if (text := entries.text(f"new_{topic}"))}
    if added or entries.text("new_language"):
        with blaming("new_language"):
            tag = tags.named(entries.text("new_language"))
        if not added:
            raise FieldRefusal("new_self_harm", Text("Please fill this in."))
        edits |= {("support", topic, tag): text for topic, text in added.items()}

    def describe(after: Records) -> list[Text]:
        every = _languages_of_texts(entries.records) | _languages_of_texts(after)
        was, now = (_text_fields(each, every) for each in (entries.records, after))
        return changed_fields(Form(_TEXTS, was), Form(_TEXTS, now))

    return Proposal(title=_TEXTS, edits=edits, describe=describe)


previews.page_action("settings_texts", Page(form=_texts_form, propose=_propose_texts))
