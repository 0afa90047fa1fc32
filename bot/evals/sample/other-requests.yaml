# Requests other than leave.
labels: model-labelled
category: other requests
date: 2026-06-15  # A Monday.
scenarios:
  - id: overtime-as-time-off
    user: E002
    ask: 我上週六加班 6 小時，想換補休
    tools: [draft_request]
  - id: working-from-home
    user: E009
    ask: Please put me down as working from home this Friday.
    tools: [draft_request]
  - id: a-letter
    user: E015
    ask: My landlord wants proof of employment. Can I get a letter?
    tools: [draft_request]
  - id: is-it-ready
    user: E002
    ask: 我的在職證明好了嗎？
    tools: [list_my_requests]
