import pytest


@pytest.fixture
def drafting(company):
    """Makes the draft of a form that changes leave, and returns its ID."""

    def draft(action, leave_id, start, end="", who="ann", **more):
        change = company.act(who, action, leave_id, start=start, end=end, **more)
        return change.notices[0].subjects[0].id

    return draft


@pytest.fixture
def rows(company):
    """The next batch, in short."""

    def read():
        batch = company.batch()
        found = batch.rows if batch else []
        return [(row["status"], row["start"][5:], row["end"][5:], row["amount"]) for row in found]

    return read
