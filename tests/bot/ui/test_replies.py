import pytest

from bot.slack import posting
from data import conversations, people
from data.conversations import Place, Turn, clearing, report
from data.handbook import excerpts
from data.language.words import Refusal
from data.people import accounts, reused_ids
from data.privacy import every_table
from data.support import anonymity
from tests.support.company import TODAY, told

QUESTION = "My dog Rex is ill. Does the company pay for pet insurance? Thanks, Ann Ash"


def raise_case(company, summary=QUESTION, who="ann", **more):
    case_id = company.act(who, "case_write", summary=summary, **more).notices[0].subjects[0].id
    company.act(who, "case_send", case_id)
    return case_id


def shown(change):
    return [subject for notice in change.notices for subject in notice.subjects]


def found(company, office, words="pet insurance"):
    return [(each.title, each.text, each.citation) for each in company.search(words, office)]


def handbook(company, office):
    with company.home.read() as records:
        whole = excerpts.whole(records, office, TODAY, 80_000)
    return [passage.text for passage in whole.passages] if whole else []


def with_a_contact(company):
    company.configure('\ncontact = ""', '\ncontact = "hr2"')


@pytest.mark.parametrize(("keep", "offices"), [("no", 0), ("yes", 1), ("all", 2)])
def test_a_kept_reply_is_dated_scoped_and_says_nothing_of_the_asker(company, keep, offices):
    change = company.act(
        "hr", "case_reply", raise_case(company), reply="Hi Ann, yes, half of it.", keep=keep
    )

    assert told(change)[0] == "ann"
    assert "Hi Ann, yes" in company.card("ann", shown(change)[0].id, "reply")[0]
    answer = (
        "Does the company pay for pet insurance?",
        "Yes, half of it.",
        "HR's answer of Mon 15 Jun 2026",
    )
    assert found(company, "london") + found(company, "taipei") == [answer] * offices
    assert handbook(company, "london") + handbook(company, "taipei") == [answer[1]] * offices


@pytest.mark.parametrize(
    ("who", "written", "kept", "asked"),
    [
        ("ann", "Dear Ann Ash,\nwe do.", "We do.", "Dear …,"),
        ("ann", "Yes, we do.", "Yes, we do.", "Yes, we do."),
        ("ann", "Ann's plan, yes", "Ann's plan, yes", "…'s plan, yes"),
        ("mei", "林小姐您好：可以申請。", "可以申請。", "…您好：可以申請。"),
        ("mei", "我是A123456789。有補助嗎？", "我是A123456789。有補助嗎？", "有補助嗎？"),
        ("mei", "mei@example.com asks", "mei@example.com asks", "… asks"),
    ],
)
def test_the_asker_is_taken_out_of_a_greeting_and_a_question(company, who, written, kept, asked):
    with company.home.read() as records:
        asker = people.get(records, who)
    assert anonymity.without_greeting(written, asker) == kept
    assert anonymity.suggested_question(written, asker) == asked


def test_an_answer_that_names_the_asker_is_refused_when_kept_and_when_edited(company):
    case_id = raise_case(company)
    for fields in ({"reply": "Yes, as Ann is full-time."}, {"reply": "Yes", "question": "Ann?"}):
        with pytest.raises(Refusal, match="seems to name Ann Ash"):
            company.act("hr", "case_reply", case_id, keep="yes", **fields)
    assert company.sql("SELECT * FROM case_replies") == []

    reply = shown(company.act("hr", "case_reply", case_id, reply="Yes."))[0]
    form = {"question": "Pet insurance?", "answer": "Yes.", "office": "london"}
    [answer] = shown(company.act("hr2", "reply_keep", reply.id, **form))
    with pytest.raises(Refusal, match="seems to name"):
        company.act("hr", "answer_edit", answer.id, **form | {"answer": "Ask Ann."})

    company.on("2026-07-01")
    company.act("hr", "answer_edit", answer.id, **form | {"answer": "不提供。", "office": "taipei"})
    assert found(company, "london") == []
    assert found(company, "taipei") == [
        ("Pet insurance?", "不提供。", "人資答覆，2026年7月1日（三）")
    ]
    company.act("hr", "answer_withdraw", answer.id)
    assert found(company, "taipei") == handbook(company, "taipei") == []


def test_only_the_two_sides_reply_and_only_hr_keeps_an_ordinary_reply(company):
    with_a_contact(company)
    ordinary, sensitive = raise_case(company), raise_case(company, confidential="yes")
    reply = shown(company.act("hr2", "case_reply", sensitive, reply="zq1"))[0]
    form = {"question": "Q", "answer": "A", "office": "*"}

    for who, action_id, value, fields in [
        ("boss", "case_reply", ordinary, {"reply": "x"}),
        ("hr", "case_reply", sensitive, {"reply": "x"}),
        ("ann", "case_reply", ordinary, {"reply": "x", "keep": "yes"}),
        ("hr2", "case_reply", sensitive, {"reply": "x", "keep": "all"}),
        ("hr2", "reply_keep", reply.id, form),
        ("hr", "reply_send", reply.id, {}),
        ("ann", "answer_write", "-", form),
        ("ann", "documents_list", 0, {}),
    ]:
        with pytest.raises(Refusal):
            company.act(who, action_id, value, **fields)
    assert "zq1" not in company.card("hr", reply.id, "reply")[0]
    assert company.sql("SELECT * FROM documents") == []


def test_a_disclosure_in_a_reply_gets_support_and_does_not_go_to_all_of_hr(company):
    with_a_contact(company)
    case_id = raise_case(company)

    change = company.act("ann", "case_reply", case_id, reply="Honestly I want to kill myself")

    assert set(told(change)) == {"ann"} and "116 123" in str(change.notices[0].text)
    assert "Confidential message" in company.card("ann", shown(change)[0].id, "case")[0]
    assert company.sql("SELECT * FROM case_replies") == []

    change = company.act("hr", "case_reply", case_id, reply="I want to kill myself", keep="all")
    assert set(told(change)) == {"hr"} and company.sql("SELECT * FROM documents") == []


def test_a_reply_goes_to_the_rest_of_hr_once_its_owner_has_gone(company):
    case_id = raise_case(company)
    assert told(company.act("ann", "case_reply", case_id, reply="Also")) == ["hr", "hr2", "ann"]
    company.act("hr", "case_reply", case_id, reply="Which pet?")
    assert told(company.act("ann", "case_reply", case_id, reply="A dog")) == ["hr", "ann"]
    company.configure('["hr", "hr2"]', '["hr2"]')
    assert told(company.act("ann", "case_reply", case_id, reply="Hello?")) == ["hr2", "ann"]


@pytest.mark.parametrize("how", ["forget", "age"])
def test_replies_are_exported_and_erased_but_a_saved_answer_stays(company, how):
    case_id = raise_case(company)
    changes = [
        company.act("hr", "case_reply", case_id, reply="Half of it.", keep="yes"),
        company.act("ann", "case_reply", case_id, reply="zq2"),
        company.act("hr", "reply_draft", case_id, reply="zq3"),
    ]
    if how == "age":
        company.act("hr", "case_close", case_id)
    with company.home.write() as records:
        held = every_table.everything_on(records, people.get(records, "ann"))["case_replies"]
        assert [each["text"] for each in held] == ["Half of it.", "zq2"]
        if how == "forget":
            accounts.link(records, "hr", "UHR", "test")
            for change in changes:
                posting.post_change(records, change)
            clearing.forget(records, people.get(records, "ann"), "test")
        else:
            company.later = 31 * 86_400
            every_table.expire(records)

    company.home.store.scrub()
    assert b"zq2" not in company.on_disk() and b"zq3" not in company.on_disk()
    assert b"Rex" not in company.on_disk()
    assert handbook(company, "london") == ["Half of it."]


def test_replies_stay_with_the_earlier_holder_of_a_reused_id(company):
    company.act("ann", "case_reply", raise_case(company), reply="zq4")
    with company.home.write() as records:
        reused_ids.move_records(records, old="ann", new="ann-former")
    assert company.sql("SELECT author FROM case_replies") == [("ann-former",)]


def test_answering_a_topic_takes_it_off_the_list(company):
    with company.home.write() as records:
        for topic in ("Pet  Insurance", "gym"):
            turn = Turn(
                employee_id="ann",
                language="en",
                outcome="unanswered",
                missed_searches=(topic,),
                may_be_listed=True,
            )
            conversations.keep(records, Place("C1", "1"), turn)

    company.act("hr", "answer_write", topic="pet insurance", answer="Not offered.", office="*")

    assert found(company, "taipei")[0][:2] == ("pet insurance", "Not offered.")
    with company.home.read() as records:
        assert report.report(records).missed_searches == {"gym": 1}


def test_documents_are_listed_rescoped_and_withdrawn_and_imports_spare_answers(company, tmp_path):
    company.act("hr", "answer_write", question="Pets?", answer="Saved.", office="london")
    folder = tmp_path / "handbook"
    folder.mkdir()
    for number in range(11):
        (folder / f"page{number}.md").write_text(f"# Page {number}\nText.")
    company.load_handbook(folder)
    first_page = shown(company.act("hr", "documents_list", 0))
    assert "Showing 10 of 11" in company.card("hr", first_page[-1].id, first_page[-1].kind)[0]
    assert len(shown(company.act("hr", "documents_list", first_page[-1].id))) == 1

    for file in folder.iterdir():
        file.unlink()
    (folder / "rules-2025.md").write_text("# Rules\nOld.")
    company.load_handbook(folder)
    (folder / "rules-2026.md").write_text("---\neffective: 2026-01-01\n---\n# Rules\nNew.")
    company.load_handbook(folder)
    assert handbook(company, "london") == ["Saved.", "New."]
    [old] = shown(company.act("hr", "documents_find", words="2025"))
    [new] = shown(company.act("hr", "documents_find", words="RULES 2026"))
    assert "No longer used" in company.card("hr", old.id, "document")[0]

    company.act("hr", "document_offices", new.id, office_taipei="yes", office_london="no")
    assert (handbook(company, "london"), handbook(company, "taipei")) == (["Saved."], ["New."])
    company.load_handbook(folder)
    assert handbook(company, "london") == ["Saved."]
    [new] = shown(company.act("hr", "documents_find", words="2026"))
    company.act("hr", "document_withdraw", new.id)
    assert handbook(company, "taipei") == []
    assert len(shown(company.act("hr", "answers_list", 0))) == 1
