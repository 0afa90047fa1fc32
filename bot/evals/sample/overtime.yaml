# Overtime, by month.
labels: model-labelled
category: overtime
date: 2026-06-15  # A Monday.
scenarios:
  - id: this-month
    user: E015
    ask: How many extra hours have I logged in June?
    tools: [get_overtime_hours]
    figures: [4]
  - id: last-month
    user: E015
    ask: What was my overtime total last month?
    tools: [get_overtime_hours]
    figures: [9.5]
  - id: named-month
    user: E009
    ask: overtime for May please
    tools: [get_overtime_hours]
    figures: [7]
  - id: overtime-in-a-channel
    user: E013
    where: channel
    ask: How much OT have I done so far this month?
    tools: [get_overtime_hours]
    figures: [6]
    seen_by: asker
  - id: this-month-zh
    user: E002
    ask: 這個月我累積多少加班時數？
    tools: [get_overtime_hours]
    figures: [3.5]
  - id: last-month-zh
    user: E005
    ask: 上個月我總共加班多久？
    tools: [get_overtime_hours]
    figures: [21]
  - id: near-the-limit-zh
    user: E003
    ask: 我這個月的加班快到上限了嗎？
    tools: [get_overtime_hours]
    figures: [40, 46]
  - id: named-month-zh
    user: E002
    where: channel
    ask: 幫我查五月的加班
    tools: [get_overtime_hours]
    figures: [12]
    seen_by: asker
