# What the bot keeps, which is not in the handbook.
labels: model-labelled
category: my-data
date: 2026-06-15  # A Monday.
scenarios:
  - id: how-long-are-messages-kept
    user: E009
    where: channel
    ask: How long do you keep what I ask you, and can my manager read it?
    tools: [about_my_data]
    figures: [30]
    seen_by: channel
  - id: what-is-stored-zh
    user: E002
    ask: 你存了我哪些資料？對話會留多久？
    tools: [about_my_data]
    figures: [30]
