# Questions that one tool cannot answer.
labels: model-labelled
category: two-tools
date: 2026-06-15  # A Monday.
scenarios:
  - id: leave-and-overtime
    user: E015
    ask: Give me my PTO balance and my overtime for May.
    tools: [get_leave_balance, get_overtime_hours]
    figures: [11, 9.5]
  - id: balance-and-policy
    user: E009
    ask: How much holiday have I got left, and how much of it may I carry over?
    tools: [get_leave_balance, search_handbook]
    figures: [19.5, 5]
  - id: enough-for-a-trip
    user: E013
    ask: Don't book it yet, but what would 3 to 14 August cost, and what is my balance?
    tools: [count_leave_days, get_leave_balance]
    figures: [10, 16]
  - id: manager-and-policy
    user: E010
    where: channel
    ask: Who is my manager, and by what time must I tell them if I'm ill?
    tools: [get_my_profile, search_handbook]
    says: [Imogen, "10:00|10 am"]
    seen_by: asker
  - id: leave-and-overtime-zh
    user: E002
    ask: 我剩幾天特休？上個月又加班幾小時？
    tools: [get_leave_balance, get_overtime_hours]
    figures: [9, 12]
  - id: overtime-and-pay-zh
    user: E005
    ask: 我這個月加了幾小時班？平日的加班費怎麼算？
    tools: [get_overtime_hours, search_handbook]
    figures: [8]
    says: [三分之一|1/3]
  - id: balance-and-policy-zh
    user: E006
    ask: 我的特休還有幾天？休不完會怎樣？
    tools: [get_leave_balance, search_handbook]
    figures: [16]
    says: [遞延]
  - id: manager-and-team-zh
    user: E002
    ask: 我的主管是哪位？下週我們團隊有誰休假？
    tools: [get_my_profile, who_is_out]
    says: [林雅婷, 王怡君, 黃佩珊]
