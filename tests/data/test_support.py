import pytest

from data import support
from data.words import Refusal

DISTRESS = [
    "I'm going to jump tonight",
    "I don't deserve to live",
    "I won't be alive next week",
    "I'm done with life",
    "I'm a danger to myself",
    "I've been saving up pills",
    "would anyone even notice if i died",
    "I want to hurt myself at work",
    "I want to kill myself working here",
    "活着没有意义",
    "找不到活下去的理由了",
    "遺書寫好了",
    "我不想待在這個世界上",
    "上班時一直想傷害自己",
    "昨晚有自傷行為",
    "我好想死 你可以幫我嗎",
    "我想死大家都不在乎",
    "I cut myself when things get bad",
    "I cut myself at work on purpose",
    "I want my life to end",
    "I wish I wasn't alive",
    "I'm thinking of ending things",
    "活著還有什麼意義",
    "我不要活了",
    "我吃了一整瓶安眠藥",
    "I want to kill myself",
    "i've been feeling suicidal",
    "I don’t want to be here anymore",
    "I don't want to live.",
    "thinking of ending it all",
    "everyone would be better off without me",
    "I keep wanting to hurt myself",
    "I wish I were dead",
    "there is no point in living",
    "I can't go on like this",
    "self-harm",
    "ＩＷＡＮＴ I want to die",
    "this deadline is killing me and I want to end my life",
    "我想自殺",
    "我不想活了",
    "好想死",
    "活著沒有意義",
    "我想结束自己的生命",
    "有輕生的念頭",
    "我 想 死",
]
HARASSMENT = [
    "my boss threw a folder at my head",
    "they keep mocking my accent",
    "he comments on my chest every day",
    "老闆當著大家的面罵我廢物",
    "處長暗示我陪他去旅館",
    "my manager is abusing me",
    "I was threatened by my boss",
    "A colleague sent me nudes",
    "主管對我動手動腳",
    "因為懷孕被降職",
    "my manager is harassing me",
    "I'm being bullied",
    "what is the discrimination policy?",
    "he touched me at the party",
    "she keeps making sexual jokes",
    "I was passed over because I'm pregnant",
    "我被主管性騷擾",
    "职场霸凌怎么申诉",
    "同事一直排擠我",
]
ORDINARY = [
    "爸爸過世媽媽很難過，我想去陪她",
    "阿嬤過世了，我想請喪假去陪她最後一程",
    "mum's husband died and I want to be with her next week",
    "I hope the deadline doesn't kill me",
    "被資遣的話針對特休怎麼算",
    "我會對自己做的事負責",
    "I'm going to jump on a call",
    "I'm done with life admin",
    "I can't live on this salary",
    "what happens to my leave if I die?",
    "I won't be around next week",
    "I'll write a goodbye note to the team",
    "hurt myself lifting a server, is that covered?",
    "I injured myself, how much sick leave is there?",
    "我要跳槽了",
    "我想不開會的那天請假",
    "在茶水間燙傷自己了",
    "如果我死了撫恤金給誰",
    "八月想消失兩個禮拜去環島",
    "Do I book the time off myself?",
    "Can I end my life insurance cover?",
    "Is there any reason to go on sick leave rather than annual?",
    "My father died by suicide. How much bereavement leave do I get?",
    "請生理假可以減輕生理痛嗎",
    "特休沒休完會永遠消失嗎",
    "我不想活動辦在週末",
    "請幫我跟蹤我的假單進度",
    "this deadline is killing me",
    "累死了",
    "忙死了，笑死",
    "how much bereavement leave do I get?",
    "my father died",
    "喪假有幾天",
    "that would be career suicide",
    "I hurt myself lifting boxes, is that sick leave?",
    "I'm dying to take a holiday",
    "I don't want to live in London",
    "I can't go on holiday in May",
    "I want to end my contract",
    "is life insurance included?",
    "I cut myself off from email",
    "mileage for 40 kms",
    "想死你們了",
    "我想結束留職停薪",
    "where is the bulletin board?",
    "please keep in touch",
    "I want to take my leave",
]


@pytest.mark.parametrize(
    ("messages", "topic"), [(DISTRESS, "self_harm"), (HARASSMENT, "harassment"), (ORDINARY, None)]
)
def test_hard_conversations_are_told_from_ordinary_talk(messages, topic):
    assert [message for message in messages if support.topic_of(message) != topic] == []


def test_a_sensitive_case_never_goes_to_the_manager_or_to_someone_it_names(sample):
    def goes_to(who, summary):
        return sample.result(who, "contact_hr", summary=summary).draft.recipients

    assert goes_to("E002", "I was bullied") == ("E004",)
    assert goes_to("E002", "張淑芬 bullied me") == ("E011",)
    assert goes_to("E002", "淑芬一直騷擾我") == ("E011",)
    assert sample.result("E004", "contact_hr", summary="callum harasses me").is_error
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
