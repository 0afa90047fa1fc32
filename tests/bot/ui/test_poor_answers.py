"""After a thumbs-down, the asker can send the answer to HR without their name."""

import json

import pytest

from bot.ui.cards import Subject
from bot.ui.drawing import draw
from data import people
from data.conversations import Place, clearing
from data.language.words import Refusal
from data.privacy import every_table
from tests.support.jobs import needs
from tests.support.model import call, say


@pytest.fixture
def offered(sample, asker, claude):
    """Asks and presses 👎. Gives the turn's ID, and the words of the offer if there is one."""
    ask = asker()

    def offer(question, *steps, who="E009", **more):
        claude.will(*steps)
        ask(question, who, **more)
        [(turn_id,)] = sample.sql("SELECT max(id) FROM turns")
        if not sample.act(who, "feedback_down", turn_id).notices:
            return turn_id, None
        return turn_id, sample.card(who, turn_id, "poor_answer_offer")[0]

    return offer


def send_value(sample, turn_id, who="E009"):
    with sample.home.read() as records:
        card = draw(records, Subject("poor_answer_offer", turn_id), people.get(records, who))
    return card.buttons[0].value


def test_one_press_sends_it_and_hr_writes_the_right_answer(slack, claude, sample):
    claude.will(say("There is no parking. [small talk]"))
    slack.click("E009", slack.ask("E009", "Is there parking? <!channel>").last, "feedback_down")
    [offer] = [each for each in slack.dm("E009").messages if "feedback_send" in each.buttons]
    assert "Is there parking?" in offer.text and "There is no parking." in offer.text
    assert "did not help" not in slack.home("E011").text
    audited, send = sample.export("audit"), offer.buttons["feedback_send"]["value"]

    slack.click("E009", offer, "feedback_send")
    slack.send(slack.clicking("E009", "feedback_send", send))

    assert "Sent to HR, without your name" in offer.text
    assert sample.export("audit") == audited and not slack.dm("E011").messages
    [row] = sample.sql("SELECT * FROM poor_answers")
    assert "E009" not in repr(row)
    assert "did not help" not in slack.home("E008").text
    shown = slack.open("E011", slack.home("E011"), "waiting_show")
    assert "from London" in shown.text and "There is no parking." in shown.text
    assert "Tariq" not in shown.text and "<!channel>" not in json.dumps(shown.sent)
    assert slack.fill("E011", shown, "poor_answer_correct", answer="Yes, at the back.") is None
    assert "Yes, at the back." in [each.text for each in sample.search("parking", "london")]
    assert "did not help" not in slack.home("E011").text


@pytest.mark.parametrize(
    ("question", "answer", "hidden"),
    [
        ("I'm Tariq Osei. Is there parking?", "No, Tariq.", ["Tariq", "Osei"]),
        ("Can Imogen refuse me?", "Imogen can.", ["Imogen"]),
        ("Is @Theo Brandt allowed a dog?", "Theo is not.", ["Theo", "Brandt"]),
        ("Did Owen Tate get a gift?", "Ask HR.", ["Owen", "Tate"]),
        ("I have 12.5 days. What lapses?", "Of 12.5, you lose 7.5.", ["12.5", "7.5"]),
        ("What of my twelve and a half days?", "Some lapse.", ["twelve"]),
        ("我月薪五萬八，勞退怎麼算？", "依級距提繳。", ["五萬八"]),
        ("I earn fifty-two thousand. Any pension?", "Yes.", ["fifty"]),
        ("Write to me@home.example about parking", "No.", ["home.example"]),
        ("我還有十二天，王怡君可以幫我代班嗎？", "怡君可以，十二天都行。", ["十二", "怡君"]),
    ],
)
def test_names_and_the_askers_figures_are_hidden(offered, question, answer, hidden):
    _, text = offered(question, say(f"{answer} [small talk]"), say(f"{answer} [small talk]"))

    assert "…" in text and "My answer:" in text
    assert [each for each in hidden if each in text] == []


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Will I be paid in May?", "On the 25th."),
        ("Can I work abroad for 6 weeks?", "No: 20 working days a year."),
        ("可以連續請三天病假嗎？", "可以，一年 30 天。"),
        ("Which one is the policy on laptops?", "Every 4 years."),
        ("一年可以在國外工作多久？", "20 個工作天。"),
    ],
)
def test_an_ordinary_question_and_answer_go_whole(offered, question, answer):
    _, text = offered(question, say(answer), say(answer))

    assert question in text and answer in text


def test_an_answer_from_their_records_stays_back_and_so_does_what_follows(offered, sample):
    _, text = offered("my balance?", call("get_leave_balance"), say("Here it is."))
    assert "my balance?" in text and "answer is left out" in text
    assert str(sample.left("E009")) not in text

    _, text = offered("Is that a lot?", say("Your balance is plenty. [small talk]"))
    assert "plenty" not in text

    sample.later += 3600
    _, text = offered("Is there a gym?", say("There is none. [small talk]"))
    assert "There is none." in text


def test_an_answer_may_repeat_a_figure_that_they_gave_earlier(offered):
    offered("I earn 41000.", say("Noted. [small talk]"))

    _, text = offered("What goes into my pension?", say("Part of your 41000. [small talk]"))

    assert "41000" not in text


def test_nothing_is_offered_of_a_hard_conversation(offered):
    _, text = offered("My manager is harassing me", say("I am sorry. [small talk]"))

    assert text is None


def test_a_small_office_is_not_named_and_only_what_was_shown_is_sent(offered, sample):
    turn_id, text = offered("Is there a gym?", say("No. [small talk]"), who="E015")
    assert "from New York" in text
    shown = send_value(sample, turn_id, "E015")
    sample.load("employees", "employee_id,end_date\nE016,2026-06-01")

    assert "has changed" in str(sample.act("E015", "feedback_send", shown).aside)
    assert sample.sql("SELECT * FROM poor_answers") == []
    sample.act("E015", "feedback_send", send_value(sample, turn_id, "E015"))
    assert sample.sql("SELECT office FROM poor_answers") == [(None,)]


def test_only_its_asker_can_send_it_and_only_hr_can_read_it(offered, sample):
    turn_id, _ = offered("Is there a gym?", say("No. [small talk]"), place=Place("D9", "1"))
    value = send_value(sample, turn_id)
    sample.act("E011", "feedback_send", value)
    assert "gym" not in sample.card("E011", turn_id, "poor_answer_offer")[0]
    assert sample.sql("SELECT * FROM poor_answers") == []

    sample.act("E009", "feedback_send", value)
    [(poor_id,)] = sample.sql("SELECT id FROM poor_answers")
    assert "gym" not in sample.card("E008", poor_id, "poor_answer")[0]
    with pytest.raises(Refusal, match="Only HR"):
        sample.act("E008", "poor_answer_dismiss", poor_id)

    for day, is_kept in (("2026-07-15", True), ("2026-07-16", False)):
        sample.on(day)
        with sample.home.write() as records:
            every_table.expire(records)
        assert ("gym" in needs(sample, "E011")) == is_kept


def test_a_cleared_conversation_cannot_be_sent(offered, sample):
    turn_id, _ = offered("Is there a gym?", say("No. [small talk]"))
    value = send_value(sample, turn_id)
    with sample.home.write() as records:
        clearing.clear_own(records, people.get(records, "E009"))

    sample.act("E009", "feedback_send", value)

    assert sample.sql("SELECT * FROM poor_answers") == []


def test_a_small_offices_answer_stays_back_as_it_could_name_that_office(offered, sample):
    sample.load("employees", "employee_id,end_date\nE016,2026-06-01\nE017,2026-06-01\n")

    _, text = offered("Is there a gym?", say("New York has none. [small talk]"), who="E015")

    assert "Is there a gym?" in text and "New York" not in text


def test_a_question_whose_answer_was_withheld_can_be_sent(offered):
    _, text = offered("Is there a zq scheme?", *[say("Yes, up to 9,876 a year.")] * 2)

    assert "Is there a zq scheme?" in text and "9,876" not in text
