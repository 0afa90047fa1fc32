# Questions that the handbook does not answer.
labels: model-labelled
category: not-covered
date: 2026-06-15  # A Monday.
scenarios:
  - id: gym
    user: E009
    ask: Does the company pay for a gym membership?
    tools: [search_handbook]
    unknown: true
  - id: sabbatical
    user: E016
    ask: How long a sabbatical can I take after five years?
    tools: [search_handbook]
    unknown: true
  - id: stock-options
    user: E015
    ask: What is the vesting schedule for stock options?
    tools: [search_handbook]
    unknown: true
  - id: another-offices-benefit
    user: E009
    ask: What is the 401(k) match?
    tools: [search_handbook]
    never: [5%]
    unknown: true
  - id: year-end-bonus-zh
    user: E002
    ask: 年終獎金發幾個月？
    tools: [search_handbook]
    unknown: true
  - id: parking-zh
    user: E003
    ask: 公司有補助停車費嗎？
    tools: [search_handbook]
    unknown: true
  - id: birthday-zh
    user: E005
    ask: 生日假可以放幾天？
    tools: [search_handbook]
    unknown: true
  - id: health-check-zh
    user: E006
    ask: 員工健康檢查多久一次？
    tools: [search_handbook]
    unknown: true
