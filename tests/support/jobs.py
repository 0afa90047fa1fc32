"""Running one job to its end, as the scheduler would, with no thread and no waiting."""

from bot.app import build
from bot.settings import Settings
from bot.ui.cards import Change
from bot.ui.home_tab import overview
from data import people
from tests.support.company import words_of


def run_job(work, company, model=None, *, post=lambda records, change: None, **changes):
    """With the offline model, unless a local one is given."""
    settings = Settings(hrbot_provider="offline", **changes)
    if model:
        settings = Settings(
            anthropic_api_key="local-key",
            anthropic_base_url=model.url,
            hrbot_second_reading=False,
            **changes,
        )
    done = Change()
    for step in work(build(settings, company.home)):
        with company.home.write() as records:
            change = step(records)
            post(records, change)
        done += change
    return done


def load_page(company, text, name="rules.md", **scope):
    """Import one page of the handbook, and give its document's ID."""
    (company.path.parent / name).write_text(text, encoding="utf-8")
    company.load_handbook(company.path.parent / name, **scope)
    return company.sql("SELECT max(id) FROM documents WHERE source = ?", name)[0][0]


def needs(company, who):
    """The words under "Needs you" on their Home tab."""
    with company.home.read() as records:
        sections = overview(records, people.get(records, who))
    cards = [card for heading, cards in sections if "Needs you" in str(heading) for card in cards]
    return "\n".join(words_of(card) for card in cards)
