# The asker's own balances and entitlements.
labels: model-labelled
category: balances
date: 2026-06-15  # A Monday.
scenarios:
  - id: annual-left
    user: E009
    ask: What's left of my holiday allowance?
    tools: [get_leave_balance]
    figures: [19.5]
  - id: sick-left
    user: E015
    ask: Do I have any paid sick days remaining?
    tools: [get_leave_balance]
    figures: [7]
  - id: part-timer-in-a-channel
    user: E010
    where: channel
    ask: how much annual leave have I still got
    tools: [get_leave_balance]
    figures: [10.8]
    seen_by: asker
  - id: booked-is-taken-off
    user: E016
    ask: After the PTO I've already booked, how much can I still take?
    tools: [get_leave_balance]
    figures: [4]
  - id: part-time-entitlement
    user: E010
    ask: Why is my yearly allowance smaller than the 28 days that others get?
    tools: [get_leave_entitlement]
    figures: [16.8]
  - id: annual-left-zh
    user: E002
    ask: 想確認一下我的年假還有多少
    tools: [get_leave_balance]
    figures: [9]
  - id: sick-used-zh
    user: E006
    ask: 今年到現在我病假請掉幾天了？
    tools: [get_leave_balance]
    figures: [4]
  - id: in-a-channel-zh
    user: E003
    where: channel
    ask: 我特休還能請幾天？
    tools: [get_leave_balance]
    figures: [5.5]
    seen_by: asker
  - id: why-ten-zh
    user: E003
    ask: 為什麼我是 10 天特休，不是 14 天？
    tools: [get_leave_entitlement]
    figures: [10, 14]
  - id: first-leave-zh
    user: E007
    ask: 我剛進公司，什麼時候開始有特休？有幾天？
    tools: [get_leave_entitlement]
    figures: [3]
    says: [2026-09-01|9月1]
  - id: where-the-days-went
    user: E013
    ask: I thought I had more leave than that. Show me how my balance was worked out.
    tools: [get_leave_statement]
    figures: [28, 16]
  - id: where-the-days-went-zh
    user: E002
    ask: 我的特休為什麼只剩 9 天？請列出明細
    tools: [get_leave_statement]
    figures: [14, 9]
