"""The audit trail in HR's words. What is not known here is shown as it was stored."""

import re
from collections.abc import Callable
from datetime import date

from data.language.words import Text, span

Naming = Callable[[str], object]

ACTIONS = {
    "leave_requested": Text("Asked for leave"),
    "leave_logged": Text("Logged leave for someone"),
    "leave_recorded": Text("Recorded leave"),
    "leave_first_approved": Text("Gave the first of two approvals"),
    "leave_approved": Text("Approved leave"),
    "leave_declined": Text("Declined leave"),
    "leave_reason": Text("Gave a reason for a decision"),
    "leave_reassigned": Text("Passed a request to another approver"),
    "leave_offered": Text("Asked for other dates"),
    "leave_dates_kept": Text("Kept the dates that they had asked for"),
    "leave_passed_up": Text("Passed up a request that was not decided in time"),
    "leave_undone": Text("Undid a decision or a cancellation"),
    "stand_in_chosen": Text("Changed their stand-in"),
    "stand_in_declined": Text("Declined to stand in"),
    "stand_in_left": Text("Found that a stand-in had left"),
    "request_sent": Text("Sent a request"),
    "request_approved": Text("Approved a request"),
    "request_declined": Text("Declined a request"),
    "request_cancelled": Text("Withdrew or cancelled a request"),
    "letter_template_used": Text("Changed a letter's template"),
    "busy_marked": Text("Marked a busy period"),
    "busy_removed": Text("Removed a busy period"),
    "leave_withdrawn": Text("Withdrew a request"),
    "leave_cancelled": Text("Cancelled leave"),
    "leave_shortened": Text("Shortened leave"),
    "leave_given_back": Text("Gave back days"),
    "leave_moved": Text("Changed the dates of leave"),
    "leave_taken_by_sickness": Text("Turned leave into sick leave"),
    "leave_recounted": Text("Counted leave again"),
    "leave_restored": Text("Restored leave"),
    "leave_past_last_day": Text("Found leave after a last day of work"),
    "leave_within_last_day": Text("Found leave no longer after a last day of work"),
    "leave_ended_on_leaving": Text("Ended leave with employment"),
    "leave_looked_up": Text("Opened someone's leave"),
    "leave_in_history": Text("Found leave in an imported history"),
    "leave_in_snapshot": Text("Found leave in imported balances"),
    "leave_read_back": Text("Wrote leave to the HR system"),
    "leave_not_in_hr_system": Text("Found leave missing from the HR system"),
    "balance_adjusted": Text("Adjusted a balance"),
    "group_adjusted": Text("Adjusted a group's balances"),
    "nothing_taken_confirmed": Text("Confirmed that nobody had taken leave"),
    "batch_made": Text("Made a batch of leave"),
    "batch_entered": Text("Marked a batch as entered"),
    "day_off_added": Text("Added a day off"),
    "day_off_removed": Text("Removed a day off"),
    "delegation_confirmed": Text("Delegated approvals"),
    "delegation_ended": Text("Ended a delegation"),
    "away_post_set_up": Text("Set up a post of who is out"),
    "away_post_stopped": Text("Stopped a post of who is out"),
    "import_employees": Text("Updated the staff list"),
    "import_balances": Text("Imported balances"),
    "import_leave": Text("Imported leave history"),
    "import_overtime": Text("Imported overtime"),
    "import_handbook": Text("Imported handbook documents"),
    "own_record_imported": Text("Imported a change to their own record"),
    "exported": Text("Exported a file"),
    "person_looked_up": Text("Opened someone's card"),
    "record_changed": Text("Changed someone's record"),
    "rehired": Text("Rehired someone"),
    "id_reused": Text("Gave an ID to another person"),
    "slack_linked": Text("Linked a Slack account"),
    "slack_unlinked": Text("Unlinked a Slack account"),
    "access_ended": Text("Ended access"),
    "leave_deferred": Text("Chose to defer unused leave"),
    "leave_to_be_paid": Text("Chose to be paid for unused leave"),
    "carry_over_allowed": Text("Let someone carry over more"),
    "access_restored": Text("Restored access"),
    "roles_lapsed": Text("Suspended someone's roles"),
    "roles_restored": Text("Gave back someone's roles"),
    "admin_added": Text("Added an admin"),
    "admin_removed": Text("Removed an admin"),
    "conversations_erased": Text("Erased chats"),
    "leaver_purged": Text("Erased a leaver's records"),
    "case_open": Text("Wrote to HR"),
    "case_taken": Text("Took a case"),
    "case_replied": Text("Replied on a case"),
    "case_closed": Text("Closed a case"),
    "answer_saved": Text("Wrote an answer"),
    "answer_changed": Text("Edited an answer"),
    "answer_withdrawn": Text("Withdrew an answer"),
    "answer_confirmed": Text("Confirmed that an answer still holds"),
    "question_kept": Text("Kept a question to be asked again"),
    "question_removed": Text("Removed a kept question"),
    "announced": Text("Announced a document"),
    "announcement_stopped": Text("Stopped an announcement"),
    "document_offices_changed": Text("Changed a document's offices"),
    "document_withdrawn": Text("Withdrew a document"),
    "source_pages_included": Text("Included pages of a handbook source"),
    "source_pages_excluded": Text("Excluded pages of a handbook source"),
    "source_pages_dropped": Text("Dropped pages that had gone from a handbook source"),
    "settings_saved": Text("Changed settings"),
    "settings_undone": Text("Undid a change of settings"),
    "corrections_declined": Text("Kept an office's rules uncorrected"),
    "office_confirmed": Text("Confirmed an office's rules"),
    "launched": Text("Launched hrbot"),
    "sync_confirmed": Text("Started syncing"),
    "sync_matched": Text("Matched a name in the HR system"),
}

_DAY = r"\d{4}-\d\d-\d\d"
_LEAVE = re.compile(rf"(\S+) (\S+) ({_DAY})\.\.({_DAY})(.*)", re.DOTALL)
_DELEGATION = re.compile(rf"to (.+) ({_DAY})\.\.({_DAY})")
_ADJUSTMENT = re.compile(rf"(\S+) ([+-][\d.]+) days(?: until ({_DAY}))?: (.*)", re.DOTALL)


def not_a_person(actor: str | None) -> object:
    if actor == "sync":
        return Text("The link to the HR system")
    if actor and actor.partition(":")[0] == "cli":
        return Text("Whoever runs hrbot")
    return actor if actor == "hrbot" else None


def detail(stored: str, *, name: Naming, type_names: Naming) -> object:
    if found := _DELEGATION.fullmatch(stored):
        dates = span(date.fromisoformat(found[2]), date.fromisoformat(found[3]))
        return Text("To {name}, {dates}", name=name(found[1]) or found[1], dates=dates)
    if found := _ADJUSTMENT.fullmatch(stored):
        leave_type, days, until, reason = found.groups()
        amount = Text("{n} day", n=days) if days[1:] == "1" else Text("{n} days", n=days)
        what = Text("{type}, {amount}", type=type_names(leave_type), amount=amount)
        if until:
            what = Text("{what}, until {day}", what=what, day=date.fromisoformat(until))
        return Text("{where}: {why}", where=what, why=reason)
    if found := _LEAVE.fullmatch(stored):
        reference, leave_type, start, end, reason = found.groups()
        return Text(
            "{type}, {dates} ({reference}){reason}",
            type=type_names(leave_type),
            dates=span(date.fromisoformat(start), date.fromisoformat(end)),
            reference=reference,
            reason=reason,
        )
    if found := re.fullmatch(r"(\d+) rows written", stored):
        return Text("Rows: {n}", n=found[1])
    if found := re.fullmatch(r"batch (\d+)(, \d+ rows)?", stored):
        return Text("Leave batch {n}", n=found[1])
    return stored
