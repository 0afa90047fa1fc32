"""Following a hint gives the right figure, and a question has no flag in it."""

import re
from datetime import date

import pytest

from bot.cli.hints import with_flags
from data.imports.files.choices import Choices
from data.imports.files.planning import plan_import
from data.imports.problems import Problems
from data.imports.questions import question_of
from data.language.words import Refusal, say

BALANCE = "employee_id,leave_type"
LEAVE = "employee_id,leave_type,status,start,end"
LEE = "name,email,office,hire_date{}\nLee Okoro,lee@example.com,{},2021-09-13{}"
JULY = "ann,annual,approved,2026-07-13,2026-07-17"
REPEATED = {"map": "maps", "set": "sets", "has-leave": "has_leave"}


def asked(company, kind, content, **choices):
    """The first sentence that has a question."""
    file = company.path.parent / "file.csv"
    file.write_text(content, encoding="utf-8")
    try:
        said = plan_import(company.home, kind, file, Choices(**choices)).warnings
    except Problems as problems:
        said = problems.problems
    except Refusal as refusal:
        said = [refusal.text]
    return next((text for text in said if question_of(text)), None)


def follow(company, kind, content, choose=0):
    """Import a file with one of the answers offered, which must settle the question."""
    given = {"as_of": date(2026, 6, 15)}
    text = asked(company, kind, content, **given)
    question = question_of(text)
    for language in ("en", "zh-TW"):
        words = say([text, question.asks, *(each.label for each in question.answers)], language)
        assert not re.search(r"--|[a-z]_[a-z]|cp950", re.sub('["「]leave_type', "", words))
    answer = question.answers[choose]
    assert f"--{answer.option}" in str(with_flags(text))
    if answer.option in REPEATED:
        given[REPEATED[answer.option]] = (answer.value,)
    else:
        given[answer.option.replace("-", "_")] = answer.value
    assert str(question.asks) not in company.load(kind, content, **given)


@pytest.mark.parametrize(
    ("content", "choose", "left"),
    [
        (f"{BALANCE},total,used\nann,annual,224,64", 0, 15),
        (f"{BALANCE},remaining\nann,annual,58", 1, 53),
        (f"{BALANCE},total,used,remaining\nann,annual,25,3,17", 0, 17),
        (f"{BALANCE},total,used,remaining\nann,annual,25,3,17", 1, 12),
        (f"{BALANCE},total,used,remaining\nann,annual,20,3,22", 0, 17),
        (f"{BALANCE},total,used,Other,remaining\nann,annual,25,3,5,17", 0, 12),
        (f"{BALANCE},total,used,Other,remaining\nann,annual,25,3,5,17", 2, 17),
        (f"{BALANCE},Days still available\nann,annual,17", 0, 12),
        (f"{BALANCE},remaining\nann,UK holiday scheme,17", 0, 12),
        (f"{BALANCE},remaining\nann,annual,17\nann,Public holiday,8", 0, 12),
        (f"{BALANCE},Remaining,Unused\nann,annual,3,17", 1, 12),
        ("employee_id,Vacation\nann,17", 0, 12),
        ("employee_id,Vacation,Used,Remaining\nann,20,3,17", 0, 12),
        ("employee_id,remaining\nann,17", 0, 12),
        ("ID,Full name,Type,Balance\npat,Ann Ash,annual,17", 0, 12),
    ],
)
def test_a_hint_about_balances(company, content, choose, left):
    follow(company, "balances", content, choose)
    company.load("leave", f"{LEAVE}\n{JULY}")

    assert company.left("ann") == left


def test_a_hint_about_days_carried_over(company):
    follow(company, "balances", "ID,Type,Allowance,Carry over,Used\nmei,annual,15,3,2")

    assert company.left("mei") == 16


@pytest.mark.parametrize(
    ("content", "choose", "booked"),
    [
        (f"{LEAVE},Duration\n{JULY},40", 0, 5),
        (f"{LEAVE}\nann,annual,approved,07/09/2026,08/09/2026", 0, 2),
        (f"{LEAVE}\nann,annual,signed off,2026-07-13,2026-07-17", 0, 5),
        (f"{LEAVE}\nann,Sick (self-certified),approved,2026-07-13,2026-07-17", 0, 0),
        ("ID,Type,From,To\nann,annual,2026-07-13,2026-07-17", 0, 5),
        ("ID,Type,From,To,Outcome\nann,annual,2026-07-13,2026-07-17,Denied", 0, 0),
    ],
)
def test_a_hint_about_leave(company, content, choose, booked):
    follow(company, "leave", content, choose)

    assert company.balance("ann")["booked"] == booked


@pytest.mark.parametrize(
    ("content", "field", "right"),
    [
        (LEE.format(",Matricule", "london", ",A17"), "employee_id", "A17"),
        (LEE.format("", "Taipei HQ", ""), "office", "taipei"),
    ],
)
def test_a_hint_about_staff(company, content, field, right):
    follow(company, "employees", content)

    assert [x[field] for x in company.export("employees") if x["name"] == "Lee Okoro"] == [right]


def explain(company, kind, content, said):
    """Import a file whose one unread column is warned of, and then given a meaning."""
    given = {"as_of": date(2026, 6, 15)}
    heading = said.partition("=")[0]
    assert f'--map "{heading}=FIELD"' in str(with_flags(asked(company, kind, content, **given)))
    assert "not read" not in company.load(kind, content, maps=(said,), **given)


def test_an_unread_column_counts_once_it_has_a_meaning(company):
    explain(company, "leave", f"{LEAVE},Charge\n{JULY},4.5", "Charge=amount")
    assert company.balance("ann")["booked"] == 4.5
    explain(company, "leave", f"{LEAVE},When\n{JULY},AM", "When=part")
    assert company.balance("ann")["booked"] == 2.5

    balance = f"{BALANCE},total,used,Forfeited\nboss,annual,25,3,2"
    explain(company, "balances", balance, "Forfeited=expired")
    assert company.left("boss") == 20

    planned = f"{BALANCE},Planned,remaining\nann,annual,5,17"
    assert '"Planned" is not read' in str(asked(company, "balances", planned, as_of="2026-06-15"))
    text = asked(company, "balances", planned, as_of="2026-06-15", maps=("Planned=scheduled",))
    assert "--counts booked" in str(with_flags(text))

    overtime = "ID,Date,Hours,Ausgang\nmei,2026-06-02,2,Approved\nmei,2026-06-03,3,Denied"
    explain(company, "overtime", overtime, "Ausgang=status")
    assert company.tool("mei", "get_overtime_hours")["hours"] == 2

    more = "工號,日期,加班時數,假日加班時數\nmei,2026-06-02,2,8"
    with pytest.raises(Refusal, match=r'may be more overtime.*"假日加班時數=more_hours"'):
        company.load("overtime", more)
    assert not company.preview("overtime", more, maps=("假日加班時數=ignore",)).warnings
    company.load("overtime", more, maps=("假日加班時數=more_hours",))
    assert company.tool("mei", "get_overtime_hours")["hours"] == 10

    explain(company, "employees", LEE.format(",Lead", "london", ",Bo Boss"), "Lead=manager_id")
    explain(company, "employees", LEE.format(",Final", "london", ",2026-07-31"), "Final=end_date")
    [lee] = [each for each in company.export("employees") if each["name"] == "Lee Okoro"]
    assert (lee["manager_id"], lee["end_date"]) == ("boss", "2026-07-31")


def test_hours_are_not_offered_for_a_file_that_also_has_days(company):
    balances = f"{BALANCE},total,used\nann,annual,28,3\nned,annual,120,16"
    leave = f"{LEAVE},amount\n{JULY},5\nned,annual,approved,2026-07-13,2026-07-13,8"

    assert asked(company, "balances", balances, as_of=date(2026, 6, 15)) is None
    assert "look like hours" in company.load("balances", balances, as_of="2026-06-15")
    assert asked(company, "leave", leave) is None
    with pytest.raises(Problems, match="do not fit those dates"):
        company.preview("leave", leave)


def test_a_question_may_want_a_date(company):
    text = asked(company, "balances", f"{BALANCE},remaining\nann,annual,3")

    assert question_of(text).dates == ("as-of",)
