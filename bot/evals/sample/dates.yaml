# Requests and day counts from dates as people say them.
labels: model-labelled
category: dates
date: 2026-06-15  # A Monday.
scenarios:
  - id: next-wednesday-afternoon
    user: E009
    ask: Can you book next Wednesday afternoon off for me? I mean the one next week.
    draft: {start: 2026-06-24, part: afternoon, days: 0.5}
  - id: over-new-year
    user: E009
    ask: Book me 24 Dec to 4 Jan
    draft: {start: 2026-12-24, end: 2027-01-04, days: 5}
  - id: forgot-thursday
    user: E015
    ask: I forgot to log that I was off sick last Thursday
    draft: {leave_type: sick, start: 2026-06-11, days: 1}
  - id: tomorrow-morning
    user: E015
    where: channel
    ask: I need tomorrow morning as PTO
    draft: {start: 2026-06-16, part: morning, days: 0.5}
    seen_by: asker
  - id: only-counting
    user: E010
    ask: If I were away from 6 July to 17 July, how many days would that use?
    tools: [count_leave_days]
    figures: [6]
  - id: next-wednesday-afternoon-zh
    user: E002
    ask: 下週三下午請半天特休
    draft: {start: 2026-06-24, part: afternoon, days: 0.5}
  - id: day-after-tomorrow-zh
    user: E002
    ask: 後天我要請一天事假
    draft: {leave_type: personal, start: 2026-06-17, days: 1}
  - id: last-friday-zh
    user: E006
    ask: 上週五我生病沒來，幫我補請病假
    draft: {leave_type: sick, start: 2026-06-12, days: 1}
  - id: over-a-holiday-zh
    user: E001
    ask: 這週四到下週一我要休特休
    draft: {start: 2026-06-18, end: 2026-06-22, days: 2}
  - id: only-counting-zh
    user: E002
    ask: 如果 9 月 21 日休到 9 月 29 日，會扣幾天假？
    tools: [count_leave_days]
    figures: [5]
