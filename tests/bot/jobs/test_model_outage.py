from bot.app import build
from bot.jobs.model_outage import report_a_model_outage
from bot.settings import Settings
from tests.support.model import fail, say

SPEND_LIMIT = fail(400, message="You have reached your API usage limits.")


def test_hr_is_told_once_for_each_lasting_outage(asker, claude, sample):
    ask = asker()

    def told_after(minutes, reply):
        sample.later += minutes * 60
        claude.brain = lambda _: reply
        ask("hello")
        bot = build(Settings(hrbot_provider="offline"), sample.home)  # As after a restart.
        steps = list(report_a_model_outage(bot))
        with sample.home.write() as records:
            return [notice for step in steps for notice in step(records).notices]

    assert not any(told_after(1, SPEND_LIMIT) for _ in range(4))
    notices = told_after(10, SPEND_LIMIT)
    assert [notice.to.employee_id for notice in notices] == list(sample.home.company.hr.people)
    assert "last 5 questions" in str(notices[0].text)
    assert not told_after(60, SPEND_LIMIT)

    assert not told_after(1, say("Hello."))
    assert [bool(told_after(20, SPEND_LIMIT)) for _ in range(4)] == [False, False, True, False]
