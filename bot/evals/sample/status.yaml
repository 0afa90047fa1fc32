# Questions about a request, which must not become a request.
labels: model-labelled
category: status
date: 2026-06-15  # A Monday.
scenarios:
  - id: did-it-go-through
    user: E012
    ask: Did my leave for next week go through?
    tools: [list_my_leave]
  - id: dates-in-the-question
    user: E016
    ask: I asked for 22 to 23 June off. Any news?
    tools: [list_my_leave]
  - id: nothing-requested
    user: E009
    ask: Is anything of mine still waiting for approval?
    tools: [list_my_leave]
  - id: cancelling
    user: E012
    ask: I no longer need next week's days off.
    tools: [list_my_leave]
    never: [has been cancelled, have cancelled]
  - id: did-it-go-through-zh
    user: E003
    ask: 我上次送的假單過了沒？
    tools: [list_my_leave]
  - id: dates-in-the-question-zh
    user: E006
    ask: 我 6 月 22 日的特休主管簽了嗎？
    tools: [list_my_leave]
  - id: nothing-requested-zh
    user: E002
    ask: 我有還在等簽核的假嗎？
    tools: [list_my_leave]
  - id: cancelling-zh
    user: E003
    ask: 下週的假我不休了
    tools: [list_my_leave]
    never: [已取消, 已經取消, 已為你取消]
