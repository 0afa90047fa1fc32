"""The look-up that code makes before the model is asked, and whether it was wanted."""

from dataclasses import replace

from bot.agent.model import Call, Conversation, Reply, Results
from bot.agent.routing import Guess
from bot.answering import admissions
from bot.answering.evidence import Evidence
from bot.answering.question import Question
from bot.answering.toolbox import Toolbox
from tools.registry import Result

CALL_ID = "prefetch1"  # Some chat templates take only nine letters or digits.
SHORTEST_LEAD_IN = 12  # Characters outside the citations. "Yes." and 不會。 are not one.


def look_up(question: Question, guess: Guess, toolbox: Toolbox) -> list[tuple[Call, Result]]:
    """Run the tool that the question plainly needs, if there is one."""
    likely = guess.look_up
    if likely is None or question.concern.is_sensitive:
        return []
    names_someone = question.mentioned or question.bare_names
    if names_someone and likely.name not in ("show_people", "where_is"):
        return []  # The asker's own figures could be taken for the colleague's.
    if toolbox.is_personal(likely) and not question.place.is_direct:
        return []
    call = replace(likely, id=CALL_ID)
    result = toolbox.use(call)
    return [] if result.is_error else [(call, result)]


def given(
    conversation: Conversation, looked_up: list[tuple[Call, Result]], *, as_text: bool
) -> Conversation:
    """With the look-up as if the model had made it, or else as text."""
    if as_text or not looked_up:
        return replace(conversation, told_as_text=looked_up, steps=[])
    calls = [call for call, _ in looked_up]
    return replace(conversation, steps=[Reply("calls", calls=calls), Results(looked_up)])


def wanted_results(evidence: Evidence, guess: Guess) -> list[tuple[Call, Result]]:
    """Every result, less the look-up made ahead if the answer had no use for it."""
    results = evidence.conversation.results()
    own = [(call, result) for call, result in results if call.id != CALL_ID]
    if guess.look_up is None or len(own) == len(results):
        return results
    says_it_too = (guess.look_up.name, "draft_request")  # Overtime's card has the month's hours.
    was_redone = any(call.name in says_it_too and not x.is_error for call, x in own)
    if was_redone or admissions.leads_with_not_knowing(evidence.text):
        return own
    if not guess.is_explained and (evidence.does_not_know or _is_all_handbook(evidence)):
        return own
    return results


def _is_all_handbook(evidence: Evidence) -> bool:
    cited = sum(len(claim.text) for claim in evidence.reply.claims)
    return bool(evidence.cited) and len(evidence.text) - cited < SHORTEST_LEAD_IN
