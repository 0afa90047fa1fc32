import pytest

from data.language.words import Refusal


def test_a_sensitive_case_never_goes_to_the_manager_or_to_someone_it_names(sample):
    def goes_to(who, summary):
        return sample.result(who, "contact_hr", summary=summary).draft.recipients

    assert goes_to("E002", "I was bullied") == ("E004",)
    assert goes_to("E002", "張淑芬 bullied me") == ("E011",)
    assert goes_to("E002", "淑芬一直騷擾我") == ("E011",)
    assert goes_to("E004", "callum harasses me") == ()
    assert goes_to("E004", "I was bullied") == ("E011",)
    sample.load("employees", "employee_id,manager_id\nE002,E004")
    assert goes_to("E002", "I was bullied") == ("E011",)
    assert "張淑芬" not in sample.tool("E002", "get_support", topic="harassment")["text"]


def test_a_case_is_not_sent_to_anyone_who_was_not_on_its_card(sample):
    case = (
        sample.act("E002", "case_write", summary="Hello", confidential="yes")
        .notices[0]
        .subjects[0]
        .id
    )
    sample.configure('contact = "E004"', 'contact = "E008"')

    with pytest.raises(Refusal, match="has changed"):
        sample.act("E002", "case_send", case)


def test_with_no_confidential_contact_a_false_alarm_still_reaches_hr(company):
    summary = "My father died by suicide. What leave can I take?"

    assert company.result("ann", "contact_hr", summary=summary).draft.recipients == ("hr", "hr2")
    assert company.result("ann", "contact_hr", summary="I am being bullied").is_error
