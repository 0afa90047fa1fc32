from contextlib import closing

from bot.app import build
from bot.jobs import sources
from bot.settings import Settings
from data.handbook.sources import state
from data.imports.refresh import apart
from tests.support.http import wait_for
from tests.support.sources import Notion

HR = "E011"


def test_hr_adds_a_link_chooses_its_pages_and_an_answer_links_to_one(
    sample, workspace, start_bot, monkeypatch
):
    monkeypatch.setattr("bot.jobs.schedule.TICK", 0.1)
    with closing(Notion()) as notion:
        notion.put("Unicycles", "Unicycles are kept in the shed.", title="Unicycles <!channel>")
        notion.put("Salaries", "Ann earns a fortune.")
        start_bot(hrbot_provider="offline", **notion.settings)
        slack, dm = workspace, workspace.dm(HR)

        assert not slack.fill(HR, slack.home(HR), "settings_source_add", link=notion.link)
        slack.click(HR, dm.last, "settings_save")
        wait_for(lambda: "New pages for you to check: 3" in dm.last.text)
        assert "<!channel>" not in dm.last.text and "Last good read" in slack.home(HR).text

        card = dm.last
        [(salaries,)] = sample.sql("SELECT id FROM source_pages WHERE title = 'Salaries'")
        slack.fill(HR, card, "source_choose", page=str(salaries), deed="exclude_branch")
        wait_for(lambda: "New pages for you to check: 2" in slack.window(HR).text)
        slack.click(HR, slack.window(HR), "source_include")
        wait_for(lambda: sample.search("unicycles"))

        slack.ask("E009", "What is the policy on unicycles?")
        answer = slack.dm("E009").last.text
        assert "kept in the shed" in answer and f"<{notion.url_of('Unicycles')}|" in answer
        assert not sample.search("fortune")

        notion.is_shared = False
        slack.click(HR, card, "source_read")
        wait_for(lambda: dm.last.ts != card.ts and "I cannot read it" in dm.last.text)
        assert "I cannot read it" in slack.home(HR).text and sample.search("unicycles")


def test_a_source_is_read_again_after_an_hour(sample, monkeypatch):
    sample.configure("\n[hr]", '\n[[handbook.sources]]\nurl = "http://127.0.0.1/"\n\n[hr]')
    bot, read = build(Settings(hrbot_provider="offline"), sample.home), []

    def run(home, source, keys):
        read.append(sample.later)
        with home.write() as records:
            state.note_the_try(records, source, None)

    monkeypatch.setattr(apart, "run", run)
    sources.follow_the_named_sources(bot)
    for seconds in (0, 3500, 3700, 3800):
        sample.later = seconds
        sources.read_the_sources(bot)

    assert read == [0, 3700]
