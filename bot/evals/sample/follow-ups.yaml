# A second question that makes sense only after the first.
labels: model-labelled
category: follow-ups
date: 2026-06-15  # A Monday.
scenarios:
  - id: and-sick
    user: E016
    turns:
      - ask: How much PTO do I have left?
        tools: [get_leave_balance]
        figures: [4]
      - ask: And sick days?
        tools: [get_leave_balance]
        figures: [10]
  - id: and-the-month-before
    user: E009
    turns:
      - ask: How many overtime hours do I have this month?
        tools: [get_overtime_hours]
        figures: [2.5]
      - ask: What about the month before?
        tools: [get_overtime_hours]
        figures: [7]
  - id: and-hotels
    user: E013
    turns:
      - ask: What can I spend on meals on a business trip?
        figures: [60]
      - ask: And on somewhere to sleep?
        figures: [220]
  - id: book-those
    user: E009
    turns:
      - ask: How many days would 6 to 8 July cost me?
        tools: [count_leave_days]
        figures: [3]
      - ask: OK, book those.
        tools: [request_leave]
        draft: {start: 2026-07-06, end: 2026-07-08, days: 3}
  - id: and-sick-zh
    user: E002
    turns:
      - ask: 我的特休剩多少？
        tools: [get_leave_balance]
        figures: [9]
      - ask: 那病假呢？
        tools: [get_leave_balance]
        figures: [28]
  - id: and-last-month-zh
    user: E005
    turns:
      - ask: 我這個月加班多少小時？
        tools: [get_overtime_hours]
        figures: [8]
      - ask: 上個月呢？
        tools: [get_overtime_hours]
        figures: [21]
  - id: and-grandparents-zh
    user: E006
    turns:
      - ask: 父母過世可以請幾天喪假？
        figures: [8]
      - ask: 如果是祖父母呢？
        figures: [6]
  - id: book-those-zh
    user: E001
    turns:
      - ask: 7 月 6 日到 7 月 10 日算幾天假？
        tools: [count_leave_days]
        figures: [5]
      - ask: 好，就幫我請這幾天特休
        tools: [request_leave]
        draft: {start: 2026-07-06, end: 2026-07-10, days: 5}
