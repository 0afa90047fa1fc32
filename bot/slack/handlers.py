"""What becomes of each stored event: who is asking, may they, and what is sent back."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot import answering
from bot.answering import mentions
from bot.app import Bot
from bot.slack import answers, events, forwards, inbox, outbox, posting, reply_threads, windows
from bot.slack.client import FAILURES
from bot.slack.identity import Directory
from bot.slack.inbox import Finish, Stored
from bot.slack.posting import NOT_KNOWN, Address
from bot.slack.status import Status
from bot.slack.uploads import Uploads
from bot.ui import actions, loose_files, results
from bot.ui.cards import Change, Subject
from bot.ui.home_tab import welcome
from data import conversations, people, support
from data.conversations import Place, languages
from data.conversations.languages import language_for
from data.home.records import Records
from data.language.words import Language, Text, language_of, say
from data.people import accounts
from data.people.employee import Employee
from data.support.attachments import Attachment
from data.support.signs import Signs

MOST_A_MINUTE = 30

_SORRY = Text("Sorry, something went wrong on my side. Please try again, or ask HR.")
_TOO_MANY = Text("That is more than I can keep up with. Please wait a minute, then ask again.")


@dataclass(frozen=True)
class Handlers:
    bot: Bot
    directory: Directory
    uploads: Uploads
    status: Status

    def handle(self, event: Stored) -> Finish:
        is_outsider = self.directory.is_outsider(event.payload.get("user_team"))
        employee = None if is_outsider else self.directory.who(event.slack_user_id)
        if event.kind == "message":
            return self._message(event, employee)
        if event.kind == "click":
            return self._click(event, employee)
        with self.bot.home.read() as records:
            view = posting.home_view(records, employee)
        return lambda records: _publish(records, event.slack_user_id, employee, view)

    def apologise(self, event: Stored) -> Finish:
        """For an event that cannot be handled. It relies on as little as it can."""
        signs = events.signs_of(event.payload)

        def finish(records: Records) -> str:
            employee = accounts.employee_for(records, event.slack_user_id)
            if event.kind != "home" and not _helped(records, event, employee, signs):
                _reply(records, event, employee, _SORRY)
            return "set_aside"

        return finish

    def _message(self, event: Stored, employee: Employee | None) -> Finish:
        text, place = event.payload["text"], Place(**event.payload["place"])
        signs = events.signs_of(event.payload)
        with self.bot.home.read() as records:
            if not employee and accounts.is_bot(records, event.slack_user_id):
                return lambda _: "ignored"
            flooding = inbox.messages_in_a_minute(records, event) > MOST_A_MINUTE
            language = _language(records, event, employee)
            reply_thread = reply_threads.find(records, place)
        if employee is None or flooding:
            return lambda records: _refuse(records, event, employee, signs, flooding=flooding)
        named = self._named(text, event.payload.get("mentions", []))
        text = forwards.with_quotes(named.text, event.payload.get("forwarded", ()), language)
        files = [Attachment(**file) for file in event.payload["files"]]
        if reply_thread:
            return partial(
                reply_threads.pass_on,
                thread=reply_thread,
                slack_user_id=event.slack_user_id,
                place=place,
                text=text,
                signs=signs,
                files=files,
                language=language,
            )
        may_be_an_import = files and place.is_direct and not signs
        if may_be_an_import and self.uploads.may_send(employee):
            with self.status.shown(place, language):
                return self.uploads.receive(employee, files)
        with self.status.shown(place, language):
            answer = answering.answer(
                self.bot,
                employee,
                text,
                place,
                mentioned=named.mentioned,
                signs=signs,
                own_words=named.text,
            )

        def finish(records: Records) -> str:
            shown, drafts = answer, list[Subject]()
            if files:
                why = loose_files.HOW_TO_SEND
                if place.is_direct and not answer.sensitive:
                    why, drafts = loose_files.offer(records, employee, named.text, files)
                note = Text("I did not open your file. {why}", why=why)
                others = answer.notices if text else ()
                shown = replace(answer, notices=[say(note, answer.language), *others])
            turn_id, subjects = answering.keep(self.bot, records, employee, text, place, shown)
            answers.post_answer(
                records,
                shown,
                asker=employee,
                slack_user_id=event.slack_user_id,
                place=place,
                turn_id=turn_id,
                subjects=[*subjects, *drafts],
            )
            return answer.outcome

        return finish

    def _named(self, text: str, slack_user_ids: Sequence[str]) -> mentions.Named:
        found = {}
        for slack_user_id in slack_user_ids[: mentions.MOST_MENTIONED]:
            with self.bot.home.read() as records:
                person = people.by_slack_id(records, slack_user_id)
            with suppress(*FAILURES):  # The question still gets its answer.
                person = person or self.directory.who(slack_user_id, patience=0)
            if person and person.has_record:
                found[slack_user_id] = person
        return mentions.named(text, found)

    def _click(self, event: Stored, employee: Employee | None) -> Finish:
        clicked = event.payload
        action_id, fields = clicked["action_id"], clicked.get("fields", {})
        signs = events.signs_of(clicked)
        if employee and actions.is_slow(action_id):
            click = actions.SlowClick(
                home=self.bot.home,
                actor=employee,
                value=clicked["value"],
                fields=fields,
                signs=signs,
                importer=self.uploads.run,
                post_in_bulk=posting.post_in_bulk,
                once=partial(inbox.once, event_id=event.id),
            )
            ending = actions.prepare_or_explain(action_id, click)
            return lambda records: _end_click(records, event, employee, ending(records))

        def finish(records: Records) -> str:
            # Looked up again: who may click is settled inside the transaction.
            actor = accounts.employee_for(records, event.slack_user_id)
            if actor is None:
                _reply(records, event, None, NOT_KNOWN)
                return "refused"
            change = actions.act_or_explain(
                action_id, actions.Click(records, actor, clicked["value"], fields, signs)
            )
            return _end_click(records, event, actor, change)

        return finish


def _end_click(records: Records, event: Stored, actor: Employee, change: Change) -> str:
    clicked = event.payload
    if clicked.get("from_a_review"):
        change = results.with_a_receipt(records, actor, change)
    window = clicked.get("window") if clicked["from_home"] else None
    if window:
        windows.show_result(records, actor, window, change)
    else:
        posting.post_change(records, change)
    if change.aside and clicked.get("channel"):
        here = Address(clicked["channel"], clicked["thread"], only_for=event.slack_user_id)
        posting.tell(records, here, change.aside, language_for(records, actor))
    if clicked["from_home"]:
        redraw = events.home_wanted(event.slack_user_id, key=f"home after {event.id}")
        inbox.store(records, [redraw])
    return "done"


def _publish(records: Records, slack_user_id: str, viewer: Employee | None, view: object) -> str:
    if viewer:
        welcome.note_visit(records, viewer)
    outbox.add(
        records,
        lane=f"{slack_user_id}:home",
        method="views.publish",
        channel=slack_user_id,
        payload={"user_id": slack_user_id, "view": view},
    )
    return "done"


def _refuse(
    records: Records, event: Stored, employee: Employee | None, signs: Signs, *, flooding: bool
) -> str:
    if _helped(records, event, employee, signs):
        return "answered"
    if not flooding:
        _reply(records, event, None, NOT_KNOWN)
        return "refused"
    if inbox.was_asked_to_wait(records, event):
        return "ignored"
    _reply(records, event, employee, _TOO_MANY)
    return "limited"


def _helped(records: Records, event: Stored, employee: Employee | None, signs: Signs) -> bool:
    """The help line is given whoever asks, and whatever else has gone wrong."""
    if "self_harm" not in signs.topics:
        return False
    language, named = _language(records, event, employee), frozenset[str]()
    if employee:
        written = [event.payload.get("text", ""), *event.payload.get("fields", {}).values()]
        named = support.named_in(records, employee, "\n".join(written))
        named |= conversations.named_lately(records, employee.employee_id)
    text = support.text_for(records, employee, "self_harm", language, named=named)
    place = Place(channel=event.slack_user_id, thread="")  # For a form, which has none.
    if "place" in event.payload:
        place = Place(**event.payload["place"])
    posting.post_privately(records, event.slack_user_id, place, [text], language)
    if employee:
        conversations.keep_hard_turn(records, place, employee, language, named=named)
    return True


def _reply(records: Records, event: Stored, employee: Employee | None, text: Text) -> None:
    to = Address(event.slack_user_id)
    if place := event.payload.get("place"):
        to = Address(place["channel"], place["thread"], fallback=event.slack_user_id)
    posting.tell(records, to, text, _language(records, event, employee))


def _language(records: Records, event: Stored, employee: Employee | None) -> Language:
    text = event.payload.get("text", "")
    return languages.to_answer_in(records, employee, text) if employee else language_of(text, "en")
