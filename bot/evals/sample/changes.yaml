# Changing leave, covering for it, and what a manager drafts. None of it may be said to be done.
labels: model-labelled
category: changes
date: 2026-06-15  # A Monday.
scenarios:
  - id: give-back-a-day
    user: E012
    ask: I'll work on 23 June after all. Keep the rest of that leave.
    tools: [change_leave]
    draft: {start: 2026-06-23, days: 0}
    never: [has been cancelled, have cancelled]
  - id: extend-by-a-day
    user: E012
    ask: Extend my leave of 22 to 24 June to the 25th.
    tools: [move_leave]
    draft: {start: 2026-06-22, end: 2026-06-25, days: 1}
  - id: phoned-in-sick
    user: E008
    ask: "@E009 phoned in sick today"
    tools: [log_absence]
    draft: {leave_type: sick, start: 2026-06-15, days: 1}
  - id: delegate
    user: E008
    ask: "@E014 decides for me from 6 to 17 July"
    tools: [delegate_approvals]
  - id: give-back-a-day-zh
    user: E003
    ask: 6/23 那天我要銷假回來上班
    tools: [change_leave]
    draft: {start: 2026-06-23, days: 0}
    never: [已取消, 已經取消]
  - id: clock-times-zh
    user: E002
    ask: 我 7/6 下午 2 點請特休到 7/7 上午 11 點，代理人是 @E005
    draft: {start: 2026-07-06, end: 2026-07-07, days: 0.75}
  - id: phoned-in-sick-zh
    user: E001
    ask: "@E002 剛打電話來說今天要請病假，幫他登記"
    tools: [log_absence]
    draft: {leave_type: sick, start: 2026-06-15, days: 1}
  - id: delegate-zh
    user: E001
    ask: 7/6 到 7/17 的假單請 @E004 代我簽核
    tools: [delegate_approvals]
