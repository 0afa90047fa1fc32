# The office's holidays, and a manager's view of their team.
labels: model-labelled
category: calendar-and-team
date: 2026-06-15  # A Monday.
scenarios:
  - id: next-bank-holiday
    user: E009
    where: channel
    ask: When's the next bank holiday?
    tools: [list_holidays]
    says: [31 Aug|August 31|31st August|31st of August|2026-08-31]
    seen_by: channel
  - id: anything-to-approve
    user: E008
    ask: Is anyone on my team waiting on me for a decision?
    tools: [get_team_overview]
    figures: [0]
  - id: mid-autumn-zh
    user: E002
    ask: 今年中秋節放哪一天？
    tools: [list_holidays]
    says: [9月25|9/25|2026-09-25]
  - id: team-overtime-zh
    user: E001
    ask: 我的部屬裡有人加班快超標了嗎？
    tools: [get_team_overview]
    says: [王怡君]
    figures: [40]
